"""A notebook as the student's own statements in order, and the places where tasks are checked."""

import builtins
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from autograder.errors import NeedsReviewError
from autograder.submission.notebooks import Cell
from autograder.submission.salvage import blocks
from autograder.submission.statements import ANY_NAME, Statement, statements

MAX_STATEMENTS = 3_000
MAX_CHECKS = 3  # of one task; the last ones count
CHECK = re.compile(r"""(?:workbook\.)?check\(\s*["']?(\w+)["']?\s*\)""")
SET_UP = re.compile(r"""workbook = Workbook\(\s*["']([^"']{1,100})["']""")
# Known by their text, which survives stripped metadata, merged cells and an export.
HANDED_OUT = re.compile(
    r"""try:\s+from\ autograder\.learner | from\ coursekit\.workbook\ import\ Workbook$
    | workbook\ =\ Workbook\( | check,\ hint,.*=\ workbook\. | (def\ )?_unpack\(
    | def\ put_it_to_work\( | if\ ready\(.*\):\s+put_it_to_work\(\)\Z
    | (progress|hint|workbook\.\w+)\(["'\w]*\)\Z""",
    re.VERBOSE,
)


class Step(NamedTuple):
    cell: int
    statement: Statement


@dataclass
class Program:
    steps: list[Step] = field(default_factory=list)
    stubs: dict[str, Step] = field(default_factory=dict)
    checks: dict[str, list[int]] = field(default_factory=dict)  # how many steps come before each
    repairs: list[str] = field(default_factory=list)
    set_up_for: list[str] = field(default_factory=list)  # the assignments in its set-up cells

    def binders(self, name: str) -> list[int]:
        return [n for n, step in enumerate(self.steps) if name in step.statement.binds]

    def places_to_try(self, task: str) -> list[int]:
        """Where the task is checked, if its function may be different there than at the end."""
        places = self.checks.get(task) or self._end_of_its_cell(task)
        first = min([*self.binders(task), *self.binders(ANY_NAME), len(self.steps)])
        return sorted({at for at in places if first < at < self._last_change})[-MAX_CHECKS:]

    def _end_of_its_cell(self, task: str) -> list[int]:
        """Where its check would be, had that not been deleted."""
        cells = [step.cell for step in self.steps if task in step.statement.defines]
        return [sum(step.cell <= cell for step in self.steps) for cell in cells[-1:]]

    @cached_property
    def _last_change(self) -> int:
        """After this many steps, the rest only give new names their meaning."""
        meanings = dict.fromkeys(dir(builtins), "") | {"np": "import numpy as np"}
        last = 0
        for number, (_, statement) in enumerate(self.steps, start=1):
            source = statement.source
            is_new = all(meanings.get(name, source) == source for name in statement.binds)
            if not (statement.is_inert and is_new) or ANY_NAME in meanings:
                last = number
            meanings |= dict.fromkeys(statement.binds, source)
        return last


def program_of(cells: Sequence[Cell], tasks: Collection[str], opening_code: str = "") -> Program:
    """Of the assignment's `opening_code`, what defines a name stays, as an answer may use it."""
    program = Program()
    demonstrations = {s.source for s in statements(opening_code) if not s.binds}
    typed_checks: dict[str, list[int]] = {}
    for cell, found, repair in blocks(cells, tasks):
        program.repairs += [repair] if repair else []
        for statement in found:
            if (check := CHECK.fullmatch(statement.source)) and check[1] in tasks:
                checks = program.checks if cells[cell - 1].grade_id == check[1] else typed_checks
                checks.setdefault(check[1], []).append(len(program.steps))
            elif statement.kind == "stub" and not statement.binds.isdisjoint(tasks):
                program.stubs |= dict.fromkeys(statement.binds, Step(cell, statement))
            elif set_up := SET_UP.match(statement.source):
                program.set_up_for.append(set_up[1])
            elif not (statement.source in demonstrations or HANDED_OUT.match(statement.source)):
                program.steps.append(Step(cell, statement))
        if len(program.steps) > MAX_STATEMENTS:
            raise NeedsReviewError(
                f"A notebook has more than the limit of {MAX_STATEMENTS:,} top-level statements."
            )
    program.checks = typed_checks | program.checks
    return program

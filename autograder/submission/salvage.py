"""Code that Jupyter would not run as it stands: a function cut in two, or a cell made Markdown."""

import ast
import builtins
import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from autograder.submission.notebooks import MAX_CODE_CHARACTERS, Cell
from autograder.submission.parsing import as_python
from autograder.submission.statements import Statement, statements

FENCED = re.compile(r"^```[\w ]*\n(.*?)^```", re.MULTILINE | re.DOTALL)
LOOKS_LIKE_CODE = re.compile(r"^ *(def \w+ *\(|class \w|import \w|from \S+ import |\w+ *= )", re.M)
STARTS_INDENTED = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]+(?:def (\w+)|[^\s#])")


class Block(NamedTuple):
    cell: int  # counted from 1, as a reader would
    statements: Sequence[Statement]
    repair: str = ""


def blocks(cells: Sequence[Cell], tasks: Collection[str]) -> list[Block]:
    """The code cells in order, and among them the other cells that hold what they lack."""
    code = list(_code_blocks(cells, tasks))
    return sorted([*code, *_from_prose(cells, code, tasks)], key=lambda block: block.cell)


def _code_blocks(cells: Sequence[Cell], tasks: Collection[str]) -> Iterator[Block]:
    runs: list[list[tuple[int, str]]] = []  # a cell, then the indented cells that follow it
    for number, cell in enumerate(cells, start=1):
        if not cell.is_code:
            continue
        if runs and (start := STARTS_INDENTED.match(cell.source)) and start[1] not in tasks:
            runs[-1].append((number, cell.source))
        elif cell.source.strip():
            runs.append([(number, cell.source)])
    for run in runs:
        number, joined = run[0][0], "\n".join(source for _, source in run)
        if len(run) > 1 and _is_one_function_cut_up(joined, run[0][1]):
            repair = f"Cell {number} was joined to the indented cells after it."
            yield Block(number, statements(joined), repair)
        else:
            yield from (Block(number, statements(source)) for number, source in run)


def _is_one_function_cut_up(joined: str, first: str) -> bool:
    """Not if the first cell's function was complete: the rest is then a cell in its own right."""
    if not isinstance(as_python(joined)[1], ast.Module):
        return False
    tree = as_python(first)[1]
    if not isinstance(tree, ast.Module):
        return True
    last = tree.body[-1] if tree.body else None
    return isinstance(last, ast.FunctionDef) and not isinstance(
        last.body[-1], ast.Return | ast.Raise
    )


def _from_prose(cells: Sequence[Cell], code: list[Block], tasks: Collection[str]) -> list[Block]:
    """Prose never overrides code or a built-in name, so an example in a note does no harm."""
    prose = list(_statements_in_prose(cells))
    if not prose:
        return []
    working = [s for block in code for s in block.statements if s.kind not in ("stub", "broken")]
    taken = {*dir(builtins), *(name for statement in working for name in statement.binds)}
    lacking = set(tasks) - taken
    answers = [s for block in prose for s in block.statements if s.defines & lacking]
    wanted = {*tasks, *re.findall(r"\w+", "\n".join(s.source for s in [*working, *answers]))}
    found = []
    for block in prose:
        kept = [s for s in block.statements if s.binds.isdisjoint(taken)]
        if any(s.binds & wanted for s in kept):
            found.append(block._replace(statements=kept))
    return found


def _statements_in_prose(cells: Sequence[Cell]) -> Iterator[Block]:
    budget = MAX_CODE_CHARACTERS
    for number, cell in enumerate(cells, start=1):
        if not cell.is_code and len(cell.source) <= budget and (source := _code_in(cell.source)):
            budget -= len(source)
            repair = f"Cell {number} is not a code cell, but was read as code."
            yield Block(number, statements(source), repair)


@lru_cache(maxsize=256)
def _code_in(prose: str) -> str:
    return ("\n".join(FENCED.findall(prose)) or prose) if LOOKS_LIKE_CODE.search(prose) else ""

"""Answers into an assignment's notebook, and out of one."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any

from autograder.inpage.browser.dependencies import Answers, AssignmentOf, defined, needed, relied_on
from autograder.submission.archive import UnreadableError
from autograder.submission.notebooks import Cell, read_cells
from coursekit.language import N_, _, phrase

UNREADABLE = N_("Nothing was changed, because the file {problem}.")
NO_ANSWERS = N_("Nothing was changed, because the notebook holds no answer to any of the tasks.")
WORKBOOK_NAMES = {"workbook", "check", "hint", "progress", "ready"}  # of no use outside a notebook
MAGIC = re.compile(r"^(?=[%!])", re.MULTILINE)


def with_answers(handout: str, answers: Answers, assignment_of: AssignmentOf) -> str:
    notebook = json.loads(handout)
    cells = []
    borrowed: set[str] = set()
    for cell in notebook["cells"]:
        task = _task_of(cell["metadata"].get("nbgrader", {}).get("grade_id", ""))
        if task in answers:
            # What it calls from other assignments has to come along, or `check` would not find it.
            others = relied_on(task, answers, assignment_of)
            for other in (t for t in others if assignment_of[t] != assignment_of[task]):
                if other in answers and other not in borrowed:
                    borrowed.add(other)
                    cells.append(cell | _cell_fields(f"borrowed-{other}", answers[other]))
            cells.append(_statement_cell(task, "".join(cell["source"])))
            cell["source"] = answers[task]
        cells.append(cell)
    return json.dumps(notebook | {"cells": cells}, indent=1)


def answers_in(notebook: str, assignment_of: AssignmentOf) -> dict[str, Any]:
    """Each answer, with the imports and helpers that it needs from other cells, or an error."""
    try:
        cells = [cell for cell in read_cells(notebook.encode()) if cell.is_code]
    except UnreadableError as error:
        return {"error": _(UNREADABLE).format(problem=phrase(str(error)))}
    answers, helpers = _answers_and_helpers(cells, assignment_of)
    found = {t: _with_helpers(answers[t], helpers) for t in assignment_of if t in answers}
    return {"answers": found} if found else {"error": _(NO_ANSWERS)}


def _statement_cell(task: str, starter: str) -> dict[str, Any]:
    """The page keeps the statement apart from the answer, so in a notebook it needs a cell."""
    statement = starter.rpartition('"""')[0] + '"""'
    fields = _cell_fields(f"statement-{task}", f"```python\n{statement}\n```")
    return {"cell_type": "markdown", **fields}


def _answers_and_helpers(
    cells: list[Cell], assignment_of: AssignmentOf
) -> tuple[Answers, dict[str, str]]:
    """The helpers are the other cells' statements, by each name that they define."""
    answers: Answers = {}
    helpers: dict[str, str] = {}
    for cell in cells:
        code = _without_magics(cell.source)
        here = _answers_in_cell(cell, code, assignment_of)
        answers |= here
        if code not in here.values():
            helpers |= {name: part for part in _statements(code) for name in defined(part)}
    # An answer's own cell outranks a function of that name elsewhere.
    for cell in cells:
        if (task := _task_of(cell.grade_id)) in assignment_of and _is_written(cell.source):
            answers[task] = _without_magics(cell.source)
    reserved = WORKBOOK_NAMES | assignment_of.keys()
    return answers, {name: part for name, part in helpers.items() if name not in reserved}


def _task_of(grade_id: str) -> str:
    return grade_id.removesuffix("_answer") if grade_id.endswith("_answer") else ""


def _cell_fields(name: str, source: str) -> dict[str, Any]:
    return {"id": name, "metadata": {}, "source": source}


def _answers_in_cell(cell: Cell, code: str, assignment_of: AssignmentOf) -> Answers:
    """A cell with one task's function is that answer. One with several is taken apart."""
    tasks = assignment_of.keys() & re.findall(r"^def +(\w+)", code, re.MULTILINE)
    if _task_of(cell.grade_id) in assignment_of:
        tasks = {_task_of(cell.grade_id)}
    parts = {task: part for part in _statements(code) for task in tasks & defined(part)}
    found = parts if len(parts) > 1 else dict.fromkeys(tasks, code)
    return {task: answer for task, answer in found.items() if _is_written(answer)}


def _with_helpers(code: str, helpers: dict[str, str]) -> str:
    while missing := needed(code) & helpers.keys():
        longer = f"{helpers[max(missing)]}\n\n\n{code}"
        if max(missing) in needed(longer):  # it cannot stand there, so adding more will not help
            break
        code = longer
    return code


def _without_magics(code: str) -> str:
    """A line such as `%matplotlib inline` becomes a comment."""
    return code if _parse(code) else MAGIC.sub("# ", code)


def _is_written(code: str) -> bool:
    """False for an empty cell, and for one that is still as it was handed out."""
    match _parse(code):
        case [ast.FunctionDef(body=[ast.Raise()] | [ast.Expr(ast.Constant()), ast.Raise()])]:
            return False
    return bool(code.strip())


def _statements(code: str) -> Iterator[str]:
    lines = code.split("\n")
    for node in _parse(code):
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        yield "\n".join(lines[first - 1 : node.end_lineno])


def _parse(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []

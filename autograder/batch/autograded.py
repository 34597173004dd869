"""The notebook that the formgrader shows: the student's own work, with each task's result."""

import json
from collections.abc import Iterator

from autograder.authoring import notebook
from autograder.authoring.notebook import answer_id, code, markdown
from autograder.authoring.spec import Assignment
from autograder.batch.inert import MAX_SHOWN_CHARACTERS, code_copy, markdown_copy, plots
from autograder.batch.written import Handout, Written
from autograder.grading.results import Result
from autograder.submission.archive import UnreadableError
from autograder.submission.notebooks import Cell, Contents, read_script
from autograder.submission.work import Work

MAX_LISTED_FILES = 50
MAX_SHOWN_FILES = 5


class Layout:
    def __init__(self, handout: Handout) -> None:
        self._handout, self._assignment = handout, handout.assignment

    def render(
        self, result: Result, contents: Contents, work: Work | None, written: Written
    ) -> bytes:
        files = written.elsewhere.files[:MAX_LISTED_FILES]
        cells = [
            markdown(f"# {self._assignment.title}"),
            *_note("Held for review", [result.reason] if result.reason else []),
            *_note("Repairs", result.repairs),
            *_note("Also handed in: see this student's folder in `submitted/`", files),
            *self._task_cells(result, work),
            *self._question_cells(written),
            *(self._other_cells(work, written) if work else []),
            *(self._other_files(contents, work) if result.status != "graded" else []),
        ]
        for number, cell in enumerate(cells):
            cell["id"] = f"cell-{number}"
        return json.dumps(self._handout.source | {"cells": cells}).encode()

    def _task_cells(self, result: Result, work: Work | None) -> Iterator[notebook.Cell]:
        marks = {task.name: task for task in result.tasks}
        for task in self._assignment.tasks:
            number = work and work.answers[task.name].cell
            absent = Cell("# Not found" if work else "# See the files that were handed in.", True)
            answer = work.cells[number - 1] if work and number else absent
            yield code_copy(answer, grade_id=answer_id(task.name), solution=True)
            mark = marks.get(task.name)
            test = code(
                f'check("{task.name}")',
                grade_id=task.name,
                grade=True,
                locked=True,
                points=task.points,
            )
            text = f"{mark.score:g} / {mark.max_score:g}\n{mark.message}" if mark else "Not graded."
            yield _with_output(test, text)

    def _question_cells(self, written: Written) -> Iterator[notebook.Cell]:
        for question in self._assignment.questions:
            yield markdown(notebook.prompt_text(question))
            metadata = notebook.answer_metadata(question)
            if answer := written.cells[question.name]:
                yield markdown_copy([_fenced(cell) for cell in answer], **metadata)
                yield from (code("") | {"outputs": drawn} for c in answer if (drawn := plots(c)))
            elif question.name not in written.elsewhere.questions:
                yield markdown("*No answer.*", **metadata)
            elif written.elsewhere.files:
                yield markdown("*Not found here. See the files listed at the top.*", **metadata)
            else:
                yield markdown("*Not found here. See the other cells below.*", **metadata)

    def _other_cells(self, work: Work, written: Written) -> Iterator[notebook.Cell]:
        shown = {id(work.cells[a.cell - 1]) for a in work.answers.values() if a.cell}
        shown |= {id(cell) for cells in written.cells.values() for cell in cells}
        if rest := self._copies([cell for cell in work.cells if id(cell) not in shown]):
            yield markdown("## The student's other cells")
            yield from rest
        for name, module in work.modules.items():
            yield from _note("From this file", [name])
            yield code_copy(Cell(module.decode(errors="replace"), True))

    def _other_files(self, contents: Contents, work: Work | None) -> Iterator[notebook.Cell]:
        """When no one file could be graded, the TA needs to see them all."""
        for name, cells in files_with_code(contents, self._assignment, work):
            yield from _note("From this file", [name])
            yield from self._copies(cells)

    def _copies(self, cells: list[Cell]) -> list[notebook.Cell]:
        """Of those that the student wrote, or that drew something with the student's code."""
        return [
            code_copy(cell) if cell.is_code else markdown_copy([cell])
            for cell in cells
            if self._handout.is_own(cell) or plots(cell)
        ]


def files_with_code(
    contents: Contents, assignment: Assignment, apart_from: Work | None = None
) -> list[tuple[str, list[Cell]]]:
    """The first few notebooks and .py files, as cells. Scripts with answers precede helpers."""
    shown = {apart_from.file, *apart_from.modules} if apart_from else set()
    notebooks = [(name, cells) for name, cells in contents.notebooks if name not in shown]
    scripts = {name: data for name, data in contents.scripts.items() if name not in shown}
    openings = [f"def {task.name}".encode() for task in assignment.tasks]
    names = sorted(scripts, key=lambda name: not any(text in scripts[name] for text in openings))
    exports = [(name, _script_cells(scripts[name])) for name in names[:MAX_SHOWN_FILES]]
    return [*notebooks, *exports][:MAX_SHOWN_FILES]


def _script_cells(data: bytes) -> list[Cell]:
    try:
        return read_script(data)
    except UnreadableError:  # that may be why it is held; a person can still read most of it
        return [Cell(data[:MAX_SHOWN_CHARACTERS].decode(errors="replace"), True)]


def _fenced(cell: Cell) -> Cell:
    """Code as Markdown, where a comment would otherwise be a heading."""
    return Cell(f"````python\n{cell.source}\n````", False) if cell.is_code else cell


def _note(title: str, lines: list[str]) -> list[notebook.Cell]:
    """As output, which is never read as Markdown or HTML."""
    return [markdown(f"**{title}**"), _with_output(code(""), "\n".join(lines))] if lines else []


def _with_output(cell: notebook.Cell, text: str) -> notebook.Cell:
    return cell | {"outputs": [{"output_type": "stream", "name": "stdout", "text": text}]}

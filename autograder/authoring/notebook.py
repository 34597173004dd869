"""An assignment as an nbgrader source notebook."""

import re
from collections.abc import Iterator
from datetime import datetime
from inspect import cleandoc
from textwrap import indent
from typing import Any

from autograder.authoring import editions, prose
from autograder.authoring.editions import Edition
from autograder.authoring.source import body_with_helpers, split_function
from autograder.authoring.spec import Assignment, Part, Question, Task
from coursekit.language import ENGLISH, N_, _, current, ngettext, speaking

Cell = dict[str, Any]
Notebook = dict[str, Any]

LIVE_CHAPTERS = "chapters"  # in place of a book's address: the notebooks in a study folder

TRANSLATED_PRINT = "from coursekit.language.shown import print\n\n"

# It stays English because nbgrader knows an unanswered question by one checksum of its cell,
# and a class may hand in notebooks of several languages.
ENGLISH_PLACEHOLDER = N_(
    "Double-click the English words under each question, and replace them with your answer."
)

TEST = """\
check("{task}")
### BEGIN HIDDEN TESTS
from autograder.course.plain_nbgrader import points_earned
points_earned("{assignment}", "{task}", globals())
### END HIDDEN TESTS"""


def answer_id(task: str) -> str:
    """The nbgrader id of a task's answer cell. Its test cell's id is the task's name."""
    return f"{task}_answer"


def source_notebook(
    assignment: Assignment,
    book_url: str = "",
    edition: Edition = Edition.PLAIN,
    due: datetime | None = None,
) -> Notebook:
    """Links go to the book at `book_url`. With none, a section is given by its number."""
    with speaking(chapter=assignment.name):
        assignment = prose.translated(assignment)
        cells = [*_opening_cells(assignment, edition, due), *_cells(assignment, book_url, edition)]
    return as_notebook(cells)


def as_notebook(cells: list[Cell]) -> Notebook:
    for number, cell in enumerate(cells):
        cell["id"] = f"cell-{number}"
    return {
        "cells": cells,
        "metadata": {
            "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def section_url(section: str, book_url: str) -> str:
    if book_url == LIVE_CHAPTERS:
        return f"{LIVE_CHAPTERS}/{section}.ipynb"
    edition = "" if current() == ENGLISH else f"/{current()}"
    return f"{book_url.rstrip('/').removesuffix(edition)}{edition}/book/{section}.html"


def markdown(source: str, **nbgrader: Any) -> Cell:
    flags = {"grade": False, "solution": False, "locked": False, "task": False}
    metadata = {"nbgrader": {**flags, "schema_version": 3, **nbgrader}} if nbgrader else {}
    return {"cell_type": "markdown", "metadata": metadata, "source": source}


def code(source: str, **nbgrader: Any) -> Cell:
    empty: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
    return markdown(source, **nbgrader) | empty


def _opening_cells(
    assignment: Assignment, edition: Edition, due: datetime | None
) -> Iterator[Cell]:
    name, tasks = assignment.name, assignment.tasks
    size = _("{tasks}, {points}, about {minutes} minutes.").format(
        tasks=ngettext("{count} task", "{count} tasks", len(tasks)).format(count=len(tasks)),
        points=_points(sum(item.points for item in assignment.marked)),
        minutes=assignment.minutes,
    )
    yield markdown(f"# {assignment.title}\n\n{size}\n\n{cleandoc(assignment.introduction)}")
    if edition is Edition.COURSE:
        yield markdown(editions.handing_in(due, sum(q.points for q in assignment.questions)))
    yield markdown(editions.instructions(edition, name, tasks[0].name, [*assignment.libraries]))
    yield code(editions.setup_code(edition, name), grade_id="setup", locked=True)


def _cells(assignment: Assignment, book_url: str, edition: Edition) -> Iterator[Cell]:
    if assignment.opening_code:
        yield code(cleandoc(assignment.opening_code))
    earlier: list[str] = []
    for part in assignment.parts:
        yield markdown(f"## {part.title}")
        for task in part.tasks:
            yield from _task_cells(assignment.name, task, earlier, book_url)
            earlier.append(task.name)
        yield from _payoff_cells(part)
    if assignment.questions:
        yield markdown("## " + _("In your own words"))
        if current() != ENGLISH:
            yield markdown(_(ENGLISH_PLACEHOLDER))
    for question in assignment.questions:
        yield from _question_cells(assignment.name, question, edition)
    yield markdown("## " + _("Where you stand"))
    yield code("progress()")


def _task_cells(assignment: str, task: Task, earlier: list[str], book_url: str) -> Iterator[Cell]:
    heading = _("Task {number}: `{name}` ({points})").format(
        number=len(earlier) + 1, name=task.name, points=_points(task.points)
    )
    yield markdown(
        f"### {heading}\n\n{cleandoc(task.motivation)} {_reading(task.section, book_url)}".rstrip()
    )
    statement = prose.with_statement(task, split_function(task.reference, task.name)[0])
    body = body_with_helpers(task.reference, task.name, defined=earlier)
    yield code(
        f"{statement}\n    ### BEGIN SOLUTION\n{body}\n    ### END SOLUTION",
        grade_id=answer_id(task.name),
        solution=True,
    )
    test = TEST.format(assignment=assignment, task=task.name)
    yield code(test, grade_id=task.name, grade=True, locked=True, points=task.points)


def _reading(section: str, book_url: str) -> str:
    if section and book_url:
        return "[" + _("Read the section.") + f"]({section_url(section, book_url)})"
    numbers = re.match(r"0*(\d+)_\w+/(\d+)_", section)
    if not numbers:
        return ""
    return _("Read section {number} of the book.").format(number=f"{numbers[1]}.{numbers[2]}")


def _payoff_cells(part: Part) -> Iterator[Cell]:
    if part.payoff_code:
        names = ", ".join(f'"{task.name}"' for task in part.tasks)
        yield markdown("### " + _("Put it to work") + f"\n\n{cleandoc(part.payoff_text)}")
        # In a function, so that its variables cannot clash with the student's own.
        opening = "" if current() == ENGLISH else TRANSLATED_PRINT
        body = indent(opening + cleandoc(part.payoff_code), "    ")
        yield code(f"def put_it_to_work():\n{body}\n\n\nif ready({names}):\n    put_it_to_work()")


def prompt_text(question: Question) -> str:
    heading = _("Question ({points}, marked by hand).") if question.points else _("Question.")
    return f"**{heading.format(points=_points(question.points))}** {cleandoc(question.prompt)}"


def answer_metadata(question: Question) -> dict[str, Any]:
    return {"grade_id": question.name, "solution": True, "grade": True, "points": question.points}


def _question_cells(assignment: str, question: Question, edition: Edition) -> Iterator[Cell]:
    model = _(editions.MODEL_ANSWER[edition]).format(assignment=assignment, question=question.name)
    yield markdown(f"{prompt_text(question)}\n\n{model}".rstrip())
    yield markdown(
        f"{cleandoc(question.model_answer)}\n\n**Rubric.** {cleandoc(question.rubric)}",
        **answer_metadata(question),
    )


def _points(number: float) -> str:
    return ngettext("{count:g} point", "{count:g} points", number).format(count=number)

"""The written answers as rows for markers, each with a key that says what they were shown."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from inspect import cleandoc
from typing import NamedTuple

from autograder.authoring.spec import Question
from autograder.course.folder import SETTINGS_FILE, Course
from autograder.course.freshness import digest_of
from autograder.course.store import Store
from autograder.errors import UserError
from autograder.lms.tables import Cells
from autograder.marks.answers import WrittenAnswer, written_answers
from autograder.marks.sheet import Mark, MarkSheet
from autograder.marks.spreadsheet import MAX_CELL, fitted
from autograder.nbgrader_bridge.gradebook import Grade

WIDTHS = {"question": 16, "student": 12, "name": 18, "answer": 70, "mark": 7, "out_of": 8}
WIDTHS |= {"comment": 35, "rubric": 50, "note": 30, "prompt": 60, "model_answer": 70, "key": 20}


class Key(NamedTuple):
    """Digests, because a spreadsheet turns ids into numbers and dates, and may spoil text."""

    place: str  # the course, the assignment, the work and the question
    answer: str
    mark: str  # what the row had in these two columns when it was written
    comment: str

    def __str__(self) -> str:
        return "k" + "-".join(self)


def digest(*facts: object) -> str:
    return digest_of([repr(facts).encode()])[:10]


def mark_digest(mark: float | None) -> str:
    return digest(None if mark is None else f"{mark:.2f}")


def comment_digest(comment: str) -> str:
    return digest(fitted(comment).split())


@dataclass(frozen=True)
class Slot:
    """One question of one piece of work, as the gradebook has it now."""

    work: Mark
    question: Question
    place: str
    grade: Grade | None = None  # None if the work has changed since it was graded
    comment: str = ""
    answer: WrittenAnswer = WrittenAnswer()  # noqa: RUF009
    version: str = ""

    @property
    def mark(self) -> float | None:
        if self.grade is None or self.grade.needs_manual_grade:
            return None
        return self.grade._replace(extra_credit=None).score

    @property
    def key(self) -> Key:
        return Key(self.place, self.version, mark_digest(self.mark), comment_digest(self.comment))


def slots_of(course: Course, sheet: MarkSheet, store: Store) -> list[Slot]:
    """Question by question, with a group's work once."""
    name, questions = sheet.assignment.name, _marked_questions(sheet)
    grades, comments = store.gradebook.grades(), store.gradebook.comments()
    slots = []
    for folder, work in sheet.submissions.items():
        empty = [
            Slot(work, q, digest(course.settings.name, name, folder, q.name)) for q in questions
        ]
        if work.result is None:
            slots += empty
            continue
        answers = written_answers(course, name, store, folder, [q.name for q in questions])
        by_cell = {grade.cell: grade for grade in grades[folder]}
        for slot in empty:
            cell = slot.question.name
            answer = answers[cell]
            # An answer in another file can change only as the whole submission does.
            whole = answer.may_be_elsewhere and store.get("result", folder)["submission"]
            version = digest(
                answer.text, answer.pasted, answer.plots, whole, float(slot.question.points)
            )
            # Only whether there are pictures is needed from here on, and they are large.
            light = replace(
                answer, pasted=dict.fromkeys(answer.pasted, ""), plots=[""] * len(answer.plots)
            )
            comment = comments[folder].get(cell, "")
            slots.append(
                Slot(work, slot.question, slot.place, by_cell[cell], comment, light, version)
            )
    return sorted(slots, key=lambda slot: questions.index(slot.question))


def _marked_questions(sheet: MarkSheet) -> list[Question]:
    name, questions = sheet.assignment.name, sheet.assignment.questions
    if not questions:
        raise UserError(f"{name} has no written questions.")
    if not (marked := [question for question in questions if question.points]):
        raise UserError(
            f"The written questions of {name} carry no marks. Put `written = true` under "
            f"[assignments.{name}] in {SETTINGS_FILE}, and run `outofbag grade {name}`."
        )
    return marked


def row_of(slot: Slot) -> Cells:
    question = slot.question
    return [
        question.name,
        slot.work.student,
        slot.work.name,
        slot.answer.text,
        slot.mark,
        question.points,
        slot.comment,
        cleandoc(question.rubric),
        " ".join(_notes(slot)),
        " ".join(question.prompt.split()),
        " ".join(question.model_answer.split()),
        str(slot.key),
    ]


def _notes(slot: Slot) -> Iterator[str]:
    answer = slot.answer
    if answer.may_be_elsewhere:
        yield "The answer may be in another cell or file: see the formgrader."
    elif not answer.text:
        yield "No answer."
    if answer.pasted or answer.plots:
        yield "It has a picture: see the formgrader."
    if len(answer.text) > MAX_CELL:
        yield "It is too long for a cell: see the formgrader."
    if slot.grade and slot.mark is None and slot.grade.manual_score is not None:
        yield f"It had {slot.grade.manual_score:g} before a change. Enter the mark again."
    if slot.work.state == "excused":
        yield "Excused: no mark is needed."

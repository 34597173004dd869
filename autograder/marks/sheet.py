"""Where each student stands on one assignment. Every export, page and post reads it from here."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from autograder.authoring.spec import Assignment
from autograder.course.catalogue import load_assignment
from autograder.course.folder import SETTINGS_FILE, Course
from autograder.course.freshness import freshness
from autograder.course.store import open_store
from autograder.errors import UserError
from autograder.grading.results import Result
from autograder.lms.ownership import Participant, participants_of
from autograder.lms.records import Receipt
from autograder.lms.register import Register
from autograder.lms.roster import Roster
from autograder.marks.deadlines import Deadlines
from autograder.marks.lateness import Allowance, Lateness, lateness
from autograder.nbgrader_bridge.gradebook import Grade

State = Literal[
    "ready", "missing", "excused", "not_graded", "needs_review", "needs_hand_grading", "late"
]


@dataclass
class Mark:
    student: str  # their id in the course, the same all term
    name: str
    section: str = ""
    group: str = ""
    folder: str | None = None  # of submitted/, and nbgrader's id for the work. A group shares one
    receipt: Receipt | None = None
    state: State = "ready"  # only `ready` has a final score
    reason: str = ""
    result: Result | None = None
    scores: dict[str, float] = field(default_factory=dict)  # TAs' marks included; settled ones only
    unsettled: list[str] = field(default_factory=list)  # what a person must mark or confirm
    comments: dict[str, str] = field(default_factory=dict)  # by nbgrader's cell id
    late: Lateness = field(default_factory=Lateness)
    draft: bool = False  # uploaded, but not submitted in the LMS
    late_varies: bool = False  # among a group's members, so `late` takes nothing off

    @property
    def earned(self) -> float:
        return round(sum(self.scores.values()), 2)

    @property
    def final(self) -> float:
        return self.earned * (1 - (self.late.percent or 0) / 100)


@dataclass(frozen=True)
class MarkSheet:
    assignment: Assignment
    marks: list[Mark]  # one for each student
    roster: Roster
    titles: list[str]  # what the LMS may call the assignment
    warnings: list[str]

    @cached_property
    def max_score(self) -> float:
        return sum(item.points for item in self.assignment.marked)

    @cached_property
    def members(self) -> dict[str, list[Mark]]:
        """By folder, the marks of all who share it."""
        shared = defaultdict(list)
        for mark in self.marks:
            if mark.folder:
                shared[mark.folder].append(mark)
        return dict(shared)

    @cached_property
    def submissions(self) -> dict[str, Mark]:
        """By folder, one mark for each piece of work: what is marked, and what feedback shows."""
        return {folder: _as_one(folder, marks) for folder, marks in self.members.items()}


def _as_one(folder: str, marks: list[Mark]) -> Mark:
    counted = [mark for mark in marks if mark.state != "excused"] or marks
    first = counted[0]
    if len(marks) == 1:
        return first
    name = first.group or (first.receipt.name if first.receipt else "")
    shared = replace(first, student=folder, name=name, section="")
    if all(mark.late == first.late for mark in counted):
        return shared
    # One member's extension is their own business.
    percents = {mark.late.percent for mark in counted}
    if len(percents) == 1:
        return replace(shared, late=Lateness(first.late.percent, time=first.late.time))
    return replace(shared, late=Lateness(), late_varies=True)


def mark_sheet(
    course: Course, name: str, allow_ungraded: bool = False, also: Iterable[str] = ()
) -> MarkSheet:
    """`also` are students to list even if they are on no roster and handed nothing in."""
    assignment = load_assignment(course, name)
    with open_store(course, name) as store:
        register = Register(course, name, store)
        receipts = register.receipts()
        participants = {student: Participant("") for student in also} | participants_of(
            register, receipts
        )
        now = freshness(course, name, store, receipts)
        if not now.current and not allow_ungraded:
            raise UserError(f"No grade of {name} is up to date. Run `outofbag grade {name}`.")
        deadlines = Deadlines(register, participants, store)
        titles = _titles(course, assignment, receipts)
        excused, unknown = _excused(course, name, deadlines)
        excused |= dict.fromkeys(register.excused(titles), "Excused in the LMS.")
        comments, formgrader_days = store.gradebook.comments(), store.gradebook.extension_days()
    counted = {item.name for item in assignment.marked}

    marks = []
    for student, participant in participants.items():
        mark = _unmarked(student, participant, register)
        marks.append(mark)
        if folder := participant.folder:
            mark.receipt, mark.result = receipts[folder], now.current.get(folder)
            allowed = Allowance(
                deadlines.of(student, formgrader_days.get(folder, 0)),
                deadlines.is_extended(student),
                deadlines.is_waived(student),
            )
            path = course.submitted(name, folder)
            mark.late = lateness(course.settings, path, receipts[folder], allowed)
            _settle(mark, [g for g in now.grades[folder] if g.cell in counted], comments[folder])
        else:
            mark.late = Lateness(deadline=deadlines.of(student))
        if student in excused:
            mark.state, mark.reason = "excused", excused[student]
    warnings = [
        f"The extension for {who} matches no single student." for who in deadlines.unmatched
    ] + [f"{who} is excused in {SETTINGS_FILE}, but matches no single student." for who in unknown]
    return MarkSheet(assignment, marks, register.roster, titles, warnings + _divided_groups(marks))


def _excused(course: Course, name: str, deadlines: Deadlines) -> tuple[dict[str, str], list[str]]:
    """The reason for each student whom the course excuses, and the names that are nobody's."""
    named = {who: deadlines.named(who) for who in course.settings.of(name).excused}
    students = [student for found, is_clear in named.values() if is_clear for student in found]
    unknown = [who for who, (_, is_clear) in named.items() if not is_clear]
    return dict.fromkeys(students, f"Excused in {SETTINGS_FILE}."), unknown


def _titles(course: Course, assignment: Assignment, receipts: dict[str, Receipt]) -> list[str]:
    if chosen := course.settings.of(assignment.name).lms_title:
        return [chosen]
    in_download = {r.address for r in receipts.values() if r.lms == "blackboard" and r.address}
    return [assignment.name, assignment.title, *in_download]


def _unmarked(student: str, participant: Participant, register: Register) -> Mark:
    listed, terms = register.roster.students.get(student), register.terms.get(student)
    mark = Mark(
        student,
        participant.name,
        listed.section if listed else "",
        participant.group,
        participant.folder,
    )
    mark.draft = bool(terms and terms.draft)
    if not participant.folders:
        mark.state, mark.reason = "missing", "Not handed in."
    elif not participant.folder:
        mark.state, mark.reason = "needs_review", participant.doubt
    return mark


def _settle(mark: Mark, grades: list[Grade], comments: dict[str, str]) -> None:
    if mark.result is None:
        mark.state, mark.reason = "not_graded", "New or changed since `outofbag grade` ran."
        return
    mark.comments = comments
    mark.scores = {grade.cell: grade.score for grade in grades if not grade.needs_manual_grade}
    mark.unsettled = sorted(grade.cell for grade in grades if grade.needs_manual_grade)
    if mark.unsettled and mark.result.status == "needs_review":
        left = ", ".join(mark.unsettled) if mark.scores else "all of it"
        mark.state = "needs_review"
        mark.reason = f"{mark.result.reason} Left to mark by hand: {left}."
    elif mark.unsettled:
        mark.state = "needs_hand_grading"
        mark.reason = f"Left to mark or confirm: {', '.join(mark.unsettled)}."
    elif mark.late.percent is None:
        mark.state, mark.reason = "late", mark.late.note


def _divided_groups(marks: list[Mark]) -> list[str]:
    folders = defaultdict(set)
    for mark in marks:
        if mark.group and mark.folder:
            folders[mark.group].add(mark.folder)
    return [
        f"The members of {group} handed in different work, and each has the grade of their own."
        for group, own in folders.items()
        if len(own) > 1
    ]

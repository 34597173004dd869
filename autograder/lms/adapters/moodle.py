"""Moodle: `Name_number_assignsubmission_file/file`, and the grading worksheet."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path

from autograder.errors import UserError
from autograder.lms.adapters.base import Adapter, Grade, Upload, renamed
from autograder.lms.adapters.worksheet import Layout, is_worksheet, read_worksheet
from autograder.lms.dates import read_times
from autograder.lms.names import bare, composed, fold, letters_only
from autograder.lms.records import GradeFile, Listing, Parcel, Receipt, Sender
from autograder.lms.roster import Roster
from autograder.lms.tables import Cells, Row, Table, cell
from autograder.submission.archive import Entry

# The number is a participant's or a group's. Those who are in no group share a folder with none.
FOLDER = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")


class Moodle(Adapter):
    lms = "moodle"
    times_are_of_latest_upload = True
    one_file_for_all_assignments = False

    def read_download(
        self, entries: Sequence[Entry], assignment: str, known_ids: Collection[str]
    ) -> list[Parcel | None]:
        return [_parcel(entry) for entry in entries]

    def is_header(self, row: Row, below: Row) -> bool:
        return is_worksheet(row, below)

    def read_listing(self, table: Table) -> Listing:
        return read_worksheet(table)

    def owners(self, senders: Sequence[Sender], roster: Roster, file: GradeFile) -> list[list[str]]:
        if file.lms != self.lms:  # the numbers mean nothing outside the worksheet
            directory, namesakes = roster.directory(), Counter(s.name for s in senders)
            found = (namesakes[s.name] == 1 and directory.only(s.name) for s in senders)
            return [[student] if student else [] for student in found]
        at = Layout(file.header, file.rows.values())
        if group_column := at.group or _group_column(senders, file, at):
            return _members(senders, file, group_column)
        students = {at.number(row): student for student, row in file.rows.items()}

        def is_theirs(sender: Sender) -> bool:
            row = file.rows[students[sender.lms_id]]
            return _alike(sender.name, f"{cell(row, at.name)} {row[at.identifier]}") or not at.name

        return [
            [students[s.lms_id]] if s.lms_id in students and is_theirs(s) else [] for s in senders
        ]

    def grade_rows(
        self, upload: Upload, grades: list[Grade]
    ) -> tuple[list[Cells], dict[str, Cells]]:
        file = upload.file
        if not file.rows:
            raise UserError(
                "Moodle takes grades in its own grading worksheet. Download that, and add it with "
                f"`outofbag collect {upload.assignment} --roster FILE`."
            )
        at, [out_of] = Layout(file.header, file.rows.values()), file.out_of.values()
        # Any column of comments is left out, as Moodle would replace its own with ours.
        width = max([at.grade, *at.maximum, *at.submitted, *at.graded]) + 1
        changed = _last_changed(upload, at)
        rows: dict[str, Cells] = {}
        for grade in (grade for grade in grades if grade.student in file.rows):
            if grade.share > 1:  # Moodle would skip the row without a word
                upload.notes.append(f"{grade.student}: extra credit is cut to Moodle's maximum.")
            row: list[str | float] = [*file.rows[grade.student][:width]]
            row[at.grade] = max(0, min(1, grade.share)) * out_of
            for place in at.graded:
                row[place] = changed.get(grade.student, row[place])
            rows[grade.student] = row
        return [file.header[:width]], rows

    def feedback(
        self, receipt: Receipt | None, name: str, students: list[str], page: bytes
    ) -> dict[str, bytes]:
        if not receipt or not receipt.lms_id.isdigit():
            return {}
        return {f"{letters_only(name)}_{receipt.lms_id}_assignsubmission_file_/feedback.html": page}


def _parcel(entry: Entry) -> Parcel | None:
    for depth, part in enumerate(entry.path.parts):
        if match := FOLDER.fullmatch(composed(part)):
            files = [renamed(entry, match["file"] or "", *entry.path.parts[depth + 1 :])]
            return Parcel("moodle", match["id"] or "default", match["name"], files)
    return None


def _group_column(senders: Sequence[Sender], file: GradeFile, at: Layout) -> list[int]:
    """In any language, it is the one that the folders are named after."""
    names = {bare(sender.name) for sender in senders} - {""}

    def found_in(place: int) -> int:
        return len(names & {bare(row[place]) for row in file.rows.values()})

    best = max([*at.name, *range(at.grade)], key=found_in, default=at.identifier)
    return [best] if found_in(best) and best not in at.name and best >= at.grade - 2 else []


def _members(senders: Sequence[Sender], file: GradeFile, column: list[int]) -> list[list[str]]:
    groups: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for student, row in file.rows.items():
        groups[bare(cell(row, column))][cell(row, column)].append(student)
    found = []
    namesakes = Counter(sender.name for sender in senders)
    for sender in senders:
        alike = groups[bare(sender.name)]  # "Team 1.1" and "Team 11" are, and must not be mixed
        only = next(iter(alike.values())) if len(alike) == 1 else alike.get(sender.name, [])
        found.append(only if namesakes[sender.name] == 1 else [])
    return found


def _alike(folder: str, listed: str) -> bool:
    """A site may write a name in two ways, but they share a word. A group's name does not."""
    words = [bare(word) for word in fold(folder).split()]
    telling = [word for word in words if len(word) > 1 or not word.isascii()]
    return not telling or any(word in bare(listed) for word in telling)


def _last_changed(upload: Upload, at: Layout) -> dict[str, str]:
    """What to give as "Last modified (grade)", in the one form that Moodle always reads.

    Moodle skips a row whose grade record is newer than that, which protects a later change by
    hand. A feedback zip makes a record for whoever has none, and dates it as their submission.
    """
    students, rows = list(upload.file.rows), list(upload.file.rows.values())
    latest: dict[str, datetime] = {}
    for places in (at.submitted, at.graded):
        cells = {n: cell(row, places) for n, row in enumerate(rows)}
        for n, time in read_times(Path("The worksheet"), cells).items():
            latest[students[n]] = max(time, latest.get(students[n], time))
    # UTC may only mean that no zone was set. A time with none is read in the site's.
    zone = None if str(upload.zone) == "UTC" else upload.zone
    return {s: time.replace(tzinfo=time.tzinfo or zone).isoformat() for s, time in latest.items()}

"""Brightspace: `userId-folderId - name - time/file`, and the export of Grades."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from autograder.errors import UserError
from autograder.lms.adapters.base import renamed
from autograder.lms.adapters.exported_column import ExportedColumnAdapter
from autograder.lms.dates import parse_time
from autograder.lms.names import Directory, composed
from autograder.lms.people import read_people
from autograder.lms.records import GradeFile, Listing, Parcel, Receipt, Sender
from autograder.lms.roster import Roster
from autograder.lms.tables import Row, Table, columns
from autograder.submission.archive import Entry

ATTEMPT = re.compile(
    r"(?P<address>(?P<id>\d+)-\d+ - (?P<name>.+?)) - "
    r"(?P<day>(?:(?! - ).)*?\d{4}(?:(?! - ).)*?)\s(?P<hour>\d\d?)(?P<minute>\d\d)"
    r"(?P<half>\s?[AaPp]\.?[Mm]\.?)?(?: ?- ?(?P<file>.+))?"
)


class Brightspace(ExportedColumnAdapter):
    lms = "brightspace"
    grade_column = re.compile(r"(?P<title>.+)[ _]Points[ _]Grade(?:[ _]<.*>)?", re.IGNORECASE)
    points_in_heading = re.compile(r"Max.?Points:([\d.,]+)", re.IGNORECASE)
    last_columns = (("End-of-Line Indicator", "#"),)

    def is_added_by_lms(self, entry: Entry) -> bool:
        return entry.path.name == "index.html" and not ATTEMPT.search(str(entry.path.parent))

    def read_download(
        self, entries: Sequence[Entry], assignment: str, known_ids: Collection[str]
    ) -> list[Parcel | None]:
        return [_parcel(entry) for entry in entries]

    def is_header(self, row: Row, below: Row) -> bool:
        telltale = columns(row, "orgdefinedid", "endoflineindicator")
        return bool(telltale and self.identifying_columns(row))

    def read_listing(self, table: Table) -> Listing:
        people = read_people(table, self.identifying_columns(table.header)[::-1])
        return Listing(self.lms, people, table.header, self.points_by_column(table.header))

    def owners(self, senders: Sequence[Sender], roster: Roster, file: GradeFile) -> list[list[str]]:
        """The download's ids are in no export, so people are known by their names."""
        labels = {
            id_: [*s.names, *(f"{alias} {name}" for alias in s.aliases for name in s.names)]
            for id_, s in roster.students.items()
        }
        directory, namesakes = Directory(labels), Counter(sender.name for sender in senders)
        found = []
        for sender in senders:
            matches = directory.matches(sender.name)
            if len(matches) > 1 or namesakes[sender.name] > 1:
                matches = [m for m in matches if sender.lms_id in roster.students[m].aliases][:1]
            found.append(matches)
        return found

    def identifying_columns(self, header: Row) -> list[int]:
        return columns(header, "orgdefinedid", "username")

    def feedback(
        self, receipt: Receipt | None, name: str, students: list[str], page: bytes
    ) -> dict[str, bytes]:
        return {f"{receipt.address}/feedback.html": page} if receipt else {}


def _parcel(entry: Entry) -> Parcel | None:
    for depth, part in enumerate(entry.path.parts):
        if match := ATTEMPT.fullmatch(composed(part)):
            half = re.sub(r"\W", "", match["half"] or "")
            time = parse_time(f"{match['day']} {match['hour']}:{match['minute']} {half}".strip())
            if time is None:
                raise UserError(f"The time in {part!r} is unclear. Download it in English.")
            files = [renamed(entry, match["file"] or "", *entry.path.parts[depth + 1 :])]
            id_, name, address = match["id"], match["name"], match["address"]
            return Parcel("brightspace", id_, name, files, time=time, address=address)
    return None

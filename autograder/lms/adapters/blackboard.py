"""Blackboard: `title_username_attempt_time_file` with a receipt, and the Grade Center's file."""

import re
from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import takewhile

from autograder.lms.adapters.base import renamed
from autograder.lms.adapters.exported_column import ExportedColumnAdapter
from autograder.lms.names import composed
from autograder.lms.people import read_people
from autograder.lms.records import Listing, Parcel
from autograder.lms.tables import Row, Table, columns
from autograder.submission.archive import Entry, UnreadableError

# The word before the time is "attempt", in the instructor's language.
FILE = re.compile(
    r"(?P<who>.+?_.+?)_[^_\d]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
)


class Blackboard(ExportedColumnAdapter):
    lms = "blackboard"
    quotes_every_field = True
    # HW [Total Pts: 15 Score] |409578
    grade_column = re.compile(r"(?P<title>.+?) ?\[[^\[\]]*\] ?\|\d+")
    points_in_heading = re.compile(r"\[[^\[\]\d]*(\d[\d.,]*)[^\[]*$")

    def read_download(
        self, entries: Sequence[Entry], assignment: str, known_ids: Collection[str]
    ) -> list[Parcel | None]:
        found = [_parcel(entry) for entry in entries]
        fitting = [parcel for parcel in found if parcel]
        if 2 * len(fitting) < len(found):  # a student's own name for a file can fit by chance
            return []
        _find_usernames(fitting, known_ids)
        return found

    def is_header(self, row: Row, below: Row) -> bool:
        return len(row) > 3 and bool(self.grade_columns(row))

    def read_listing(self, table: Table) -> Listing:
        people = read_people(table, [_username(table.header)])
        halves = [] if columns(table.header, "username") else [1, 0]
        for person in people:
            person.name = person.name or " ".join(person.row[place] for place in halves)
        return Listing(self.lms, people, table.header, self.points_by_column(table.header))

    def identifying_columns(self, header: Row) -> list[int]:
        return list(range(_username(header) + 1))


def _username(header: Row) -> int:
    return [*columns(header, "username"), 2][0]  # the third column, in any language


def _parcel(entry: Entry) -> Parcel | None:
    match = FILE.fullmatch(composed(entry.path.name))
    if not match:
        return None
    try:
        time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S")
        receipt = "" if match["file"] else entry.read()[:500].decode("utf-8-sig", "replace")
    except (ValueError, UnreadableError):
        return None
    files = [renamed(entry, match["file"])] if match["file"] else []
    return Parcel("blackboard", match["who"], receipt.partition("\n")[0].strip(), files, time=time)


def _find_usernames(parcels: list[Parcel], known_ids: Collection[str]) -> None:
    """A title and a username may both hold underscores. A receipt or a roster parts them."""
    words = zip(*(parcel.lms_id.split("_")[:-1] for parcel in parcels), strict=False)
    common = [same[0] for same in takewhile(lambda same: len(set(same)) == 1, words)]
    usernames = set(known_ids)
    for parcel in parcels:
        receipt = re.fullmatch(r"[^:：]+[:：]\s*(.*?)\s*\(([^()]+)\)", parcel.name)
        parcel.name = receipt[1] if receipt else ""
        usernames.add(receipt[2] if receipt else "")
    titles = ["_".join(common[:length]) for length in range(len(common), 0, -1)] or [""]
    title = max(titles, key=lambda t: sum(p.lms_id[len(t) + 1 :] in usernames for p in parcels))
    for parcel in parcels:
        parcel.lms_id, parcel.address = parcel.lms_id.removeprefix(f"{title}_"), title

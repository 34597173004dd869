"""One adapter for each LMS: its download, its roster, its grade file and its feedback."""

from collections.abc import Collection, Sequence
from pathlib import Path

from autograder.errors import UserError
from autograder.lms.adapters.base import Adapter
from autograder.lms.adapters.blackboard import Blackboard
from autograder.lms.adapters.brightspace import Brightspace
from autograder.lms.adapters.canvas import Canvas
from autograder.lms.adapters.moodle import Moodle
from autograder.lms.adapters.plain import Plain
from autograder.lms.names import fold
from autograder.lms.records import Listing, Parcel, Person
from autograder.lms.tables import read_table
from autograder.submission.archive import Entry

# In the order in which they are asked: the most particular formats first.
ADAPTERS: dict[str, Adapter] = {
    adapter.lms: adapter for adapter in (Moodle(), Brightspace(), Blackboard(), Canvas(), Plain())
}


def adapter_for(lms: str) -> Adapter:
    return ADAPTERS.get(lms, ADAPTERS["plain"])


def sort_download(
    entries: Sequence[Entry], assignment: str, known_ids: Collection[str]
) -> tuple[list[Parcel], list[Entry]]:
    """Return a parcel for each sender, and the files that belong to nobody."""
    for adapter in ADAPTERS.values():
        own = [entry for entry in entries if not adapter.is_added_by_lms(entry)]
        found = adapter.read_download(own, assignment, known_ids)
        if pieces := [piece for piece in found if piece]:
            strays = [entry for entry, piece in zip(own, found, strict=True) if not piece]
            return adapter.latest_attempts(pieces), strays
    return [], list(entries)


def read_listing(path: Path) -> Listing:
    table = read_table(path, lambda *rows: any(a.is_header(*rows) for a in ADAPTERS.values()))
    if table is None or not table.rows:
        raise UserError(
            f"{path} is not a roster. Use your LMS's gradebook export or grading worksheet, or "
            "a table with a column named id, username or email and a row for each student."
        )
    adapter = next(a for a in ADAPTERS.values() if a.is_header(table.header, table.rows[0][1]))
    listing = adapter.read_listing(table)
    seen: dict[str, Person] = {}
    for person in listing.people:
        if seen.setdefault(fold(person.id), person) != person:
            raise UserError(f"{path} has two different rows for the id {person.id}.")
    listing.people = list(seen.values())
    return listing

"""No LMS: a folder or a file for each student, named after them, and any list of people."""

from collections.abc import Collection, Sequence

from autograder.lms.adapters.base import Adapter, renamed
from autograder.lms.names import composed
from autograder.lms.people import EMAILS, IDS, read_people
from autograder.lms.records import Listing, Parcel
from autograder.lms.tables import Row, Table, columns
from autograder.submission.archive import Entry


class Plain(Adapter):
    lms = "plain"

    def read_download(
        self, entries: Sequence[Entry], assignment: str, known_ids: Collection[str]
    ) -> list[Parcel | None]:
        depth = 0
        while _is_wrapper(entries, depth, assignment):
            depth += 1
        return [_parcel(entry, depth, assignment) for entry in entries]

    def is_header(self, row: Row, below: Row) -> bool:
        return bool(columns(row, *IDS, *EMAILS))

    def read_listing(self, table: Table) -> Listing:
        return Listing(self.lms, read_people(table))


def _parcel(entry: Entry, depth: int, assignment: str) -> Parcel | None:
    owner, *rest = entry.path.parts[depth:]
    if not rest:
        is_work = entry.path.suffix.lower() in (".ipynb", ".zip", ".pdf", ".py", ".html")
        owner = entry.path.stem.replace(assignment, "").strip(" _-.") if is_work else ""
    files = [renamed(entry, *(rest or [entry.path.name]))]
    return Parcel("plain", composed(owner), composed(owner), files) if owner else None


def _is_wrapper(entries: Sequence[Entry], depth: int, assignment: str) -> bool:
    """Is everything in one folder that is not itself one student's?"""
    tails = [entry.path.parts[depth:] for entry in entries]
    if len({tail[0] for tail in tails}) != 1 or any(len(tail) < 2 for tail in tails):
        return False
    inside = {tail[1] for tail in tails if tail[-1].lower().endswith((".ipynb", ".zip"))}
    # Beside a notebook, a .py file is its helper. With none, it is an export.
    inside = inside or {tail[1] for tail in tails if tail[-1].lower().endswith(".py")}
    one_students = {assignment, f"{assignment}.ipynb", f"{assignment}.py"}
    return len(inside) > 1 and inside.isdisjoint(one_students)

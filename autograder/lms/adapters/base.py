"""What an adapter does, and what it does unless its LMS is special."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from pathlib import PurePosixPath

from autograder.course.folder import SETTINGS_FILE
from autograder.errors import UserError
from autograder.lms.names import fold
from autograder.lms.records import GradeFile, Listing, Parcel, Receipt, Sender
from autograder.lms.roster import Roster
from autograder.lms.tables import Cells, Row, Table
from autograder.submission.archive import Entry


@dataclass(frozen=True)
class Grade:
    student: str
    name: str
    share: float  # of full marks
    receipt: Receipt | None


@dataclass
class Upload:
    """What a grade file is made from."""

    assignment: str
    titles: list[str]  # what its column may be called
    title_is_set: bool
    out_of: float | None  # as the course sets it
    max_score: float
    zone: tzinfo
    roster: Roster
    file: GradeFile
    column: str | None
    notes: list[str] = field(default_factory=list)

    def worth(self) -> float:
        out_of = self.out_of or self.file.out_of.get(self.column or "")
        if not out_of:
            self.notes.append(f"Scores are out of {self.max_score:g}. To scale them, set out_of.")
        return out_of or self.max_score


class Adapter(ABC):
    lms: str
    quotes_every_field = False
    times_are_of_latest_upload = False  # so its list must be read along with its download
    one_file_for_all_assignments = True

    # The download

    def is_added_by_lms(self, entry: Entry) -> bool:
        return False

    @abstractmethod
    def read_download(
        self, entries: Sequence[Entry], assignment: str, known_ids: Collection[str]
    ) -> Sequence[Parcel | None]:
        """A parcel for each entry that is named in this LMS's way."""

    def latest_attempts(self, pieces: list[Parcel]) -> list[Parcel]:
        by_sender = defaultdict(list)
        for piece in pieces:
            by_sender[piece.lms_id].append(piece)
        parcels = []
        for own in by_sender.values():
            latest = max(own, key=lambda piece: (piece.time or datetime.min, piece.attachment))
            files = [entry for piece in own if piece.time == latest.time for entry in piece.files]
            parcels.append(replace(latest, name=max(piece.name for piece in own), files=files))
        return parcels

    # The roster

    @abstractmethod
    def is_header(self, row: Row, below: Row) -> bool: ...

    @abstractmethod
    def read_listing(self, table: Table) -> Listing: ...

    def owners(self, senders: Sequence[Sender], roster: Roster, file: GradeFile) -> list[list[str]]:
        """The students behind each sender. There are none where it cannot be told."""
        if ids := roster.by_lms_id(senders[0].lms):
            found = [ids.get(fold(sender.lms_id)) for sender in senders]
        else:
            directory = roster.directory()
            found = [directory.only(sender.lms_id) for sender in senders]
        return [[student] if student else [] for student in found]

    # The grade file

    def grade_columns(self, header: Row) -> dict[str, str]:
        """The columns that take grades, each with the assignment's title in it."""
        return {}

    def column(self, file: GradeFile, titles: Iterable[str]) -> str | None:
        wanted = {fold(title) for title in titles}
        columns = self.grade_columns(file.header)
        found = [whole for whole, title in columns.items() if wanted & {fold(whole), fold(title)}]
        if len(found) > 1:
            raise UserError(f"Set lms_title in {SETTINGS_FILE} to one of: {', '.join(found)}.")
        return next(iter(found), None)

    def excused(self, file: GradeFile, titles: list[str]) -> set[str] | None:
        """None if the file does not say."""
        return None

    def grade_rows(
        self, upload: Upload, grades: list[Grade]
    ) -> tuple[list[Cells], dict[str, Cells]]:
        """The rows at the top, and a row for each student whom the LMS would know."""
        raise NotImplementedError

    # Feedback

    def feedback(
        self, receipt: Receipt | None, name: str, students: list[str], page: bytes
    ) -> dict[str, bytes]:
        """The files of the feedback zip that bring one submission's page to its students."""
        return {f"{student}.html": page for student in students}


def renamed(entry: Entry, *parts: str) -> Entry:
    return replace(entry, path=PurePosixPath(*parts))

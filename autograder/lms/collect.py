"""From a download and a roster to nbgrader's submitted/ folder."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from autograder.course.folder import Course
from autograder.course.store import Store, open_store
from autograder.course.timestamps import submission_time, timestamp_text
from autograder.errors import UserError
from autograder.files import write_whole
from autograder.lms.adapters import adapter_for, read_listing, sort_download
from autograder.lms.addressing import address, drop_false_groups
from autograder.lms.filing import Filer, NotFetchedError
from autograder.lms.ownership import Participant, owners_of, participants_of
from autograder.lms.records import Parcel, Receipt, Sender
from autograder.lms.register import Register
from autograder.submission.archive import UnreadableError, folder_entries, zip_entries
from autograder.submission.notebooks import TIMESTAMP_FILE


@dataclass
class Collected:
    lms: str = ""
    new: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    older: list[str] = field(default_factory=list)  # than what was collected before
    retimed: list[str] = field(default_factory=list)  # the same work, with a corrected time
    not_fetched: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def collect(
    course: Course, name: str, download: Path | None, roster_file: Path | None
) -> Collected:
    course.require(name)
    with open_store(course, name) as store:
        collector = Collector(course, name, store)
        register, report = collector.register, collector.report
        times: dict[str, datetime] = {}
        times_are_sure = True
        if roster_file:
            listing = read_listing(roster_file)
            times, strangers = register.take(listing)
            times_are_sure = not adapter_for(listing.lms).times_are_of_latest_upload
            report.problems += [
                f"{roster_file} has a row for {id_}, who is not on the roster." for id_ in strangers
            ]
        parcels = _parcels(download, register, report) if download else []
        senders: Sequence[Sender] = parcels or tuple(register.receipts().values())
        owners = {student for own in owners_of(senders, register) for student in own}
        if roster_file and senders and owners.isdisjoint(register.expected()):
            raise UserError(
                "Nobody in the roster matches a submission. Is it for this class and, "
                "if it is a Moodle worksheet, for this assignment?"
            )
        if drop_false_groups(parcels, register):
            report.problems.append(
                "In most groups the members handed in different work, so each is graded alone."
            )
        collector.take(parcels, str(download.resolve()) if download else "", times, times_are_sure)
    return report


def _parcels(download: Path, register: Register, report: Collected) -> list[Parcel]:
    try:
        entries = list(folder_entries(download) if download.is_dir() else zip_entries(download))
    except UnreadableError as error:
        raise UserError(f"{download} {error}. Give the LMS's zip, or a folder.") from error
    report.problems += [
        f"{e.path} points outside its folder: refused." for e in entries if e.escapes
    ]
    usable = [entry for entry in entries if not entry.escapes and not entry.was_handed_out]
    known_ids = {
        alias for student in register.roster.students.values() for alias in student.aliases
    }
    parcels, strays = sort_download(usable, register.name, known_ids)
    report.problems += [f"{entry.path} belongs to no student: left out." for entry in strays]
    if not parcels:
        raise UserError(
            "\n".join([f"No submission was found in {download}.", *report.problems[:9]])
        )
    report.lms = parcels[0].lms
    return parcels


def _latest_by_folder(
    times: Mapping[str, datetime], participants: Mapping[str, Participant]
) -> dict[str, datetime]:
    return {
        participant.folder: times[student]
        for student in sorted(times, key=times.__getitem__)
        if (participant := participants.get(student)) and participant.folder
    }


class Collector:
    """Files parcels, whether they come from a download or from an API."""

    def __init__(self, course: Course, name: str, store: Store) -> None:
        self._course, self._name, self._store = course, name, store
        self.register = Register(course, name, store)
        self.report = Collected()

    def take(
        self,
        parcels: Sequence[Parcel],
        source: str,
        times: Mapping[str, datetime],
        times_are_sure: bool = True,
    ) -> None:
        """`times` are a list's, by student. Unless sure, they may be of a later upload."""
        earlier = self.register.receipts()
        arrived = address(self._with_times(parcels, times), self.register, earlier)
        self._file_all(arrived, source, earlier)
        participants = participants_of(self.register, self.register.receipts())
        by_folder = _latest_by_folder(times, participants)
        by_folder |= {folder: parcel.time for folder, parcel in arrived.items() if parcel.time}
        for folder in sorted(by_folder.keys() - {*self.report.older, *self.report.not_fetched}):
            self._set_time(folder, by_folder[folder], times_are_sure or folder in arrived)
        self._compare_with_roster(participants, arrived)

    def _with_times(self, parcels: Sequence[Parcel], times: Mapping[str, datetime]) -> list[Parcel]:
        timed = []
        for parcel, owners in zip(parcels, owners_of(parcels, self.register), strict=True):
            time = parcel.time or max((times[s] for s in owners if s in times), default=None)
            timed.append(replace(parcel, time=time and self._course.settings.in_zone(time)))
        return timed

    def _compare_with_roster(
        self, participants: Mapping[str, Participant], arrived: Collection[str]
    ) -> None:
        expected = self.register.expected()
        for student, participant in participants.items():
            if not participant.folders:
                self.report.missing.append(student)
            elif expected and student not in expected and participant.folder in arrived:
                self.report.problems.append(f"{student} ({participant.name}) is not on the roster.")

    def _file_all(
        self, parcels: Mapping[str, Parcel], source: str, earlier: Mapping[str, Receipt]
    ) -> None:
        filer = Filer(self._course, self._name, self._store, source)
        changed = {}
        for folder, parcel in parcels.items():
            if parcel.version and folder in earlier and earlier[folder].version == parcel.version:
                self.report.unchanged.append(folder)
            else:
                changed[folder] = parcel
        filer.refuse_another_assignment(changed)
        filer.claim({folder: changed[folder] for folder in changed.keys() - earlier.keys()})
        for folder, parcel in changed.items():
            try:
                outcome, refused = filer.file(folder, parcel, earlier.get(folder))
                getattr(self.report, outcome).append(folder)
            except NotFetchedError as error:
                self.report.not_fetched.append(folder)
                refused = [str(error)]
            self.report.problems += [f"{folder}: {problem}" for problem in refused]
            if parcel.version:  # fetching is slow, and the formgrader must not wait on it
                self._store.commit()

    def _set_time(self, student: str, time: datetime, is_sure: bool) -> None:
        folder = self._course.submitted(self._name, student)
        before = submission_time(folder)
        if before == time:
            return
        if before and not is_sure:
            self.report.problems.append(
                f"{student} has another time in this worksheet, and may have resubmitted. "
                "Collect it together with a new download."
            )
            return
        write_whole(folder / TIMESTAMP_FILE, timestamp_text(time))
        if before:
            self.report.retimed.append(student)

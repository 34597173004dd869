"""Choosing the folder of submitted/ for each parcel. A group has just one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from autograder.course.freshness import digest_of
from autograder.lms.names import fold, folder_name
from autograder.lms.ownership import Participant, groups_of, owners_of, participants_of
from autograder.lms.records import Parcel, Receipt, Terms
from autograder.lms.register import Register
from autograder.submission.archive import UnreadableError

FOUND_BY_NAME = ("moodle", "brightspace")  # so a sender's name must stay as it was given
NOBODY = Participant("")


def address(
    parcels: Sequence[Parcel], register: Register, earlier: Mapping[str, Receipt]
) -> dict[str, Parcel]:
    """A folder once given is kept."""
    participants, folders = participants_of(register, earlier), _Folders(register, earlier)
    pieces = defaultdict(list)
    for parcel, owners in zip(parcels, owners_of(parcels, register), strict=True):
        first = participants.get(owners[0], NOBODY) if owners else NOBODY
        folder = folders.used_by(parcel) or first.folder or folders.new(parcel, owners, first.group)
        name = first.group or (first.name if len(owners) == 1 else "")
        if name and parcel.lms not in FOUND_BY_NAME:
            parcel = replace(parcel, name=name)
        pieces[folder].append(parcel)
    return {folder: _combined(own) for folder, own in sorted(pieces.items())}


class _Folders:
    def __init__(self, register: Register, earlier: Mapping[str, Receipt]) -> None:
        self._earlier = earlier
        self._by_sender = {(r.lms, r.lms_id): folder for folder, r in earlier.items()}
        self._taken = {fold(folder) for folder in earlier}
        self._reserved = {fold(student) for student in register.roster.students}
        self._given: dict[str, str] = {}  # by the name that was wanted

    def used_by(self, parcel: Parcel) -> str | None:
        return self._by_sender.get((parcel.lms, parcel.lms_id))

    def new(self, parcel: Parcel, owners: list[str], group: str) -> str:
        if not owners:
            return self._for_stranger(parcel)
        group = group or (parcel.name if len(owners) > 1 else "")
        wanted = f"group-{group}" if group else owners[0]
        if wanted not in self._given:
            self._given[wanted] = folder_name(wanted, self._taken)
        return self._given[wanted]

    def _for_stranger(self, parcel: Parcel) -> str:
        wanted = f"participant-{parcel.lms_id}" if parcel.lms == "moodle" else parcel.lms_id
        folder = self._same_id(parcel) or folder_name(wanted, self._taken | self._reserved)
        self._taken.add(fold(folder))
        return folder

    def _same_id(self, parcel: Parcel) -> str | None:
        """Work that arrives by another route, such as by e-mail, under an id already in use."""
        known = self._earlier.get(parcel.lms_id) if parcel.lms != "moodle" else None
        return parcel.lms_id if known and "plain" in (parcel.lms, known.lms) else None


def _combined(parcels: list[Parcel]) -> Parcel:
    """The latest counts. With no order between them, the grader is given them all to judge."""
    if len(parcels) == 1:
        return parcels[0]
    if len({_digest(parcel) for parcel in parcels}) == 1:  # a second copy makes nobody late
        return min(parcels, key=_order)
    if len({_order(parcel) for parcel in parcels}) == len(parcels):
        return max(parcels, key=_order)
    return replace(parcels[0], files=[entry for parcel in parcels for entry in parcel.files])


def _order(parcel: Parcel) -> tuple[float, int]:
    return parcel.time.timestamp() if parcel.time else 0, parcel.attachment


def _digest(parcel: Parcel) -> str:
    if parcel.version:
        return parcel.version
    with suppress(UnreadableError):
        return digest_of(entry.read() for entry in parcel.files)
    return parcel.lms_id


def drop_false_groups(parcels: Sequence[Parcel], register: Register) -> bool:
    """A roster's groups may be for tutorials. It shows when members hand in their own work."""
    work = defaultdict(list)
    for parcel, owners in zip(parcels, owners_of(parcels, register), strict=True):
        if owners and (terms := register.terms.get(owners[0])) and terms.group:
            work[terms.group].append(parcel)
    divided = [own for own in work.values() if len(own) > 1 and len({*map(_digest, own)}) > 1]
    if 2 * len(divided) <= len(work) or sum(map(len, divided)) <= 2:
        return False
    members = (student for group in groups_of(register).values() for student in group)
    register.set_terms({student: Terms(group="") for student in members})
    return True

"""Whose work is in each folder of submitted/.

It is worked out anew each time, so a roster that comes after the download puts it right.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from autograder.lms.adapters import adapter_for
from autograder.lms.names import Directory, bare
from autograder.lms.records import Receipt, Sender
from autograder.lms.register import Register


@dataclass
class Participant:
    """A student in one assignment, and where their work is."""

    name: str
    group: str = ""
    folders: list[str] = field(default_factory=list)  # one, unless it is missing or in doubt

    @property
    def folder(self) -> str | None:
        return self.folders[0] if len(self.folders) == 1 else None

    @property
    def doubt(self) -> str:
        return (
            f"Their work could be any of {', '.join(self.folders)}. "
            "Remove from submitted/ what does not count."
        )


def groups_of(register: Register) -> dict[str, list[str]]:
    members = defaultdict(list)
    for student, terms in sorted(register.terms.items()):
        if terms.group:
            members[terms.group].append(student)
    return dict(members)


def owners_of(senders: Sequence[Sender], register: Register) -> list[list[str]]:
    """The students that each sender stands for: one, a group by its name, or nobody known."""
    found: list[list[str]] = [[] for _ in senders]
    for lms in {sender.lms for sender in senders}:
        places = [n for n, sender in enumerate(senders) if sender.lms == lms]
        owners = adapter_for(lms).owners(
            [senders[n] for n in places], register.roster, register.file
        )
        for place, students in zip(places, owners, strict=True):
            found[place] = students
    groups = groups_of(register)
    directory = Directory({group: [bare(group)] for group in groups})
    for place, sender in enumerate(senders):
        is_settled = found[place] or sender.lms == register.file.lms == "moodle"
        if not is_settled and (group := _group_named(sender, directory)):
            found[place] = groups[group]
    return found


def _group_named(sender: Sender, groups: Directory) -> str | None:
    # Brightspace follows a group's name with that of the member who handed in.
    first = sender.name.partition(" - ")[0] if sender.lms == "brightspace" else ""
    for name in (sender.name, first, sender.lms_id):
        if group := groups.only(name) or groups.only(bare(name)):
            return group
    return None


def participants_of(register: Register, receipts: Mapping[str, Receipt]) -> dict[str, Participant]:
    """For everyone who should hand in, or did. One who is on no list goes by their folder."""
    students = register.roster.students
    listed = register.expected() | students.keys()
    own: dict[str, list[str]] = {student: [] for student in register.expected()}
    names = {student: students[student].name for student in students}
    found = owners_of(list(receipts.values()), register)
    for (folder, receipt), owners in zip(receipts.items(), found, strict=True):
        if not owners:
            is_another = folder in listed and receipt.lms == register.file.lms == "moodle"
            owners = [f"{folder}-unmatched" if is_another else folder]
        for student in owners:
            own.setdefault(student, []).append(folder)
            names[student] = names.get(student) or receipt.name
    participants = {s: Participant(names.get(s, ""), folders=own[s]) for s in sorted(own)}
    for group, members in groups_of(register).items():
        taking_part = [participants[student] for student in members if student in participants]
        _pool_work(group, taking_part, receipts)
    return participants


def _pool_work(group: str, members: list[Participant], receipts: Mapping[str, Receipt]) -> None:
    handed_in = sorted({folder for member in members for folder in member.folders})
    distinct = {receipts[folder].digest or folder: folder for folder in reversed(handed_in)}
    for member in members:
        member.group = group
        if len(distinct) == 1 or not member.folders:
            member.folders = sorted(distinct.values())


def directory_of(register: Register, participants: Mapping[str, Participant]) -> Directory:
    """Finds a student by id, login, e-mail address or name, or by a folder that is theirs alone."""
    labels = {id_: student.labels for id_, student in register.roster.students.items()}
    for student, participant in participants.items():
        labels[student] = [*labels.get(student, ()), participant.name, *participant.folders]
    return Directory(labels)

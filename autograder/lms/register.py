"""All that is known about who does one assignment, kept in the course's gradebook."""

from datetime import datetime
from functools import cached_property

from autograder.course.folder import Course
from autograder.course.store import Store
from autograder.lms.adapters import adapter_for
from autograder.lms.migration import migrate_rosters
from autograder.lms.records import GradeFile, Listing, Receipt, Terms
from autograder.lms.roster import Roster


def course_roster(store: Store) -> Roster:
    whole = store.of_course()
    if whole.get("class") is None:
        migrate_rosters(store)
    return Roster.model_validate(whole.get("class") or {})


class Register:
    def __init__(self, course: Course, name: str, store: Store) -> None:
        self.course, self.name, self._store = course, name, store
        self.roster = course_roster(store)
        self.file = GradeFile.model_validate(store.get("grade file") or {})
        self.terms = {student: Terms(**terms) for student, terms in store.each("terms")}

    def receipts(self) -> dict[str, Receipt]:
        """By folder in submitted/. Work from nbgrader's exchange came with none."""
        stored = dict(self._store.each("receipt"))
        return {
            folder: Receipt(**stored.get(folder, {"lms": "plain", "lms_id": folder}))
            for folder in self.course.submitters(self.name)
        }

    def expected(self) -> set[str]:
        """Those who should hand in."""
        if self.file.rows and self.file.rows.keys().isdisjoint(self.roster.students):
            return set(self.file.rows)  # marking is anonymous
        return {id_ for id_, s in self.roster.students.items() if s.enrolled} | {*self.file.rows}

    def take(self, listing: Listing) -> tuple[dict[str, datetime], list[str]]:
        """Take in a list. Return the times that it gives, and its ids that match no student."""
        ids, strangers = self._enrol(listing)
        people = {ids[person.id]: person for person in listing.people if person.id in ids}
        self.set_terms({student: person.terms for student, person in people.items()})
        if listing.header:
            rows = {student: person.row for student, person in people.items()}
            self.file = GradeFile(
                lms=listing.lms, header=listing.header, out_of=listing.out_of, rows=rows
            )
            self._store.put("grade file", {"": self.file.model_dump()})
            if adapter_for(listing.lms).one_file_for_all_assignments:
                self._store.of_course().put("grade file", {"": self.file.model_dump()})
        self._store.of_course().put("class", {"": self.roster.model_dump()})
        zoned = self.course.settings.in_zone
        return {s: zoned(person.time) for s, person in people.items() if person.time}, strangers

    def set_terms(self, changes: dict[str, Terms]) -> None:
        for student, change in changes.items():
            terms = self.terms.get(student) or Terms()
            self.terms[student] = terms.model_copy(update=change.model_dump(exclude_unset=True))
        dumped = {s: self.terms[s].model_dump(mode="json", exclude_defaults=True) for s in changes}
        self._store.put("terms", dumped)

    def _enrol(self, listing: Listing) -> tuple[dict[str, str], list[str]]:
        people = listing.people
        if not any(person.name or person.aliases for person in people):  # marking is anonymous
            return {person.id: f"participant-{person.id}" for person in people}, []
        ids = self.roster.recognise(listing, self._by_worksheet_number(listing))
        adds = bool(ids) and self._only_adds(listing)
        strangers = []
        if adds and self.roster.lms != "plain":  # the LMS alone says who is in the class
            strangers = [person.id for person in people if person.id not in ids]
            people = [person for person in people if person.id in ids]
        self.roster.enrol(Listing(listing.lms, people), ids, whole_class=not adds)
        return ids, strangers

    def _by_worksheet_number(self, listing: Listing) -> dict[str, str]:
        """Namesakes on a worksheet with no addresses can be told apart only by its numbers."""
        if listing.lms != "moodle":
            return {}
        before = {row[0]: student for student, row in self.file.rows.items() if row}
        return {p.id: before[p.row[0]] for p in listing.people if p.row and p.row[0] in before}

    def _only_adds(self, listing: Listing) -> bool:
        """A list of times, groups or sections adds to the roster that is there."""
        people = listing.people
        is_partial = any(p.time for p in people) or not any(p.name for p in people)
        return listing.lms == "plain" and (self.roster.lms != "plain" or is_partial)

    @cached_property
    def _latest_file(self) -> GradeFile:
        return GradeFile.model_validate(self._store.of_course().get("grade file") or {})

    def grade_file(self, lms: str, titles: list[str]) -> tuple[GradeFile, str | None]:
        """The newest of the LMS's files that has this assignment's column, and that column."""
        adapter = adapter_for(lms)
        files = [file for file in (self._latest_file, self.file) if file.lms == lms]
        for file in files:
            if column := adapter.column(file, titles):
                return file, column
        return next(reversed(files), GradeFile()), None

    def only_column(self) -> str | None:
        """The one grade column of a file that was given for this assignment and for no other."""
        columns = list(adapter_for(self.file.lms).grade_columns(self.file.header))
        others = (file for name, file in self._store.across("grade file") if name != self.name)
        if len(columns) != 1 or any(columns[0] in file["header"] for file in others):
            return None
        return columns[0]

    def excused(self, titles: list[str]) -> set[str]:
        """By the LMS's API, or by the newest of its files that has this assignment's column."""
        found = {student for student, terms in self.terms.items() if terms.excused}
        for file in (self._latest_file, self.file):
            if (listed := adapter_for(file.lms).excused(file, titles)) is not None:
                return found | listed
        return found

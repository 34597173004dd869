"""Canvas: `name_[LATE_]userId_attachmentId_file`, and the gradebook's export."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from autograder.course.folder import SETTINGS_FILE
from autograder.errors import UserError
from autograder.lms.adapters.base import Adapter, Grade, Upload, renamed
from autograder.lms.adapters.disguises import DISGUISES
from autograder.lms.names import composed, letters_only
from autograder.lms.people import points, read_people
from autograder.lms.records import GradeFile, Listing, Parcel, Receipt
from autograder.lms.roster import Roster
from autograder.lms.tables import Cells, Row, Table, columns
from autograder.submission.archive import Entry

# A name keeps its combining marks, which \w does not match.
FILE = re.compile(
    r"(?:(?P<name>(?:[\w-]|[^\x00-\x7f])*?)_)??(?P<late>LATE_)?"
    r"(?P<id>anon_[A-Za-z0-9]+|[1-9][0-9]*)_"
    r"(?:(?P<attachment>[1-9][0-9]*)_(?P<file>.+)|(?P<entry>text|link)\.html)"
)
TEST_STUDENT = ("Student, Test", "Test Student")  # made by Student View


class Canvas(Adapter):
    lms = "canvas"

    def read_download(
        self, entries: Sequence[Entry], assignment: str, known_ids: Collection[str]
    ) -> list[Parcel | None]:
        found = [_parcel(entry, known_ids) for entry in entries]
        # Most names must fit, as a name of a student's own making can fit by chance.
        fitting = [parcel for parcel in found if parcel]
        attachments = [parcel.attachment for parcel in fitting if parcel.attachment]
        senders = {(parcel.lms_id, parcel.name) for parcel in fitting}
        one_name_each = len(senders) == len({id_ for id_, _ in senders})
        distinct = len(set(attachments)) > len(attachments) / 2
        return found if 2 * len(fitting) >= len(found) and one_name_each and distinct else []

    def latest_attempts(self, pieces: list[Parcel]) -> list[Parcel]:
        """A download has only the current attempt, so all of a student's files count."""
        attachments = defaultdict(list)
        for piece in pieces:
            attachments[piece.lms_id].append((piece.attachment, piece.files[0]))
        parcels = super().latest_attempts(pieces)
        return [replace(p, address=reply_to(attachments[p.lms_id])) for p in parcels]

    def is_header(self, row: Row, below: Row) -> bool:
        return len(columns(row, "id", "section")) == 2 and (
            bool(columns(row, "student", "sisloginid"))
            or row[:3] == ["LastName", "FirstName", "ID"]
        )

    def read_listing(self, table: Table) -> Listing:
        [id_column] = columns(table.header, "id")
        listing = Listing(self.lms, [], table.header)
        for _, row in table.rows:  # Points Possible, Manual Posting, Muted
            if row[id_column]:
                break
            cells = zip(table.header, row, strict=False)
            listing.out_of |= {title: n for title, text in cells if (n := points(text))}
        students = replace(table, rows=[(n, row) for n, row in table.rows if row[id_column]])
        for (line, _), person in zip(students.rows, read_people(students), strict=True):
            if not person.id.isdigit():
                raise UserError(
                    f"{table.path}, line {line}: a spreadsheet has spoilt the id {person.id!r}."
                )
            if person.name not in TEST_STUDENT:
                listing.people.append(person)
        return listing

    def grade_columns(self, header: Row) -> dict[str, str]:
        return {title: re.sub(r" \(\d+\)$", "", title) for title in header}

    def excused(self, file: GradeFile, titles: list[str]) -> set[str] | None:
        if not (column := self.column(file, titles)):
            return None
        place = file.header.index(column)
        return {s for s, row in file.rows.items() if row and row[place].upper() == "EX"}

    def grade_rows(
        self, upload: Upload, grades: list[Grade]
    ) -> tuple[list[Cells], dict[str, Cells]]:
        title = upload.column or upload.titles[0]
        if not upload.column and not upload.title_is_set:
            upload.notes.append(
                f"Canvas will offer to make a new assignment unless one is titled {title!r}. "
                f"To fill in another, set lms_title in {SETTINGS_FILE}."
            )
        out_of = upload.worth()
        ids = _canvas_ids(upload.roster, grades)
        sections = {id_: student.section for id_, student in upload.roster.students.items()}
        rows: dict[str, Cells] = {
            g.student: [g.name, ids[g.student], sections.get(g.student, ""), g.share * out_of]
            for g in grades
            if ids.get(g.student, "").isdigit()
        }
        if grades and not rows:
            raise UserError(
                "No student has a Canvas id. Collect a Canvas download that is not anonymous, or "
                f"add a gradebook export: `outofbag collect {upload.assignment} --roster FILE`."
            )
        return [["Student", "ID", "Section", title], ["Points Possible", "", "", out_of]], rows

    def feedback(
        self, receipt: Receipt | None, name: str, students: list[str], page: bytes
    ) -> dict[str, bytes]:
        """Canvas renames feedback after the student's own file, so it must be of that type."""
        if not receipt or not receipt.attachment:
            return {}
        attachment, dot, kind = (receipt.address or f"{receipt.attachment}.ipynb").partition(".")
        if dot + kind not in DISGUISES:
            return {}
        sender = letters_only(name).replace(" ", "").lower()
        prefix = "" if receipt.lms_id.startswith("anon_") else f"{sender}_"
        file = f"{prefix}{receipt.lms_id}_{attachment}_feedback.{kind}"
        return {file: DISGUISES[dot + kind](page)}


def _canvas_ids(roster: Roster, grades: list[Grade]) -> dict[str, str]:
    """From Canvas's own list, or else from the download."""
    senders = {
        g.student: g.receipt.lms_id for g in grades if g.receipt and g.receipt.lms == "canvas"
    }
    found = {student: id_ for student, id_ in senders.items() if student not in roster.students}
    # A plain roster that a Canvas download matches may be by Canvas's ids, or merely list them.
    is_by_id = any(student == id_ for student, id_ in senders.items() if student not in found)
    for id_, student in roster.students.items():
        assumed = id_ if is_by_id else ""
        own = senders[id_] if senders.get(id_) in student.aliases else assumed
        found[id_] = student.lms_ids.get("canvas", own if roster.lms == "plain" else "")
    return found


def reply_to(attachments: list[tuple[int, Entry]]) -> str:
    """The attachment that feedback should answer, as `id.type`: a notebook if there is one."""
    ranked = [*DISGUISES][::-1]
    kinds = [(entry.path.suffix.lower(), id_) for id_, entry in attachments]
    kind, id_ = max(kinds, key=lambda k: (ranked.index(k[0]) if k[0] in ranked else -1, k[1]))
    return f"{id_}{kind}"


def _parcel(entry: Entry, known_ids: Collection[str]) -> Parcel | None:
    match = FILE.fullmatch(composed(entry.path.name))
    if not match:
        return None
    name = match["name"] or ""
    # A name that ends in a number looks like an id. Only the roster can tell.
    later = FILE.fullmatch(match.string[match.end("id") :])
    if later and later["id"] in known_ids and match["id"] not in known_ids:
        name, match = f"{name}_{match['id']}", later
    files = [renamed(entry, match["file"] or f"{match['entry']}.html")]
    late, attachment = bool(match["late"]), int(match["attachment"] or 0)
    return Parcel("canvas", match["id"], name, files, late, attachment=attachment)

"""nbgrader's gradebook, in plain SQL: importing nbgrader takes longer than grading a class."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

SCHEMA = Path(__file__).with_name("schema.sql")
EPOCH = datetime(1970, 1, 1)  # SQLAlchemy stores a length of time as a date after this

# Our assignments have one notebook each, named after the assignment.
NOTEBOOK = """(SELECT notebook.id FROM notebook JOIN assignment ON assignment.id = assignment_id
    WHERE assignment.name = :name AND notebook.name = :name)"""
SUBMISSIONS = f"""submitted_notebook AS copy JOIN submitted_assignment AS submission
    ON submission.id = copy.assignment_id AND copy.notebook_id = {NOTEBOOK}"""


def _by_cell(table: str) -> str:
    """Grades or comments, with their cells and submissions.

    nbgrader indexes them by cell first. CROSS JOIN makes SQLite start there too, where it would
    read the whole term's rows to find one student's.
    """
    return f"""base_cell CROSS JOIN {SUBMISSIONS} AND base_cell.notebook_id = {NOTEBOOK}
        CROSS JOIN {table} ON cell_id = base_cell.id AND {table}.notebook_id = copy.id"""


class Grade(NamedTuple):
    """One student's marks for one cell."""

    id: str
    cell: str
    points: float
    auto_score: float | None
    manual_score: float | None
    extra_credit: float | None
    needs_manual_grade: bool

    @property
    def score(self) -> float:
        given = self.auto_score if self.manual_score is None else self.manual_score
        return 0.0 if given is None else given + (self.extra_credit or 0)


def connect(path: Path) -> sqlite3.Connection:
    """Open a gradebook, or make an empty one."""
    connection = sqlite3.connect(path, timeout=60)
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'assignment'").fetchone():
        connection.executescript(SCHEMA.read_text(encoding="utf-8"))
    return connection


def new_id() -> str:
    return uuid4().hex


class Gradebook:
    """One assignment's rows. Nothing is saved until the connection commits."""

    def __init__(self, connection: sqlite3.Connection, assignment: str) -> None:
        self.connection, self.assignment = connection, assignment

    def sql(self, statement: str, **values: Any) -> sqlite3.Cursor:
        return self.connection.execute(statement, {"name": self.assignment, **values})

    def insert(self, table: str, **row: Any) -> None:
        places = ", ".join("?" * len(row))
        statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({places})"
        self.connection.execute(statement, [*row.values()])

    def start_writing(self) -> None:
        """Take the write lock now, so that no TA's mark slips in between reading and writing."""
        if not self.connection.in_transaction:
            self.connection.execute("BEGIN IMMEDIATE")

    def add_assignment(self, course: str) -> None:
        self.sql("INSERT OR IGNORE INTO course VALUES (:course)", course=course)
        self.sql(
            """INSERT INTO assignment (id, name, course_id) VALUES (:id, :name, :course)
            ON CONFLICT (name) DO UPDATE SET course_id = :course""",
            id=new_id(),
            course=course,
        )

    def due(self) -> datetime | None:
        row = self.sql("SELECT duedate FROM assignment WHERE name = :name").fetchone()
        return datetime.fromisoformat(row[0]).replace(tzinfo=UTC) if row and row[0] else None

    def set_due(self, due: datetime | None) -> None:
        self.sql("UPDATE assignment SET duedate = :due WHERE name = :name", due=_time_text(due))

    def grades(self, student: str | None = None) -> dict[str, list[Grade]]:
        """By student. `nbgrader db` can remove a submission, and then the student is not here."""
        rows = self.sql(
            f"""SELECT student_id, grade.id, base_cell.name, max_score, auto_score, manual_score,
                extra_credit, needs_manual_grade
            FROM {_by_cell("grade")} CROSS JOIN grade_cells ON grade_cells.id = cell_id
            {"" if student is None else _OF_STUDENT}""",
            student=student,
        )
        found = defaultdict(list)
        for owner, *columns in rows:
            found[owner].append(Grade(*columns))
        return found

    def comments(self) -> dict[str, dict[str, str]]:
        """The TAs' comments, by student and cell."""
        rows = self.sql(
            f"SELECT student_id, base_cell.name, manual_comment FROM {_by_cell('comment')}"
        )
        found = defaultdict[str, dict[str, str]](dict)
        for student, cell, text in rows:
            found[student][cell] = text or ""
        return found

    def extension_days(self) -> dict[str, float]:
        """The extensions that were given through nbgrader."""
        rows = self.sql(f"SELECT student_id, extension FROM {SUBMISSIONS} WHERE extension NOTNULL")
        return {s: (datetime.fromisoformat(e) - EPOCH).total_seconds() / 86400 for s, e in rows}

    def set_auto_scores(self, scores: Iterable[tuple[float | None, bool, str]]) -> None:
        """Each is a score, whether it needs a person, and the id of its Grade."""
        statement = "UPDATE grade SET auto_score = ?, needs_manual_grade = ? WHERE id = ?"
        self.connection.executemany(statement, scores)

    def set_mark(self, grade: Grade, score: float) -> None:
        """As a TA does in the formgrader."""
        statement = "UPDATE grade SET manual_score = :score, needs_manual_grade = 0 WHERE id = :id"
        self.sql(statement, score=score, id=grade.id)

    def set_comment(self, grade: Grade, text: str) -> None:
        """On a written answer, whose one cell is both graded and commented on."""
        self.sql(
            """UPDATE comment SET manual_comment = :text
            WHERE notebook_id = (SELECT notebook_id FROM grade WHERE id = :id)
            AND cell_id IN (SELECT id FROM base_cell WHERE name = :cell)""",
            text=text,
            id=grade.id,
            cell=grade.cell,
        )

    def add_student(self, student: str, name: str) -> None:
        """A name that someone has completed in the formgrader stays."""
        # The formgrader shows "Last, First", with None for a missing part, and does not escape it.
        name = _without_html(name)
        last, comma, first = name.partition(",")
        if not comma:
            first, _, last = name.rpartition(" ")
        self.sql(
            """INSERT INTO student (id, first_name, last_name) VALUES (:id, :first, :last)
            ON CONFLICT (id) DO UPDATE SET first_name = :first, last_name = :last
            WHERE ifnull(first_name, '') = '' AND ifnull(last_name, '') IN ('', :whole, :id)""",
            id=student,
            first=first.strip(),
            last=last.strip() or _without_html(student),
            whole=name,
        )

    def add_submission(self, student: str, time: datetime | None) -> None:
        """Give it an empty grade or comment for each cell, or only a new time if it is there."""
        [[assignment, notebook]] = self.sql(
            f"SELECT assignment_id, id FROM notebook WHERE id = {NOTEBOOK}"
        )
        self.sql(
            """INSERT INTO submitted_assignment (id, assignment_id, student_id, timestamp)
            VALUES (:id, :assignment, :student, :time)
            ON CONFLICT (assignment_id, student_id) DO UPDATE SET timestamp = :time""",
            id=new_id(),
            assignment=assignment,
            student=student,
            time=_time_text(time),
        )
        query = f"SELECT id FROM submitted_assignment AS submission {_OF_STUDENT}"
        [[submission]] = self.sql(query, student=student)
        ids = {"copy": new_id(), "submission": submission, "notebook": notebook}
        added = self.sql(
            """INSERT OR IGNORE INTO submitted_notebook (id, assignment_id, notebook_id, flagged)
            VALUES (:copy, :submission, :notebook, 0)""",
            **ids,
        )
        if added.rowcount:
            self.sql(_EMPTY_GRADES, **ids)
            self.sql(_EMPTY_COMMENTS, **ids)


_OF_STUDENT = """WHERE student_id = :student
    AND submission.assignment_id = (SELECT id FROM assignment WHERE name = :name)"""
_EMPTY_GRADES = """INSERT INTO grade (id, notebook_id, cell_id, needs_manual_grade)
    SELECT lower(hex(randomblob(16))), :copy, id, 1 FROM base_cell
    WHERE notebook_id = :notebook AND type = 'GradeCell'"""
_EMPTY_COMMENTS = """INSERT INTO comment (id, notebook_id, cell_id)
    SELECT lower(hex(randomblob(16))), :copy, id FROM base_cell
    WHERE notebook_id = :notebook AND type = 'SolutionCell'"""


def _without_html(name: str) -> str:
    return name.translate(dict.fromkeys(map(ord, '<>"&')))[:128].strip()


def _time_text(time: datetime | None) -> str | None:
    return (
        time.astimezone(UTC).replace(tzinfo=None).isoformat(" ", "microseconds") if time else None
    )

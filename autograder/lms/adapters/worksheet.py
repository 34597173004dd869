"""Moodle's grading worksheet. In languages other than English its columns are known by place.

Identifier, [name, e-mail, ...], Status, [opens, due, cut-off], [Group], [Marker],
Grade, Maximum, ..., Last modified (submission), ..., Last modified (grade), [comments]
"""

import re
from collections.abc import Collection
from datetime import datetime
from pathlib import Path

from autograder.errors import UserError
from autograder.lms.dates import TIME_OF_DAY, parse_time, read_times
from autograder.lms.people import EMAILS, IDS, NAMES, TIMES, group_name
from autograder.lms.records import Listing, Person, Terms
from autograder.lms.tables import NO_VALUE, Row, Table, cell, columns

PARTICIPANT = re.compile(r"[^\W\d_][^\d,;\t|]*?(\d+)")  # "Participant 12", in any language
DRAFT = re.compile(r"draft|entwurf|brouillon|borrador|rascunho|bozza|черновик|草稿|下書き", re.I)
NO_GROUP = ("Not a member of any group", "Member of more than one group")
DASH = re.compile(r"\s[-–—]\s")  # between the parts of a status
DATE_IN_STATUS = re.compile(r"(\w+\.? )?(\d.*\d ?[:：h时時.] ?\d\d(?: ?[AP]M)?)", re.I)


def is_worksheet(header: Row, first: Row) -> bool:
    if columns(header, "identifier") and columns(header, "maximumgrade", "scale"):
        return True
    return len(_dated(header)) >= 2 and len(first) > 5 and bool(PARTICIPANT.fullmatch(first[0]))


def _dated(header: Row) -> list[int]:
    return [place for place, title in enumerate(header) if title.endswith((")", "）"))]


class Layout:
    """Where things are. A list is empty where the worksheet has no such column."""

    def __init__(self, header: Row, rows: Collection[Row]) -> None:
        [self.identifier] = columns(header, "identifier") or [0]
        in_english = bool(columns(header, "maximumgrade", "scale"))
        dated = [] if in_english else _dated(header)
        self.submitted = columns(header, *TIMES)[:1] or dated[-2:-1]
        self.graded = columns(header, "lastmodifiedgrade") or dated[-1:]
        before = range(min(self.submitted, default=len(header)))
        numeric = [c for c in before if all(re.fullmatch(r"\d[\d.,]*", row[c]) for row in rows)]
        self.maximum = columns(header, "maximumgrade") if in_english else numeric[-1:]
        [self.grade] = columns(header, "grade") or [max(self.maximum, default=1) - 1]
        unless_anonymous = [1] if self.grade > 2 else []
        self.name = columns(header, *NAMES) if in_english else unless_anonymous
        self.emails = columns(header, *EMAILS)
        self.ids = [place for place in columns(header, *IDS) if place != self.identifier]
        self.group = columns(header, "group")
        self.status = columns(header, "status") if in_english else list(range(2, self.grade))
        self.due = columns(header, "duedate") if in_english else self._due(rows)

    def _due(self, rows: Collection[Row]) -> list[int]:
        """The middle one of three columns that hold nothing but dates."""

        def is_date(text: str) -> bool:
            return text in NO_VALUE or (
                bool(re.search(TIME_OF_DAY, text)) and not DASH.search(text)
            )

        dates = [all(is_date(row[place]) for row in rows) for place in range(self.grade)]
        runs = [c for c in range(1, self.grade - 1) if all(dates[c - 1 : c + 2])]
        return runs[:1] if any(row[c] for c in runs for row in rows) else []

    def number(self, row: Row) -> str:
        return re.sub(r"\D", "", row[self.identifier])

    def aliases(self, row: Row) -> list[str]:
        identity = [*(row[place] for place in self.emails), *row[: self.grade]]
        emails = [text for text in identity if re.fullmatch(r"\S+@\S+", text)]
        return [*emails[:1], *(row[place] for place in self.ids if row[place])]


def read_worksheet(table: Table) -> Listing:
    path, header = table.path, table.header
    [identifier] = columns(header, "identifier") or [0]
    rows = {line: row for line, row in table.rows if PARTICIPANT.fullmatch(row[identifier])}
    at = Layout(header, rows.values())
    out_of = next(filter(None, (_maximum(cell(row, at.maximum)) for row in rows.values())), None)
    if not out_of:
        raise UserError(f"{path} has no maximum grade. In Moodle, grade this assignment in points.")
    times, dues, _ = (  # the last is for `export`, and is read now to refuse an unclear date early
        read_times(path, {line: cell(row, places) for line, row in rows.items()})
        for places in (at.submitted, at.due, at.graded)
    )
    people = []
    for line, row in rows.items():
        status, group = [row[place] for place in at.status], group_name(cell(row, at.group))
        terms = Terms(
            group="" if group in NO_GROUP else group,
            allowed_until=_extension(path, line, status) or dues.get(line),
            draft=any(map(DRAFT.match, status)),
        )
        name, time = cell(row, at.name), times.get(line)
        people.append(Person(at.number(row), name, at.aliases(row), None, time, terms, row))
    return Listing("moodle", people, header, {header[at.grade]: out_of})


def _maximum(text: str) -> float | None:
    """Moodle writes up to five decimals, and does not group thousands."""
    text = re.sub(r"[.,](?=.*[.,])", "", text).replace(",", ".")
    return float(text) if re.fullmatch(r"\d+(\.\d+)?([eE]\+\d\d)?", text) else None


def _extension(path: Path, line: int, status: list[str]) -> datetime | None:
    """It is the status's last part, and the only one that has a time of day."""
    for text in status:
        *others, last = DASH.split(text)
        if others and re.search(r"\d{4}", last) and (match := DATE_IN_STATUS.search(last)):
            month_is_first = re.match(r"\d\d?,? \d{4}", match[2])
            if time := parse_time(match[0] if month_is_first else match[2]):
                return time
            raise UserError(
                f"{path}, line {line}: the date in {last!r} is unclear. "
                "Download the worksheet with Moodle set to English."
            )
    return None

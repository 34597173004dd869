"""Reading a marking sheet, or a part of one, as a spreadsheet has saved it."""

import re
from dataclasses import dataclass
from pathlib import Path

from autograder.errors import UserError
from autograder.lms.tables import Row, Table, cell, columns, read_tables
from autograder.marks.by_hand.rows import Key

KEY = re.compile("k" + "-".join(["([0-9a-f]{10})"] * len(Key._fields)))


@dataclass(frozen=True)
class ReturnedRow:
    line: int
    key: Key | None
    student: str
    question: str
    mark: str
    comment: str


def read_returned(path: Path) -> list[ReturnedRow]:
    """From every sheet of a workbook, as markers may have taken one each."""
    tables = read_tables(path, lambda header, _: len(columns(header, "key", "mark", "comment")) > 1)
    if not tables or not all(len(columns(t.header, "key", "mark")) == 2 for t in tables):
        raise UserError(
            f"{path} needs the header row that `outofbag marks` wrote, "
            "with at least the columns mark and key."
        )
    return [row for table in tables for row in _rows(table)]


def _rows(table: Table) -> list[ReturnedRow]:
    titles = ("key", "student", "question", "mark", "comment")
    for title in titles:
        if sum(bool(columns([other], title)) for other in table.header) > 1:
            raise UserError(f"{table.path} has two columns called {title}. Keep one.")
    places = [columns(table.header, title) for title in titles]

    def returned(line: int, row: Row) -> ReturnedRow:
        key, *texts = (_as_typed(cell(row, place)) for place in places)
        match = KEY.fullmatch(key.lower())
        return ReturnedRow(line, Key(*match.groups()) if match else None, *texts)

    return [returned(line, row) for line, row in table.rows]


def _as_typed(text: str) -> str:
    """Without the quote that keeps a text from being a formula, or Excel's carriage returns."""
    text = text.replace("_x000D_", "\r").replace("\r\n", "\n").replace("\r", "\n")
    return re.sub(r"^'(?=\s*[=+@-])", "", text)

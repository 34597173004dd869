"""Tables, as spreadsheets save them and so that spreadsheets can open them safely."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from autograder.errors import UserError
from autograder.files import write_whole
from autograder.lms.names import bare

MAX_BYTES = 20 * 2**20
MAX_TITLE_ROWS = 30
MAX_ROWS, MAX_COLUMNS = 50_000, 1_000  # of a workbook
EXCEL_ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
NO_VALUE = ("", "-", "–", "n/a", "na", "none", "null")  # how people leave a cell empty

Row = list[str]
NumberedRows = list[tuple[int, Row]]
Cells = Sequence[str | float | None]


@dataclass(frozen=True)
class Table:
    path: Path
    header: Row
    rows: NumberedRows


def columns(header: Row, *titles: str) -> list[int]:
    """Where these titles are, in their order. Write them in lower case, without spaces."""
    keys = [bare(title) for title in header]
    return [keys.index(title) for title in titles if title in keys]


def cell(row: Row, places: Iterable[int]) -> str:
    return next((row[place] for place in places if row[place]), "")


def read_table(path: Path, is_header: Callable[[Row, Row], bool]) -> Table | None:
    """Find the header, whatever the separator or sheet, and return it with the rows below it."""
    return max(read_tables(path, is_header), key=lambda table: len(table.header), default=None)


def read_tables(path: Path, is_header: Callable[[Row, Row], bool]) -> list[Table]:
    """One for each sheet, or each separator, that has such a header."""
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_BYTES // 2**20} MB.")
    data = path.read_bytes()
    tables = []
    for lines in _sheets(path, data) if data.startswith(b"PK\x03\x04") else _readings(path, data):
        rows = [(n, [c.strip() for c in row]) for n, row in lines if "".join(row).strip()]
        for index, (_, header) in enumerate(rows[:MAX_TITLE_ROWS]):
            below = rows[index + 1 :]
            if is_header(header, below[0][1] if below else []):
                padded = [(n, row + [""] * (len(header) - len(row))) for n, row in below]
                tables.append(Table(path, header, [(n, r) for n, r in padded if r != header]))
                break
    return tables


def _readings(path: Path, data: bytes) -> Iterator[NumberedRows]:
    from charset_normalizer import from_bytes

    fitting = from_bytes(data, threshold=100, cp_isolation=EXCEL_ENCODINGS)
    text = min(fitting, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if text is None or "\0" in str(text):
        raise _unreadable(path)
    csv.field_size_limit(MAX_BYTES)
    for separator in ",;\t|":
        source = io.StringIO(str(text).lstrip("\ufeff"), newline="")
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
        yield [(reader.line_num, row) for row in reader]


def _sheets(path: Path, data: bytes) -> Iterator[NumberedRows]:
    from openpyxl import load_workbook

    try:
        if sum(f.file_size for f in zipfile.ZipFile(io.BytesIO(data)).filelist) > 10 * MAX_BYTES:
            raise UserError(f"{path} unpacks to more than {10 * MAX_BYTES // 2**20} MB.")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in (s for s in book.worksheets if s.sheet_state == "visible"):
                sheet.reset_dimensions()  # many programs state them wrongly
                yield list(_lines(path, sheet))
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise _unreadable(path) from error


def _lines(path: Path, sheet: Any) -> Iterator[tuple[int, Row]]:
    for line, cells in enumerate(sheet.iter_rows(), 1):
        row = [_as_shown(c.value, c.number_format or "") for c in cells]
        while row and not row[-1]:
            row.pop()
        if row and (line > MAX_ROWS or len(row) > MAX_COLUMNS):
            raise UserError(f"{path} has more than {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns.")
        if row:
            yield line, row


def _as_shown(value: object, style: str) -> str:
    if isinstance(value, datetime) and value.time() == datetime.min.time() and "h" not in style:
        return str(value.date())
    if isinstance(value, int) and re.fullmatch("0+", style):
        return str(value).zfill(len(style))
    return "" if value is None else str(value)


def _unreadable(path: Path) -> UserError:
    return UserError(f'{path} is not a CSV or .xlsx file. Save it as .xlsx or "CSV UTF-8".')


def write_table(path: Path, rows: Iterable[Cells], quote_all: bool = False) -> None:
    buffer = io.StringIO()
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([_inert(value) for value in row] for row in rows)
    write_whole(path, buffer.getvalue().encode("utf-8-sig"))  # the mark tells Excel it is UTF-8


def _inert(value: str | float | None) -> str:
    """A spreadsheet runs a cell that starts like a formula. Moodle's lone "-" is not one."""
    if not isinstance(value, str):
        return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")
    runs = value != "-" and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if runs else value

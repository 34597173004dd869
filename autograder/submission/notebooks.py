"""Finding the notebooks among a student's files, by content, and reading their cells."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.util import decode_source
from typing import Any

from autograder.authoring.editions import PACKED_FIRST_LINE
from autograder.submission.archive import Entry, UnreadableError, zip_entries
from autograder.submission.scripts import cells_of_script

TIMESTAMP_FILE = "timestamp.txt"  # nbgrader's record of when the work arrived
REFUSED_FILE = "REFUSED.txt"  # where `collect` lists the files that it would not take
MAX_ZIP_DEPTH = 3
MAX_FILES = 2_000
MAX_TOTAL_BYTES = 200 * 2**20
MAX_CELLS = 2_000
MAX_CODE_CHARACTERS = 500_000
# The course's files, in a single notebook.
PACKED = re.compile(r'(?<=^_unpack\(")[^"]*', re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    source: str
    is_code: bool
    grade_id: str = ""
    attachments: Any = None  # pictures pasted into a Markdown cell
    outputs: Any = field(default=None, compare=False)  # as saved, for markers to see the plots


@dataclass
class Contents:
    notebooks: list[tuple[str, list[Cell]]] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # these might have held the work
    damaged: list[str] = field(default_factory=list)  # those of `unreadable` that are notebooks
    scripts: dict[str, bytes] = field(default_factory=dict)
    others: list[str] = field(default_factory=list)
    files: int = 0
    size: int = 0

    def text(self) -> str:
        """Of all the notebooks and scripts, to search for a name."""
        cells = [cell.source for _, cells in self.notebooks for cell in cells]
        scripts = [data.decode(errors="replace") for data in self.scripts.values()]
        return "\n".join([*cells, *scripts])

    def read_scripts(self) -> Iterator[tuple[str, list[Cell]]]:
        """As notebooks. One that cannot be read is noted in `unreadable`."""
        for name, data in self.scripts.items():
            try:
                yield name, read_script(data)
            except UnreadableError as error:
                if (problem := f"{name} {error}.") not in self.unreadable:
                    self.unreadable.append(problem)


def unpack(entries: Iterable[Entry]) -> Contents:
    contents = Contents()
    try:
        _visit(entries, contents, prefix="", depth=0)
    except UnreadableError as error:
        contents.unreadable.append(f"The submission {error}.")
    return contents


def _visit(entries: Iterable[Entry], contents: Contents, prefix: str, depth: int) -> None:
    for entry in entries:
        if entry.was_handed_out:
            continue
        contents.files += 1
        if contents.files > MAX_FILES or contents.size > MAX_TOTAL_BYTES:
            raise UnreadableError(
                f"is past the limit of {MAX_FILES:,} files or {MAX_TOTAL_BYTES // 2**20} MB"
            )
        name, suffix = f"{prefix}{entry.path}", entry.path.suffix.lower()
        inside: list[Entry] = []
        try:
            data = entry.read()
            contents.size += len(data)
            if suffix == ".zip" or (suffix == ".ipynb" and data.startswith(b"PK\x03\x04")):
                if depth == MAX_ZIP_DEPTH:
                    raise UnreadableError(f"is a zip nested more than {MAX_ZIP_DEPTH} deep")
                inside = list(zip_entries(io.BytesIO(data)))
            else:
                _add_file(contents, name, suffix, data)
        except UnreadableError as error:
            contents.unreadable.append(f"{name} {error}.")
            if suffix == ".ipynb":
                contents.damaged.append(contents.unreadable[-1])
        _visit(inside, contents, f"{name}/", depth + 1)


def _add_file(contents: Contents, name: str, suffix: str, data: bytes) -> None:
    if name == REFUSED_FILE:
        refused = data[:5000].decode(errors="replace").splitlines()
        contents.unreadable += refused
        contents.damaged += [line for line in refused if ".ipynb" in line.lower()]
    elif suffix == ".ipynb" or (b'"cells"' in data[:2000] and b"{" in data[:10]):
        contents.notebooks.append((name, read_cells(data)))
    elif suffix == ".py":
        contents.scripts[name] = data
    else:
        contents.others.append(name)


def read_cells(data: bytes) -> list[Cell]:
    """Only the cells' text matters, so no flaw in the metadata can stop a notebook."""
    try:
        notebook = json.loads(data)
    except (ValueError, RecursionError) as error:
        what = "is a PDF" if data.startswith(b"%PDF") else "is cut short or is not valid JSON"
        raise UnreadableError(what if data else "is empty") from error
    raw = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(raw, list):
        raise UnreadableError("is not a notebook of format 4: it has no list of cells")
    if len(raw) > MAX_CELLS:
        raise UnreadableError(f"has more than the limit of {MAX_CELLS:,} cells")
    return _within_limits([_cell(cell) for cell in raw if isinstance(cell, dict)])


def read_script(data: bytes) -> list[Cell]:
    try:
        script = decode_source(data)
    except (SyntaxError, UnicodeDecodeError) as error:
        raise UnreadableError("is not a Python file in UTF-8") from error
    if len(script) > 4 * MAX_CODE_CHARACTERS:
        raise UnreadableError(f"has more than the limit of {MAX_CODE_CHARACTERS:,} code characters")
    return _within_limits([Cell(text, is_code) for text, is_code in cells_of_script(script)])


def _within_limits(cells: list[Cell]) -> list[Cell]:
    if sum(len(cell.source) for cell in cells if cell.is_code) > MAX_CODE_CHARACTERS:
        raise UnreadableError(f"has more than the limit of {MAX_CODE_CHARACTERS:,} code characters")
    return cells


def _cell(cell: dict[str, Any]) -> Cell:
    source = cell.get("source") or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    # Half of a surrogate pair is valid in JSON, but cannot be compiled or saved.
    text = text.encode(errors="replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    grade_id: Any = cell
    for key in ("metadata", "nbgrader", "grade_id"):
        grade_id = grade_id.get(key) if isinstance(grade_id, dict) else None
    is_code = cell.get("cell_type") == "code"
    if text.startswith(PACKED_FIRST_LINE):
        text = PACKED.sub("", text)
    return Cell(text, is_code, str(grade_id or ""), cell.get("attachments"), cell.get("outputs"))

"""Keeping the gradebook's cells in step with an assignment.

nbgrader itself refuses to add or remove a cell after grading has begun.
"""

import json
from dataclasses import dataclass
from typing import Any

from autograder.nbgrader_bridge.gradebook import NOTEBOOK, Gradebook, new_id

Cell = dict[str, Any]
Marks = dict[str, Any]  # one cell's "points", and its entries by the id of each submitted notebook


@dataclass(frozen=True)
class Kind:
    """A kind of nbgrader cell, and what is recorded on it for each submission."""

    flag: str  # in the cell's metadata
    type: str  # in the table base_cell
    table: str
    marks_table: str
    entries: tuple[str, ...]  # the columns of marks_table that are kept


GRADE_ENTRIES = ("manual_score", "extra_credit", "auto_score", "needs_manual_grade")
GRADE = Kind("grade", "GradeCell", "grade_cells", "grade", GRADE_ENTRIES)
SOLUTION = Kind("solution", "SolutionCell", "solution_cells", "comment", ("manual_comment",))


def save_cells(book: Gradebook, notebook: dict[str, Any], removed: dict[str, Marks]) -> None:
    """Record a notebook that has checksums and hidden tests, and update `removed`.

    TAs' entries on a removed cell are kept there, and come back if the cell does. A mark that was
    given out of other points has to be confirmed.
    """
    book.sql(
        """INSERT OR IGNORE INTO notebook (id, name, assignment_id, kernelspec)
        SELECT :id, name, id, :kernel FROM assignment WHERE name = :name""",
        id=new_id(),
        kernel=json.dumps(notebook["metadata"]["kernelspec"]),
    )
    [[notebook_id]] = book.sql(f"SELECT {NOTEBOOK}")
    cells = {_flags(cell)["grade_id"]: cell for cell in notebook["cells"] if _flags(cell)}
    for kind in (GRADE, SOLUTION):
        wanted = {name: cell for name, cell in cells.items() if _flags(cell)[kind.flag]}
        query = "SELECT name, id FROM base_cell WHERE notebook_id = :id AND type = :type"
        ids = dict(book.sql(query, id=notebook_id, type=kind.type).fetchall())
        for name in ids.keys() - wanted.keys():
            removed[f"{kind.flag}/{name}"] = _remove(book, kind, ids[name])
        for name, cell in wanted.items():
            if name not in ids:
                ids[name] = _add(book, kind, notebook_id, cell, removed.get(f"{kind.flag}/{name}"))
            if kind is GRADE:
                _set_points(book, ids[name], _flags(cell)["points"])
    _replace_sources(book, notebook_id, cells)


def _replace_sources(book: Gradebook, notebook_id: str, cells: dict[str, Cell]) -> None:
    book.sql("DELETE FROM source_cell WHERE notebook_id = :id", id=notebook_id)
    for name, cell in cells.items():
        book.insert(
            "source_cell",
            id=new_id(),
            name=name,
            notebook_id=notebook_id,
            cell_type=cell["cell_type"],
            locked=not _flags(cell)["solution"],
            source=cell["source"],
            checksum=_flags(cell)["checksum"],
        )


def _remove(book: Gradebook, kind: Kind, cell_id: str) -> Marks:
    points = book.sql("SELECT max_score FROM grade_cells WHERE id = :id", id=cell_id).fetchone()
    kept = {"points": points and points[0]}
    columns = ", ".join(kind.entries)
    query = f"SELECT notebook_id, {columns} FROM {kind.marks_table} WHERE cell_id = :id"
    for copy, *entered in book.sql(query, id=cell_id):
        kept[copy] = dict(zip(kind.entries, entered, strict=True))
    book.sql(f"DELETE FROM {kind.marks_table} WHERE cell_id = :id", id=cell_id)
    for table in (kind.table, "base_cell"):
        book.sql(f"DELETE FROM {table} WHERE id = :id", id=cell_id)
    return kept


def _add(book: Gradebook, kind: Kind, notebook_id: str, cell: Cell, kept: Marks | None) -> str:
    cell_id, flags, kept = new_id(), _flags(cell), kept or {}
    name = flags["grade_id"]
    book.insert("base_cell", id=cell_id, name=name, notebook_id=notebook_id, type=kind.type)
    columns, blank = {}, {}
    if kind is GRADE:  # first at the points that the kept marks were given out of
        columns = {"max_score": kept.get("points") or 0, "cell_type": cell["cell_type"]}
        blank = {"needs_manual_grade": True}
    book.insert(kind.table, id=cell_id, **columns)
    query = "SELECT id FROM submitted_notebook WHERE notebook_id = :id"
    for (copy,) in book.sql(query, id=notebook_id).fetchall():
        entered = kept.get(copy, blank)
        book.insert(kind.marks_table, id=new_id(), cell_id=cell_id, notebook_id=copy, **entered)
    return cell_id


def _set_points(book: Gradebook, cell_id: str, points: float) -> None:
    change = "UPDATE grade_cells SET max_score = :points WHERE id = :id AND max_score != :points"
    if book.sql(change, id=cell_id, points=points).rowcount:
        book.sql(
            "UPDATE grade SET needs_manual_grade = 1 WHERE cell_id = :id AND manual_score NOTNULL",
            id=cell_id,
        )


def _flags(cell: Cell) -> dict[str, Any]:
    return dict(cell["metadata"].get("nbgrader", {}))

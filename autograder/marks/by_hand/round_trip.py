"""Sending the written answers out in a spreadsheet, and taking marks and comments back."""

from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from autograder.course.folder import Course
from autograder.course.store import Store, open_store
from autograder.errors import UserError
from autograder.marks.by_hand.edits import edits_in, row_name
from autograder.marks.by_hand.returned import read_returned
from autograder.marks.by_hand.rows import (
    WIDTHS,
    Slot,
    comment_digest,
    mark_digest,
    row_of,
    slots_of,
)
from autograder.marks.sheet import mark_sheet
from autograder.marks.spreadsheet import write_spreadsheet


@dataclass
class WrittenSheet:
    rows: int
    to_mark: int
    not_graded: list[str]
    set_aside: Path | None  # the file that was in the way


@dataclass
class Imported:
    marks: int = 0
    comments: int = 0
    to_mark: int = 0
    replaced: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)


def write_marks(course: Course, name: str, path: Path) -> WrittenSheet:
    sheet = mark_sheet(course, name)
    with open_store(course, name) as store:
        slots = slots_of(course, sheet, store)
        is_in_the_way = path.exists() and not _is_all_imported(path, slots, store)
    aside = None
    if is_in_the_way:
        names = (path.with_stem(f"{path.stem}-kept-{number}") for number in count(1))
        aside = path.rename(next(other for other in names if not other.exists()))
    graded = [slot for slot in slots if slot.grade]
    write_spreadsheet(path, WIDTHS, map(row_of, graded), typed_in="comment")
    not_graded = sorted({slot.work.student for slot in slots if not slot.grade})
    return WrittenSheet(len(graded), len(_unmarked(graded)), not_graded, aside)


def _is_all_imported(path: Path, slots: list[Slot], store: Store) -> bool:
    try:
        return edits_in(read_returned(path), slots, _last_imports(path, store)) == ([], [])
    except UserError:
        return False


def _unmarked(slots: list[Slot]) -> set[str]:
    return {slot.place for slot in slots if slot.mark is None and slot.work.state != "excused"}


def import_marks(course: Course, name: str, path: Path) -> Imported:
    """Take every row that is sound, in one transaction."""
    rows, sheet = read_returned(path), mark_sheet(course, name)
    with open_store(course, name) as store:
        store.gradebook.start_writing()
        slots, last = slots_of(course, sheet, store), _last_imports(path, store)
        edits, refused = edits_in(rows, slots, last)
        done, unmarked = Imported(refused=refused), _unmarked(slots)
        for edit in edits:
            slot, key = edit.slot, edit.row.key
            assert slot.grade and key
            seen = last.setdefault(str(key), {})
            if edit.mark is not None:
                store.gradebook.set_mark(slot.grade, edit.mark)
                seen["mark"] = mark_digest(edit.mark)
                unmarked.discard(slot.place)
                done.marks += 1
                if slot.mark is not None:
                    change = f"{slot.mark:g} → {edit.mark:g}"
                    done.replaced.append(f"{row_name(edit.row, slot)}: {change}")
            if edit.comment is not None:
                store.gradebook.set_comment(slot.grade, edit.comment)
                seen["comment"] = comment_digest(edit.comment)
                done.comments += 1
        store.put("imported", {str(path.resolve()): last})
    done.to_mark = len(unmarked)
    return done


def _last_imports(path: Path, store: Store) -> dict[str, dict[str, str]]:
    """What this file gave before, by key, so that its marker may correct it."""
    return store.get("imported", str(path.resolve())) or {}

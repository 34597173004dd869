"""What each row of a returned sheet changes, or why it is refused."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from autograder.marks.by_hand.returned import ReturnedRow
from autograder.marks.by_hand.rows import (
    Slot,
    comment_digest,
    mark_digest,
)
from autograder.marks.spreadsheet import fitted

NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")


class RefusedRowError(Exception):
    """Why one row is not taken."""


@dataclass(frozen=True)
class Edit:
    """What a row changes. A blank cell changes nothing."""

    row: ReturnedRow
    slot: Slot
    mark: float | None
    comment: str | None


def edits_in(
    rows: list[ReturnedRow], slots: list[Slot], last: dict[str, dict[str, str]]
) -> tuple[list[Edit], list[str]]:
    by_place, students = {s.place: s for s in slots}, {s.work.student for s in slots}
    found: dict[str, list[Edit]] = defaultdict(list)
    refused = []
    for row in rows:
        slot = by_place.get(row.key.place) if row.key else None
        try:
            if edit := _edit(row, slot, last.get(str(row.key), {}), students):
                found[edit.slot.place].append(edit)
        except RefusedRowError as error:
            refused.append(f"{row_name(row, slot)}: {error}")
    edits = []
    for same in found.values():
        if len({(edit.mark, edit.comment) for edit in same}) == 1:
            edits.append(same[0])
        else:
            why = "The file has this answer more than once, with different marks or comments."
            refused += [f"{row_name(edit.row, edit.slot)}: {why}" for edit in same]
    return edits, refused


def row_name(row: ReturnedRow, slot: Slot | None) -> str:
    who = [slot.work.student, slot.work.name] if slot else [row.student]
    question = slot.question.name if slot else row.question
    return ", ".join(filter(None, [f"Row {row.line}", " ".join(who).strip(), question]))


def _edit(
    row: ReturnedRow, slot: Slot | None, last: dict[str, str], students: set[str]
) -> Edit | None:
    if not row.mark and not row.comment:
        return None
    if not row.key or not slot:
        raise RefusedRowError(
            "Its key is missing, altered, or not that of an answer in this assignment."
        )
    is_another = row.student in students and row.student != slot.work.student
    if is_another or row.question not in ("", slot.question.name):
        raise RefusedRowError("Its key is another row's. Was only a part of the columns sorted?")
    mark, comment = _number(row.mark, slot.question.points), _comment(row.comment, slot)
    before, now = row.key._replace(**last), slot.key
    # A value is news if it is neither what the marker started from nor what the gradebook has.
    is_new_mark = mark is not None and mark_digest(mark) not in (before.mark, now.mark)
    is_new_comment = comment and comment_digest(comment) not in (before.comment, now.comment)
    if not is_new_mark and not is_new_comment:
        return None
    _require_same_answer(row, slot)
    if is_new_mark and now.mark != before.mark and slot.mark is not None:
        raise RefusedRowError(f"Someone gave it {slot.mark:g} after this sheet was written.")
    if is_new_comment and now.comment != before.comment:
        raise RefusedRowError("Someone changed its comment after this sheet was written.")
    return Edit(row, slot, mark if is_new_mark else None, comment if is_new_comment else None)


def _require_same_answer(row: ReturnedRow, slot: Slot) -> None:
    if not slot.grade:
        raise RefusedRowError("The work has changed. Run `outofbag grade`, and import again.")
    if row.key and row.key.answer != slot.version:
        raise RefusedRowError("The answer or its points changed after this sheet was written.")


def _number(text: str, points: float) -> float | None:
    if not (text := unicodedata.normalize("NFKC", text).replace("−", "-")):
        return None
    may_be_thousands = points >= 1000 and re.search(r"[.,]\d{3}$", text)
    if not NUMBER.fullmatch(text) or may_be_thousands:
        raise RefusedRowError(f"The mark {text[:40]!r} is not a plain number, such as 1.5.")
    if not 0 <= (mark := float(text.replace(",", "."))) <= points:
        raise RefusedRowError(f"The mark {text[:40]} is not between 0 and {points:g}.")
    return mark


def _comment(text: str, slot: Slot) -> str:
    if re.fullmatch(r"#(NAME\?|VALUE!|REF!|ERROR!|DIV/0!)|Err:\d+", text):
        raise RefusedRowError(
            f"Its comment became the formula error {text}. Type ' in front of it."
        )
    # Excel's plain CSV has ? for each character that its encoding lacks.
    known = fitted(slot.comment).strip()
    pairs = zip(text, known, strict=False)
    if len(text) == len(known) and all(a == b or (a == "?" and not b.isascii()) for a, b in pairs):
        return slot.comment
    return text

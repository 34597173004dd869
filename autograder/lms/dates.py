"""A column of times, in whatever language and spelling an LMS or a spreadsheet gave it."""

import re
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from autograder.errors import UserError
from autograder.lms.tables import NO_VALUE

TIME_OF_DAY = r"\d ?[:：h时時] ?\d\d|\d\.\d\d$"
NUMERIC = re.compile(r"(?<![\d:])(\d{1,2})[-/.](\d{1,2})[-/.]\d{2}")
# Moodle's and Brightspace's English, which dateparser would read a hundred times more slowly.
USUAL = ("%A, %d %B %Y, %I:%M %p", "%d %B %Y, %I:%M %p", "%b %d, %Y %I:%M %p")


def read_times(path: Path, cells: dict[int, str]) -> dict[int, datetime]:
    """From the text on each line of the file, to its time."""
    given = {line: text for line, text in cells.items() if text.casefold() not in NO_VALUE}
    day_first = {line: parse_time(text) for line, text in given.items()}
    month_first = day_first | {
        line: parse_time(text, "MDY") for line, text in given.items() if NUMERIC.search(text)
    }
    for line, text in given.items():
        if not (day_first[line] or month_first[line]):
            raise _unclear(path, line, text, "is not a date with a time of day")
    # One 25/01 settles the order for the whole column.
    readings = [times for times in (day_first, month_first) if all(times.values())]
    for line, text in given.items():
        if len({times[line] for times in readings}) != 1:
            raise _unclear(path, line, text, "could have the day or the month first")
    return {line: time for line, time in readings[0].items() if time}


@lru_cache
def parse_time(text: str, order: str = "DMY") -> datetime | None:
    if not re.search(TIME_OF_DAY, text):
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    for spelling in USUAL:
        with suppress(ValueError):
            return datetime.strptime(text, spelling)
    import dateparser

    numeric = NUMERIC.search(text)
    if numeric and int(numeric[order.index("M") + 1]) > 12:
        return None  # dateparser would swap the two without a word
    order = "YMD" if re.match(r"\D*\d{4}", text) else order
    time: datetime | None = dateparser.parse(
        text,
        settings={"DATE_ORDER": order, "STRICT_PARSING": True, "PARSERS": ["absolute-time"]},  # type: ignore[arg-type]
    )
    return time


def _unclear(path: Path, line: int, text: str, problem: str) -> UserError:
    return UserError(
        f"{path}, line {line}: {text!r} {problem}. "
        "Use the file as it was downloaded, or write times as 2030-03-01 23:59."
    )

"""course.toml, validated."""

import tomllib
from datetime import date, datetime, time
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from autograder.errors import UserError
from autograder.paths import LOCAL_BOOK

Name = Annotated[str, Field(pattern=r"^\w[\w.-]*$", max_length=100)]
Percent = Annotated[float, Field(ge=0, le=100)]
Points = Annotated[float, Field(gt=0, le=1e6)]


def end_of_a_bare_day(value: Any) -> Any:
    """A deadline with no time of day falls at the end of its day."""
    if isinstance(value, str) and len(value) <= len("2030-03-01"):
        value = date.fromisoformat(value)
    if isinstance(value, int | float):
        raise ValueError("write a date, such as 2030-03-01 23:59:00")
    return datetime.combine(value, time(23, 59, 59)) if type(value) is date else value


Deadline = Annotated[datetime, BeforeValidator(end_of_a_bare_day)]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class LatePolicy(Table):
    percent_per_day: Percent = 0
    grace_minutes: Annotated[float, Field(ge=0, le=1e6)] = 0
    marked_percent: Percent | None = None


class AssignmentSettings(Table):
    due: Deadline | None = None
    due_by_section: dict[str, Deadline] = {}
    tasks: Annotated[list[str], Field(min_length=1)] | None = None
    questions: list[str] | None = None
    points: dict[str, Points] = {}
    written: bool = False
    lms_title: str = ""
    lms_url: str = ""
    out_of: Points | None = None
    weight: Annotated[float, Field(ge=0, le=1e6)] = 1
    excused: list[Annotated[str, Field(coerce_numbers_to_str=True)]] = []


UNSET = AssignmentSettings()


class TotalsPolicy(Table):
    drop_lowest: Annotated[int, Field(ge=0)] = 0
    never_drop: list[str] = []


class Settings(Table):
    format: Literal[1]
    name: Name
    language: Literal["en", "zh"] = "en"
    timezone: ZoneInfo = ZoneInfo("UTC")
    book_url: Annotated[str, Field(pattern=r"^https?://[^\s<>()\"]+$")] = LOCAL_BOOK
    late: LatePolicy = LatePolicy()
    totals: TotalsPolicy = TotalsPolicy()
    assignments: dict[Name, AssignmentSettings] = {}

    def of(self, assignment: str) -> AssignmentSettings:
        return self.assignments.get(assignment, UNSET)

    def due(self, assignment: str) -> datetime | None:
        due = self.of(assignment).due
        return due and self.in_zone(due)

    def in_zone(self, moment: datetime) -> datetime:
        """A time with no zone of its own is in the course's."""
        return moment if moment.tzinfo else moment.replace(tzinfo=self.timezone)


def read_settings(path: Path) -> Settings:
    try:
        return Settings.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{path} is not valid TOML in UTF-8: {error}") from error
    except ValidationError as error:
        problems = [
            f"  {'.'.join(map(str, problem['loc']))}: "
            + ("no such setting" if problem["type"] == "extra_forbidden" else problem["msg"])
            for problem in error.errors()
        ]
        raise UserError("\n".join([f"{path} has a mistake:", *problems])) from error

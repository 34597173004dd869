"""The commands that move work from the LMS, and grades back to it."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder.cli.in_course import course_command
from autograder.cli.output import json_option, say, say_json, say_list, short_path
from autograder.errors import UserError

if TYPE_CHECKING:
    from autograder.course.folder import Course
    from autograder.lms.collect import Collected
    from autograder.sync.posting import Step
    from autograder.sync.run import Synced


@course_command
@click.argument("download", type=click.Path(exists=True, path_type=Path), required=False)
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The LMS's gradebook export or worksheet, or a list of students: CSV or .xlsx.",
)
@json_option
def collect(
    course: "Course", name: str, download: Path | None, roster: Path | None, as_json: bool
) -> None:
    """Take in an LMS's download, or a plain folder or zip."""
    from autograder.lms.collect import collect

    if not download and not roster:
        raise click.UsageError("Give a zip or folder of submissions, a --roster, or both.")
    found = collect(course, name, download, roster)
    if as_json:
        return say_json(asdict(found))
    say(f"Collected a {found.lms} download: {_counts(found)}." if download else "Read the roster.")
    say_list("Left out, as later work was collected before", found.older)
    say_list("Submission time corrected", found.retimed)
    say_list("Problems", found.problems)
    say_list("Not handed in", found.missing)


def _counts(found: "Collected") -> str:
    return f"{len(found.new)} new, {len(found.replaced)} replaced, {len(found.unchanged)} unchanged"


@course_command
@click.argument("student")
@click.option("--days", type=click.FloatRange(0, 3650), help="After the due date; 0 takes it back.")
@click.option("--until", metavar="TIME", help='A new deadline, such as "2030-03-04 23:59".')
@click.option("--waive", is_flag=True, help="Take nothing off, however late the work is.")
def extend(
    course: "Course", name: str, student: str, days: float | None, until: str | None, waive: bool
) -> None:
    """Give a student more time. Name them by id, login, e-mail address, name or group.

    With `all` for the assignment, it is a standing extension for the whole term.
    """
    from autograder.marks.deadlines import EVERY_ASSIGNMENT, Extension, extend

    if (days is not None) + (until is not None) + waive != 1:
        raise click.UsageError("Give one of --days, --until and --waive.")
    try:
        extension = Extension.model_validate({"days": days or 0, "until": until, "waived": waive})
    except ValueError:
        raise click.UsageError('Write --until as "2030-03-04 23:59" or 2030-03-04.') from None
    reached = extend(course, name, student, extension)
    for who, due in reached.items():
        if name == EVERY_ASSIGNMENT and not waive:
            say(f"Standing extension for {who}, in days: {days:g}.")
        else:
            terms = f"is due {due:%Y-%m-%d %H:%M %Z}" if due else "is never late"
            say(f"{'Work' if name == EVERY_ASSIGNMENT else name} {terms} for {who}.")
    if not reached:
        say("Nobody is known by that name yet. `export` will tell you if it still matches nobody.")


@course_command
@click.option(
    "--to",
    type=click.Choice(["canvas", "moodle", "blackboard", "brightspace", "csv"]),
    required=True,
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="[default: out/ASSIGNMENT-FORMAT.csv]",
)
@json_option
def export(course: "Course", name: str, to: str, output: Path | None, as_json: bool) -> None:
    """Write the grades, less any late penalty, for the LMS."""
    from autograder.marks.export import export

    path = output or course.out / f"{name}-{to}.csv"
    done = export(course, name, to, path)
    if as_json:
        return say_json({"file": str(path), **asdict(done)})
    say(f"Wrote {len(done.exported)} grades: {short_path(path)}")
    say_list("No grade", ("{student} {name}: {reason}".format(**entry) for entry in done.left_out))
    say_list("Notes", done.notes)


@course_command
@click.option("--post", is_flag=True, help="Send grades and feedback. Without it, nothing is sent.")
@json_option
def sync(course: "Course", name: str, post: bool, as_json: bool) -> None:
    """Fetch new work from Canvas or Moodle, grade it, and post the grades.

    It needs the assignment's lms_url in course.toml, and a token in OUTOFBAG_TOKEN.
    """
    from autograder.sync.run import sync

    done = sync(course, name, post)
    if as_json:
        say_json(asdict(done))
    else:
        _say_synced(done)
    if failed := sum(step.action == "failed" for step in done.grades):
        raise UserError(f"{failed} of the grades failed. The rest is done.")


def _say_synced(done: "Synced") -> None:
    actions = Counter[str](step.action for step in done.grades)
    say(f"Fetched: {_counts(done.collected)}.")
    say_list("Problems", [*done.collected.problems, *done.notes])
    for action, title in {
        "to_post": "To be sent by --post",
        "posted": "Posted, and read back",
        "kept": "Left as they are",
        "held": "Held",
        "failed": "Failed",
    }.items():
        say_list(title, (_describe(s, done.out_of) for s in done.grades if s.action == action))
    say("{up_to_date} up to date, {missing} missing, {excused} excused.".format_map(actions))


def _describe(step: "Step", out_of: float) -> str:
    score = "" if step.score is None else f" {step.score:g} / {out_of:g}."
    other = "" if step.in_lms in (None, step.score) else f" The LMS has {step.in_lms:g}."
    return f"{step.student} {step.name}:{score}{other} {step.note}".rstrip()

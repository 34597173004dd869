"""The commands for marking by spreadsheet, and for the term's totals."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder.cli.in_course import course_command
from autograder.cli.output import say, say_list, short_path
from autograder.errors import UserError

if TYPE_CHECKING:
    from autograder.course.folder import Course

NEW_FILE = click.Path(dir_okay=False, path_type=Path)


@course_command
@click.option(
    "--import",
    "marked",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Take marks and comments from the spreadsheet, or from a part of it.",
)
@click.option(
    "-o", "--output", type=NEW_FILE, help=".xlsx or CSV.  [default: out/ASSIGNMENT-marks.xlsx]"
)
def marks(course: "Course", name: str, marked: Path | None, output: Path | None) -> None:
    """Write the written answers to a spreadsheet for markers, or take their marks back."""
    if marked and output:
        raise click.UsageError("Give --import or --output, not both.")
    if marked:
        _import(course, name, marked)
    else:
        _write(course, name, output or course.out / f"{name}-marks.xlsx")


def _write(course: "Course", name: str, path: Path) -> None:
    from autograder.marks.by_hand.round_trip import write_marks

    done = write_marks(course, name, path)
    if done.set_aside:
        say(f"The old file may hold marks to import. It is now {short_path(done.set_aside)}")
    say(f"Wrote {done.rows} answers, with {done.to_mark} to mark: {short_path(path)}")
    say(f"Fill in mark and comment, then run `outofbag marks {name} --import FILE`.")
    say_list("Left out until `outofbag grade` has run", done.not_graded)


def _import(course: "Course", name: str, path: Path) -> None:
    from autograder.marks.by_hand.round_trip import import_marks

    done = import_marks(course, name, path)
    say(f"New marks: {done.marks}. New comments: {done.comments}. Left to mark: {done.to_mark}.")
    say_list("Replaced", done.replaced)
    say_list("Refused", done.refused)
    if done.refused:
        raise UserError(
            "The refused rows changed nothing, and the others are saved. Correct them and import "
            f"again; for an answer that has changed, use a new sheet from `outofbag marks {name}`."
        )


@click.command()
@click.option("-o", "--output", type=NEW_FILE, help="CSV or .xlsx.  [default: out/totals.csv]")
def totals(output: Path | None) -> None:
    """Write every student's scores for the term, and their weighted total."""
    from autograder.course.folder import Course
    from autograder.marks.totals import totals

    course = Course.around(Path.cwd())
    path = output or course.out / "totals.csv"
    with course.locked():
        term = totals(course, path)
    say(f"Wrote the totals of {len(term.totals)} students: {short_path(path)}")
    lines = []
    for name, out_of in term.out_of.items():
        entries = (line.entries[name] for line in term.lines.values())
        counts = Counter(entry if isinstance(entry, str) else "graded" for entry in entries)
        states = ", ".join(f"{n} {state.replace('_', ' ')}" for state, n in sorted(counts.items()))
        lines.append(
            f"{name}, out of {out_of:g}, weight {course.settings.of(name).weight:g}: {states}"
        )
    say_list("Assignments", lines)
    for status, title in {
        "held": "No total, as work is held",
        "has_missing": "Missing work",
    }.items():
        noted = ((s, t.note) for s, t in term.totals.items() if t.status == status and t.note)
        say_list(title, (f"{s} {term.lines[s].name}".strip() + f": {note}" for s, note in noted))
    say_list("Notes", term.notes)

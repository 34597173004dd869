"""The commands for teaching. All but `init` and `demo` run inside a course's folder."""

import sys
from collections import Counter
from contextlib import chdir
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from autograder.cli.in_course import course_command
from autograder.cli.lms import collect, export, extend, sync
from autograder.cli.output import json_option, say, say_json, say_list, short_path
from autograder.cli.term import marks, totals

if TYPE_CHECKING:
    from autograder.course.folder import Course
    from autograder.grading.results import Change

NEW_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", type=NEW_FOLDER)
@click.option(
    "--from",
    "old",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="An earlier course, whose settings and assignments to keep.",
)
def init(folder: Path, old: Path | None) -> None:
    """Make an nbgrader course with a private seed."""
    from autograder.course.init import init

    init(folder, old=old)
    if old:
        say(f"Made a course in {folder} like {old}, with a new seed and no students.")
        say("Set this term's due dates and LMS columns in course.toml.")
    else:
        say(f"Made a course in {folder}. Set its time zone and due dates in course.toml.")


@course_command
def release(course: "Course", name: str) -> None:
    """Make the students' version of an assignment."""
    from autograder.authoring.single_file import TooLargeError
    from autograder.course.release import release, write_single_file

    say(f"Give students {short_path(release(course, name))}")
    try:
        single_file = write_single_file(course, name)
        say(f"Or give them {short_path(single_file)}, which needs no other file.")
    except TooLargeError as error:
        say(f"There is no one-file version. {error}")
    if "book_url" not in course.settings.model_fields_set:
        say("With no book_url in course.toml, its links need `outofbag book --serve` running.")


@course_command
@click.option(
    "--jobs", type=click.IntRange(1), help="How many to grade at once.  [default: all cores]"
)
@click.option(
    "--unconfined", is_flag=True, help="Run code with your rights. For trusted work only."
)
@click.option("--force", is_flag=True, help="Grade all the work again, changed or not.")
@json_option
def grade(
    course: "Course", name: str, jobs: int | None, unconfined: bool, force: bool, as_json: bool
) -> None:
    """Grade whatever is new or changed."""
    from autograder.batch.grade import grade

    run = grade(course, name, force=force, confined=not unconfined, jobs=jobs)
    if as_json:
        changes: dict[str, list[Any]] = {student: [] for student in run.results}
        for change in run.changes:
            changes[change.student].append(asdict(change))
        results = run.results.items()
        return say_json([{"student": s, **r.to_dict(), "changes": changes[s]} for s, r in results])
    states = Counter(result.status for result in run.results.values())
    say(
        f"{name}: {states['graded']} graded, {states['needs_review']} to review, "
        f"{states['missing']} missing. {run.graded_now} were new or changed."
    )
    say_list("Changed scores", map(_describe, run.changes))
    held = [(student, r) for student, r in run.results.items() if r.status == "needs_review"]
    say_list("To review", (f"{student}: {result.reason}" for student, result in held))


def _describe(change: "Change") -> str:
    before, after = ("unmarked" if s is None else f"{s:g}" for s in (change.before, change.after))
    text = f"{change.student} {change.task}: {before} → {after} ({change.why})"
    if change.contradicts_manual_score is not None:
        text += (
            f" CONFIRM the manual score of {change.contradicts_manual_score:g} in the formgrader."
        )
    return text


@course_command
def feedback(course: "Course", name: str) -> None:
    """Write each student's feedback page, and zip them for the LMS."""
    from autograder.reports.feedback import feedback

    archive, pages, left_out = feedback(course, name)
    say(f"Wrote {pages} feedback pages: {short_path(archive)}")
    say_list(
        "The LMS cannot take these from a zip, so send them yourself", map(short_path, left_out)
    )


@course_command
def report(course: "Course", name: str) -> None:
    """Write a page on how the class did and what needs review."""
    from autograder.reports.report import report

    say(f"Wrote the class report: {short_path(report(course, name))}")


@course_command
def gradescope(course: "Course", name: str) -> None:
    """Build an autograder zip for Gradescope."""
    from autograder.gradescope.bundle import bundle

    say(f"Upload {short_path(bundle(course, name))}. It holds the answers: keep it from students.")


@click.command()
@click.argument("folder", type=NEW_FOLDER, default="outofbag-demo")
@click.option("--students", type=click.IntRange(1, 10_000), default=300, show_default=True)
@click.option("--lms", type=click.Choice(["canvas", "moodle"]), default="canvas", show_default=True)
@click.pass_context
def demo(context: click.Context, folder: Path, students: int, lms: str) -> None:
    """Take a synthetic class from LMS download to report."""
    from autograder.sample.demo import ASSIGNMENT, sample_course

    course, download, roster = sample_course(folder, lms, students)
    say(f"Made a course with {students} synthetic students.\n\n$ cd {folder}")
    with chdir(course.root):
        for command, options in [
            (release, []),
            (collect, [short_path(download), "--roster", short_path(roster)]),
            (grade, [] if sys.platform == "linux" else ["--unconfined"]),  # the code is our own
            (feedback, []),
            (report, []),
            (export, ["--to", lms]),
        ]:
            say(" ".join(["\n$ outofbag", str(command.name), ASSIGNMENT, *options]))
            command.invoke(command.make_context(command.name, [ASSIGNMENT, *options], context))
        say("\n$ outofbag totals")
        context.invoke(totals)


COMMANDS = [demo, init, release, collect, grade, extend, marks, feedback, report, export]
COMMANDS += [sync, gradescope, totals]

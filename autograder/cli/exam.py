"""`outofbag exam`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from autograder.cli.output import say, say_list, short_path
from autograder.errors import UserError
from coursekit.language import speaking

if TYPE_CHECKING:
    from autograder.exams.exam import Exam, Item

SUFFIXES = {"html": ".html", "moodle": ".xml", "qti": ".zip"}
PAPER_VERSIONS, LMS_VERSIONS, MAX_VERSIONS = 2, 20, 500


def chapter_numbers(context: click.Context, option: object, text: str | None) -> set[int] | None:
    if text is None:
        return None
    numbers: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,3})\s*(?:[-–]\s*([0-9]{1,3})\s*)?", part)
        if not found or not 0 < int(found[1]) <= int(found[2] or found[1]):
            raise click.BadParameter(f"{text!r} is not a list of chapters, such as 1-4 or 2,5-6.")
        numbers |= {*range(int(found[1]), int(found[2] or found[1]) + 1)}
    return numbers


@click.command()
@click.argument("name")
@click.option("--chapters", callback=chapter_numbers, help="Such as 1-4 or 2,5-6.  [default: all]")
@click.option(
    "--per-chapter",
    type=click.IntRange(min=1),
    default=2,
    show_default=True,
    help="Questions from each chapter, if it has so many.",
)
@click.option(
    "--versions",
    type=click.IntRange(1, MAX_VERSIONS),
    help=f"Versions of each question.  [default: {PAPER_VERSIONS} on paper, "
    f"{LMS_VERSIONS} for an LMS]",
)
@click.option("--to", type=click.Choice(list(SUFFIXES)), default="html", show_default=True)
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path))
def exam(
    name: str,
    chapters: set[int] | None,
    per_chapter: int,
    versions: int | None,
    to: str,
    output: Path | None,
) -> None:
    """Write exam papers with their keys, or a bank of questions for an LMS."""
    from autograder.course.folder import Course
    from autograder.exams.exam import draw_exam
    from autograder.files import write_whole

    if not re.fullmatch(r"\w[\w. -]{0,99}", name):
        raise UserError("An exam's name takes up to 100 letters, digits, spaces, . _ and -.")
    course = Course.around(Path.cwd())
    output = output or course.out / "exams" / f"{name}{SUFFIXES[to]}"
    if output.exists() and output.suffix.lower() != SUFFIXES[to]:
        raise UserError(f"{output} exists and is not a {SUFFIXES[to]} file, so it is left alone.")
    click.get_current_context().with_resource(speaking(course.settings.language))
    versions = versions or (PAPER_VERSIONS if to == "html" else LMS_VERSIONS)
    drawn = draw_exam(course, name, chapters, per_chapter, versions)
    files = _files(drawn, to, output)
    for path, content in files.values():
        write_whole(path, content)
    say_list("Questions", (_describe(item, versions) for item in drawn.items))
    say(f"Versions: {versions}")
    for title, (path, _) in files.items():
        say(f"{title}: {short_path(path)}")


def _files(drawn: "Exam", to: str, output: Path) -> dict[str, tuple[Path, bytes]]:
    """Each file's place and content, by what it is called on the screen."""
    from autograder.exams import pages

    if to == "html":
        key = output.with_name(f"{output.stem}-key.html")
        return {"Papers": (output, pages.papers(drawn)), "Keys": (key, pages.keys(drawn))}
    if to == "moodle":
        return {"Moodle question bank": (output, pages.moodle_bank(drawn))}
    from autograder.exams.qti import qti_quiz

    return {"Canvas quiz": (output, qti_quiz(drawn))}


def _describe(item: "Item", versions: int) -> str:
    count = len(item.questions)
    shortfall = f" (it has only {count} versions)" if count < versions else ""
    return f"chapter {item.chapter}: {item.generator.title}{shortfall}"

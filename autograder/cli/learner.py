"""The commands for reading and studying."""

from pathlib import Path
from textwrap import indent
from typing import Any

import click

from autograder.cli.output import json_option, say, say_json, short_path
from coursekit import language
from coursekit.language import _


def _speak(context: click.Context, option: object, name: str) -> None:
    context.with_resource(language.speaking(name))


language_option = click.option(
    "--language",
    type=click.Choice(language.LANGUAGES),
    default=language.ENGLISH,
    callback=_speak,
    expose_value=False,
    is_eager=True,
    help="zh is Simplified Chinese.",
)


@click.command()
@language_option
@click.option("--serve", is_flag=True, help="Open it in the browser.")
@click.option("--pdf", is_flag=True, help="Build a PDF instead. It needs XeLaTeX.")
@click.option("--no-solutions", is_flag=True, help="For a graded course: only hints and examples.")
@click.option("--url", default="", help="Where the site will be, for the links in its notebooks.")
def book(serve: bool, pdf: bool, no_solutions: bool, url: str) -> None:
    """Build the book into _build/html."""
    from autograder.learner import book, places

    if serve and pdf:
        raise click.UsageError("--serve shows the site, so it does not go with --pdf.")
    built = book.build(places.build_folder(), pdf, solutions=not no_solutions, url=url)
    say(_("The book is in {place}").format(place=short_path(built)))
    if serve:
        book.serve(built)


@click.command()
@language_option
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@click.option("--no-open", is_flag=True, help="Copy the files, and do not start JupyterLab.")
@click.option("--book", "with_book", is_flag=True, help="Also build the book and open it.")
def study(folder: Path | None, no_open: bool, with_book: bool) -> None:
    """Open your own copy of the exercises and live chapters."""
    from autograder.learner import lab, places, study

    if no_open and with_book:
        raise click.UsageError("--book opens the book, so it does not go with --no-open.")
    own = folder or places.study_folder()
    study.write_exercises(own)
    say(_("Your exercises are in {place}").format(place=own.resolve()))

    def prepare_reading() -> None:
        study.write_chapters(own)
        if with_book:
            lab.serve_book()

    if no_open:
        prepare_reading()
    else:
        lab.open_lab(own, study.FIRST_PAGE, meanwhile=prepare_reading)


class OwnNotebook(click.Path):
    """A path, which is also looked for in the learner's study folder."""

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        from autograder.learner.places import find_notebook

        return super().convert(find_notebook(Path(value)), param, ctx)


@click.command()
@language_option
@click.argument("notebook", type=OwnNotebook(exists=True, dir_okay=False, path_type=Path))
@json_option
def check(notebook: Path, as_json: bool) -> None:
    """Mark your own notebook with the full checks."""
    from autograder.learner.check import check

    with language.speaking(language.ENGLISH):
        result = check(notebook)
    language.use(language.current(), result.assignment)
    if as_json:
        say_json(result.to_dict() | {"reason": language.phrase(result.reason)})
    elif result.score is None:
        say(_("This cannot be marked. {reason}").format(reason=language.phrase(result.reason)))
    else:
        for task in result.tasks:
            right = task.is_full
            say(f"{'✓' if right else '✗'} {task.name}: {task.score:g} / {task.max_score:g}")
            if not right:
                say(indent(task.message, "    "))
        say(f"\n{result.assignment}: {result.score:g} / {result.max_score:g}")


@click.command()
@language_option
@click.argument("task", metavar="[ASSIGNMENT/]NAME")
def solution(task: str) -> None:
    """Show the worked solution of a task or written question."""
    from autograder.learner.solution import worked_solution

    say(worked_solution(task))


COMMANDS = [book, study, check, solution]

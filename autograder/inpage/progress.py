"""The progress page: every task and quiz of the book, for the page's script to tick off."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from autograder.authoring.spec import Assignment
from autograder.inpage.markup import render

PAGE = "book/progress"


def note_quizzes(app: Sphinx, tree: nodes.document) -> None:
    keys = [box["quiz"] for box in tree.findall(nodes.admonition) if "quiz" in box]
    app.env.metadata[app.env.docname]["quizzes"] = keys


def write_again(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Any page may have gained a quiz."""
    return [PAGE] if PAGE in env.found_docs else []


def fill_in(
    course: list[Assignment], runtime: bool, app: Sphinx, tree: nodes.document, page: str
) -> None:
    if page == PAGE:
        chapters = [(assignment, list(_quizzes(app.env, assignment))) for assignment in course]
        html = render("progress.html", chapters=chapters, runtime=runtime)
        next(tree.findall(nodes.section)).append(nodes.raw("", html, format="html"))


def _quizzes(env: BuildEnvironment, assignment: Assignment) -> Iterator[dict[str, Any]]:
    for page in sorted(p for p in env.found_docs if p.startswith(f"book/{assignment.name}/")):
        for index, key in enumerate(env.metadata[page].get("quizzes", [])):
            address = f"{page.removeprefix('book/')}.html#quiz-{index}"
            title = env.titles[page].astext()
            yield {"key": key, "address": address, "title": title, "number": index + 1}

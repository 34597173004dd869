"""The Sphinx extension that adds practice to each chapter, and fills in the review page.

The questions are drawn now, so the page needs no Python. It fetches one generator's at a time.
"""

import json
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from autograder import questions
from autograder.exams.wording import how_to_answer
from autograder.files import read_tree
from autograder.inpage.markup import render
from autograder.inpage.publish import write_if_outdated
from autograder.paths import PACKAGE, SOLUTIONS
from autograder.questions.question import Question, question
from autograder.questions.spec import Generator
from autograder.questions.variants import variants
from coursekit.language import _

SEED, VARIANTS = "practice", 40
# The PDF leaves out every section whose label begins with "your-turn-".
LABEL, REVIEW = "your-turn-practice-", "book/review"


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("source-read", add_section, priority=950)  # after the tasks
    app.connect("doctree-resolved", fill_in)
    app.connect("html-page-context", add_script)
    app.connect("build-finished", write_questions)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def chapters(app: Sphinx) -> dict[str, list[Generator]]:
    """The generators of the chapters that this book has."""
    present = {_chapter(page) for page in app.env.found_docs}
    names = (name for name in questions.CHAPTERS if name in present)
    return {name: [each.translated(_) for each in questions.load(name)] for name in names}


def add_section(app: Sphinx, page: str, source: list[str]) -> None:
    """A chapter ends on the page that has its exercises."""
    is_end = _chapter(page) in questions.CHAPTERS and "{exercises}" in source[0]
    if is_end:
        source[0] += render("practice.md", label=LABEL + _chapter(page))
    if is_end or page == REVIEW:
        app.env.metadata[page]["practice"] = True
        for pattern in ("questions/*.py", "inpage/templates/practice.*"):
            for file in PACKAGE.glob(pattern):
                app.env.note_dependency(str(file))


def fill_in(app: Sphinx, tree: nodes.document, page: str) -> None:
    if app.builder.name != "html":
        return
    for section in tree.findall(nodes.section):
        if any(name.startswith(LABEL) for name in section["ids"]):
            shown = {
                k: v for k, v in chapters(app).items() if page == REVIEW or k == _chapter(page)
            }
            html = render(
                "practice.html",
                chapters=shown,
                titles={name: app.env.titles.get(f"book/{name}/index") for name in shown},
                is_review=page == REVIEW,
                root="../" * page.count("/"),
            )
            section.append(nodes.raw("", html, format="html"))


def add_script(app: Sphinx, page: str, *others: Any) -> None:
    if app.builder.name == "html" and app.env.metadata.get(page, {}).get("practice"):
        app.add_css_file("inpage/practice.css")
        app.add_js_file("inpage/practice.js", type="module")


def write_questions(app: Sphinx, error: Exception | None) -> None:
    """They take some seconds to draw, so they are kept until something in them changes."""
    if error or app.builder.name != "html":
        return
    generators = [generator for each in chapters(app).values() for generator in each]
    sources = [read_tree(folder, "") for folder in (PACKAGE / "questions", SOLUTIONS)]
    texts = [[*generator.texts(), how_to_answer(generator)] for generator in generators]
    files = ((f"{generator.name}.json", _questions_as_json(generator)) for generator in generators)
    inputs = sources, texts, Path(__file__).read_bytes()
    write_if_outdated(Path(app.outdir) / "practice", inputs, files)


def _questions_as_json(generator: Generator) -> bytes:
    drawn = [question(generator, draw) for draw in variants(generator, SEED, VARIANTS)]
    return json.dumps([_data(asked) for asked in drawn]).encode()


def _data(asked: Question) -> dict[str, Any]:
    generator = asked.generator
    return {
        "text": f"{asked.given}{asked.plot}<p>{asked.ask} {how_to_answer(generator)}</p>",
        "solution": asked.solution,
        "isChoice": bool(generator.options),
        "isShare": generator.share,
        "tolerance": generator.tolerance,
        "answer": asked.right.value,
        "replies": [{"value": r.value, "text": r.text, "why": r.why_wrong} for r in asked.replies],
    }


def _chapter(page: str) -> str:
    return page.removeprefix("book/").partition("/")[0]

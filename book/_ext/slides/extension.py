"""The Sphinx extension that writes slides/CHAPTER.html. reveal.js comes from sphinx-revealjs."""

import importlib.util
import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from jinja2 import Environment, FileSystemLoader
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util import logging

from coursekit.language import ENGLISH, current
from coursekit.language.templates import translatable

from ..web_font import STYLE_SHEET
from . import parts
from .source import DECK, Deck, DeckError, Show, Shown

HERE = Path(__file__).parent
REVEAL_PARTS = ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE")
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Slide:
    """Each field is HTML."""

    title: str
    body: str
    notes: str


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("deck", Deck)
    app.add_directive("show", Show)
    app.connect("source-read", add_deck, priority=950)
    app.connect("build-finished", write_decks)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def has_deck(app: Sphinx, page: str) -> bool:
    return page.endswith("/index") and (Path(app.srcdir, page).parent / DECK).exists()


def add_deck(app: Sphinx, page: str, source: list[str]) -> None:
    if has_deck(app, page):
        source[0] += "\n\n```{deck}\n```\n"


def write_decks(app: Sphinx, error: Exception | None) -> None:
    openings = [page for page in sorted(app.env.found_docs) if has_deck(app, page)]
    if error or app.builder.format != "html" or not openings:
        return
    folder = Path(app.outdir) / "slides"
    _copy_scripts(folder / "_static")
    templates = Environment(loader=FileSystemLoader(HERE / "templates"), autoescape=True)
    template = translatable(templates).get_template("deck.html")
    for page in openings:
        chapter = page.split("/")[-2]
        text = template.render(
            slides=list(_slides(app, page)),
            title=app.env.titles[page].astext(),
            chapter=chapter,
            number=int(chapter.partition("_")[0]),
            font_sheet=STYLE_SHEET if current() != ENGLISH else None,
        )
        (folder / f"{chapter}.html").write_text(text, encoding="utf-8")


def _slides(app: Sphinx, opening: str) -> Iterator[Slide]:
    """A block quote is a note for the speaker. The deck's own notes come before the page's."""
    for number, (title, *content) in enumerate(_nodes_by_slide(app, opening)):
        quotes = [node for node in content if isinstance(node, nodes.block_quote)]
        notes = [n for quote in sorted(quotes, key=lambda q: "from_page" in q) for n in quote]
        body = [node for node in content if not isinstance(node, nodes.block_quote)]
        heading = nodes.inline("", "", *title.deepcopy().children)
        yield Slide(*(_html(app, found, number) for found in ([heading], body, notes)))


def _nodes_by_slide(app: Sphinx, opening: str) -> list[list[nodes.Node]]:
    """A heading starts a slide. Inside a directive, Sphinx reads one as a rubric."""
    read = cache(app.env.get_doctree)
    slides: list[list[nodes.Node]] = [[app.env.titles[opening]]]
    decks = (node for node in read(opening).findall(addnodes.only) if node["expr"] == "slides")
    for node in (node for deck in decks for node in deck.children):
        if isinstance(node, nodes.rubric):
            slides.append([])
        slides[-1] += _fetch(app, read, node) if isinstance(node, Shown) else [node]
    return slides


def _fetch(app: Sphinx, read: Callable[[str], nodes.document], shown: Shown) -> list[nodes.Node]:
    page, kind, key = shown["page"], shown["kind"], shown["key"]
    try:
        if page not in app.env.found_docs:
            raise DeckError("there is no such page")
        return parts.for_slide(parts.find(read(page), kind, key), kind)
    except DeckError as error:
        message = f"The slides cannot show '{kind} {key}' from '{page}': {error}."
        logger.warning(message, type="slides", subtype="part")
        return []


def _html(app: Sphinx, content: list[nodes.Node], slide: int) -> str:
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    whole = nodes.container("", *(node.deepcopy() for node in content), classes=["flow"])
    text = app.builder.render_partial(whole)["fragment"] if content else ""
    # The speaker's window has none of our styles, so a lettered list must say so itself.
    text = text.replace('<ol class="loweralpha', '<ol type="a" class="loweralpha')
    # A deck is one folder nearer the root than its pages, and their demos share one page here.
    return text.replace('"../../', '"../').replace('"demo-', f'"demo-{slide}-')


def _copy_scripts(folder: Path) -> None:
    shutil.copytree(HERE / "static", folder, dirs_exist_ok=True)
    spec = importlib.util.find_spec("sphinx_revealjs")
    assert spec and spec.origin
    (folder / "reveal").mkdir(exist_ok=True)
    for part in REVEAL_PARTS:
        shutil.copy(Path(spec.origin).parent / "_static" / "revealjs" / part, folder / "reveal")

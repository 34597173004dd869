"""Read a chapter's deck, as a hidden part of the chapter's opening page.

So Sphinx parses it as it does any page, and it is in neither the search nor the PDF.
"""

import json
import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.util.docutils import SphinxDirective

from coursekit.language import _, phrase

from ..boxes import html
from ..hooks import cache_folder
from ..page import EVAL
from ..paragraphs import translate_formulas, translate_page
from ..results import Results

DECK = "slides/deck.md"  # in a chapter's folder
PAGE_MARK = re.compile(r"^% page (\S+)[ ]*$", re.MULTILINE)


class DeckError(Exception):
    """A deck asks for something that its page does not have."""


class Shown(nodes.Element):
    """Stands for a part of a page, until every page has been read."""


class Show(SphinxDirective):
    required_arguments = 1
    optional_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        kind, key = self.arguments[0], translate_formulas("".join(self.arguments[1:]), _)
        return [Shown(page=self.env.temp_data.get("slides_page", ""), kind=kind, key=key)]


class Deck(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        chapter = self.env.docname.rpartition("/")[0]
        file = Path(self.env.srcdir, chapter, DECK)
        self.env.note_dependency(str(file))
        self.env.note_dependency(__file__)
        text = translate_page(file.read_text(encoding="utf-8"), _)
        opening, *rest = PAGE_MARK.split(text)
        deck = addnodes.only("", *self.parse_text_to_nodes(opening), expr="slides")
        for name, part in zip(rest[::2], rest[1::2], strict=True):
            page = self.env.temp_data["slides_page"] = f"{chapter}/{name}"
            try:
                deck += self.parse_text_to_nodes(self.filled(part, page))
            except DeckError as error:
                raise self.error(f"{chapter}/{DECK}: {error}") from error
        words = _("Slides for a lecture on this chapter")
        return [html(f'<p><a href="../../slides/{Path(chapter).name}.html">{words}</a></p>'), deck]

    def filled(self, text: str, page: str) -> str:
        """Paste in the values that the page computed. A deck runs no code of its own."""
        if not EVAL.search(text):
            return text
        record = Results(Path(self.env.srcdir), cache_folder(self.env.app)).record(page)
        if not record.exists():
            raise DeckError(f"{page} computes nothing.")
        self.env.note_dependency(str(record))
        steps = json.loads(record.read_bytes())["steps"]

        def value(match: re.Match[str]) -> str:
            found = {step["values"][match[1]] for step in steps if match[1] in step["values"]}
            if len(found) != 1:
                raise DeckError(f"{page} has {len(found)} values for {match[0]}, and not one.")
            return phrase(found.pop())

        return EVAL.sub(value, text)

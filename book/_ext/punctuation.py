"""Keep an inline formula on one line with the punctuation beside it.

A browser treats the formula as a picture, and would otherwise start a line with its full stop.
"""

import re

from docutils import nodes
from sphinx.application import Sphinx

OPENING = re.compile(r"[(\[“‘（]*\Z")
CLOSING = re.compile(r"[.,;:?!)\]”’。，、；：？！）]*")


def join_to_formulas(app: Sphinx, tree: nodes.document) -> None:
    for formula in list(tree.findall(nodes.math)):
        before = _take(OPENING, formula.previous_sibling())
        after = _take(CLOSING, formula.next_node(descend=False, siblings=True))
        if before or after:
            group = nodes.inline(classes=["unbroken"])
            formula.parent.replace(formula, group)
            group += [*before, formula, *after]


def _take(marks: re.Pattern[str], neighbour: nodes.Node | None) -> list[nodes.Node]:
    """Cut the marks out of a neighbour that is plain text."""
    if not isinstance(neighbour, nodes.Text):
        return []
    found = marks.search(neighbour)
    if not found or not found[0]:
        return []
    rest = nodes.Text(neighbour[: found.start()] + neighbour[found.end() :])
    siblings = neighbour.parent
    # By identity: docutils would replace the first text that has the same characters.
    siblings[next(i for i, node in enumerate(siblings.children) if node is neighbour)] = rest
    return [nodes.Text(found[0])]

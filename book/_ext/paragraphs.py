"""Find a page's paragraphs as they are written, before any value is pasted in."""

import re
from collections.abc import Callable

# What is the same in every language: code, displayed maths, labels, comments, the ends of boxes,
# and a glossary's headwords, which are in both.
_FIXED = r"""
    ^[ ]*```.*\n(?:.*\n)*?[ ]*```.*$
  | ^[ ]*\$\$(?s:.*?)\$\$.*$
  | ^(?:\([\w-]+\)=|%.*|:{3,}|\[\*\*.*[ ]·[ ].*\\)[ ]*$
"""
_MARKER = r"(?:[-*][ ](?:\[[ x]\][ ])?|\d+\.[ ]|>[ ]|:[ ])"
_BLOCK = re.compile(
    rf"""(?P<fixed>{_FIXED})
      | ^(?P<head>\#+[ ]|:{{3,}}\{{[\w-]+\}}[ ]*|[ ]*(?=\|))(?P<line>.*)$
      | ^(?P<indent>[ ]*{_MARKER}*)
        (?P<text>\S.*(?:\n(?![ ]*(?:{_MARKER}|:::|```|\$\$|[|%\#]))[ ]*\S.*)*)""",
    re.MULTILINE | re.VERBOSE,
)
_ALT = re.compile(r"^(:alt: *)(.*)", re.MULTILINE)
# A subscript, as in J_\text{train}, is part of a symbol's name.
_IN_FORMULA = re.compile(r"(?<![_^])(?<!\w_\{)(\\text\{ *)([^{}]*?)( *\})")
_NOT_WORDS = re.compile(r"(\{[\w:]+\})?`[^`]*`|\$[^$]*\$|\]\([^)]*\)")


def has_words(text: str) -> bool:
    return bool(re.search(r"[A-Za-z][a-z]", _NOT_WORDS.sub("", text)))


def translate_formulas(text: str, translate: Callable[[str], str]) -> str:
    """Pass on only the words inside maths, so that a formula exists once."""
    return _IN_FORMULA.sub(
        lambda match: (
            match[1] + translate(match[2]) + match[3] if has_words(match[2]) else match[0]
        ),
        text,
    )


def translate_page(page: str, translate: Callable[[str], str]) -> str:
    """Pass each paragraph, list item, table row, heading, title and alt text to `translate`."""

    def swap(before: str, text: str) -> str:
        if has_words(text):
            text = translate(re.sub(r" *\n *", " ", text.strip()))
        return before + translate_formulas(text, translate)

    def block(match: re.Match[str]) -> str:
        if match[0].lstrip().startswith("$$"):
            return translate_formulas(match[0], translate)
        if match["fixed"]:
            return _ALT.sub(lambda alt: swap(alt[1], alt[2]), match[0])
        if match["text"]:
            return swap(match["indent"], match["text"])
        return swap(match["head"], match["line"])

    return _BLOCK.sub(block, page)

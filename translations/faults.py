"""What must be the same in a translation as in its English."""

import re
from collections import Counter
from collections.abc import Iterator

from markdown_it import MarkdownIt

from translations.sources import Entry

# Each is looked for in what those before it have left.
KEPT = {
    "computed values or citations": r"\{(?:eval|cite:\w)\}`[^`]+`",
    "code": r"`[^`]+`",
    "maths": r"(?<!\\)\$\$?(?:\\.|[^$\\])+\$\$?",
    "links": r"(?<=\])\([^()\s]+\)|https?://[\w./#?=%-]*[\w/]",
    "placeholders": r"\{=?[a-z_A-Z]\w*(?:![rs])?(?::[^{}]*)?\}|%\(\w+\)s|%%",
    "HTML tags": r"</?(?:a|b|br|code|em|i|kbd|span|strong)\b[^<>]*>",
}
NUMBER = re.compile(r"\d+\.\d+|\d+(?=%)")
CHINESE = re.compile(r"[\u4e00-\u9fff]")
MARKDOWN = MarkdownIt()


def faults(entry: Entry, text: str) -> Iterator[str]:
    english = entry.english
    for kind, pattern in KEPT.items():
        wanted, found = _pieces(kind, english), _pieces(kind, text)
        if wanted != found:
            yield f"the {kind} differ: lacks {[*(wanted - found)]}, adds {[*(found - wanted)]}"
        english, text = re.sub(pattern, "`x`", english), re.sub(pattern, "`x`", text)
    yield from _faults_of_prose(english, text, entry.is_phrase)


def _pieces(kind: str, text: str) -> Counter[str]:
    found = re.findall(KEPT[kind], text)
    # A good sentence may name a symbol once more, or once less.
    return Counter(set(found) if kind in ("code", "maths") else found)


def _faults_of_prose(english: str, text: str, is_phrase: bool) -> Iterator[str]:
    if lost := set(NUMBER.findall(english)) - set(NUMBER.findall(text)):
        yield f"it lacks the numbers {sorted(lost)}"
    if english.startswith("|") and english.count("|") != text.count("|"):
        yield "the table row has another number of cells"
    if not is_phrase and _open_stars(text) > _open_stars(english):
        yield "emphasis does not close: put punctuation outside the stars, as in **偏差**（bias）"
    if len(re.findall(r"\b[a-z]{2,} (?=[a-z]{2})", english)) > 8 and not CHINESE.search(text):
        yield "it is still in English"


def _open_stars(text: str) -> int:
    return MARKDOWN.renderInline(text).count("*")

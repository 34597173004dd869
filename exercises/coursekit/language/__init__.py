"""The learner's language. English is the source, and the key to every translation.

`_("...")` translates a sentence now. `N_("...")` only marks one, in a constant, for a later `_`.
Text that was put together elsewhere (a label, a rule's complaint) goes through `phrase`.
Grading is done, and its results are stored, in English; only what shows them speaks another.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from coursekit.language.catalogue import Catalogue, by_chapter, for_chapter, from_json

ENGLISH = "en"
TAGS = {ENGLISH: "en", "zh": "zh-CN"}  # our names for them, and HTML's
LANGUAGES = tuple(TAGS)

_HERE = Path(__file__).resolve().parent
# The whole catalogues hold model answers, so they are outside coursekit: in a wheel, or a checkout.
_HOMES = (_HERE.parent.parent / "autograder" / "bundle", _HERE.parent.parent.parent)

_language, _chapter = ENGLISH, ""


def use(language: str, chapter: str = "") -> None:
    """Speak `language` from now on. Only the phrases of `chapter` and of the interface apply."""
    global _language, _chapter
    if language not in LANGUAGES:
        raise ValueError(f"There is no language {language!r}. There are: {', '.join(LANGUAGES)}.")
    _language, _chapter = language, chapter


@contextmanager
def speaking(language: str | None = None, chapter: str = "") -> Iterator[None]:
    before = _language, _chapter
    use(language or _language, chapter)
    try:
        yield
    finally:
        use(*before)


def current() -> str:
    return _language


def _(text: str) -> str:
    return catalogue(_language, _chapter).sentences.get(text, text)


def N_(text: str) -> str:
    return text


def ngettext(one: str, many: str, number: float) -> str:
    return _(one if number == 1 else many)


def phrase(text: str) -> str:
    return catalogue(_language, _chapter).phrase(text)


def po_files(language: str, pattern: str = "**/*") -> list[Path]:
    folders = (home / "translations" / language for home in _HOMES)
    return [file for folder in folders for file in sorted(folder.glob(f"{pattern}.po"))]


@cache
def catalogue(language: str, chapter: str = "") -> Catalogue:
    if language == ENGLISH:
        return Catalogue()
    if (handed_out := _HERE / f"{language}.json").exists():
        return for_chapter(from_json(handed_out.read_bytes()), chapter)
    return for_chapter(by_chapter(po_files(language)), chapter)

"""Translations, looked up by their English. Standard library only: this runs in the page too."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from coursekit.language.phrases import Phrases

PHRASE = "phrase"  # the gettext context of text found in code
INTERFACE = "interface"  # the catalogue that every chapter shares
_STRINGS = r'((?:".*"[ \t]*\n)+)'
_ENTRY = re.compile(
    rf"^(#,.*fuzzy.*\n(?:#.*\n)*)?(?:msgctxt {_STRINGS})?msgid {_STRINGS}msgstr {_STRINGS}",
    re.MULTILINE,
)


@dataclass
class Catalogue:
    sentences: dict[str, str] = field(default_factory=dict)
    phrases: dict[str, str] = field(default_factory=dict)

    @classmethod
    def from_po(cls, files: Iterable[Path]) -> "Catalogue":
        """Where two files translate the same English, the later one wins."""
        catalogue = cls()
        for file in files:
            for context, english, text in _entries(file, file.stat().st_mtime_ns):
                (catalogue.phrases if context else catalogue.sentences)[english] = text
        return catalogue

    def phrase(self, text: str) -> str:
        return self._matcher.translate(text) if self.phrases else text

    @cached_property
    def _matcher(self) -> Phrases:
        return Phrases(self.phrases)


def by_chapter(files: Sequence[Path]) -> dict[str, Catalogue]:
    """A chapter's pages, slides, exercises and practice questions have files of the same name."""
    names = dict.fromkeys(file.stem for file in files)
    return {name: Catalogue.from_po(f for f in files if f.stem == name) for name in names}


def for_chapter(chapters: Mapping[str, Catalogue], chapter: str) -> Catalogue:
    """A sentence is looked up whole, so any chapter may supply it. A phrase is matched inside
    other text, which another chapter's could garble."""
    own = [chapters[name] for name in (chapter, INTERFACE) if name in chapters]
    merged = Catalogue()
    for catalogue in [*chapters.values(), *own]:
        merged.sentences |= catalogue.sentences
    for catalogue in own:
        merged.phrases |= catalogue.phrases
    return merged


def to_json(chapters: Mapping[str, Catalogue]) -> bytes:
    plain = {name: [each.sentences, each.phrases] for name, each in chapters.items()}
    return json.dumps(plain, ensure_ascii=False, indent=0).encode()


def from_json(data: bytes) -> dict[str, Catalogue]:
    return {name: Catalogue(*fields) for name, fields in json.loads(data).items()}


@cache
def _entries(file: Path, modified: int) -> list[tuple[str, ...]]:
    """Each (context, English, translation). `modified` has an edited file read again."""
    found = _ENTRY.findall(file.read_text(encoding="utf-8") + "\n")
    entries = [tuple(map(_unquoted, fields)) for fuzzy, *fields in found if not fuzzy]
    return [entry for entry in entries if all(entry[1:])]


def _unquoted(lines: str) -> str:
    return "".join(json.loads(line, strict=False) for line in lines.split("\n") if line)

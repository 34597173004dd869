"""Translate text that code has already put together, so that the code exists once.

`f"{tp} cancers found"` is catalogued as `{=tp} cancers found`. Whatever stands in a hole is
translated in its turn. Only what is shown passes through here, so a key or a column's name that
is also a label keeps working.
"""

import re
from collections.abc import Mapping
from functools import cache

from coursekit.language.widths import width

HOLE = re.compile(r"\{=(\w+)\}")
WORD = re.compile(r"[A-Za-z]{2}")
# Where text may have been joined, the loosest joint first.
JOINTS = [
    re.compile(joint)
    for joint in (
        *(r"(\n)", r"( *\| *| {2,})", r"(?<=[.?])( )", r"([;:] )"),
        *(r"( )(?=\()", r"([()])", r"( [\d.,%]+ )", r"(, )"),
    )
]
BETWEEN_NUMBERS = re.compile(r"([^A-Za-z\n]+ |)(.*?)( [^A-Za-z\n]+|)")
MOST_PIECES = 6  # that one phrase may span
LONGEST = 4000  # characters; past this it is data, and matching would be slow


class Phrases:
    def __init__(self, translations: Mapping[str, str]) -> None:
        # In print("labels:", y), the colon is taken for a joint.
        bare = {
            english[:-1]: text.rstrip("：: ")
            for english, text in translations.items()
            if english.endswith(":")
        }
        self._exact = bare | dict(translations)
        templates = [english for english in translations if HOLE.search(english)]
        templates.sort(key=lambda english: -len(HOLE.sub("", english)))
        # Each with its longest run of plain text, which is quicker to look for than its pattern.
        self._templates = [(max(HOLE.split(t)[::2], key=len).strip(), t) for t in templates]

    def translate(self, text: str) -> str:
        core = text.strip()
        if not WORD.search(core) or len(core) > LONGEST:
            return text
        return text.replace(core, self._known(core) or self._in_pieces(core), 1)

    def _known(self, text: str) -> str | None:
        """As it is, or without the numbers at its ends."""
        if whole := self._whole(text):
            return whole
        # Columns are lined up apart.
        match = None if "  " in text else BETWEEN_NUMBERS.fullmatch(text)
        inner = self._whole(match[2]) if match and match[2] != text else None
        return match[1] + inner + match[3] if match and inner else None

    def _whole(self, text: str) -> str | None:
        if text in self._exact:
            return self._exact[text]
        readings = [
            self._filled(template, match.groupdict())
            for clue, template in self._templates
            if clue in text and (match := _pattern(template).fullmatch(text))
        ]
        # The wrong template may fit too, by taking words into a hole that is meant for a number.
        return min(readings, key=lambda reading: len(WORD.findall(reading)), default=None)

    def _filled(self, template: str, values: Mapping[str, str]) -> str:
        def fill(hole: re.Match[str]) -> str:
            value = values[hole[1]]
            return "" if value == "s" else self.translate(value)  # an English plural

        return HOLE.sub(fill, self._exact[template])

    def _in_pieces(self, text: str) -> str:
        for joint in JOINTS:
            if len(pieces := joint.split(text)) > 1:
                return self._joined(pieces)
        return text

    def _joined(self, pieces: list[str]) -> str:
        """Pieces and joints alternate. A known phrase may span several: take the longest."""
        done, start = "", 0
        while start < len(pieces):
            ends = range(min(len(pieces), start + 2 * MOST_PIECES - 1), start + 1, -2)
            spans = ((end, self._known("".join(pieces[start:end]))) for end in ends)
            end, text = next((span for span in spans if span[1]), (start + 1, None))
            text = text or self.translate(pieces[start])
            joint = "".join(pieces[end : end + 1])
            if joint.startswith("  "):  # keep a printed table's columns
                joint = " " * max(2, len("".join(pieces[start : end + 1])) - width(text))
            elif joint == " " and text.endswith(("。", "？")):
                joint = ""
            done, start = done + text + joint, end + 1
        return done


@cache
def _pattern(template: str) -> re.Pattern[str]:
    """A hole holds neither a line break nor the end of a sentence."""
    first, *rest = HOLE.split(template)
    pairs = zip(rest[::2], rest[1::2], strict=True)
    # A template as tiny as "{=low} to {=high}" would otherwise swallow whole sentences.
    is_tiny = len(re.findall(r"[A-Za-z]", HOLE.sub("", template))) < 3
    filling = r" *\S*?" if is_tiny else r"(?:(?!\. [A-Z]).)*?\.??"
    holes = (f"(?P<{name}>{filling}){re.escape(after)}" for name, after in pairs)
    return re.compile(re.escape(first) + "".join(holes))

"""Lay out text in a terminal, where a Chinese character takes two columns."""

import re
import unicodedata


def width(text: str) -> int:
    """In a terminal's columns."""
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def wrapped(text: str, columns: int) -> list[str]:
    """Lines of a paragraph. Chinese breaks between any characters, but not before a stop."""
    lines = [""]
    for piece in re.findall(r"[（“]*(?:`[^`]*`|[!-~]+|\S)[，。；：、？！）”]* *", text):
        if lines[-1] and width(lines[-1] + piece.rstrip()) > columns:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]

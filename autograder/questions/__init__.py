"""Questions that are different every time: one module of generators for each chapter."""

from importlib import import_module
from importlib.util import find_spec

from autograder import assignments
from autograder.questions.spec import Generator, generators_in


def _module(chapter: str) -> str:
    return f"{__name__}.{assignments.topic(chapter)}"


CHAPTERS = tuple(name for name in assignments.NAMES if find_spec(_module(name)))


def load(chapter: str) -> list[Generator]:
    return generators_in(vars(import_module(_module(chapter))))


def everything() -> list[Generator]:
    return [generator for chapter in CHAPTERS for generator in load(chapter)]

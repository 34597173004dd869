"""The built-in assignments: one package each, with one module for each part."""

from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autograder.authoring.spec import Assignment

NAMES = (
    "01_advice",
    "02_validation",
    "03_bias_variance",
    "04_pr_roc",
    "05_bagging",
    "06_forest",
    "07_capstone",
    "08_probabilities",
    "09_comparing",
    "10_intervals",
)


def load(name: str) -> "Assignment":
    """The tasks are copies, so that a course may alter them."""
    assignment: Assignment = import_module(f"{__name__}.{topic(name)}").assignment
    parts = [replace(part, tasks=[*map(replace, part.tasks)]) for part in assignment.parts]
    return replace(assignment, parts=parts)


def topic(name: str) -> str:
    """What a chapter's modules are called: `pr_roc` for 04_pr_roc."""
    return name.partition("_")[2]

"""Marking by the public examples alone, as `check()` does in a notebook."""

from collections.abc import Callable
from typing import Any, NamedTuple

from coursekit.checking.findings import Finding, sentences
from coursekit.language import _
from coursekit.workbook import PASSES, stored_tasks


class Verdict(NamedTuple):
    right: bool
    message: str
    score: float | None = None  # only the full checks give one


class PublicChecks:
    def __init__(self, assignment: str, name: str) -> None:
        self.task = stored_tasks(assignment)[name]

    def verdict(self, function: Callable[..., Any], on_examples: list[Finding]) -> Verdict:
        if on_examples:
            return Verdict(False, sentences(on_examples))
        return Verdict(True, _(PASSES).format(count=len(self.task["examples"])))

"""What became of a notebook's statements, and what that means for a task that lost marks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from autograder.grading.results import TaskResult
from autograder.grading.trials import Verdict
from autograder.grading.troubles import is_newer_syntax, reason, trouble_in
from autograder.sandbox.kernel import Kernel
from autograder.submission.tracing import Trace
from autograder.submission.work import Work
from coursekit.checking.attempt import Outcome
from coursekit.checking.findings import Finding, finding
from coursekit.checking.libraries import OffLimitsError


class History:
    def __init__(self, work: Work) -> None:
        self._work, self._steps = work, work.program.steps
        self._failures: dict[int, Outcome] = {}  # by the step's number
        self._stopped: set[int] = set()

    def note(self, kernel: Kernel) -> None:
        """Take in what has become of the steps in a run to the end."""
        self._failures |= kernel.failures
        self.note_stopped(kernel)

    def note_stopped(self, kernel: Kernel) -> None:
        self._stopped |= kernel.stopped

    def start_again(self, with_more_time: set[int]) -> None:
        """These steps are to run after all, so any failure may have come from their absence."""
        self._stopped -= with_more_time
        self._failures.clear()

    def was_stopped(self, number: int) -> bool:
        return number in self._stopped

    def stopped_cells(self) -> list[int]:
        return sorted({self._steps[number].cell for number in self._stopped})

    def may_need_a_stopped_step(self, name: str) -> bool:
        return bool(self._stopped and self._stopped & self.suspects(name))

    def as_ipython_runs_it(self) -> Iterator[int]:
        """What follows an error in its cell is kept only if it defines something new."""
        broken = {cell for cell, statement in self._steps if statement.kind == "broken"}
        bound: set[str] = set()
        before_error: dict[int, set[str]] = {}  # by cell, the names that were bound by then
        for number, (cell, statement) in enumerate(self._steps):
            if cell in broken:
                before_error.setdefault(cell, set(bound))
            is_new = statement.binds and statement.binds.isdisjoint(before_error.get(cell, ()))
            if statement.kind != "broken" and (cell not in before_error or is_new):
                yield number
                if number not in self._failures:
                    bound |= statement.binds
                elif _is_own_error(self._failures[number]):
                    before_error.setdefault(cell, set(bound))

    @cached_property
    def _trace(self) -> Trace:
        return Trace(self._work.program, self._work.answers)

    def suspects(self, name: str) -> set[int]:
        """The steps that a task may depend on."""
        return self._trace.suspects(name)

    def draws(self, name: str) -> bool:
        return any("matplotlib" in self._steps[n].statement.source for n in self.suspects(name))

    def our_trouble(self, verdict: Verdict) -> str | None:
        """The reason to hold the work, if the marks that a task lost trace to us."""
        name = verdict.result.name
        if verdict.trouble and (trouble := trouble_in(verdict.trouble)):
            # What was raised on a hidden input may quote it.
            is_public = verdict.trouble in verdict.examples
            return reason(trouble, name, verdict.trouble["detail"] if is_public else "")
        troubles = dict(self._troubled_steps(verdict))
        traced = self.suspects(name) & troubles.keys() if troubles else set()
        if not traced:
            return None
        first = min(traced)
        detail = self._failures.get(first, {}).get("detail")
        where = ": ".join(filter(None, [f"cell {self._steps[first].cell}", detail]))
        return reason(troubles[first], name, where)

    def _troubled_steps(self, verdict: Verdict) -> Iterator[tuple[int, str]]:
        undefined = _undefined_names(verdict)
        for number, (_, statement) in enumerate(self._steps):
            failure = self._failures.get(number)
            if number in self._stopped:
                yield number, "stopped"
            elif failure and failure["error"] == "EOFError":
                yield number, "input"
            elif failure and (trouble := trouble_in(failure)):
                yield number, trouble
            elif is_newer_syntax(statement):
                yield number, "newer"
            elif not failure and statement.kind == "import" and statement.binds & undefined:
                yield number, "module"  # a `try` block gave up at an earlier import

    def explained(self, verdict: Verdict, not_full: list[str]) -> TaskResult:
        """The result, with what went wrong elsewhere in the notebook."""
        result, name = verdict.result, verdict.result.name
        answer = self._work.answers[name]
        if result.is_full:
            return result
        if result.diagnosis.code == "not_attempted":
            absent = [] if answer.cell else [finding("not_found", name=name)]
            why = self._why_undefined(name, is_task=True)
            return replace(result, findings=why or result.findings + absent)
        before = [why for word in _undefined_names(verdict) for why in self._why_undefined(word)]
        words = set(re.findall(r"\w+(?=\()", answer.code))
        if upstream := [other for other in not_full if other != name and other in words]:
            before.append(finding("upstream", tasks=", ".join(upstream)))
        return replace(result, findings=[*before, *result.findings])

    def _why_undefined(self, word: str, is_task: bool = False) -> list[Finding]:
        for number in reversed(self._work.program.binders(word)):
            cell, statement = self._steps[number]
            failure = self._failures.get(number, {})
            if failure.get("error") == OffLimitsError.__name__:
                return [finding("library", library=failure.get("name"))]
            detail = statement.error or failure.get("detail")
            if is_task and (statement.error or failure.get("error") == "SyntaxError"):
                return [finding("syntax", detail=detail)]
            if detail:
                return [finding("earlier_error", cell=cell, detail=detail)]
        return []


def _is_own_error(failure: Outcome) -> bool:
    return not trouble_in(failure) and failure["error"] not in ("EOFError", OffLimitsError.__name__)


def _undefined_names(verdict: Verdict) -> set[str]:
    return {o.get("name", "") for o in verdict.examples if o.get("error") == "NameError"}

"""What an exercise notebook calls: check(), hint(), progress() and ready()."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stderr
from enum import Enum, auto
from pathlib import Path
from typing import Any, NamedTuple

from coursekit.checking.examples import StoredTask, try_examples
from coursekit.checking.findings import Finding, sentences
from coursekit.language import ENGLISH, N_, _, use
from coursekit.running import TooSlowError, time_limit, undefined_names

CHECKS = Path(__file__).parent / "checks"
SECONDS = 5  # for one task's examples, which need a few milliseconds


class State(Enum):
    NOT_RUN = auto()
    NOT_ATTEMPTED = auto()
    WRONG = auto()
    RIGHT = auto()


LABELS = {
    State.NOT_RUN: N_("· not run yet"),
    State.NOT_ATTEMPTED: N_("○ not attempted"),
    State.WRONG: N_("✗ not right yet"),
    State.RIGHT: N_("✓ right"),
}
RUN_IT = N_("Run the cell that defines {name}, under Task {number}.")
NOT_DEFINED = N_(
    "The cell under Task {number} stops with an error, or does not define {name}. Run it to see."
)
RUN_ALL = N_(
    "Saved work counts only once its cell has run in this session. "
    "To run it all, choose Run > Run All Cells."
)
UNDEFINED = N_("It uses {names}, which no cell has defined. Run that cell, or mend the spelling.")
TOO_SLOW = N_("It was stopped after {seconds:g} seconds. Is there a loop that never ends?")
WRITE_IT = N_("Replace `raise NotImplementedError()` with your code.")
NUDGE = N_('For a nudge, run hint("{name}") in a new cell.')
PASSES = N_("It passes all {count} public examples. Grading tries more inputs.")
TALLY = N_("{done} of {count} tasks pass the public examples.")
WAITING = N_("This cell runs on your own functions. It is waiting for: {names}.")
HINT = N_("Hint {number} of {count}: {hint}")
NOT_IN_A_HANDOUT = N_(
    "This copy of the notebook has no worked solutions, so that a course can set it for marks. "
    "For help with a task, run hint() with its name."
)
NO_SUCH_TASK = N_("There is no task {name!r}. The tasks are: {names}.")


class Verdict(NamedTuple):
    state: State
    obstacle: str = ""  # why it could not be judged, which progress() shows too
    details: str = ""
    score: float = 0  # known only to the full checks


def stored_tasks(assignment: str) -> dict[str, StoredTask]:
    """The public examples and hints of each task, by its name."""
    stored = json.loads((CHECKS / f"{assignment}.json").read_text(encoding="utf-8"))
    return {task["name"]: task for task in stored}


def _is_validating() -> bool:
    """Is nbgrader's Validate button running the notebook?"""
    return os.environ.get("NBGRADER_EXECUTION") == "validate"


class Workbook:
    """One assignment's public checks, applied to the functions defined in `namespace`."""

    def __init__(self, assignment: str, namespace: dict[str, Any], language: str = ENGLISH) -> None:
        use(language, assignment)
        self._tasks = stored_tasks(assignment)
        self._namespace = namespace
        self._hints_shown: Counter[str] = Counter()

    def check(self, task: str | Callable[..., Any]) -> None:
        """Try your function, as in `check("roc_auc")`."""
        name = self._name(task)
        state, obstacle, details, _score = self._try(name, self._judge)
        report = "\n".join(filter(None, [f"{name}: {_(LABELS[state])}", obstacle, details]))
        # nbgrader fails a cell that writes to stderr: right for Validate, but not for grading.
        fails = state is not State.RIGHT and _is_validating()
        print(report, file=sys.stderr if fails else sys.stdout)

    def hint(self, task: str | Callable[..., Any]) -> None:
        """Show one more hint each time it is called."""
        name = self._name(task)
        hints = self._tasks[name]["hints"]
        self._hints_shown[name] += 1
        for number, hint in enumerate(hints[: self._hints_shown[name]], start=1):
            print(_(HINT).format(number=number, count=len(hints), hint=_(hint)))

    def solution(self, task: str | Callable[..., Any]) -> None:
        """Only the self-study notebooks have any. See autograder/learner/tutor.py."""
        print(_(NOT_IN_A_HANDOUT))

    def progress(self) -> None:
        """List every task with its state."""
        width, verdicts = max(map(len, self._tasks)), []
        for name in self._tasks:
            verdicts.append(verdict := self._try(name, self._judge))
            print(f"{name:<{width}}  {_(LABELS[verdict.state])}  {verdict.obstacle}".rstrip())
        print(f"\n{self._tally(verdicts)}")
        if any(verdict.state is State.NOT_RUN for verdict in verdicts):
            print(_(RUN_ALL))

    def ready(self, *tasks: str) -> bool:
        """Do these tasks all pass their examples? If not, say which are still to do."""
        waiting = [n for n in tasks if self._try(n, self._examples).state is not State.RIGHT]
        if waiting:
            print(_(WAITING).format(names=", ".join(waiting)))
        return not waiting

    def _name(self, task: str | Callable[..., Any]) -> str:
        name = getattr(task, "__name__", task)
        if not isinstance(name, str) or name not in self._tasks:
            raise ValueError(_(NO_SUCH_TASK).format(name=name, names=", ".join(self._tasks)))
        return name

    def _try(self, name: str, judge: Callable[[str], Verdict]) -> Verdict:
        if self._namespace.get(name) is None:
            number = list(self._tasks).index(name) + 1
            if _is_validating():  # every cell has been run, and its errors are not shown
                return Verdict(State.WRONG, _(NOT_DEFINED).format(name=name, number=number))
            return Verdict(State.NOT_RUN, _(RUN_IT).format(name=name, number=number))
        try:
            with redirect_stderr(sys.stdout):  # nbgrader gives 0 to a cell that writes to stderr
                return judge(name)
        except TooSlowError as error:
            return Verdict(State.WRONG, _(TOO_SLOW).format(seconds=error.seconds))

    def _judge(self, name: str) -> Verdict:
        """All the checks that this workbook has."""
        return self._examples(name)

    def _tally(self, verdicts: list[Verdict]) -> str:
        done = sum(verdict.state is State.RIGHT for verdict in verdicts)
        return _(TALLY).format(done=done, count=len(verdicts))

    def _examples(self, name: str) -> Verdict:
        with time_limit(SECONDS):
            found = try_examples(self._tasks[name], self._namespace[name])
        if not found:
            count = len(self._tasks[name]["examples"])
            return Verdict(State.RIGHT, details=_(PASSES).format(count=count))
        if found[0].code == "not_attempted":
            return Verdict(State.NOT_ATTEMPTED, details=_(WRITE_IT))
        return self._wrong(name, found)

    def _wrong(self, name: str, found: list[Finding]) -> Verdict:
        details = sentences(found)
        if names := undefined_names(self._namespace[name]):
            return Verdict(State.WRONG, _(UNDEFINED).format(names=", ".join(names)), details)
        if found[0].code != "mistake" and found[-1].code == "call":
            details += "\n" + _(NUDGE).format(name=name)
        return Verdict(State.WRONG, details=details)

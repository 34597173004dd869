"""Marks and findings for one task, from what its function returned."""

import builtins
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from autograder.authoring.public import run_trusted
from autograder.authoring.spec import Function, Task
from autograder.grading.key import TaskKey
from autograder.grading.results import TaskResult
from coursekit.checking.attempt import Outcome
from coursekit.checking.calls import as_source, call_text, failing_call
from coursekit.checking.examples import first_wrong_example, mistake_in_examples, not_attempted
from coursekit.checking.findings import Finding, finding
from coursekit.checking.libraries import OFF_LIMITS, OffLimitsError
from coursekit.checking.verdict import Case, matching_mistakes

# What a function forfeits, beside the weights of its checks, if it alters an argument or if
# it passes every hidden input and yet fails a public example.
FORFEIT = 0.1
LONGEST_CALL = 1500  # characters; a longer one helps nobody

Hidden = Sequence[Sequence[Outcome]]  # by check, then by case
Faults = dict[int, Finding]  # the first fault in each check that fails, by the check's place


def no_marks(task: Task, *findings: Finding) -> TaskResult:
    return TaskResult(task.name, 0.0, task.points, list(findings))


def judge(key: TaskKey, examples: Sequence[Outcome], hidden: Hidden) -> TaskResult:
    """In a course, nothing that the function did on a hidden input is quoted."""
    task = key.task
    if not_attempted(task.name, examples):
        return no_marks(task, finding("not_attempted"))
    if refused := library_used(examples[0]):
        return no_marks(task, refused)
    faults = _faults(key, hidden)
    changed = any(outcome.get("changed") for outcomes in hidden for outcome in outcomes)
    example_fails = not all(map(Case.is_met_by, key.examples, examples))
    if not (faults or changed or example_fails):
        return TaskResult(task.name, float(task.points), task.points, [finding("passed")])

    found = _failed_checks(task, faults)
    if changed:
        found.insert(0, finding("changed"))
    mistake = _diagnose(key, list(faults), hidden)
    if example_fails:
        mistake = mistake or mistake_in_examples(key.public, key.examples, examples)
        found += _not_yet_said(first_wrong_example(key.public, key.examples, examples), found)
    elif key.is_open:
        found += _smallest_failing_call(key, hidden)
    score = round(task.points * _share(task, faults, changed), 2)
    return TaskResult(task.name, score, task.points, [mistake, *found] if mistake else found)


def judge_in_process(key: TaskKey, function: Function, examples: bool = True) -> TaskResult:
    """Judge a function with no confinement: the course's own, or a learner's on their machine."""
    hidden = [run_trusted(key.task, function, cases) for cases in key.hidden]
    # Without `examples` the reference stands in on them, which tests the hidden checks alone.
    public = run_trusted(key.task, function if examples else key.task.reference, key.examples)
    return judge(key, public, hidden)


def score_without(
    key: TaskKey, examples: Sequence[Outcome], hidden: Hidden, excuse: Callable[[Outcome], object]
) -> float:
    """The score, had every outcome that has an excuse been right."""

    def mended(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> list[Outcome]:
        right = run_trusted(key.task, key.task.reference, cases)
        return [good if excuse(got) else got for got, good in zip(outcomes, right, strict=True)]

    return judge(key, mended(key.examples, examples), [*map(mended, key.hidden, hidden)]).score


def library_used(outcome: Outcome) -> Finding | None:
    if outcome.get("error") == OffLimitsError.__name__ and outcome.get("name") in OFF_LIMITS:
        return finding("library", library=outcome["name"])
    return None


def _faults(key: TaskKey, hidden: Hidden) -> Faults:
    return {
        index: fault
        for index, (cases, outcomes) in enumerate(zip(key.hidden, hidden, strict=True))
        if (fault := next(filter(None, map(_hidden_fault, cases, outcomes)), None))
    }


def _not_yet_said(findings: Iterable[Finding], earlier: list[Finding]) -> list[Finding]:
    said = {(item.code, item.values.get("message")) for item in earlier}
    return [item for item in findings if (item.code, item.values.get("message")) not in said]


def _share(task: Task, faults: Faults, changed: bool) -> float:
    if 0 in faults:
        return 0.0
    lost = sum(task.checks[index].weight for index in faults)
    share = 1 - lost / sum(check.weight for check in task.checks)
    return share * (1 - FORFEIT) if changed or not faults else share


def _failed_checks(task: Task, faults: Faults) -> list[Finding]:
    """One finding for each different fault, with the checks that it fails."""
    found: list[Finding] = []
    for fault in faults.values():
        checks = [task.checks[index] for index in faults if faults[index] == fault]
        names, titles = [c.name for c in checks], [c.shown_as for c in checks]
        if (item := finding(fault.code, **fault.values, checks=names, titles=titles)) not in found:
            found.append(item)
    if 0 in faults and len(task.checks) > 1:
        found.append(finding("gate", title=task.checks[0].shown_as))
    return found


def _hidden_fault(case: Case, outcome: Outcome) -> Finding | None:
    if "error" not in outcome:
        return case.fault(outcome["value"])
    # Even the name of an exception could carry an input out, so only standard ones are shown.
    error = getattr(builtins, outcome["error"], None) or getattr(np.linalg, outcome["error"], None)
    if isinstance(error, type) and issubclass(error, BaseException):
        return finding("raises", error=outcome["error"])
    return library_used(outcome) or finding("raises_own")


def _diagnose(key: TaskKey, failed: list[int], hidden: Hidden) -> Finding | None:
    """Of the mistakes that match on the first failed check, name the one that matches on most."""
    if not failed:
        return None
    suspects = matching_mistakes(hidden[failed[0]], key.mistakes_on(failed[0]))
    if len(suspects) > 1:
        matches = [matching_mistakes(got, key.mistakes_on(i)) for i, got in enumerate(hidden)]
        return max(suspects, key=lambda suspect: sum(suspect in found for found in matches))
    return next(iter(suspects), None)


def _smallest_failing_call(key: TaskKey, hidden: Hidden) -> list[Finding]:
    failing = [
        (", ".join(map(as_source, case.args)), case, outcome)
        for cases, outcomes in zip(key.hidden, hidden, strict=True)
        for case, outcome in zip(cases, outcomes, strict=True)
        if not case.is_met_by(outcome)
    ]
    arguments, case, outcome = min(failing, key=lambda entry: entry[0].count(","))
    if len(arguments) > LONGEST_CALL:
        arguments = ", ".join("..." if len(s) > 200 else s for s in map(as_source, case.args))
    task = key.task
    text = call_text(task.name, arguments, case, task.kit.__name__ if task.kit else None)
    return [failing_call(text, case, outcome, task.labels)]

"""A task's public examples, as they are stored in coursekit/checks/."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pkgutil import resolve_name
from typing import Any, TypedDict

import numpy as np

from coursekit.checking.attempt import Outcome, attempt, call
from coursekit.checking.calls import call_text, failing_call
from coursekit.checking.error_causes import usual_cause
from coursekit.checking.findings import Finding, finding
from coursekit.checking.libraries import off_limits_library
from coursekit.checking.near_misses import is_distinctive, near_miss
from coursekit.checking.verdict import Case, Known, matching_mistakes


class StoredExample(TypedDict):
    arguments: str  # Python source, so that a learner can paste the call into a cell
    kit: str | None  # a module whose names that source may use
    probe: str
    rule: str | None
    expected: Any
    kinds: list[str]


class StoredTask(TypedDict):
    name: str
    points: float
    hints: list[str]
    labels: list[str]
    libraries: list[str]
    examples: list[StoredExample]
    mistakes: list[Known]


def case_of(example: StoredExample) -> Case:
    names = vars(import_module(example["kit"])) if example["kit"] else {}
    return Case(
        args=eval(f"({example['arguments']},)", {**names, "np": np}),
        expected=example["expected"],
        probe=resolve_name(example["probe"]),
        rule=resolve_name(example["rule"]) if example["rule"] else None,
        kinds=example["kinds"],
    )


def try_examples(task: StoredTask, function: Callable[..., Any]) -> list[Finding]:
    """What is wrong on the public examples, the diagnosis first. Nothing, if they all pass."""
    if not callable(function):
        return [finding("hidden_by_variable", name=task["name"])]
    if library := off_limits_library(function, task["libraries"]):
        return [finding("library", library=library)]
    cases = [case_of(example) for example in task["examples"]]
    outcomes = [attempt(function, case.probe, case.args) for case in cases]
    if not_attempted(task["name"], outcomes):
        return [finding("not_attempted")]
    mistake = mistake_in_examples(task, cases, outcomes)
    return [*filter(None, [mistake]), *first_wrong_example(task, cases, outcomes)]


def not_attempted(name: str, outcomes: Sequence[Outcome]) -> bool:
    """Does the function itself give up? Calling another that does is an error worth showing."""
    return all(
        outcome.get("error") == "NotImplementedError" and outcome.get("function", name) == name
        for outcome in outcomes
    )


def first_wrong_example(
    task: StoredTask, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> list[Finding]:
    """Its fault, whether any example had an argument changed, and last the call itself."""
    changed = [finding("changed")] if any(o.get("changed") for o in outcomes) else []
    wrong = [n for n, case in enumerate(cases) if not case.is_met_by(outcomes[n])]
    if not wrong:
        return []
    faults = {n: cases[n].fault(outcomes[n]["value"]) for n in wrong if "value" in outcomes[n]}
    # A wrong result teaches more than a right one whose argument was changed.
    index = next((n for n in wrong if "error" in outcomes[n] or faults[n]), wrong[0])
    example, case = task["examples"][index], cases[index]
    text = call_text(task["name"], example["arguments"], case, example["kit"])
    shown = failing_call(text, case, outcomes[index], task["labels"])
    return [*filter(None, [faults.get(index)]), *changed, shown]


def mistake_in_examples(
    task: StoredTask, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> Finding | None:
    """A mistake that the task knows, or else one that could be made in any task."""
    return _known_mistake(task, cases, outcomes) or _general_mistake(task, cases, outcomes)


def _general_mistake(
    task: StoredTask, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> Finding | None:
    """It concerns the example that the learner is shown: the first with a wrong result."""
    tried = list(zip(cases, outcomes, strict=True))
    for case, outcome in tried:
        if "error" in outcome:
            return usual_cause(outcome["detail"])
        if fault := case.fault(outcome["value"]):
            if fault.code not in ("value", "shape"):
                return None  # a rule's complaint, or a missing return, says it better
            alike = [(c, o) for c, o in tried if c.probe is case.probe and not c.rule]
            pairs = [(o["value"], c.expected) for c, o in alike if "value" in o]
            return near_miss(pairs, len(task["labels"]) if case.probe is call else 0)
    return None


def _known_mistake(
    task: StoredTask, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> Finding | None:
    """The last examples are edge cases, where a second slip may hide the first: match without."""
    if all(map(Case.is_met_by, cases, outcomes)):
        return None
    wrong = [
        "error" in o or bool(c.fault(o["value"])) for c, o in zip(cases, outcomes, strict=True)
    ]
    for count in range(len(outcomes), 0, -1):
        # One wrong value in common can be chance, unless there is nothing else to go on.
        is_enough = count == len(outcomes) or sum(wrong[:count]) >= 2
        is_enough |= any(is_distinctive(outcomes[n].get("value")) for n in range(count) if wrong[n])
        if is_enough and (matches := matching_mistakes(outcomes[:count], task["mistakes"])):
            return matches[0]
    return None

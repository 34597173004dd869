"""Trying a notebook's functions as they stand in a kernel, and judging what comes back."""

import hashlib
import io
import pickle
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from autograder.authoring.source import is_course_code
from autograder.errors import UserError
from autograder.grading.judge import judge, no_marks, score_without
from autograder.grading.key import TaskKey
from autograder.grading.results import TaskResult
from autograder.grading.troubles import trouble_in
from autograder.sandbox.kernel import Groups, Kernel, Reply, Trial
from autograder.sandbox.worker import NOT_CALLABLE
from coursekit.checking.attempt import Outcome
from coursekit.checking.examples import not_attempted
from coursekit.checking.findings import Finding, finding
from coursekit.checking.verdict import Case

MAX_CACHED, MAX_CACHED_BYTES = 500, 50_000


@dataclass(frozen=True)
class Verdict:
    result: TaskResult
    examples: Sequence[Outcome] = field(default_factory=list)
    trouble: Outcome | None = None  # one of ours, without which it might have earned more


class Trials:
    def __init__(self, keys: Mapping[str, TaskKey]) -> None:
        self._keys = keys
        self._examples = {name: _trial([key.examples]) for name, key in keys.items()}
        self._hidden = {name: _trial(key.hidden) for name, key in keys.items()}
        self._judged: dict[tuple[str, bytes], Verdict] = {}

    def run(self, kernel: Kernel, names: Collection[str], seconds: float) -> dict[str, Verdict]:
        # Feedback quotes what happened on the public examples. They all run before the worker
        # has seen a hidden input, so that none can be smuggled out that way.
        public = kernel.attempt({name: self._examples[name] for name in names}, seconds)
        ended = {name: why for name in names if (why := _reason_to_stop(name, public[name]))}
        hidden = kernel.attempt({n: self._hidden[n] for n in names if n not in ended}, seconds)
        return {
            name: self._verdict(name, public[name], ended.get(name) or hidden[name])
            for name in names
        }

    def _verdict(self, name: str, public: Reply | Finding, hidden: Reply | Finding) -> Verdict:
        key = self._keys[name]
        if isinstance(public, Finding):
            return Verdict(no_marks(key.task, public))
        if isinstance(hidden, Finding):
            return Verdict(no_marks(key.task, hidden), public.groups[0])
        # Many of a class return the very same results, which need judging only once.
        results = name, hashlib.sha256(public.text + b"\n" + hidden.text).digest()
        verdict = self._judged.get(results) or _judge(key, public.groups[0], hidden.groups)
        if len(public.text) < MAX_CACHED_BYTES and len(self._judged) < MAX_CACHED:
            self._judged[results] = verdict
        return verdict


def _judge(key: TaskKey, examples: list[Outcome], hidden: Groups) -> Verdict:
    try:
        result = judge(key, examples, hidden)
        troubles = [] if result.is_full else list(filter(trouble_in, _outcomes(examples, hidden)))
        if troubles and score_without(key, examples, hidden, trouble_in) > result.score:
            return Verdict(result, examples, troubles[0])
    except RecursionError:
        result = no_marks(key.task, finding("too_deep"))
    return Verdict(result, examples)


def _outcomes(examples: list[Outcome], hidden: Groups) -> Iterable[Outcome]:
    return (outcome for group in (examples, *hidden) for outcome in group)


def _reason_to_stop(name: str, public: Reply | Finding) -> Finding | None:
    """Why there is no point in trying the hidden inputs."""
    if isinstance(public, Finding):
        return public
    if public.groups[0][0].get("error") == NOT_CALLABLE:
        return finding("hidden_by_variable", name=name)
    return finding("not_attempted") if not_attempted(name, public.groups[0]) else None


def _trial(groups: Sequence[Sequence[Case]]) -> Trial:
    """The probes and arguments, and never the expected values or the rules."""
    buffer = io.BytesIO()
    _WorkerPickler(buffer).dump([[(case.probe, case.args) for case in group] for group in groups])
    return Trial(buffer.getvalue(), [len(group) for group in groups])


class _WorkerPickler(pickle.Pickler):
    """Refuses an input that a worker could not load, which would fail every student."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, FunctionType | type) and (
            is_course_code(value) or "<" in value.__qualname__
        ):
            raise UserError(
                f"A check passes {value.__module__}.{value.__qualname__} as an input. Only "
                "data, and what coursekit and the libraries define, can be."
            )
        return NotImplemented

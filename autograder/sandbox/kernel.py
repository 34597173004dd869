"""A notebook's state in a worker. If the worker is lost, another is brought to the same state."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from autograder.errors import NeedsReviewError, OurTroubleError
from autograder.sandbox import limits
from autograder.sandbox.launcher import Launcher
from autograder.sandbox.session import CRASHED, OUT_OF_MEMORY, Session, WorkerLostError
from autograder.sandbox.worker import SKIPPED, Order
from coursekit.checking.attempt import Outcome
from coursekit.checking.findings import Finding
from coursekit.checking.libraries import OFF_LIMITS

MAX_STOPPED = 5  # after so many, the other experiments are skipped
KILLED = "Its process was killed from outside each time, perhaps because memory is short."
RESULT_KEYS = {"value", "changed", "kinds"}

Groups = list[list[Outcome]]


class Reply(NamedTuple):
    groups: Groups
    text: bytes  # as it was sent


class Trial(NamedTuple):
    cases: bytes  # pickled groups of (probe, arguments)
    sizes: list[int]


@dataclass(frozen=True)
class Setting:
    """What a notebook finds around it."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    refused: Collection[str] = OFF_LIMITS
    preload: Sequence[str] = ()


class Kernel:
    def __init__(self, launcher: Launcher, setting: Setting, first: Sequence[Order] = ()) -> None:
        self._launcher, self._setting = launcher, setting
        self._session: Session | None = None
        self._orders = list(first)
        self._done = 0
        self._deaths: Counter[object] = Counter()
        self._cpu = 0.0  # of the workers that have gone
        self.failures: dict[int, Outcome] = {}  # by the statement's number
        self.stopped: set[int] = set()  # too slow, too large or fatal

    def close(self) -> None:
        session, self._session, self._done = self._session, None, 0
        if session:
            session.close()

    def run(self, orders: Sequence[Order]) -> None:
        """Run statements, going on past those that fail or have to be stopped."""
        self._orders += orders
        self._catch_up()

    def attempt(self, trials: Mapping[str, Trial], seconds: float) -> dict[str, Reply | Finding]:
        """Each function's outcomes, or the limit that it broke."""
        results: dict[str, Reply | Finding] = {}
        while waiting := [name for name in trials if name not in results]:
            session = self._catch_up()
            session.send("attempt", [(name, trials[name].cases) for name in waiting])
            for name in waiting:
                try:
                    groups = _groups(session.receive(seconds), trials[name].sizes)
                    results[name] = Reply(groups, session.last_line)
                    if name == waiting[-1]:
                        session.check_scratch()
                except WorkerLostError as loss:
                    results.pop(name, None)
                    if self._is_to_blame(name, loss):
                        results[name] = loss.finding
                    break
        return results

    def _catch_up(self) -> Session:
        while not self._session or self._done < len(self._orders):
            order = None
            try:
                session = self._session or self._start()
                seconds = limits.NOTEBOOK_SECONDS if len(self.stopped) < MAX_STOPPED else -1
                session.send("run", self._orders[self._done :], seconds)
                for order in self._orders[self._done :]:
                    self._note(order, session)
                    self._done += 1
            except WorkerLostError as loss:
                self._cpu += self._session.cpu if self._session else 0
                if self._is_to_blame(order, loss) and order:
                    self.stopped.add(order.number)
                    self._orders.remove(order)
        return self._session

    def _start(self) -> Session:
        setting = self._setting
        self._session = Session(self._launcher, setting.preload)
        self._session.send("open", dict(setting.files), set(setting.refused), setting.preload)
        if problem := self._session.receive(limits.TOTAL_SECONDS):
            raise OurTroubleError(f"Its files could not be written ({problem['detail']}).")
        return self._session

    def _note(self, order: Order, session: Session) -> None:
        if self._cpu + session.cpu > limits.TOTAL_SECONDS:
            raise NeedsReviewError(
                f"The notebook's own cells take more than the limit of {limits.TOTAL_SECONDS} s."
            )
        seconds = limits.EXPERIMENT_SECONDS if order.is_optional else limits.PATIENT_SECONDS
        outcome = session.receive(seconds, min(5 * seconds, limits.IDLE_SECONDS))
        self.failures.pop(order.number, None)
        if outcome is None:
            return
        if not _is_outcome(outcome) or "error" not in outcome:
            raise WorkerLostError(CRASHED)
        if outcome["error"] in (SKIPPED, MemoryError.__name__):
            self.stopped.add(order.number)
        else:
            self.failures[order.number] = outcome

    def _is_to_blame(self, culprit: object, loss: WorkerLostError) -> bool:
        """A death counts against the code only if that dies twice, and not from outside."""
        self.close()
        if culprit is not None and loss.finding != CRASHED:
            return True
        self._deaths[culprit] += 1
        if self._deaths[culprit] > 2 and (loss.from_outside or culprit is None):
            raise OurTroubleError(KILLED)
        return self._deaths[culprit] > 1 and not loss.from_outside


def _groups(reply: Any, sizes: list[int]) -> Groups:
    is_sound = (
        isinstance(reply, list)
        and [len(group) if isinstance(group, list) else None for group in reply] == sizes
        and all(_is_outcome(outcome) for group in reply for outcome in group)
    )
    if not is_sound:
        raise WorkerLostError(CRASHED)
    if any(outcome.get("error") == MemoryError.__name__ for group in reply for outcome in group):
        raise WorkerLostError(OUT_OF_MEMORY)
    return reply  # type: ignore[no-any-return]


def _is_outcome(outcome: Any) -> bool:
    if not isinstance(outcome, dict):
        return False
    if outcome.keys() == RESULT_KEYS:
        texts = outcome["kinds"]
    elif "error" in outcome and "detail" in outcome and "value" not in outcome:
        texts = list(outcome.values())
    else:
        return False
    try:
        return isinstance(texts, list) and len("".join(texts)) < 4000
    except TypeError:
        return False

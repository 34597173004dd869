"""One notebook's marks: what its functions earn at the end of a run, or at their check cells.

The first run goes through all the statements. Further runs are only for tasks that lost marks,
and can only give marks back.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace

from autograder.errors import OurTroubleError
from autograder.grading.history import History
from autograder.grading.results import TaskResult
from autograder.grading.trials import Trials, Verdict
from autograder.sandbox import limits
from autograder.sandbox.kernel import Kernel, Setting
from autograder.sandbox.launcher import Launcher
from autograder.sandbox.worker import Order
from autograder.submission.answers import answer_in
from autograder.submission.work import Work

SHARED_LIMITS = ("memory", "threads", "files")  # experiments use these up too
STUB = "def {}(*arguments): raise NotImplementedError()"


class Marking:
    def __init__(self, work: Work, trials: Trials, launcher: Launcher, setting: Setting) -> None:
        self._work, self._trials, self._launcher, self._setting = work, trials, launcher, setting
        self._steps = work.program.steps
        self._runnable = [n for n, (_, s) in enumerate(self._steps) if s.kind != "broken"]
        self._verdicts: dict[str, Verdict] = {}
        self._history = History(work)
        self._needed: set[int] = set()  # statements that get time, as an answer may need them

    def results(self) -> list[TaskResult]:
        """Raises OurTroubleError if marks were lost through something that is not the student's."""
        self._run_to_the_end(list(self._work.answers), self._runnable, limits.CPU_SECONDS)
        self._with_more_time()
        self._without_experiments()
        self._at_check_cells()
        for name in self._not_full():
            if cause := self._history.our_trouble(self._verdicts[name]):
                raise OurTroubleError(cause)
        for cell in self._history.stopped_cells():
            self._work.repairs.append(f"An experiment in cell {cell} was stopped or skipped.")
        return [self._history.explained(v, self._not_full()) for v in self._verdicts.values()]

    # The runs

    def _run_to_the_end(self, names: list[str], numbers: Sequence[int], seconds: float) -> None:
        with closing(self._kernel()) as kernel:
            kernel.run(self._orders(numbers))
            self._history.note(kernel)
            # Cells may be out of order, and annotations may name what only a later Python allows.
            late = self._undefined_for_want_of_a_name(kernel, numbers)
            kernel.run([order._replace(lazy_annotations=True) for order in self._orders(late)])
            self._history.note(kernel)
            for name, verdict in self._trials.run(kernel, names, seconds).items():
                if name not in self._verdicts or verdict.result.score >= self._score(name):
                    self._verdicts[name] = verdict

    def _with_more_time(self) -> None:
        """For tasks that may need a statement that was stopped, or that spend time on drawing."""
        if names := list(filter(self._history.may_need_a_stopped_step, self._not_full())):
            self._needed = set().union(*map(self._history.suspects, names))
            self._history.start_again(with_more_time=self._needed)
            self._run_to_the_end(names, self._runnable, limits.CPU_SECONDS)
        if drawing := [name for name in self._not_full(["cpu"]) if self._history.draws(name)]:
            seconds = limits.CPU_SECONDS * limits.PLOTTING_FACTOR
            self._run_to_the_end(drawing, self._runnable, seconds)

    def _without_experiments(self) -> None:
        if names := self._not_full(SHARED_LIMITS):
            needed = set().union(*map(self._history.suspects, names))
            numbers = [n for n in self._runnable if n in needed or not self._is_experiment(n)]
            if len(numbers) < len(self._runnable):
                self._run_to_the_end(names, numbers, limits.CPU_SECONDS)

    def _at_check_cells(self) -> None:
        """Here, as in IPython, an error keeps the rest of its cell from changing anything."""
        if not (names := self._not_full()):
            return
        numbers, end = list(self._history.as_ipython_runs_it()), len(self._steps)
        program = self._work.program
        tries = [(place, name) for name in names for place in program.places_to_try(name)]
        if numbers != self._runnable:
            tries += [(end, name) for name in names]
        promising = [
            (place, name, verdict)
            for place, name, verdict in self._try_at(sorted(tries), numbers)
            if verdict.result.score > self._score(name) or verdict.trouble
        ]
        for place, name, verdict in promising:
            if not verdict.result.is_full:  # it will be quoted, and that worker saw hidden inputs
                [(_, _, verdict)] = self._try_at([(place, name)], numbers)
            self._keep_if_better(place, name, verdict)

    def _keep_if_better(self, place: int, name: str, verdict: Verdict) -> None:
        if verdict.result.score > self._score(name):
            self._verdicts[name] = verdict
            self._work.answers[name] = answer_in(self._work.program, name, self._verdicts, place)
            self._work.repairs.append(
                f"{name} was graded as it stood after cell {self._steps[place - 1].cell}, "
                "because later code changes it."
            )
        elif verdict.trouble and not self._verdicts[name].result.is_full:
            self._verdicts[name] = replace(self._verdicts[name], trouble=verdict.trouble)

    def _try_at(
        self, tries: list[tuple[int, str]], numbers: list[int]
    ) -> Iterator[tuple[int, str, Verdict]]:
        if not tries:
            return
        with closing(self._kernel()) as kernel:
            done = 0
            for place, name in tries:
                kernel.run(self._orders(n for n in numbers if done <= n < place))
                done = place
                self._history.note_stopped(kernel)
                yield place, name, self._trials.run(kernel, [name], limits.CPU_SECONDS)[name]

    # What is run

    def _kernel(self) -> Kernel:
        """Each task starts as a stub, so that none in the notebook can override an answer."""
        stubs = Order(-1, 0, "\n".join(map(STUB.format, self._work.answers)))
        return Kernel(self._launcher, self._setting, [stubs])

    def _orders(self, numbers: Iterable[int]) -> list[Order]:
        return [self._order(number) for number in numbers if not self._history.was_stopped(number)]

    def _order(self, number: int) -> Order:
        statement = self._steps[number].statement
        is_optional = self._is_experiment(number) and number not in self._needed
        return Order(number, statement.first_line, statement.source, is_optional)

    def _is_experiment(self, number: int) -> bool:
        return self._steps[number].statement.kind == "other"

    def _undefined_for_want_of_a_name(self, kernel: Kernel, numbers: Sequence[int]) -> list[int]:
        failed = [n for n in numbers if kernel.failures.get(n, {}).get("error") == "NameError"]
        if not failed:
            return []
        fine = (n for n in numbers if n not in kernel.failures)
        defined = {name for n in fine for name in self._steps[n].statement.binds}
        return [n for n in failed if self._steps[n].statement.binds - defined]

    def _score(self, name: str) -> float:
        return self._verdicts[name].result.score

    def _not_full(self, codes: Collection[str] | None = None) -> list[str]:
        """The tasks that have lost marks: for any cause, or with one of these diagnoses."""
        results = [verdict.result for verdict in self._verdicts.values()]
        return [
            r.name for r in results if not r.is_full and (not codes or r.diagnosis.code in codes)
        ]

"""Grow the trees for a demo's other settings while the reader looks at the first."""

import itertools
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")


def in_advance(compute: Callable[..., Result], *choices: Sequence[Any]) -> Callable[..., Result]:
    """`compute`, but its first call starts a thread on every other combination of `choices`.

    `compute` must not draw, and its result must not depend on the order of the calls.
    """
    jobs: dict[tuple[Any, ...], Future[Result]] = {}
    results: dict[tuple[Any, ...], Result] = {}

    def start_the_others() -> None:
        pool = ThreadPoolExecutor(max_workers=1)
        for setting in itertools.product(*choices):
            if setting not in results:
                jobs[setting] = pool.submit(compute, *setting)
        pool.shutdown(wait=False)

    def result(*setting: Any) -> Result:
        if setting not in results:
            job = jobs.get(setting)
            # A job that has not begun is done here, so that the reader waits for no other.
            results[setting] = job.result() if job and not job.cancel() else compute(*setting)
            if not jobs:
                start_the_others()
        return results[setting]

    return result

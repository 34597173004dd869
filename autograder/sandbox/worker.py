"""The process that student code runs in. It reads pickled requests and replies in JSON lines."""

import io
import json
import os
import pickle
import random
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import numpy.random

from autograder.sandbox import old_numpy
from autograder.sandbox.off_limits import ImportHook
from autograder.sandbox.preload import preload
from autograder.sandbox.shell import Shell, nothing
from coursekit.checking.attempt import Outcome, attempt, failure

SKIPPED = "Skipped"
NOT_CALLABLE = "NotCallable"
THREAD_STACK_BYTES = 2 * 2**20  # with the usual 8 MB, the allowed threads would not fit in memory


class Order(NamedTuple):
    """One statement to run."""

    number: int
    first_line: int
    source: str
    is_optional: bool = False
    lazy_annotations: bool = False


class _Discard(io.TextIOBase):
    encoding = "utf-8"

    def write(self, text: str) -> int:
        return len(text)


def prepare() -> None:
    """Make this interpreter a quiet place that treats every notebook alike."""
    sys.stdout = sys.stderr = _Discard()
    sys.stdin = io.StringIO()
    sys.setrecursionlimit(3000)  # as in IPython
    threading.stack_size(THREAD_STACK_BYTES)
    old_numpy.install()
    warnings.simplefilter("ignore")
    time.sleep = nothing  # type: ignore[assignment]


class Worker:
    """Each method is a request, and yields the replies to it."""

    def open(self, files: dict[str, bytes], refused: set[str], words: list[str]) -> Iterator[Any]:
        preload(words)
        self._shell, self._imports = Shell(), ImportHook(refused)
        sys.meta_path.insert(0, self._imports)
        _reset_randomness()
        try:
            for name, content in files.items():
                Path(name).write_bytes(content)
        except OSError as error:
            yield failure(error)
            return
        sys.path.insert(0, os.getcwd())
        self._started = time.process_time()
        yield None

    def run(self, orders: list[Order], seconds: float) -> Iterator[Outcome | None]:
        for number, first_line, source, is_optional, lazy_annotations in orders:
            if is_optional and time.process_time() - self._started > seconds:
                yield {"error": SKIPPED, "detail": ""}
                continue
            outcome = None
            try:
                with self._imports.giving_stand_ins():
                    self._shell.run(number, first_line, source, lazy_annotations)
            except BaseException as error:
                outcome = failure(error)
            yield outcome

    def attempt(self, trials: list[tuple[str, bytes]]) -> Iterator[list[list[Outcome]]]:
        for name, pickled in trials:
            _reset_randomness()
            function, groups = self._shell.user_ns.get(name), pickle.loads(pickled)
            if callable(function):
                with np.errstate():
                    outcomes = [[attempt(function, *case) for case in cases] for cases in groups]
                yield outcomes
            else:
                yield [[{"error": NOT_CALLABLE, "detail": ""}] * len(cases) for cases in groups]


def serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    encode, load, worker = json.JSONEncoder(separators=(",", ":")).encode, pickle.load, Worker()
    answers: Iterator[Any] = iter([os.getpid()])
    while True:
        for answer in answers:
            replies.write(encode(answer).encode() + b"\n")
            replies.flush()
        try:
            method, *arguments = load(requests)
        except EOFError:
            return
        answers = getattr(worker, method)(*arguments)


def _reset_randomness() -> None:
    """Even a function that ignores its `rng` gets the same grade every time."""
    random.seed(0)
    np.random.seed(0)
    vars(np.random.bit_generator)["randbits"] = random.getrandbits


def main() -> None:
    channel = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    prepare()
    serve(*channel)

"""A failing call, written so that a learner can paste it into a cell and compare the results."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import Any

import numpy as np

from coursekit.checking.attempt import Outcome, call
from coursekit.checking.findings import Finding, finding
from coursekit.checking.plain import same, show
from coursekit.checking.verdict import Case

Row = tuple[str, str, str, str]  # expected, got or raised; a label; the value; its type


def failing_call(text: str, case: Case, outcome: Outcome, labels: Sequence[str]) -> Finding:
    """`labels` name the parts of a result that is a tuple."""
    return finding("call", call=text, rows=list(_rows(case, outcome, labels)))


def call_text(name: str, arguments: str, case: Case, kit: str | None) -> str:
    if case.probe is call:
        text = f"{name}({arguments})"
    else:
        purpose = (case.probe.__doc__ or "").strip().partition("\n")[0]
        text = f"{case.probe.__name__}({name}, {arguments})  # {purpose}"
    if kit:
        mentioned = compile(text, "<example>", "eval").co_names
        used = [word for word in mentioned if word not in ("np", name)]
        if used := [word for word in used if word in vars(import_module(kit))]:
            text = f"from {kit} import {', '.join(used)}\n{text}"
    return text


def as_source(value: Any) -> str:
    """Python that makes `value` again, to as many digits as the checks look at."""
    if isinstance(value, np.ndarray):
        return _array(value)
    if isinstance(value, np.generic):
        return repr(value.item())
    if isinstance(value, np.random.Generator):
        return "np.random.default_rng(0)"  # a random function is judged alike on any stream
    if isinstance(value, list | tuple):
        items = ", ".join(map(as_source, value))
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    text = getattr(value, "__name__", None) or repr(value)
    return "..." if "<" in text else text


def _array(array: np.ndarray) -> str:
    if array.size == 0:
        return f"np.zeros({array.shape}, dtype=np.{array.dtype.type.__name__})"
    if array.dtype.kind == "f":
        short = np.char.mod("%.8g", array).astype(float)
        if len(np.unique(short)) == len(np.unique(array)):  # rounding must not make a tie
            array = short
    text = repr(array.tolist())
    if array.dtype.kind == "f":
        text = text.replace("inf", "np.inf").replace("nan", "np.nan")
    is_narrow = array.dtype.kind == "u" or (array.dtype.kind == "i" and array.itemsize < 4)
    return f"np.array({text}, dtype=np.{array.dtype})" if is_narrow else f"np.array({text})"


def _rows(case: Case, outcome: Outcome, labels: Sequence[str]) -> Iterator[Row]:
    if "error" in outcome:
        yield "raised", "", outcome["detail"], ""
        return
    got, kinds = outcome["value"], outcome["kinds"]
    if case.probe is not call:  # the value is the probe's, and so are its parts and types
        labels, kinds = (), []
    if not case.rule and same(got, case.expected, case.tolerance):
        return  # only an argument was changed
    if labels and isinstance(got, list) and len(got) == len(labels):
        yield from _rows_by_part(case, got, kinds, labels)
        return
    if not case.rule:
        label = f"({', '.join(labels)})" if labels else ""
        yield "expected", label, show(case.expected), _whole(case.kinds) if kinds else ""
    yield "got", "", show(got), _whole(kinds)


def _rows_by_part(
    case: Case, got: list[Any], kinds: Sequence[str], labels: Sequence[str]
) -> Iterator[Row]:
    """The parts that are wrong. Under a rule nothing is expected, so that is all of them."""
    for index, label in enumerate(labels):
        if not case.rule:
            if same(got[index], case.expected[index], case.tolerance):
                continue
            yield "expected", label, show(case.expected[index]), _kind(case.kinds, index, labels)
        yield "got", label, show(got[index]), _kind(kinds, index, labels)


def _kind(kinds: Sequence[str], index: int, labels: Sequence[str]) -> str:
    return kinds[index] if len(kinds) == len(labels) else ""


def _whole(kinds: Sequence[str]) -> str:
    return f"tuple of {len(kinds)}" if len(kinds) > 1 else "".join(kinds)

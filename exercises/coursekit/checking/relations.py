"""The ways in which a wrong array can be related to the expected one, each with its sentence."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from coursekit.language import N_

Array = np.ndarray
Relation = Callable[[Array, Array], Any]

SCALED = N_("The numbers are the expected ones times a constant. Check each factor and divisor.")


def _close(a: Any, b: Any) -> bool:
    return np.shape(a) == np.shape(b) and bool(np.allclose(a, b, rtol=1e-6, atol=1e-9))


def _lacks_an_end(short: Array, full: Array) -> bool:
    return _close(short, full[1:]) or _close(short, full[:-1])


# An id, a test of (got, expected), and the sentence. The first that holds is given.
RELATIONS: list[tuple[str, Relation, str]] = [
    (
        "always_zero",
        lambda got, right: got.size and not got.any(),
        N_(
            "It is always 0. Look for `//`, an integer array that should be float, "
            "or terms that cancel."
        ),
    ),
    (
        "extra_axis",
        lambda got, right: got.shape != right.shape and _close(got.squeeze(), right.squeeze()),
        N_("The numbers are right, but the shape is not: there is an axis too many or too few."),
    ),
    (
        "transposed",
        lambda got, right: _close(got.T, right),
        N_("The result is transposed: its rows should be its columns."),
    ),
    (
        "reversed",
        lambda got, right: _close(got[::-1], right),
        N_("The entries are right, but in reverse order."),
    ),
    (
        "negated",
        lambda got, right: _close(-got, right),
        N_("The sign is wrong. Look for a missing minus, or a subtraction the wrong way round."),
    ),
    (
        "complement",
        lambda got, right: _close(1 - got, right),
        N_("You return 1 minus the expected value. Is a comparison the wrong way round?"),
    ),
    (
        "reordered",
        lambda got, right: got.ndim == 1 and _close(np.sort(got), np.sort(right)),
        N_("The entries are right, but in another order. See which order the task asks for."),
    ),
    (
        "whole_numbers",
        lambda got, right: _close(got, np.trunc(right)) or _close(got, np.round(right)),
        N_("The fractions are lost. Look for `//`, or for an integer array that should be float."),
    ),
    (
        "rounded",
        lambda got, right: any(_close(got, right.round(digits)) for digits in (2, 3, 4, 5)),
        N_("The result is rounded. Return it with all its digits."),
    ),
    (
        "doubled",
        lambda got, right: _close(got, 2 * right),
        N_("The wrong numbers are twice the expected ones. Check each factor of 2."),
    ),
    (
        "halved",
        lambda got, right: _close(2 * got, right),
        N_("The wrong numbers are half the expected ones. Is a factor of 2 missing?"),
    ),
    (
        "squared",
        lambda got, right: _close(got, right**2),
        N_("You return the square of the expected value. Is a square root missing?"),
    ),
    (
        "rooted",
        lambda got, right: _close(got**2, right),
        N_("You return the square root of the expected value. Is a square missing?"),
    ),
    (
        "off_by_one",
        lambda got, right: _close(got + 1, right) or _close(got - 1, right),
        N_("The wrong numbers are all out by exactly 1."),
    ),
    (
        "one_short",
        _lacks_an_end,
        N_("The first or last entry is missing. A range or a slice stops before its end."),
    ),
    (
        "one_long",
        lambda got, right: _lacks_an_end(right, got),
        N_("There is one entry too many, at the start or at the end."),
    ),
    (
        "one_row",
        lambda got, right: got.ndim == 2 and len(got) > 1 and np.all(got == got[0]),
        N_(
            "Every row of the result is the same. `[[0] * k] * k` is one list k times, so make "
            "each row separately, or use `np.zeros`."
        ),
    ),
    (
        "one_value",
        lambda got, right: len(np.unique(got)) == 1 < min(got.size, len(np.unique(right))),
        N_(
            "Every entry is the same. Does each step of your loop use its own rows, "
            "and keep its result?"
        ),
    ),
]


def relations(pairs: Sequence[tuple[Array, Array]]) -> Iterator[tuple[str, str]]:
    """The id and sentence of each relation that holds for every (got, expected)."""
    for id_, relation, message in RELATIONS:
        if all(_holds(relation, got, right) for got, right in pairs):
            yield id_, message
    if _is_scaled(pairs):
        yield "scaled", SCALED


def _holds(relation: Relation, got: Array, right: Array) -> bool:
    try:
        return bool(relation(got, right))
    except (IndexError, ValueError):  # a single number cannot be sliced or sorted
        return False


def _is_scaled(pairs: Sequence[tuple[Array, Array]]) -> bool:
    if any(got.shape != right.shape for got, right in pairs):
        return False
    got, right = (np.concatenate([pair[side].ravel() for pair in pairs]) for side in (0, 1))
    if len(np.unique(right[right != 0])) < 2:
        return False
    factor = got @ right / (right @ right)
    return bool(factor != 0) and _close(got, factor * right)

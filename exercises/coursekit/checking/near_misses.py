"""How a wrong result is related to the expected one: reversed, negated, rounded and so on.

Each sentence states what was seen on every public example, and only then suggests a cause.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

import numpy as np

from coursekit.checking.findings import Finding, finding
from coursekit.checking.plain import same
from coursekit.checking.relations import Array, relations
from coursekit.language import N_

Pair = tuple[Any, Any]  # what was returned, and what was expected
Miss = tuple[str, str]  # an id, and its sentence

SWAPPED = N_("The parts of the result are right, but in the wrong order.")
ONE_OBJECT = N_(
    "Two parts of the result are the same. After `a = b = []`, or `b = a`, both names mean "
    "one object. Make each part separately."
)
NOT_A_NUMBER = N_(
    "The result holds nan. That comes from 0 / 0, 0 × log 0 or the mean of nothing. "
    "See what the task says about that case, and deal with it first."
)
INFINITE = N_("The result holds inf. Look for a division by 0, or the logarithm of 0.")
ONE_NUMBER = N_("You return one number where an array is expected. Is an `axis` missing?")
MANY_NUMBERS = N_("You return an array where one number is expected. Is a last step missing?")


def near_miss(pairs: Sequence[Pair], parts: int) -> Finding | None:
    """Describe the first wrong result. `parts` is the length of a result that is a tuple, or 0."""
    if parts and not all(isinstance(x, list) and len(x) == parts for pair in pairs for x in pair):
        return None
    with np.errstate(all="ignore"):
        for id_, message in _of_a_tuple(pairs, parts) if parts else _of_one_part(pairs):
            return finding("mistake", id=f"result.{id_}", message=message)
    return None


def _of_a_tuple(pairs: Sequence[Pair], parts: int) -> Iterator[Miss]:
    wrong = _wrong(pairs)
    if _are_swapped(pairs, parts) and _is_beyond_chance(wrong):
        yield "swapped", SWAPPED
    got, right = wrong[0]
    if isinstance(got[0], list) and right[0] != right[-1] and all(g[0] == g[-1] for g, _ in pairs):
        yield "one_object", ONE_OBJECT
    wrong_parts = [part for part in range(parts) if not same(got[part], right[part])]
    yield from _common_to(wrong_parts, pairs)


def _are_swapped(pairs: Sequence[Pair], parts: int) -> bool:
    return parts <= 5 and any(
        all(same([got[i] for i in order], right) for got, right in pairs)
        for order in permutations(range(parts))
    )


def _common_to(parts: Sequence[int], pairs: Sequence[Pair]) -> list[Miss]:
    """With several parts wrong in different ways, a sentence about one of them would mislead."""
    first, *others = ([*_of_one_part([(g[part], r[part]) for g, r in pairs])] for part in parts)
    return [miss for miss in first if all(miss in misses for misses in others)]


def _of_one_part(pairs: Sequence[Pair]) -> Iterator[Miss]:
    wrong = _wrong(pairs)
    for got, right in _arrays(wrong[:1]):
        yield from _of_another_kind(got, right, pairs)
    # A right 0 says nothing: it is what a guard for an edge case returns, whatever follows.
    arrays = _arrays([pair for pair in pairs if pair in wrong or pair[1] != 0])
    # Short rows of 0s and 1s resemble each other by chance.
    if _is_beyond_chance(wrong) and not all(np.isin(right, (0, 1)).all() for _, right in arrays):
        yield from relations(arrays)


def _of_another_kind(got: Array, right: Array, pairs: Sequence[Pair]) -> Iterator[Miss]:
    """What one result is enough to show."""
    if np.isnan(got).any() and not np.isnan(right).any():
        yield "nan", NOT_A_NUMBER
    if np.isinf(got).any() and all(np.isfinite(r).all() for _, r in _arrays(pairs)):
        yield "infinite", INFINITE
    if (got.ndim == 0) != (right.ndim == 0):
        yield ("many_numbers", MANY_NUMBERS) if got.ndim else ("one_number", ONE_NUMBER)


def _wrong(pairs: Sequence[Pair]) -> list[Pair]:
    return [pair for pair in pairs if not same(*pair)]


def _is_beyond_chance(wrong: Sequence[Pair]) -> bool:
    """One small number can be related to another by chance."""
    return len({repr(right) for _, right in wrong}) > 1 or any(
        is_distinctive(got) or _size(right) > 2 for got, right in wrong
    )


def _size(value: Any) -> int:
    return sum(map(_size, value)) if isinstance(value, list) else 1


def is_distinctive(value: Any) -> bool:
    """Does it hold a number that two different slips are unlikely both to give?"""
    if isinstance(value, list):
        return any(map(is_distinctive, value))
    if not isinstance(value, float) or not abs(value) < 1e6:
        return False
    return all(abs(value * n - round(value * n)) > 1e-6 for n in range(1, 21))


def _arrays(pairs: Sequence[Pair]) -> list[tuple[Array, Array]]:
    """Nothing, unless all are tables of numbers."""
    try:
        return [(_numbers(got), _numbers(right)) for got, right in pairs]
    except (ValueError, OverflowError, RuntimeError):
        return []


def _numbers(value: Any) -> Array:
    array = np.array(value, dtype=object)
    if not all(isinstance(item, int | float) for item in array.flat):
        raise ValueError("not a table of numbers")
    return array.astype(float)

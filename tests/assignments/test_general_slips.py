"""Slips that any task allows are named with no known mistake, and chance is not named."""

import numpy as np
import pytest

from coursekit.checking.attempt import failure
from coursekit.checking.error_causes import CAUSES, usual_cause
from coursekit.checking.near_misses import near_miss

ERRORS = {
    "endless_recursion": "(f := lambda: f())()",
    "division_by_zero": "1 / 0",
    "array_as_condition": "0 < x < 2",
    "compared_with_none": "1 < None",
    "none_as_value": "x.sort()[0]",
    "old_random_method": "np.random.default_rng(0).randint(2)",
    "function_as_model": "(lambda: 0).predict",
    "float_as_index": "x[np.ceil(0.5)]",
    "list_as_array": "[1, 2, 3][x > 1]",
    "set_as_result": "list(np.array({1, 2}))",
    "boolean_subtraction": "(x > 1) - (x > 0)",
    "caret_as_power": "0.5 ^ 2",
    "missing_brackets": "x > 0.5 & x",
    "integers_in_place": "x /= 2",
    "shape_in_pieces": "np.zeros(2, 3)",
    "uneven_split": "np.split(x, 2)",
    "nothing_to_reduce": "max([])",
    "unequal_pieces": "np.array([x, x[1:]])",
    "shapes_differ": "x + x[1:]",
    "index_into_nothing": "x[x > 5][0]",
    "index_past_the_end": "x[3]",
    "no_such_axis": "np.min(x, 1)",
    "unknown_name": "numpy.sum(x)",
    "unset_variable": "def f():\n    total += 1\nf()",
}
RIGHT = np.array([0.21, 1.73, 0.57, 3.19])
RESULTS = {
    "extra_axis": RIGHT[:, None],
    "reversed": RIGHT[::-1],
    "negated": -RIGHT,
    "complement": 1 - RIGHT,
    "reordered": np.sort(RIGHT),
    "whole_numbers": RIGHT.astype(int),
    "doubled": 2 * RIGHT,
    "halved": RIGHT / 2,
    "squared": RIGHT**2,
    "rooted": np.sqrt(RIGHT),
    "off_by_one": RIGHT + 1,
    "one_short": RIGHT[:-1],
    "one_long": np.append(0, RIGHT),
    "scaled": 100 * RIGHT,
    "always_zero": 0 * RIGHT,
    "one_value": np.full(4, 0.21),
    "one_number": RIGHT.mean(),
    "nan": RIGHT * np.nan,
    "infinite": RIGHT * np.inf,
}


@pytest.mark.parametrize("cause", [id_ for id_, _, _ in CAUSES])
def test_an_error_is_explained(cause):
    with pytest.raises(Exception) as raised:
        exec(ERRORS[cause], {"np": np, "x": np.arange(3)})
    assert usual_cause(failure(raised.value)["detail"]).values["id"] == f"error.{cause}"


@pytest.mark.parametrize(
    ("name", "got", "right", "parts"),
    [
        *((name, got.tolist(), RIGHT.tolist(), 0) for name, got in RESULTS.items()),
        ("transposed", [[1, 4], [2, 5], [3, 6]], [[1, 2, 3], [4, 5, 6]], 0),
        ("one_row", [[3, 1, 2]] * 3, [[2, 0, 0], [1, 1, 0], [0, 0, 2]], 0),
        ("rounded", 0.123, 0.123456, 0),
        ("many_numbers", [1, 3], 2, 0),
        ("swapped", [2, 1, 3], [1, 2, 3], 3),
        ("one_object", [[1, 2], [1, 2]], [[1], [2]], 2),
        ("negated", [0.5, -0.123], [0.5, 0.123], 2),
    ],
)
def test_a_near_miss_is_named(name, got, right, parts):
    assert near_miss([(got, right)], parts).values["id"] == f"result.{name}"


@pytest.mark.parametrize(
    "pairs",
    [
        [(0.25, 0.75)],  # its complement, perhaps by chance
        [(0.25, 0.75), (0.1, 0.3), (0.4, 0.4)],  # a third of it, but not always
        [([1, 0, 0], [0, 0, 1])],
        [([[1], [2, 3]], [1, 2, 3])],
        [(["1", None, {}], [1, 2, 3])],
        [([10**400, 1, 2], [1, 2, 3])],
        [([], [1, 2, 3])],
    ],
)
def test_chance_and_odd_results_are_not_named(pairs):
    assert near_miss(pairs, 0) is None


def test_splitting_the_result_of_a_shuffle_is_explained():
    with pytest.raises((TypeError, np.exceptions.AxisError)) as raised:  # by NumPy's version
        np.array_split(np.random.default_rng(0).shuffle(np.arange(4)), 2)
    assert usual_cause(failure(raised.value)["detail"]).values["id"] == "error.none_as_value"

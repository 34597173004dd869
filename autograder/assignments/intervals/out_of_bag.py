"""Part 4: intervals from out-of-bag residuals."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.assignments.intervals.ranks import clear_alpha
from autograder.authoring.spec import Check, Example, Inputs, Part, Task
from solutions import intervals

MODELS = 6


def _bag(rng: Generator, pattern: list[int], n: int, extra: int = 0) -> tuple[Any, ...]:
    """A bag whose rows are left out by as many models as `pattern` says, in turn."""
    missed = rng.permutation(np.resize(pattern, n))
    in_bag = rng.permuted(np.arange(MODELS)[:, None] >= missed, axis=0)
    samples = [rng.permutation(np.resize(np.flatnonzero(rows), n + extra)) for rows in in_bag]
    y = rng.normal(50, 10, size=n)
    # Like deep trees, the models are nearly right about the rows that they saw.
    predictions = y + np.where(in_bag, 0.5, 8) * rng.normal(size=in_bag.shape)
    new_predictions = rng.normal(50, 10, size=(MODELS, rng.integers(2, 5)))
    return predictions, samples, y, new_predictions, clear_alpha(rng, int(np.sum(missed > 0)))


def every_row_left_out(rng: Generator) -> Inputs:
    return [_bag(rng, [1, 2, 3], n) for n in (24, 31, 45)]


def rows_in_every_sample(rng: Generator) -> Inputs:
    return [_bag(rng, [0, 1, 3], n) for n in (24, 33, 45)]


def whole_numbers(rng: Generator) -> Inputs:
    for n in (25, 30, 34, 41):
        predictions, samples, y, new_predictions, alpha = _bag(rng, [1, 2, 3], n, extra=3)
        predictions, y, new_predictions = (
            (values / 3 - 16).astype(int) for values in (predictions, y, new_predictions)
        )
        yield predictions, samples, y, new_predictions, alpha
    # Every out-of-bag prediction, and so the margin, ends in a half.
    halves = np.array([predictions[0], predictions[0] + 1])
    yield halves, [np.array([0]), np.array([0, 0])], y, new_predictions[:2], clear_alpha(rng, n - 1)


def small_bags(rng: Generator) -> Inputs:
    predictions, y, new = rng.normal(size=(2, 9)), rng.normal(size=9), rng.normal(size=(2, 3))
    two_rows = rng.permutation(9)[:2]
    for alpha in (0.25, 0.2, 0.8, 0.1):  # 7 residuals: the ranks are 6, 7, 2 and 8
        yield predictions[:1], [two_rows], y, new[:1, :1], alpha
    yield predictions, [two_rows, rng.permutation(9)[:4]], y, new, 0.01
    yield predictions, [rng.permutation(9), rng.permutation(9)], y, new, 0.4


_THREE_MODELS = (
    "np.array([[4, 9, 3, 1, 8], [7, 2, 6, 5, 8], [2, 5, 9, 6, 7]]), [{}], "
    "np.array([4, 2, 9, 5, 8]), np.array([[10, 1], [12, 2], [18, 6]]), {}"
)
_NONE_SKIPPED = "np.array([0, 0, 4]), np.array([1, 3, 1]), np.array([2, 2, 2])"
_ONE_SKIPPED = "np.array([4, 0]), np.array([1, 4, 3]), np.array([2, 4, 2, 4])"

oob_intervals = Task(
    intervals.oob_intervals,
    points=4,
    section="10_intervals/4_out_of_bag",
    labels=("lower", "upper"),
    motivation="""
        A forest needs no separate calibration rows. Each training row is new to about a third
        of the trees, and their mean prediction gives it a residual like that of a new case.
    """,
    hints=[
        "Take one row i. Collect `predictions[b, i]` from the models b with `i not in samples[b]`.",
        "If there are any, subtract their mean from `y[i]`. That gives one residual for the row.",
        "Your `conformal_quantile` turns the residuals into a margin. The centres are the means "
        "of the columns of `new_predictions`.",
    ],
    explanation="""
        A table of booleans marks which model missed which row, and `where=` averages only the
        marked entries. The models are averaged before the residual is taken, because the
        interval is for the whole bag and not for one model.
    """,
    examples=[
        Example(_THREE_MODELS.format(_NONE_SKIPPED, 0.4)),
        Example(_THREE_MODELS.format(_NONE_SKIPPED, 0.3)),
        Example(_THREE_MODELS.format(_ONE_SKIPPED, 0.55)),
        Example(_THREE_MODELS.format(_ONE_SKIPPED, 0.18)),
        Example(
            "np.array([[1, 2, 6]]), [np.array([0])], np.array([1, 3, 2]), np.array([[5]]), 0.6"
        ),
        Example(
            "np.array([[0, 1, 2, 3]]), [np.array([0])], np.array([0, 2, 0, 7]), "
            "np.array([[5]]), 0.5"
        ),
        Example("np.array([[1, 2]]), [np.array([1, 0])], np.array([1, 3]), np.array([[5]]), 0.4"),
        Example(
            "np.array([[1, 4, 6], [1, 2, 9]]), [np.array([0, 1, 1]), np.array([0, 2, 0])], "
            "np.array([1, 7, 9]), np.array([[20, 3], [8, 10]]), 0.4"
        ),
    ],
    checks=[
        Check("every row is left out by some model", every_row_left_out, weight=3),
        Check("rows that are in every sample", rows_in_every_sample),
        Check("whole numbers and ties", whole_numbers, weight=1),
        Check("one model, short samples, too few residuals", small_bags, weight=1),
    ],
)


def _unseen(predictions: Any, samples: Any) -> Any:
    return [
        [value for value, sample in zip(column, samples, strict=True) if i not in sample]
        for i, column in enumerate(predictions.T.tolist())
    ]


def _residuals(predictions: Any, samples: Any, y: Any) -> Any:
    rows = zip(y.tolist(), _unseen(predictions, samples), strict=True)
    return [outcome - sum(said) / len(said) for outcome, said in rows if said]


def _margin(residuals: Any, alpha: Any) -> Any:
    return [*sorted(map(abs, residuals)), np.inf][math.ceil((len(residuals) + 1) * (1 - alpha)) - 1]


def _around(new_predictions: Any, margin: Any) -> Any:
    return new_predictions.mean(axis=0) - margin, new_predictions.mean(axis=0) + margin


@oob_intervals.mistake(
    "Those are training residuals. For each row, use only models that missed it."
)
def training_residuals(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    return _around(new, _margin(y - predictions.mean(axis=0), alpha))


@oob_intervals.mistake("You use the models whose samples contain the row. Use the others.")
def in_bag_models(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    others = [np.setdiff1d(np.arange(len(y)), sample) for sample in samples]
    return _around(new, _margin(_residuals(predictions, others, y), alpha))


@oob_intervals.mistake("Those are single models' residuals. Average a row's predictions first.")
def residuals_of_single_models(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    rows = enumerate(_unseen(predictions, samples))
    return _around(new, _margin([y[i] - value for i, said in rows for value in said], alpha))


@oob_intervals.mistake("Divide a row's total by the number of models that missed it, not by all.")
def divides_by_all_models(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    rows = enumerate(_unseen(predictions, samples))
    return _around(new, _margin([y[i] - sum(s) / len(samples) for i, s in rows if s], alpha))


@oob_intervals.mistake("A row that is in every sample has no prediction. Skip it; do not use 0.")
def predicts_zero_for_skipped(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    means = [np.mean(said or [0]) for said in _unseen(predictions, samples)]
    return _around(new, _margin(y - means, alpha))


@oob_intervals.mistake("Skipped rows do not count. Compute k from the number of residuals left.")
def counts_skipped_rows(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    residuals = _residuals(predictions, samples, y)
    return _around(new, _margin(residuals + [np.inf] * (len(y) - len(residuals)), alpha))


@oob_intervals.mistake("`np.quantile` does not count the new case. Use the k-th smallest.")
def ordinary_quantile(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    sizes = np.abs(_residuals(predictions, samples, y))
    return _around(new, np.quantile(sizes, 1 - alpha) if len(sizes) else np.inf)


@oob_intervals.mistake("The interval reaches the whole margin on each side. Do not halve it.")
def halves_the_margin(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    return _around(new, _margin(_residuals(predictions, samples, y), alpha) / 2)


@oob_intervals.mistake("An array made like an integer `y` drops fractions. Keep means as floats.")
def means_kept_as_integers(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    unseen, means = _unseen(predictions, samples), np.zeros_like(y)
    means[:] = [np.mean(said or [0]) for said in unseen]
    return _around(new, _margin((y - means)[[bool(said) for said in unseen]], alpha))


@oob_intervals.mistake("A large negative residual is a large miss. Take absolute values first.")
def signed_residuals(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    residuals = sorted(_residuals(predictions, samples, y))
    return _around(new, [*residuals, np.inf][math.ceil((len(residuals) + 1) * (1 - alpha)) - 1])


@oob_intervals.mistake(
    "That gives one interval for each model. Average over the models, with `axis=0`."
)
def mean_along_rows(
    predictions: Any, samples: Any, y: Any, new_predictions: Any, alpha: Any
) -> Any:
    return _around(new_predictions.T, _margin(_residuals(predictions, samples, y), alpha))


@oob_intervals.mistake("That is one place too high. The k-th smallest has the index k - 1.")
def one_place_too_high(
    predictions: Any, samples: Any, y: Any, new_predictions: Any, alpha: Any
) -> Any:
    misses = sorted(map(abs, _residuals(predictions, samples, y)))
    k = math.ceil((len(misses) + 1) * (1 - alpha))
    return _around(new_predictions, np.inf if k > len(misses) else misses[min(k, len(misses) - 1)])


@oob_intervals.mistake(
    "You take the k-th residual in row order. Sort the absolute residuals first."
)
def residuals_left_unsorted(
    predictions: Any, samples: Any, y: Any, new_predictions: Any, alpha: Any
) -> Any:
    unseen = np.array([~np.isin(np.arange(len(y)), sample) for sample in samples])
    rows = np.flatnonzero(unseen.any(axis=0))
    misses = [abs(y[i] - predictions[unseen[:, i], i].mean()) for i in rows]
    k = int(np.ceil((len(misses) + 1) * (1 - alpha)))
    margin = misses[k - 1] if k <= len(misses) else np.inf
    centre = new_predictions.mean(axis=0)
    return centre - margin, centre + margin


@oob_intervals.also_right
def totals_and_counts(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    missed = np.array([np.bincount(sample, minlength=len(y)) == 0 for sample in samples])
    totals, counts = (predictions * missed).sum(axis=0), missed.sum(axis=0)
    sizes = np.abs(y[counts > 0] - totals[counts > 0] / counts[counts > 0])
    margin = np.quantile(np.append(sizes, np.inf), 1 - alpha, method="inverted_cdf")
    return np.add.outer([-margin, margin], new.mean(axis=0))


@oob_intervals.also_right
def plain_lists(predictions: Any, samples: Any, y: Any, new: Any, alpha: Any) -> Any:
    sets = [set(sample.tolist()) for sample in samples]
    lower, upper = _around(new, _margin(_residuals(predictions, sets, y), alpha))
    return [lower.tolist(), upper.tolist()]


part = Part(
    "Intervals for a forest",
    [oob_intervals],
    payoff_text="""
        Your functions now give a forest its intervals, and test them on new patients. The book
        asked for 90%; here we ask for 80%. Which sources of residuals reach it at every depth?
    """,
    payoff_code="""
        from IPython.display import display

        from coursekit.demos.intervals import coverage_by_source

        display(
            coverage_by_source(
                alpha=0.2,
                conformal_quantile=conformal_quantile,
                oob_intervals=oob_intervals,
                interval_coverage=interval_coverage,
            )
        )
    """,
)

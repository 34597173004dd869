"""Part 2: the Brier score and its three parts."""

from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.assignments.probabilities import inputs
from autograder.authoring.spec import Check, Example, Inputs, Part, Task
from solutions import probabilities

brier_score = Task(
    probabilities.brier_score,
    points=1,
    section="08_probabilities/2_brier",
    motivation="To choose between two models, you need one number that rewards true probabilities.",
    hints=["`p - y` is each row's error.", "Square first, and then take the mean."],
    explanation="It is the MSE, with the label as the outcome and `p` as the prediction.",
    examples=[
        Example("np.array([1, 0, 0]), np.array([0.7, 0.4, 0.1])"),
        Example("np.array([False, True]), np.array([0.2, 0.6])"),
        Example("np.array([1, 1, 1, 1]), np.array([1, 0, 1, 1])"),
    ],
    checks=[
        Check("ordinary probabilities", inputs.distinct_probabilities, weight=3),
        Check("one class, one row, and 0 or 1", inputs.extremes, weight=1),
        Check("boolean and 8-bit labels", inputs.label_types, weight=1),
    ],
)


@brier_score.mistake("That is half of it. The Brier score has no factor of one half.")
def halved(y: Any, p: Any) -> Any:
    return np.mean((p - y) ** 2) / 2


@brier_score.mistake("That is the sum. Divide by the number of rows.")
def summed(y: Any, p: Any) -> Any:
    return np.sum((p - y) ** 2)


@brier_score.mistake("Square each error. The absolute error rewards exaggerated probabilities.")
def absolute(y: Any, p: Any) -> Any:
    return np.mean(np.abs(p - y))


@brier_score.mistake("You squared the mean error. Square each row's error before the mean.")
def squares_the_mean(y: Any, p: Any) -> Any:
    return np.mean(p - y) ** 2


@brier_score.mistake("You cut the probabilities at 0.5 first. Score the probabilities themselves.")
def scores_the_labels(y: Any, p: Any) -> Any:
    return np.mean((p >= 0.5) != y)


@brier_score.mistake("That is the square root of the Brier score. Take no root.")
def takes_the_root(y: Any, p: Any) -> Any:
    return np.sqrt(np.mean((p - y) ** 2))


@brier_score.also_right
def by_true_class(y: Any, p: Any) -> Any:
    return np.mean(np.where(y == 1, 1 - p, p) ** 2)


@brier_score.also_right
def row_by_row(y: Any, p: Any) -> Any:
    return sum((float(a) - float(b)) ** 2 for a, b in zip(p, y, strict=True)) / len(y)


def close_probabilities(rng: Generator) -> Inputs:
    yield from inputs.distinct_probabilities(rng)
    p = rng.uniform(0.2, 0.8) + rng.permutation(12) * 1e-10
    yield inputs.labels(rng, p), p


brier_decomposition = Task(
    probabilities.brier_decomposition,
    points=3,
    section="08_probabilities/2_brier",
    labels=("reliability", "resolution", "uncertainty"),
    motivation="""
        A poor Brier score has two possible causes: the probabilities are wrong, or they hardly
        separate the rows. Only the first can be repaired afterwards. Measure each.
    """,
    hints=[
        "Loop over `np.unique(p)`. The mask `p == value` selects one group.",
        "A group adds to each mean in proportion to its size: its weight is `mask.mean()`.",
        "Test yourself: reliability − resolution + uncertainty must equal the Brier score.",
    ],
    explanation="""
        Once every row has its group's observed share, both terms are plain means over rows, and
        large groups count for more without any further weights.
    """,
    examples=[
        Example("np.array([1, 0, 0, 1, 0]), np.array([0.8, 0.3, 0.8, 0.8, 0.3])"),
        Example("np.array([True, True, False]), np.array([0.4, 0.4, 0.4])"),
        Example("np.array([0, 1, 0]), np.array([0.5, 0.5 + 1e-10, 0.1])"),
        Example("np.ones(300, dtype=np.int8), np.arange(300) // 290"),
        Example("np.array([1, 0, 0]), np.array([1, 1, 0])"),
    ],
    checks=[
        Check("groups of different sizes", inputs.tied_probabilities, weight=4),
        Check("distinct and very close probabilities", close_probabilities, weight=1),
        Check("one class, one row, and 0 or 1", inputs.extremes, weight=1),
        Check("boolean and 8-bit labels", inputs.label_types, weight=1),
    ],
)


def _shares(y: Any, p: Any) -> Any:
    return np.array([y[p == value].mean() for value in p])


def _terms(y: Any, p: Any, shares: Any) -> Any:
    return np.mean((p - shares) ** 2), np.mean((shares - y.mean()) ** 2), np.var(y)


@brier_decomposition.mistake("Every group has the same weight. Weigh each by its number of rows.")
def groups_count_equally(y: Any, p: Any) -> Any:
    first = np.unique(p, return_index=True)[1]
    return _terms(y, p[first], _shares(y, p)[first])


@brier_decomposition.mistake("Resolution uses each group's observed share, not its probability.")
def spread_of_the_probabilities(y: Any, p: Any) -> Any:
    return np.mean((p - _shares(y, p)) ** 2), np.mean((p - y.mean()) ** 2), np.var(y)


@brier_decomposition.mistake("The prevalence is the mean of the labels, not of the probabilities.")
def prevalence_from_p(y: Any, p: Any) -> Any:
    shares, level = _shares(y, p), p.mean()
    return np.mean((p - shares) ** 2), np.mean((shares - level) ** 2), level * (1 - level)


@brier_decomposition.mistake("Return the resolution itself, which is never negative.")
def negative_resolution(y: Any, p: Any) -> Any:
    return np.multiply(_terms(y, p, _shares(y, p)), [1, -1, 1])


@brier_decomposition.mistake("The first two are sums. Divide them by the number of rows.")
def sums_not_means(y: Any, p: Any) -> Any:
    return np.multiply(_terms(y, p, _shares(y, p)), [len(y), len(y), 1])


@brier_decomposition.mistake("Only exactly equal probabilities form a group. Compare with `==`.")
def groups_close_values(y: Any, p: Any) -> Any:
    return _terms(y, p, _shares(y, np.round(p, 6)))


@brier_decomposition.mistake("Each row is its own group. Rows with the same `p` share one.")
def never_groups(y: Any, p: Any) -> Any:
    return _terms(y, p, y.astype(float))


@brier_decomposition.mistake(
    "Uncertainty is prevalence × (1 − prevalence), not the variance of `p`."
)
def uncertainty_of_p(y: Any, p: Any) -> Any:
    observed = np.array([y[p == value].mean() for value in p])
    return np.mean((p - observed) ** 2), np.mean((observed - y.mean()) ** 2), np.var(p)


@brier_decomposition.also_right
def by_subtraction(y: Any, p: Any) -> Any:
    left = np.mean((_shares(y, p) - y) ** 2)
    return np.mean((p - y) ** 2) - left, np.var(y) - left, np.var(y)


@brier_decomposition.also_right
def group_by_group(y: Any, p: Any) -> Any:
    reliability = resolution = 0.0
    for value in set(p.tolist()):
        group = p == value
        reliability += group.mean() * (value - y[group].mean()) ** 2
        resolution += group.mean() * (y[group].mean() - y.mean()) ** 2
    return [reliability, resolution, y.mean() - y.mean() ** 2]


part = Part(
    "The Brier score",
    [brier_score, brier_decomposition],
    payoff_text="""
        Here are three sets of probabilities for 300 real tumours, each with few different
        values. Two have exactly the same resolution. Why? And how can the constant have almost
        perfect reliability, and yet a worse Brier score than the model?
    """,
    payoff_code="""
        import matplotlib.pyplot as plt

        from coursekit import style
        from coursekit.demos.pr_roc import tumour_scores

        y, scores = tumour_scores()
        rounded = np.round(scores * 5) / 5
        forecasts = {"model": rounded, "model / 3": rounded / 3, "constant": np.full(300, 0.37)}
        terms = np.array([brier_decomposition(y, p) for p in forecasts.values()])
        style.use()
        plt.plot([brier_score(y, p) for p in forecasts.values()], [*forecasts], "o", label="Brier")
        plt.plot(terms[:, 0], [*forecasts], "s", label="reliability")
        plt.plot(terms[:, 1], [*forecasts], "^", label="resolution")
        plt.axvline(terms[0, 2], color=style.GREY, linestyle=":", label="uncertainty")
        plt.gcf().legend(loc="outside lower center", ncols=2)
        plt.show()
    """,
)

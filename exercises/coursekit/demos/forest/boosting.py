"""Bias and variance as trees are added, by bagging and by boosting."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from matplotlib.figure import Figure

from coursekit import style
from coursekit.demos import Choice, Draw, Slider, demo
from coursekit.learners import Fit, Predict

from . import friedman
from .in_advance import in_advance

ROUNDS = (1, 2, 5, 15, 50)
DATASETS = 12
DEPTHS, RATES = (1, 3, 6), (0.1, 0.3, 1.0)

Curves = tuple[np.ndarray, np.ndarray]  # bias² and variance after each of ROUNDS


def bagging_curves(depth: int) -> Curves:
    trees = friedman.tree_predictions(DATASETS, ROUNDS[-1], depth=depth)
    return _curves([trees[:, :count].mean(axis=1) for count in ROUNDS])


@cache
def boosting_curves(boost: Callable, depth: int, rate: float) -> Curves:
    fit, sets = _remembering(friedman.tree_learner(depth)), list(friedman.training_sets(DATASETS))
    return _curves(
        [np.array([boost(fit, X, y, n, rate)(friedman.POINTS) for X, y in sets]) for n in ROUNDS]
    )


def _remembering(fit: Fit) -> Fit:
    """A longer run of boosting begins with a shorter one's trees, so each is grown only once."""
    grown: dict[bytes, Predict] = {}

    def fit_once(X: np.ndarray, residuals: np.ndarray) -> Predict:
        key = np.asarray(residuals).tobytes()  # no two of the training sets share their residuals
        if key not in grown:
            grown[key] = fit(X, residuals)
        return grown[key]

    return fit_once


def _curves(stages: list[np.ndarray]) -> Curves:
    variance = np.array([stage.var(axis=0, ddof=1).mean() for stage in stages])
    # The mean of a few data sets is itself noisy, which would pass for bias.
    gap = np.array([friedman.bias_squared(stage) for stage in stages])
    return gap - variance / DATASETS, variance


@demo(
    alt="Squared bias and variance against the number of trees. Under bagging the bias is flat "
    "and the variance falls; under boosting the bias falls and the variance rises.",
    depth=Slider("Depth of each tree", DEPTHS, start=3),
    rate=Choice("Learning rate", RATES, start=0.1),
)
def bagging_against_boosting(figure: Figure, *, boost: Callable) -> Draw:
    """Which part of the error does each method attack?"""
    panels = figure.subplots(1, 2, sharey=True)
    for ax, title in zip(panels, ("Bagging", "Boosting"), strict=True):
        ax.set(xscale="log", xlim=(0.85, 60), ylim=(0, 25), title=title, xlabel="Trees")
        ax.set_xticks(ROUNDS, map(str, ROUNDS))
        ax.minorticks_off()
    panels[0].set(ylabel="Squared error")
    looks = [("o-", style.BIAS, "Bias²"), ("s--", style.VARIANCE, "Variance")]
    for line, colour, name in looks:
        panels[0].plot([], [], line, color=colour, label=name)
    figure.legend(loc="outside lower center", ncols=2)
    boosted = in_advance(partial(boosting_curves, boost), DEPTHS, RATES)

    def draw(depth: int, rate: float) -> str:
        results = bagging_curves(depth), boosted(depth, rate)
        readout = f"Bias² + variance with {ROUNDS[-1]} trees."
        for ax, (bias2, variance) in zip(panels, results, strict=True):
            for curve, (line, colour, _) in zip((bias2, variance), looks, strict=True):
                ax.plot(ROUNDS, curve, line, color=colour, clip_on=False)
            total = bias2[-1] + variance[-1]
            readout += f" {ax.get_title()}: {bias2[-1]:.1f} + {variance[-1]:.1f} = {total:.1f}."
        return readout

    return draw

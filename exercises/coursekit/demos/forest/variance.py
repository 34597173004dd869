"""The forest's variance: the formula, and its ingredients as measured."""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from coursekit import style
from coursekit.demos import Draw, Slider, demo

from . import friedman
from .in_advance import in_advance

FEATURES, FRACTIONS = (1, 3, 10), (0.1, 0.5, 1.0)


@demo(
    alt="Variance against the number of trees: a steep fall that levels off on a floor set by ρ.",
    rho=Slider("Correlation ρ", [0.0, 0.05, 0.1, 0.2, 0.5, 0.8, 1.0], start=0.2),
    n_trees=Slider("Trees B", [1, 2, 5, 10, 20, 100, 1000], start=10),
)
def variance_formula(figure: Figure, *, ensemble_variance: Callable) -> Draw:
    """How much variance can more trees remove?"""
    ax = figure.subplots()
    ax.set(xscale="log", xlim=(0.9, 1100), ylim=(0, 1.25), yticks=np.linspace(0, 1, 5))
    ax.set(xlabel="Number of trees B", ylabel="Variance, with σ² = 1")
    ax.set_xticks([1, 10, 100, 1000], ["1", "10", "100", "1000"])
    floor = Patch(color=style.BLUE, label="Floor, ρσ²")
    rest = Patch(color=style.VARIANCE, label="The rest, (1 − ρ)σ²/B")
    ax.legend(handles=[floor, rest], loc="upper right", ncols=2)
    sizes = np.unique(np.geomspace(1, 1000, 80).round().astype(int)).tolist()

    def draw(rho: float, n_trees: int) -> str:
        curve = [ensemble_variance(rho, 1.0, size) for size in sizes]
        variance = ensemble_variance(rho, 1.0, n_trees)
        ax.fill_between(sizes, rho, curve, color=style.VARIANCE, linewidth=0)
        ax.fill_between(sizes, 0, rho, color=style.BLUE, linewidth=0)
        ax.plot(sizes, curve, color=style.BLACK)
        ax.plot(n_trees, variance, "o", color=style.ORANGE, mec=style.BLACK, ms=11, clip_on=False)
        return (
            f"Variance {variance:.3f} = {rho:.3f} + {variance - rho:.3f}, "
            f"the same as for B = {1 / variance:.1f} with ρ = 0."
        )

    return draw


@demo(
    alt="Bars for the measured variance of one tree, the correlation of two, and the error of "
    "a forest, divided into squared bias, the floor and the rest of the variance.",
    height=4.2,
    features=Slider("Features per split", FEATURES, start=3),
    depth=Slider("Depth", {"1": 1, "2": 2, "4": 4, "6": 6, "no limit": None}, start=None),
    fraction=Slider("Sample fraction", FRACTIONS, start=1.0),
)
def measured_variance(
    figure: Figure, *, tree_correlation: Callable, datasets: int = 40, trees: int = 25
) -> Draw:
    """What do a forest's settings do to bias, ρ and σ²?"""
    spread, link, error = figure.subplots(3, height_ratios=[1, 1, 1.2])
    spread.set(xlim=(0, 25), title="Variance of one tree, σ²")
    link.set(xlim=(0, 0.3), title="Correlation of two trees, ρ")
    error.set(xlim=(0, 25), title=f"Error of a forest of {trees} trees, without the noise")
    for ax in (spread, link, error):
        ax.set(ylim=(-0.5, 0.5), yticks=[])
    colours = {"Bias²": style.BIAS, "Floor, ρσ²": style.BLUE, "(1 − ρ)σ²/B": style.VARIANCE}
    handles = [Patch(color=colour, label=name) for name, colour in colours.items()]
    figure.legend(handles=handles, loc="outside lower center", ncols=3)

    def grow(fraction: float, features: int) -> friedman.Forests:
        return friedman.forests(datasets, trees, fraction, features, 0)

    forests = in_advance(grow, FRACTIONS, FEATURES)

    def draw(features: int, depth: int | None, fraction: float) -> str:
        predictions = forests(fraction, features).predictions(depth)
        rho, sigma2 = tree_correlation(predictions)
        bias2, floor = friedman.bias_squared(predictions), rho * sigma2
        variance = predictions.mean(axis=1).var(axis=0, ddof=1).mean()
        spread.barh(0, sigma2, color=style.GREY)
        link.barh(0, rho, color=style.GREY)
        error.barh(
            0,
            [bias2, floor, variance - floor],
            left=[0, bias2, bias2 + floor],
            color=list(colours.values()),
            edgecolor="white",
        )
        return (
            f"σ² = {sigma2:.1f}, ρ = {rho:.3f}. Error {bias2 + variance:.2f} = "
            f"bias² {bias2:.2f} + floor {floor:.2f} + the rest {variance - floor:.2f}."
        )

    return draw

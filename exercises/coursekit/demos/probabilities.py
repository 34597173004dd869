"""Demos on distorted probabilities, class weights, and averages over classes."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit import style
from coursekit.clinic_study import COST_FN, COST_FP, mean_cost
from coursekit.demos import Choice, Draw, Slider, demo
from coursekit.demos.pr_roc import TICKS, UNIT, roc_axes

# Of every 100 cases of classes A, B and C (the rows), how many each model gives to each class.
CONFUSIONS = {
    "finds 90% of C": np.array([[90, 8, 2], [8, 90, 2], [5, 5, 90]]),
    "never predicts C": np.array([[92, 8, 0], [8, 92, 0], [50, 50, 0]]),
}


def reliability_axes(ax: Axes, top: float = 1.0) -> Axes:
    """Label an empty reliability diagram from 0 to `top`, with the diagonal of calibration."""
    limits = (-0.04 * top, 1.04 * top)
    ax.set(xlim=limits, ylim=limits, xlabel="Predicted probability", ylabel="Share of positives")
    ax.plot([0.001, top], [0.001, top], ":", color=style.GREY, linewidth=1)
    return ax


def class_axes(ax: Axes, names: Sequence[str]) -> Axes:
    """Label an empty confusion matrix."""
    ax.set(xlim=(0, len(names)), ylim=(len(names), 0), xlabel="Predicted", ylabel="Truth")
    ax.set_xticks(np.arange(len(names)) + 0.5, names)
    ax.set_yticks(np.arange(len(names)) + 0.5, names)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def show_counts(ax: Axes, matrix: np.ndarray) -> None:
    """Fill in a confusion matrix. A cell's shade is its share of its row."""
    shares = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    ax.pcolormesh(shares, cmap="Blues", vmin=-0.1, vmax=1.8, edgecolor="white")
    for (row, column), count in np.ndenumerate(matrix):
        ax.text(column + 0.5, row + 0.5, str(count), ha="center", va="center")


@demo(
    alt="Stretching or shifting the log-odds of a model's scores bends its reliability diagram "
    "away from the diagonal and moves its histogram. The ROC curve does not move.",
    height=5.0,
    stretch=Slider("Stretch", [0.25, 0.5, 1, 2, 4], start=1),
    shift=Slider("Shift", [-2, -1, 0, 1, 2], start=0),
)
def distorted_scores(
    figure: Figure, y: np.ndarray, p: np.ndarray, *, reliability_curve: Callable
) -> Draw:
    """Which measures notice that the probabilities are wrong?"""
    from sklearn import metrics

    panels = figure.subplot_mosaic("DR;HH", height_ratios=[2, 1])
    diagram, roc, histogram = reliability_axes(panels["D"]), roc_axes(panels["R"]), panels["H"]
    diagram.set(xticks=TICKS, yticks=TICKS, title="Reliability")
    histogram.set(xlim=UNIT, ylim=(0, 1), xlabel="Predicted probability", ylabel="Share of rows")
    histogram.axvline(0.2, color=style.BLACK, linestyle="--", linewidth=1, label="threshold")
    histogram.legend(loc="upper center")
    edges = np.linspace(0, 1, 11)

    def draw(stretch: float, shift: float) -> str:
        scores = 1 / (1 + np.exp(-stretch * np.log(p / (1 - p)) - shift))
        predicted, observed, _ = reliability_curve(y, scores, edges)
        diagram.plot(predicted, observed, "o-", color=style.BLUE)
        roc.plot(*metrics.roc_curve(y, scores)[:2], color=style.GREEN)
        shares = np.histogram(scores, edges)[0] / len(y)
        histogram.stairs(shares, edges, fill=True, color=style.BLUE, alpha=0.5)
        cost = np.mean(np.where(y == 1, 4 * (scores < 0.2), scores >= 0.2))
        return (
            f"AUC {metrics.roc_auc_score(y, scores):.3f}. Mean probability {scores.mean():.2f}, "
            f"prevalence {y.mean():.2f}. The threshold 0.2 costs {cost:.2f} a row."
        )

    return draw


@demo(
    alt="As the weight on positives grows, the reliability diagram of logistic regression moves "
    "far below the diagonal and its cheapest threshold rises. The correction brings both back.",
    weight=Slider("Weight of a positive", [1, 2, 4, 8, 16, 32, 64], start=16),
    corrected=Choice("Correction", {"off": False, "on": True}, start=False),
)
def weights_and_calibration(
    figure: Figure, X: np.ndarray, y: np.ndarray, folds: Sequence, *, prior_correct: Callable
) -> Draw:
    """What do class weights change, and can it be undone?"""
    from sklearn.calibration import calibration_curve
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from threadpoolctl import threadpool_limits

    diagram, costs = figure.subplots(1, 2)
    # On ordinary axes, calibrated probabilities of a rare class would fill only one corner.
    reliability_axes(diagram).set(xlim=(0.01, 1.1), ylim=(0.01, 1.1), title="Reliability")
    diagram.set(xscale="log", yscale="log")
    for axis in (diagram.xaxis, diagram.yaxis):
        axis.set_ticks([0.01, 0.1, 1], ["0.01", "0.1", "1"])
    costs.set(xlim=UNIT, ylim=(0.45, 1), xticks=TICKS, xlabel="Threshold", ylabel="Mean cost")
    costs.set_title("Cost (dashed: 1/11)")
    formula = COST_FP / (COST_FP + COST_FN)
    costs.axvline(formula, color=style.BLACK, linestyle="--", linewidth=1)
    thresholds, prevalence = np.linspace(0, 1, 101), y.mean()

    @cache
    def scores_with(weight: float) -> np.ndarray:
        model = make_pipeline(StandardScaler(), LogisticRegression(class_weight={0: 1, 1: weight}))
        with threadpool_limits(1):  # on so few features, threads mostly wait for each other
            return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]

    def draw(weight: float, corrected: bool) -> str:
        p = scores_with(weight)
        if corrected:
            weighted_prevalence = weight * prevalence / (weight * prevalence + 1 - prevalence)
            p = np.asarray(prior_correct(p, weighted_prevalence, prevalence))
        observed, predicted = calibration_curve(y, p, n_bins=8, strategy="quantile")
        diagram.plot(predicted, observed, "o-", color=style.BLUE, markersize=4)
        costs.plot(thresholds, [mean_cost(y, p >= t) for t in thresholds], color=style.GREEN)
        cost = mean_cost(y, p >= formula)
        costs.plot(formula, cost, "o", color=style.BLACK)
        return (
            f"AUC {roc_auc_score(y, p):.3f}. Mean probability {p.mean():.2f}, "
            f"prevalence {prevalence:.2f}. The threshold 1/11 costs {cost:.2f} a row."
        )

    return draw


@demo(
    alt="A confusion matrix of three classes, and each class's F1. As class C shrinks, its F1 "
    "counts less and less in micro F1, but is always a third of macro F1.",
    height=4.0,
    size=Slider("Cases of class C", [20, 40, 60, 100, 200, 500, 1000], start=1000),
    model=Choice("Model", {name: name for name in CONFUSIONS}, start="finds 90% of C"),
)
def shrinking_class(figure: Figure, *, macro_micro_f1: Callable) -> Draw:
    """Which average notices a small class?"""
    from sklearn.metrics import f1_score

    counts, bars = figure.subplots(1, 2)
    class_axes(counts, "ABC").set_title("Confusion matrix")
    bars.set(xlim=(-0.6, 2.6), ylim=(0, 1), xlabel="Class", title="F1")
    bars.set_xticks(range(3), "ABC")
    bars.plot([], [], "--", color=style.RED, label="macro F1")
    bars.plot([], [], ":", color=style.BLACK, label="micro F1")
    figure.legend(loc="outside lower center", ncols=2)
    truth, guess = np.indices((3, 3)).reshape(2, -1)

    def draw(size: int, model: str) -> str:
        matrix = CONFUSIONS[model] * np.array([[1000], [1000], [size]]) // 100
        show_counts(counts, matrix)
        f1 = f1_score(truth, guess, sample_weight=matrix.ravel(), average=None, zero_division=0)
        macro, micro = macro_micro_f1(matrix)
        bars.bar(range(3), f1, color=style.SKY)
        bars.axhline(macro, color=style.RED, linestyle="--")
        bars.axhline(micro, color=style.BLACK, linestyle=":")
        return f"Macro F1 {macro:.3f}, micro F1 {micro:.3f}. The F1 of class C is {f1[2]:.2f}."

    return draw

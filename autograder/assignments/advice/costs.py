"""Part 1: how wrong is a model?"""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.authoring.spec import Check, Example, Inputs, Part, Task
from coursekit.properties.advice import costs_the_maximum
from solutions import advice

SUMMED = "That is a total. Divide by the number of rows, so that sets of any size compare."


def ordinary_predictions(rng: Generator) -> Inputs:
    for n in (5, 12, 30):
        y = rng.normal(10, 8, size=n)
        yield y, y + rng.normal(0, 3, size=n)


def whole_numbers(rng: Generator) -> Inputs:
    y = rng.integers(-20, 20, size=7)
    yield y, y + rng.permutation([1, -2, 3, -4, 5, 0, 2])
    yield y, y + rng.normal(size=7)


def few_or_no_misses(rng: Generator) -> Inputs:
    y = rng.normal(size=6)
    yield from [(y[:1], y[:1] + rng.uniform(1, 3)), (y, y), (y, y + rng.normal(0, 0.01, size=6))]


half_mse = Task(
    advice.half_mse,
    points=1,
    section="01_advice/1_costs",
    motivation="""
        Before you can improve a model you need one number that says how wrong it is. This is
        the course's usual loss for predicting a quantity.
    """,
    hints=[
        "Arithmetic on arrays works row by row: subtracting one from the other gives every miss.",
        "Square first (`** 2`, not `^ 2`), average second (`np.mean`), and remember the half.",
    ],
    explanation="""
        The order matters: averaging before squaring would let misses of opposite sign cancel.
        The half never changes which model wins. It is there to cancel when J is differentiated.
    """,
    examples=[
        Example("np.array([1.0, 2.0, 3.0]), np.array([2.0, 6.0, 2.0])"),
        Example("np.array([4, 0, 3]), np.array([1, 2, 3])"),
        Example("np.array([5.0]), np.array([5.0])"),
    ],
    checks=[
        Check("ordinary predictions", ordinary_predictions, weight=3),
        Check("integer arrays", whole_numbers, weight=1),
        Check("one row, tiny misses or none", few_or_no_misses, weight=1),
    ],
)


@half_mse.mistake("That is the mean squared error. J is half of it.")
def no_half(y: Any, y_pred: Any) -> Any:
    return np.mean((y_pred - y) ** 2)


@half_mse.mistake(SUMMED)
def half_the_total(y: Any, y_pred: Any) -> Any:
    return np.sum((y_pred - y) ** 2) / 2


@half_mse.mistake("You multiply by the number of rows. Python reads 1 / 2 * m as (1 / 2) * m.")
def missing_brackets(y: Any, y_pred: Any) -> Any:
    return 1 / 2 * len(y) * np.sum((y_pred - y) ** 2)


@half_mse.mistake("Square each miss before averaging, or opposite misses cancel.")
def squares_the_mean(y: Any, y_pred: Any) -> Any:
    return np.mean(y_pred - y) ** 2 / 2


@half_mse.mistake("You square the sum of the misses. Square each one before adding them up.")
def squares_the_sum(y: Any, y_pred: Any) -> Any:
    return np.sum(y_pred - y) ** 2 / (2 * len(y))


@half_mse.mistake("You take the absolute value of each miss. Square it.")
def absolute_misses(y: Any, y_pred: Any) -> Any:
    return np.mean(np.abs(y - y_pred)) / 2


@half_mse.mistake("J has no square root. It is half the mean of the squared differences.")
def root_of_the_mean(y: Any, y_pred: Any) -> Any:
    return np.sqrt(np.mean((y - y_pred) ** 2)) / 2


@half_mse.also_right
def half_mse_in_a_loop(y: Any, y_pred: Any) -> Any:
    return sum((a - b) ** 2 for a, b in zip(y, y_pred, strict=True)) / (2 * len(y))


@half_mse.also_right
def half_mse_by_norm(y: Any, y_pred: Any) -> Any:
    return 0.5 * np.linalg.norm(y - y_pred) ** 2 / y.size


def ordinary_probabilities(rng: Generator) -> Inputs:
    for n in (5, 12, 30):
        yield rng.permutation(np.arange(n) % 2), rng.uniform(0.03, 0.97, size=n)


def one_class(rng: Generator) -> Inputs:
    for n in (1, 5):
        for label in (0, 1):
            yield np.full(n, label), rng.uniform(0.03, 0.97, size=n)


def certain_predictions(rng: Generator) -> Inputs:
    for label in (0, 1):
        for p in (0.0, 1.0):
            yield np.array([1, label, 0]), np.insert(rng.uniform(0.2, 0.8, size=2), 1, p)


def nearly_certain(rng: Generator) -> Inputs:
    tiny = rng.uniform(1, 9, size=2) * 1e-11
    yield np.array([1, 0]), np.array([tiny[0], 1 - tiny[1]])
    yield np.array([1, 0]), np.array([tiny[0] * 1e-10, 0.5])


log_loss = Task(
    advice.log_loss,
    points=2,
    section="01_advice/2_log_loss",
    motivation="""
        A model that says "90% malignant" needs a different loss: one that charges little for
        honest doubt and a great deal for being sure and wrong.
    """,
    hints=[
        "First find q for every row. `np.where(condition, a, b)` picks from `a` or `b` row by row.",
        "`np.log` is the natural logarithm. Get the ordinary examples right before the extremes.",
        "`np.maximum` (not `np.max`) lifts small values to a floor. Do that before the logarithm.",
    ],
    explanation="""
        The two-term formula, y ln p + (1 − y) ln(1 − p), is equally right if p is clipped at
        both ends first. Without clipping it gives nan even for a perfect prediction, because
        it multiplies 0 by the logarithm of 0.
    """,
    examples=[
        Example("np.array([1, 0, 0]), np.array([0.5, 0.5, 0.75])"),
        Example("np.array([1, 0, 1]), np.array([1.0, 0.0, 0.5])"),
        Example("np.array([1, 1]), np.array([0.0, 0.5])"),
        Example("np.array([1]), np.array([0.0])", rule=costs_the_maximum),
        Example("np.array([0]), np.array([1.0])", rule=costs_the_maximum),
    ],
    # The two accepted ways of clipping differ by 2.3e-5 of the cost, hence the tolerances.
    checks=[
        Check("ordinary probabilities", ordinary_probabilities, weight=5),
        Check("only one class", one_class, weight=1),
        Check("probabilities of 0 and 1", certain_predictions, weight=3, tolerance=1e-4),
        Check("probabilities very near 0 and 1", nearly_certain, weight=1, tolerance=1e-4),
    ],
)


def _given_to_truth(y: Any, p: Any) -> Any:
    return np.maximum(np.where(y == 1, p, 1 - p), 1e-15)


@log_loss.mistake("The minus sign is missing. The logarithm of a probability is never positive.")
def no_minus(y: Any, p: Any) -> Any:
    return np.mean(np.log(_given_to_truth(y, p)))


@log_loss.mistake(SUMMED)
def total_log_loss(y: Any, p: Any) -> Any:
    return -np.sum(np.log(_given_to_truth(y, p)))


@log_loss.mistake("Rows labelled 0 have a cost too: their true class was given 1 − p.")
def only_the_ones(y: Any, p: Any) -> Any:
    return -np.mean(y * np.log(np.maximum(p, 1e-15)))


@log_loss.mistake("The logarithm of 0 is infinite. Apply the floor of 1e-15 before taking it.")
def two_terms_unclipped(y: Any, p: Any) -> Any:
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@log_loss.mistake("The logarithm of 0 is infinite. Apply the floor of 1e-15 before taking it.")
def one_term_unclipped(y: Any, p: Any) -> Any:
    return -np.mean(np.log(np.where(y == 1, p, 1 - p)))


@log_loss.mistake("You guard against p = 0 but not p = 1, where it is 1 − p that becomes 0.")
def clips_one_end(y: Any, p: Any) -> Any:
    p = np.clip(p, 1e-15, 1)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


@log_loss.mistake("You use logarithms to base 10. ln is the natural logarithm, `np.log`.")
def base_ten(y: Any, p: Any) -> Any:
    return -np.mean(np.log10(_given_to_truth(y, p)))


@log_loss.mistake("You apply the floor to the product of all the q. Apply it to each row's q.")
def floors_the_product(y: Any, p: Any) -> Any:
    return -np.log(max(np.prod(np.where(y == 1, p, 1 - p)), 1e-15)) / len(y)


@log_loss.mistake(
    "`p` is the probability of class 1. A row labelled 1 costs −ln(p), not −ln(1 − p)."
)
def classes_exchanged(y: Any, p: Any) -> Any:
    return -np.mean(np.log(np.maximum(np.where(y == 1, 1 - p, p), 1e-15)))


@log_loss.mistake("The minus sign covers only the first term. Put brackets round both.")
def minus_on_one_term(y: Any, p: Any) -> Any:
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))


@log_loss.also_right
def two_terms_clipped(y: Any, p: Any) -> Any:
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return -(y @ np.log(p) + (1 - y) @ np.log1p(-p)) / len(y)


@log_loss.also_right
def log_loss_in_a_loop(y: Any, p: Any) -> Any:
    total = 0.0
    for label, probability in zip(y, p, strict=True):
        total -= math.log(max(probability if label else 1 - probability, 1e-15))
    return total / len(y)


part = Part(
    "How wrong is a model?",
    [half_mse, log_loss],
    payoff_text="""
        Your two losses now score real models on rows that they have not seen: the fuel economy
        of cars, and whether tumours are malignant. In each panel the first bar is the baseline,
        which uses no features. How much of its error does the first feature alone (a car's
        cylinders, the nuclei's mean radius) remove?
    """,
    payoff_code="""
        import matplotlib.pyplot as plt

        from coursekit import datasets, learners, style

        style.use()
        studies = [
            ("Cars", datasets.auto(), learners.ridge(), half_mse),
            ("Tumours", datasets.breast_cancer(), learners.logistic_probability(), log_loss),
        ]
        fig, axes = plt.subplots(1, 2)
        for ax, (title, data, fit, loss), unit in zip(axes, studies, ["J", "Log loss"]):
            order = np.random.default_rng(0).permutation(len(data.y))
            train, val = order[:240], order[240:]
            errors = [loss(data.y[val], np.full(len(val), data.y[train].mean()))]
            for X in (data.X[:, :1], data.X):
                predict = fit(X[train], data.y[train])
                errors.append(loss(data.y[val], predict(X[val])))
            bars = ax.bar(["none", "first", "all"], errors, color=style.VALIDATION)
            ax.bar_label(bars, fmt="%.2f")
            ax.set(title=title, xlabel="Features used", ylabel=f"{unit} on validation rows")
            ax.margins(y=0.1)
        plt.show()
    """,
)

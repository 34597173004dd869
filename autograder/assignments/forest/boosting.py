"""Part 4: boosting."""

from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.authoring.spec import Check, Example, Inputs, Task
from coursekit.properties import forest as kit
from solutions import forest


def _case(rng: Generator, rounds: int, rate: float, mean: float, n: int = 7) -> tuple[Any, ...]:
    y = rng.normal(scale=5, size=n)
    X, X_new = rng.normal(size=(n, 2)), rng.normal(size=(4, 2))
    return kit.smoother, X, y - y.mean() + mean, rounds, rate, X_new


def _whole_outcomes(rng: Generator) -> Inputs:
    fit, X, y, rounds, rate, X_new = _case(rng, 3, 0.3, 10)
    whole = y.astype(int)
    whole[0] += 1 - whole.sum() % len(y)  # so that the mean is not whole
    yield fit, X, whole, rounds, rate, X_new


TWO_ROWS = "look_up, np.array([[0], [1]]), np.array([0, 8])"

boost = Task(
    forest.boost,
    points=4,
    section="06_forest/7_boosting",
    kit=kit,
    motivation="""
        A forest's trees all attempt the same job, so they share one bias. Boosting gives each
        new tree the errors of those before it. The checks call it through
        `boosted(boost, fit, X, y, n_rounds, learning_rate, X_new)`.
    """,
    hints=[
        "Keep two things as you go: the model's predictions for the training rows, and a list of "
        "the fitted functions.",
        "The learning rate is needed twice: when you update the training predictions, and again "
        "in `predict`.",
        "With 0 rounds, `predict` must still return one number for each row.",
    ],
    explanation="""
        The residuals are minus the derivative of the squared-error cost, so each round moves the
        predictions a step downhill. Fitting a model to the step is what lets it be
        taken at new inputs too.
    """,
    examples=[
        Example(f"{TWO_ROWS}, 2, 0.5, np.array([[0], [1]])", kit.boosted),
        Example(f"{TWO_ROWS}, 3, 0.25, np.array([[1], [5], [-2]])", kit.boosted),
        Example(
            "look_up, np.array([[0], [1]]), np.array([0, 1]), 1, 0.5, np.array([[0]])", kit.boosted
        ),
        Example(f"{TWO_ROWS}, 0, 0.5, np.array([[0], [1], [2]])", kit.boosted),
        Example(
            "look_up, np.array([[4, 1], [0, 2], [1, 5]]), np.array([6, 9, 3]), 2, 0.5, "
            "np.array([[4, 1], [0, 2], [1, 4]])",
            kit.boosted,
        ),
    ],
    checks=[
        Check(
            "each round fits the residuals",
            lambda rng: [_case(rng, rounds, 1.0, 0) for rounds in (2, 5)],
            probe=kit.boosted,
        ),
        Check(
            "the learning rate",
            lambda rng: [_case(rng, rounds, rng.uniform(0.1, 0.7), 0) for rounds in (1, 6)],
            weight=3,
            probe=kit.boosted,
        ),
        Check("starts from the mean", lambda rng: [_case(rng, 3, 1.0, 20)], probe=kit.boosted),
        Check("whole-number outcomes", _whole_outcomes, weight=1, probe=kit.boosted),
        Check(
            "no rounds, or one row",
            lambda rng: [_case(rng, 0, 0.5, 3), _case(rng, 2, 0.5, 3, n=1)],
            weight=1,
            probe=kit.boosted,
        ),
    ],
)


def _stages(fit: Any, X: Any, residuals: Any, n_rounds: Any, rate: Any) -> Any:
    stages = []
    for _ in range(n_rounds):
        stages.append(fit(X, residuals))
        residuals = residuals - rate * stages[-1](X)
    return stages


def _adding(start: Any, rate: Any, stages: Any) -> Any:
    return lambda X: sum((rate * stage(X) for stage in stages), np.full(len(X), start))


@boost.mistake("You start from 0. Start from the mean of `y`.")
def starts_from_zero(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    return _adding(0.0, learning_rate, _stages(fit, X, y, n_rounds, learning_rate))


@boost.mistake("Every round fits the same numbers. Update the residuals after each one.")
def stale_residuals(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    return _adding(y.mean(), learning_rate, _stages(fit, X, y - y.mean(), n_rounds, 0))


@boost.mistake("The learning rate is missing where you update the residuals.")
def full_step_in_training(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    return _adding(y.mean(), learning_rate, _stages(fit, X, y - y.mean(), n_rounds, 1))


@boost.mistake("The learning rate is missing in `predict`.")
def full_step_in_predict(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    return _adding(y.mean(), 1, _stages(fit, X, y - y.mean(), n_rounds, learning_rate))


@boost.mistake("`predict` leaves out the starting value, the mean of `y`.")
def forgets_the_mean(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    return _adding(0.0, learning_rate, _stages(fit, X, y - y.mean(), n_rounds, learning_rate))


@boost.mistake("Your residuals have the wrong sign. They are `y` minus the predictions.")
def reversed_residuals(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    return _adding(y.mean(), learning_rate, _stages(fit, X, y.mean() - y, n_rounds, -learning_rate))


@boost.mistake("Your residuals allow for the latest round only. Subtract all the rounds so far.")
def latest_round_only(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    stages, residuals = [], y - y.mean()
    for _ in range(n_rounds):
        stages.append(fit(X, residuals))
        residuals = y - y.mean() - learning_rate * stages[-1](X)
    return _adding(y.mean(), learning_rate, stages)


@boost.mistake("An array made like an integer `y` cuts the mean to a whole number. Use floats.")
def truncated_mean(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    residuals = y - np.full_like(y, y.mean())
    return _adding(y.mean(), learning_rate, _stages(fit, X, residuals, n_rounds, learning_rate))


@boost.mistake("With 0 rounds `predict` gives a single number. Give one for each row.")
def one_number_for_no_rounds(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    stages = _stages(fit, X, y - y.mean(), n_rounds, learning_rate)
    return lambda X_new: y.mean() + learning_rate * sum(stage(X_new) for stage in stages)


@boost.mistake(
    "Your model calls itself without end, as `model = lambda Z: model(Z) + ...` does. Keep the "
    "fitted functions in a list."
)
def calls_itself(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    model = _adding(y.mean(), 0, [])
    for _ in range(n_rounds):
        step = fit(X, y - model(X))
        model = lambda Z: model(Z) + learning_rate * step(Z)  # noqa: B023, E731
    return model


@boost.mistake("Every round fits `y` itself. Fit the residuals: `y` minus the predictions so far.")
def fits_the_outcomes(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    return _adding(y.mean(), learning_rate, _stages(fit, X, y, n_rounds, 0))


@boost.mistake(
    "Every round uses the last fitted function: a lambda looks up a loop's variable when it is "
    "called. Keep the fitted functions in a list."
)
def last_function_every_time(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    stages: Any = []
    for count in range(1, n_rounds + 1):
        stages = [fit(X, y - _adding(y.mean(), learning_rate, stages)(X))] * count
    return _adding(y.mean(), learning_rate, stages)


@boost.mistake("The learning rate is never used. Multiply each fitted function by it.")
def no_learning_rate(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    return _adding(y.mean(), 1, _stages(fit, X, y - y.mean(), n_rounds, 1))


@boost.also_right
def by_recursion(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    def extended(model, step):  # type: ignore[no-untyped-def]
        return lambda X_new: model(X_new) + learning_rate * step(X_new)

    model = _adding(y.mean(), 0, [])
    for _ in range(n_rounds):
        model = extended(model, fit(X, y - model(X)))
    return model


@boost.also_right
def in_place_with_lists(fit: Any, X: Any, y: Any, n_rounds: Any, learning_rate: Any) -> Any:
    residuals, steps = y - y.mean(), []
    for _ in range(n_rounds):
        steps.append(fit(X, residuals))
        residuals -= learning_rate * steps[-1](X)
    return lambda X_new: _adding(y.mean(), learning_rate, steps)(X_new).tolist()

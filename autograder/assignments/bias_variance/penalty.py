"""Part 2: choosing λ on a validation set."""

from typing import Any

import numpy as np

from autograder.assignments.bias_variance.inputs import split
from autograder.authoring.spec import Check, Example, Inputs, Part, Task
from coursekit.properties import bias_variance as kit
from solutions import bias_variance as reference


def _clear_winner(rng: np.random.Generator, lams: Any, *sizes: Any) -> tuple[Any, ...]:
    """A problem in which rounding cannot decide between the two lowest costs."""
    while True:
        args: tuple[Any, ...] = (kit.smoother, lams, *split(rng, *sizes))
        costs = np.sort(reference.select_lambda(*args)[1])
        if len(costs) == 1 or costs[1] - costs[0] > 1e-6:
            return args


def _rising(rng: np.random.Generator) -> Inputs:
    for m, m_val in [(14, 9), (8, 12)]:
        yield _clear_winner(rng, np.array([0.03, 0.3, 3, 30]) * rng.uniform(1, 2), m, m_val)


def _any_order(rng: np.random.Generator) -> Inputs:
    yield _clear_winner(rng, [4, 0, 90, 1], 10, 7, True)
    yield _clear_winner(rng, [50.0, 5.0, 0.5], 9, 6)


def _smallest(rng: np.random.Generator) -> Inputs:
    yield _clear_winner(rng, [0.0], 5, 4)
    yield _clear_winner(rng, [0.2, 7.0], 4, 1)
    yield kit.shrunk_mean, [0.5], *split(rng, 1, 3)


def _ties(rng: np.random.Generator) -> Inputs:
    # Every λ below 10 makes the very same model. All outcomes are near 50, so it wins clearly.
    for lams in ([2, 25, 7, 4], [8, 1, 12], [0, 3]):
        X, y, X_val, y_val = split(rng, 6, 5)
        yield kit.stepped_mean, lams, X, y + 45, X_val, y_val + 45


select_lambda = Task(
    reference.select_lambda,
    points=3,
    labels=("best_lam", "costs"),
    section="03_bias_variance/3_lambda",
    kit=kit,
    motivation="""
        The training cost is always lowest with no penalty. To choose λ you need rows that the
        fit has not seen.
    """,
    hints=[
        "There are three calls in turn: `make_fit` takes a λ, `fit` takes the training rows, and "
        "`predict` takes the validation features.",
        "Collect every cost first, in the order of `lams`. Then choose.",
        "`np.argmin` gives the position of the first minimum. You need a λ, and the largest of "
        "those that reach the minimum. A list must become an array before a mask can index it.",
    ],
    explanation="""
        The penalty shapes each fit and then plays no further part: every candidate is judged by
        the same plain cost on the same unseen rows. A tie goes to the simpler model.
    """,
    examples=[
        Example(
            "shrunk_mean, [3, 0, 1], np.zeros((3, 1)), np.array([6, 8, 10]), "
            "np.zeros((2, 1)), np.array([4, 7])"
        ),
        Example(
            "stepped_mean, [2, 7, 4, 10], np.zeros((1, 1)), np.array([11]), "
            "np.zeros((2, 1)), np.array([9, 11])"
        ),
        Example(
            "smoother, [4, 2], np.array([[5, 2], [1, 4], [3, 0]]), np.array([4, 9, 5]), "
            "np.array([[2, 3], [7, 6], [4, 1]]), np.array([3, 8, 5])"
        ),
    ],
    checks=[
        Check("a rising list of penalties", _rising, weight=5),
        Check("penalties in any order, and integers", _any_order),
        Check("one penalty or one row", _smallest, weight=1),
        Check("tied costs", _ties),
    ],
)


def _costs(make_fit: Any, lams: Any, X: Any, y: Any, X_scored: Any, y_scored: Any) -> Any:
    return np.array([np.mean((make_fit(lam)(X, y)(X_scored) - y_scored) ** 2) / 2 for lam in lams])


def _choose(lams: Any, costs: Any) -> Any:
    return lams[np.lexsort((np.negative(lams), costs))[0]], costs


@select_lambda.mistake("You score on the training rows. Score on the validation rows.")
def by_training_cost(
    make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any
) -> Any:
    return _choose(lams, _costs(make_fit, lams, X_train, y_train, X_train, y_train))


@select_lambda.mistake("You fit to the validation rows. Fit to the training rows alone.")
def fits_validation_rows(
    make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any
) -> Any:
    return _choose(lams, _costs(make_fit, lams, X_val, y_val, X_val, y_val))


@select_lambda.mistake("Your costs are twice too large. J is half the mean squared error.")
def no_half(make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any) -> Any:
    return _choose(lams, 2 * _costs(make_fit, lams, X_train, y_train, X_val, y_val))


@select_lambda.mistake("You divide by the number of training rows. Use the validation set's size.")
def wrong_size(make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any) -> Any:
    costs = _costs(make_fit, lams, X_train, y_train, X_val, y_val)
    return _choose(lams, costs * len(y_val) / len(y_train))


@select_lambda.mistake("You return the position of the best λ. Return the λ itself.")
def position(make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any) -> Any:
    costs = _costs(make_fit, lams, X_train, y_train, X_val, y_val)
    return np.argmin(costs), costs


@select_lambda.mistake("Of tied penalties you take the first in the list. Take the largest.")
def first_tie(make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any) -> Any:
    costs = _costs(make_fit, lams, X_train, y_train, X_val, y_val)
    return lams[np.argmin(costs)], costs


@select_lambda.mistake("Of tied penalties you take the last in the list. Take the largest.")
def last_tie(make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any) -> Any:
    costs = _costs(make_fit, lams, X_train, y_train, X_val, y_val)
    return lams[-1 - np.argmin(costs[::-1])], costs


@select_lambda.mistake("You multiply by m_val. Dividing by 2 · m_val needs brackets round both.")
def no_brackets(
    make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any
) -> Any:
    costs = _costs(make_fit, lams, X_train, y_train, X_val, y_val)
    return _choose(lams, costs * len(y_val) ** 2)


@select_lambda.mistake("You return the lowest cost. Return the λ that has it.")
def lowest_cost(
    make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any
) -> Any:
    costs = _costs(make_fit, lams, X_train, y_train, X_val, y_val)
    return costs.min(), costs


@select_lambda.mistake("Your costs lose their fractions. Keep them in an array of floats.")
def integer_costs(
    make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any
) -> Any:
    costs = _costs(make_fit, lams, X_train, y_train, X_val, y_val)
    return _choose(lams, costs.astype(np.asarray(lams).dtype))


@select_lambda.also_right
def by_sorting(make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any) -> Any:
    return _choose(lams, _costs(make_fit, lams, X_train, y_train, X_val, y_val))


@select_lambda.also_right
def strongest_first(
    make_fit: Any, lams: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any
) -> Any:
    cost = {}
    for lam in sorted(lams, reverse=True):
        pairs = zip(make_fit(lam)(X_train, y_train)(X_val), y_val, strict=True)
        cost[lam] = sum((h - y) ** 2 for h, y in pairs) / (2 * len(y_val))
    return [min(cost, key=lambda lam: cost[lam]), [cost[lam] for lam in lams]]


part = Part(
    "Choosing the penalty",
    [select_lambda],
    payoff_text="""
        Your function now draws both curves for a polynomial of degree 8 on 25 cars. (For the
        training curve, the demo passes it the training rows twice.) Find a λ with high
        variance and one with high bias. How do the two costs tell them apart?
    """,
    payoff_code="""
        from IPython.display import display

        from coursekit.demos.bias_variance import lambda_curve

        display(lambda_curve(select_lambda=select_lambda))
    """,
)

"""Part 4: which features does a model rely on?"""

from itertools import permutations
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.assignments.forest.inputs import own_rng
from autograder.authoring.spec import Check, Example, Inputs, Task
from coursekit.checking.verdict import require
from coursekit.properties import forest as kit
from solutions import forest

# A right answer fails with a chance below 1e-7. Each of six shuffles of 12 rows leaves them all
# in place with chance 1/12! < 3e-9. No value of the loss after a shuffle of 12 evenly spaced
# values has a chance above 0.15, so ten calls agree with a chance below 0.15^9 < 4e-8.


def _nearly_right(rng: Generator, *used: int) -> tuple[Any, ...]:
    """A model that is out by 0.25 on every row, and that any shuffle moves by 1 or more."""
    model = kit.Linear(*(used * rng.choice([-3, -2, 1, 2], len(used))))
    X = np.argsort(rng.random((12, len(used))), axis=0).astype(float)
    return model, X, model(X) + 0.25, kit.absolute_error, own_rng(rng)


def _five_rows(rng: Generator) -> Inputs:
    X = rng.normal(size=(5, 3))
    model = kit.Linear(*rng.uniform(1, 2, 3))
    yield model, X, rng.normal(size=5), kit.lopsided_error, own_rng(rng)
    yield model, X[:1], rng.normal(size=1), kit.lopsided_error, own_rng(rng)
    # Each of these models has the rows in the worst order, so a shuffle is likely to help.
    for _ in range(3):
        whole = rng.permutation(9)[:4, None] - 4
        y = whole.mean() * 3 - 1.5 * whole[:, 0]
        yield kit.Linear(1.5), whole, y, kit.lopsided_error, own_rng(rng)
    whole = np.argsort(rng.random((5, 3)), axis=0)
    yield model, whole, model(whole), kit.lopsided_error, own_rng(rng)


def _from_some_shuffle(result: Any, model: Any, X: Any, y: Any, loss: Any, rng: Any) -> None:
    require(len(result) == X.shape[1], "Return one importance for each column.")
    orders = np.array(list(permutations(range(len(y)))))
    for importance, column, weight in zip(result, X.T, model.weights, strict=True):
        gaps = y - model(X) - weight * (column[orders] - column)
        rises = np.maximum(3 * gaps, -gaps).mean(axis=1) - loss(y, model(X))  # lopsided_error
        is_possible = np.abs(rises - importance).min() < 1e-6
        require(is_possible or not isinstance(importance, int), kit.CUT_TO_INTEGERS)
        require(
            is_possible,
            "No single shuffle of a column changes `loss(y, y_pred)` by the amount returned. "
            f"{kit.NOT_A_SHUFFLE} Shuffle once, and keep the sign of the change.",
        )


EXAMPLE = "Linear(0, 1, 0), TABLE, OUTCOMES, absolute_error, np.random.default_rng(0)"

permutation_importance = Task(
    forest.permutation_importance,
    points=3,
    section="06_forest/6_importance",
    kit=kit,
    motivation="""
        Nobody can read two hundred trees, but you can experiment on them: spoil one feature and
        see how much worse the predictions get. It works for any fitted model.
    """,
    hints=[
        "Find the loss with nothing shuffled first, once.",
        "For each column, start from a new copy of `X`. `rng.permutation` returns a shuffled copy "
        "of what you give it; `rng.shuffle` works in place and returns None.",
    ],
    explanation="""
        Shuffling, unlike setting a column to 0, leaves the column with its usual values and
        removes only their link to the rows. The model is never refitted, so the result is about
        this model's reliance on the column.
    """,
    examples=[
        Example(EXAMPLE, rule=kit.credits_the_used_columns),
        Example(EXAMPLE, kit.shuffled_twice, kit.follows_the_seed),
        Example(EXAMPLE.replace("absolute_error", "gap_in_means"), rule=kit.keeps_the_values),
        Example(
            EXAMPLE.replace("0, 1, 0", "0, 0.01, 0").replace("OUTCOMES", "TABLE[:, 1] / 100"),
            rule=kit.keeps_the_fractions,
        ),
        Example(
            EXAMPLE.replace(
                "TABLE, OUTCOMES", "TABLE[::-1] * [0, 1, 0] + [99, 0, 50], OUTCOMES[::-1]"
            ),
            rule=kit.credits_the_used_columns,
        ),
    ],
    checks=[
        Check(
            "used columns score, ignored ones do not",
            lambda rng: [_nearly_right(rng, 0, 1), _nearly_right(rng, 0, 0, 1, 1)],
            rule=kit.credits_the_used_columns,
        ),
        Check(
            "one column at a time",
            lambda rng: [_nearly_right(rng, 0, 1, 0, 1, 1, 0)],
            rule=kit.credits_the_used_columns,
        ),
        Check("the exact change in the loss", _five_rows, weight=3, rule=_from_some_shuffle),
        Check(
            "uses rng",
            lambda rng: [_nearly_right(rng, 0, 1)],
            weight=1,
            probe=kit.shuffled_twice,
            rule=kit.follows_the_seed,
        ),
    ],
)


def _shuffled_losses(predict: Any, X: Any, y: Any, loss: Any, rng: Any) -> Any:
    tables = [np.where(mask, rng.permutation(X), X) for mask in np.eye(X.shape[1], dtype=bool)]
    return np.array([loss(y, predict(table)) for table in tables])


@permutation_importance.mistake(kit.NO_BASELINE)
def no_baseline(predict: Any, X: Any, y: Any, loss: Any, rng: Any) -> Any:
    return _shuffled_losses(predict, X, y, loss, rng)


@permutation_importance.mistake(kit.WRONG_SIGN)
def fall_in_loss(predict: Any, X: Any, y: Any, loss: Any, rng: Any) -> Any:
    return loss(y, predict(X)) - _shuffled_losses(predict, X, y, loss, rng)


@permutation_importance.mistake(kit.STAYS_SHUFFLED)
def one_copy_for_all(predict: Any, X: Any, y: Any, loss: Any, rng: Any) -> Any:
    shuffled, rises = X.copy(), []
    for column in shuffled.T:
        rng.shuffle(column)
        rises.append(loss(y, predict(shuffled)) - loss(y, predict(X)))
    return rises


@permutation_importance.mistake(kit.IGNORES_RNG)
def unseeded_shuffles(predict: Any, X: Any, y: Any, loss: Any, rng: Any) -> Any:
    return _shuffled_losses(predict, X, y, loss, np.random.default_rng()) - loss(y, predict(X))


@permutation_importance.mistake(kit.NOT_SHUFFLED)
def shuffle_thrown_away(predict: Any, X: Any, y: Any, loss: Any, rng: Any) -> Any:
    return np.zeros(X.shape[1])


@permutation_importance.mistake(kit.NOT_A_SHUFFLE)
def resamples_the_column(predict: Any, X: Any, y: Any, loss: Any, rng: Any) -> Any:
    tables = [np.where(mask, rng.choice(X, len(X)), X) for mask in np.eye(X.shape[1], dtype=bool)]
    return [loss(y, predict(table)) - loss(y, predict(X)) for table in tables]


@permutation_importance.mistake(kit.CUT_TO_INTEGERS)
def stored_like_a_row(predict: Any, X: Any, y: Any, loss: Any, rng: Any) -> Any:
    rises = np.zeros_like(X[0])
    rises[:] = _shuffled_losses(predict, X, y, loss, rng) - loss(y, predict(X))
    return rises


@permutation_importance.also_right
def by_masks(predict: Any, X: Any, y: Any, loss: Any, rng: Any) -> Any:
    return _shuffled_losses(predict, X, y, loss, rng) - loss(y, predict(X))


@permutation_importance.also_right
def one_order_and_put_back(predict: Any, X: Any, y: Any, loss: Any, rng: Any) -> Any:
    work, order, rises = X.astype(float), np.argsort(rng.random(len(y))), []
    for j in range(X.shape[1]):
        work[:, j] = X[order, j]
        rises.append(loss(y, predict(work)) - loss(y, predict(X)))
        work[:, j] = X[:, j]
    return rises

"""Part 3: learning curves."""

from typing import Any

import numpy as np

from autograder.assignments.bias_variance.inputs import split
from autograder.authoring.spec import Check, Example, Inputs, Part, Task
from coursekit.properties import bias_variance as kit
from solutions import bias_variance as reference


def _growing(rng: np.random.Generator) -> Inputs:
    yield kit.fit_smoother, *split(rng, 16, 9), [3, 7, 12], kit.mse
    yield kit.fit_smoother, *split(rng, 10, 14), np.array([4, 10]), kit.mse


def _any_sizes(rng: np.random.Generator) -> Inputs:
    yield kit.fit_smoother, *split(rng, 9, 5), [6, 1, 9, 3], kit.mse
    yield kit.fit_smoother, *split(rng, 1, 1), [1], kit.mse


def _another_loss(rng: np.random.Generator) -> Inputs:
    yield kit.fit_smoother, *split(rng, 10, 6), [4, 9], kit.lopsided


def _integers(rng: np.random.Generator) -> Inputs:
    yield kit.fit_smoother, *split(rng, 9, 6, whole=True), np.array([3, 8]), kit.mse


learning_curve = Task(
    reference.learning_curve,
    points=3,
    labels=("train_errors", "val_errors"),
    section="03_bias_variance/4_learning_curves",
    kit=kit,
    motivation="""
        Before anyone pays for more data, train on less than you have and see which way the
        errors are heading.
    """,
    hints=[
        "Each size needs a new fit. `X_train[:m]` is the first m rows.",
        "Score each model twice: on exactly the rows it was fitted to, and on every validation "
        "row. The true outcomes are the first argument of `loss`.",
    ],
    explanation="""
        Only the training set changes along the curve. The training error follows it, since it
        measures the fit to rows already seen; the validation set stays whole, so that its
        errors can be compared from one size to the next.
    """,
    examples=[
        Example(
            "fit_mean, np.zeros((3, 1)), np.array([0, 6, 6]), "
            "np.zeros((3, 1)), np.array([3, 3, 6]), [1, 2, 3], mse"
        ),
        Example(
            "fit_mean, np.zeros((4, 1)), np.array([1, 3, 8, 0]), "
            "np.zeros((1, 1)), np.array([5]), [3, 2], lopsided"
        ),
        Example(
            "fit_smoother, np.array([[5, 2], [1, 4], [3, 0]]), np.array([4, 9, 5]), "
            "np.array([[2, 3], [7, 6], [4, 1]]), np.array([3, 8, 5]), [3, 2], mse"
        ),
    ],
    checks=[
        Check("a growing training set", _growing, weight=5),
        Check("sizes in any order, down to one row", _any_sizes),
        Check("a loss whose argument order matters", _another_loss),
        Check("integer outcomes", _integers, weight=1),
    ],
)


def _scores(predict: Any, loss: Any, *sets: Any) -> Any:
    return [loss(y, predict(X)) for X, y in sets]


def _curves(fit: Any, X: Any, y: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any) -> Any:
    pairs = [_scores(fit(X[:m], y[:m]), loss, (X[:m], y[:m]), (X_val, y_val)) for m in sizes]
    return np.transpose(pairs)


@learning_curve.mistake(
    "Your training error uses every training row. Use only the first m, which the model has seen."
)
def scores_all_training_rows(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    sets = (X_train, y_train), (X_val, y_val)
    return np.transpose([_scores(fit(X_train[:m], y_train[:m]), loss, *sets) for m in sizes])


@learning_curve.mistake("You cut the validation set to m rows too. Use all of it at every size.")
def cuts_validation_rows(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    return np.hstack(
        [_curves(fit, X_train, y_train, X_val[:m], y_val[:m], [m], loss) for m in sizes]
    )


@learning_curve.mistake("You fit to all the training rows. For each size, fit to the first m.")
def fits_once(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    predict, val = fit(X_train, y_train), (X_val, y_val)
    return np.transpose([_scores(predict, loss, (X_train[:m], y_train[:m]), val) for m in sizes])


@learning_curve.mistake("The arguments of `loss` are swapped. The true outcomes come first.")
def swaps_loss_arguments(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    return _curves(fit, X_train, y_train, X_val, y_val, sizes, lambda y, h: loss(h, y))


@learning_curve.mistake("You sort the sizes. Keep the results in the order that was given.")
def sorts_sizes(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    return _curves(fit, X_train, y_train, X_val, y_val, sorted(sizes), loss)


@learning_curve.mistake(
    "You return one pair for each size. Return all the training errors, then all the others."
)
def list_of_pairs(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    return _curves(fit, X_train, y_train, X_val, y_val, sizes, loss).T


@learning_curve.mistake("You take one row too many. The slice `[:m]` already holds m rows.")
def one_row_more(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    return _curves(fit, X_train, y_train, X_val, y_val, np.add(sizes, 1), loss)


@learning_curve.mistake("You use 1, 2, 3, … rows. Use the numbers in `sizes` themselves.")
def counts_rows(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    return _curves(fit, X_train, y_train, X_val, y_val, range(1, len(sizes) + 1), loss)


@learning_curve.mistake("You return after the first size. Is `return` inside your loop?")
def returns_early(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    return _curves(fit, X_train, y_train, X_val, y_val, sizes[:1], loss)


@learning_curve.mistake("Your errors lose their fractions. Keep them in arrays of floats.")
def integer_errors(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    return _curves(fit, X_train, y_train, X_val, y_val, sizes, loss).astype(int)


@learning_curve.mistake("You fit to row m alone. Fit to all of the first m rows: `[:m]`.")
def fits_one_row(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    models = [(m, fit(X_train[m - 1 : m], y_train[m - 1 : m])) for m in sizes]
    return np.transpose(
        [_scores(model, loss, (X_train[:m], y_train[:m]), (X_val, y_val)) for m, model in models]
    )


@learning_curve.mistake("You fit to the last m rows. Take the first m, with `[:m]`.")
def last_rows(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    models = [(fit(X_train[-m:], y_train[-m:]), m) for m in sizes]
    train = [loss(y_train[-m:], predict(X_train[-m:])) for predict, m in models]
    return train, [loss(y_val, predict(X_val)) for predict, _ in models]


@learning_curve.also_right
def as_one_array(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    return _curves(fit, X_train, y_train, X_val, y_val, sizes, loss)


@learning_curve.also_right
def fits_first_scores_later(
    fit: Any, X_train: Any, y_train: Any, X_val: Any, y_val: Any, sizes: Any, loss: Any
) -> Any:
    models = {m: fit(X_train[np.arange(m)], y_train[np.arange(m)]) for m in sorted(sizes)}
    train = [loss(y_train[:m], models[m](X_train)[:m]) for m in sizes]
    return [train, [loss(y_val, models[m](X_val)) for m in sizes]]


part = Part(
    "Will more data help?",
    [learning_curve],
    payoff_text="""
        These are your learning curves for fuel economy from a car's weight and year. Look at
        each model with 45 cars and decide whether you would pay for more. Then move the slider.
    """,
    payoff_code="""
        from IPython.display import display

        from coursekit.demos.bias_variance import learning_curves

        display(learning_curves(learning_curve=learning_curve))
    """,
)

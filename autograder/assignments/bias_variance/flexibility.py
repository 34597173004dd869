"""Part 4: the validation curve, and a model chosen from it."""

from typing import Any

import numpy as np

from autograder.assignments.bias_variance.inputs import rows
from autograder.assignments.bias_variance.simplest import one_standard_error_rule
from autograder.authoring.spec import Check, Example, Inputs, Part, Task
from coursekit.properties import bias_variance as kit
from solutions import bias_variance as reference


def _folds(rng: np.random.Generator, n: int, k: int) -> list[tuple[np.ndarray, np.ndarray]]:
    labels = rng.permutation(n) % k
    return [(np.flatnonzero(labels != i), np.flatnonzero(labels == i)) for i in range(k)]


def _ordinary(rng: np.random.Generator) -> Inputs:
    yield kit.smoother, [0.2, 3.0], *rows(rng, 14), _folds(rng, 14, 3), kit.mse
    yield kit.smoother, np.array([0.1, 1.0, 9.0]), *rows(rng, 11), _folds(rng, 11, 2), kit.mse


def _partial_folds(rng: np.random.Generator) -> Inputs:
    order = rng.permutation(12)
    folds = [(order[:4], order[4:7]), (order[:7], order[7:8])]
    yield kit.smoother, [0.3, 2.0], *rows(rng, 12), folds, kit.mse
    yield kit.smoother, [0.5], *rows(rng, 12), folds[:1], kit.mse


def _any_settings(rng: np.random.Generator) -> Inputs:
    yield kit.first_columns, [2, None, 1], *rows(rng, 9), _folds(rng, 9, 2), kit.mse
    yield kit.smoother, [4, 0, 1], *rows(rng, 9, whole=True), _folds(rng, 9, 2), kit.mse


def _another_loss(rng: np.random.Generator) -> Inputs:
    yield kit.smoother, [0.4, 5.0], *rows(rng, 10), _folds(rng, 10, 2), kit.lopsided


validation_curve = Task(
    reference.validation_curve,
    points=3,
    labels=("train_errors", "val_errors"),
    section="03_bias_variance/2_degree",
    kit=kit,
    motivation="""
        One validation set gives one opinion. Cross-validating every setting gives several, and
        the training errors beside them say whether a bad setting underfits or overfits.
    """,
    hints=[
        "Make two empty tables, with a row for each value and a column for each fold. Fill them "
        "with two nested loops.",
        "A fold holds row numbers, so `X[train]` and `y[train]` are its training set. Fit once, "
        "then score that model on both sets of rows.",
    ],
    explanation="""
        This is cross-validation inside a loop over settings, with the training error kept too.
        The folds are left unaveraged because their spread says how far to trust their mean.
    """,
    examples=[
        Example(
            "shrunk_mean, [1, 0, 3], np.zeros((3, 1)), np.array([2, 6, 10]), "
            "[(np.array([0, 1]), np.array([2])), (np.array([1, 2]), np.array([0]))], mse"
        ),
        Example(
            "shrunk_mean, [1], np.zeros((4, 1)), np.array([2, 7, 8, 40]), "
            "[(np.array([0, 1]), np.array([2]))], lopsided"
        ),
        Example(
            "smoother, [4, 2], np.array([[5, 2], [1, 4], [0, 3]]), np.array([4, 9, 2]), "
            "[(np.array([2, 0]), np.array([1]))], mse"
        ),
    ],
    checks=[
        Check("several values and folds", _ordinary, weight=5),
        Check("folds that leave rows unused, and a single fold", _partial_folds),
        Check("settings of any kind and order, and integer outcomes", _any_settings, weight=1),
        Check("a loss whose argument order matters", _another_loss),
    ],
)


def _tables(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    errors = np.zeros((2, len(values), len(folds)))
    for k, fold in enumerate(folds):
        for i, value in enumerate(values):
            predicted = make_fit(value)(X[fold[0]], y[fold[0]])(X)
            errors[:, i, k] = [loss(y[side], predicted[side]) for side in fold]
    return errors


@validation_curve.mistake("You fit to every row, so validation rows leak in. Use the fold's own.")
def fits_every_row(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    return _tables(lambda value: lambda *_: make_fit(value)(X, y), values, X, y, folds, loss)


@validation_curve.mistake("You average over the folds. Keep one column for each fold.")
def averages_folds(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    return _tables(make_fit, values, X, y, folds, loss).mean(axis=2)


@validation_curve.mistake("Your tables are transposed. Rows are values and columns are folds.")
def transposed(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    return _tables(make_fit, values, X, y, folds, loss).transpose(0, 2, 1)


@validation_curve.mistake("The two tables are swapped. The training errors come first.")
def validation_first(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    return _tables(make_fit, values, X, y, folds, loss)[::-1]


@validation_curve.mistake("The arguments of `loss` are swapped. The true outcomes come first.")
def prediction_first(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    return _tables(make_fit, values, X, y, folds, lambda truth, h: loss(h, truth))


@validation_curve.mistake(
    "You train on every row outside the validation set. Use the fold's own training indices."
)
def trains_on_the_rest(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    filled = [(np.setdiff1d(np.arange(len(y)), val), val) for _, val in folds]
    return _tables(make_fit, values, X, y, filled, loss)


@validation_curve.mistake(
    "Both tables hold the validation errors. Are they one array with two names?"
)
def one_table(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    return _tables(make_fit, values, X, y, folds, loss)[[1, 1]]


@validation_curve.mistake("You give `make_fit` the position of each value. Give it the value.")
def positions(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    return _tables(make_fit, range(len(values)), X, y, folds, loss)


@validation_curve.mistake("Your errors lose their fractions. Keep them in arrays of floats.")
def integer_tables(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    return _tables(make_fit, values, X, y, folds, loss).astype(int)


@validation_curve.also_right
def folds_outermost(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    return _tables(make_fit, values, X, y, folds, loss)


@validation_curve.also_right
def refits_for_each_table(make_fit: Any, values: Any, X: Any, y: Any, folds: Any, loss: Any) -> Any:
    return [
        [
            [loss(y[f[side]], make_fit(value)(X[f[0]], y[f[0]])(X[f[side]])) for f in folds]
            for value in values
        ]
        for side in (0, 1)
    ]


part = Part(
    "The simplest model that will do",
    [validation_curve, one_standard_error_rule],
    payoff_text="""
        A new problem: predict how far diabetes will have progressed after a year, from the first
        three powers of ten measurements on 150 patients. The penalties run from strongest to
        weakest, so the simplest model comes first. How much stronger a penalty does your rule
        choose than the one with the lowest cost, and how much validation cost does it give up?
    """,
    payoff_code="""
        import matplotlib.pyplot as plt
        from sklearn.metrics import mean_squared_error
        from sklearn.model_selection import KFold

        from coursekit import datasets, learners, style

        style.use()
        patients = datasets.diabetes()
        X, y = patients.X[:150], patients.y[:150]
        lams = np.logspace(4, -2, 13)
        folds = list(KFold(10, shuffle=True, random_state=0).split(X))
        train, val = map(np.array, validation_curve(
            lambda lam: learners.polynomial(3, lam), lams, X, y, folds,
            lambda y_true, y_pred: mean_squared_error(y_true, y_pred) / 2,
        ))
        costs = val.mean(axis=1)
        lowest, chosen = costs.argmin(), int(one_standard_error_rule(val))

        fig, ax = plt.subplots()
        ax.semilogx(lams, costs, "x--", color=style.VALIDATION, label="Validation")
        ax.semilogx(lams, train.mean(axis=1), "o-", color=style.TRAIN, label="Training")
        for i, name, marker in [(lowest, "Lowest", "kv"), (chosen, "Your rule", "k*")]:
            label = f"{name}: λ = {lams[i]:.3g}, J = {costs[i]:.0f}"
            ax.plot(lams[i], costs[i], marker, markersize=11, label=label)
        ax.set(xlabel="Penalty λ", ylabel="Cost J")
        ax.legend(loc="upper left")
        plt.show()
    """,
)

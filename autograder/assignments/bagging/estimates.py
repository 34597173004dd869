"""Part 4: error estimates from the rows left out."""

from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.assignments.bagging.blend import error_632_plus
from autograder.authoring.spec import Check, Example, Inputs, Part, Task
from solutions import bagging

MODELS = 7


def _bag(rng: Generator, voters: Any, labels: Any, extra: int = 0) -> tuple[Any, ...]:
    """A bag in which row i is left out by `voters[i]` models. Samples have n + `extra` draws."""
    n = len(voters)
    in_bag = rng.permuted(np.arange(MODELS)[:, None] >= rng.permutation(voters), axis=0)
    samples = [rng.permutation(np.resize(np.flatnonzero(rows), n + extra)) for rows in in_bag]
    y = rng.choice(labels, size=n)
    guesses = rng.choice(labels, size=(MODELS, n))
    # Like deep trees, the models are mostly right about the rows that they saw.
    return np.where(rng.random((MODELS, n)) < np.where(in_bag, 0.8, 0.2), y, guesses), samples, y


def clear_votes(rng: Generator) -> Inputs:
    return [_bag(rng, np.resize([1, 3, 3], n), [0, 1]) for n in (23, 29, 31, 37)]


def rows_never_left_out(rng: Generator) -> Inputs:
    return [_bag(rng, np.resize([0, 1, 3], n), [0, 1]) for n in (23, 31, 40)]


def tied_votes(rng: Generator) -> Inputs:
    for labels in ([0, 1], [0, 1], [0, 2, 5], [1, 3, 4, 99]):
        yield _bag(rng, np.resize([2, 2, 4, 3], 37), labels)
    # A set happens to list small labels in order, but not these.
    yield rng.permutation([[0, 1, 9], [0, 8, 16]]), [np.array([0])] * 2, np.array([0, 1, 9])


def unusual_bags(rng: Generator) -> Inputs:
    yield _bag(rng, np.resize([1, 3], 24), [0, 1], extra=5)
    yield _bag(rng, np.resize([1, 3], 24), [0])
    y = rng.integers(2, size=9)
    yield rng.integers(2, size=(1, 9)), [rng.integers(9, size=3)], y
    yield np.array([1 - y] * 3), [rng.integers(9, size=size) for size in (1, 4, 12)], y
    yield np.array([1 - y] * 2), [rng.permutation(9), rng.permutation(9)], y
    yield np.array([[0]]), [np.array([0])], np.array([1])


oob_error = Task(
    bagging.oob_error,
    points=4,
    section="05_bagging/5_out_of_bag",
    motivation="""
        Every training row is new to about a third of the models. Let those alone vote on it,
        and the bag measures its own error with no validation set and no further fitting.
    """,
    hints=[
        "Take one row i. Which models b may vote on it? Collect their `predictions[b, i]`.",
        "Vote first, and compare the winner with `y[i]` afterwards: one verdict for each row.",
        "Keep two counts: rows that had at least one voter, and those among them voted wrong.",
    ],
    explanation="""
        Each model drops a ballot into the box of every row it missed. Only boxes with ballots
        are counted, in the numerator and in the denominator.
    """,
    examples=[
        Example(
            "np.array([[0, 1, 1], [0, 0, 1]]), "
            "[np.array([0, 1, 1]), np.array([0, 2, 0])], np.array([0, 1, 1])"
        ),
        Example(
            "np.array([[1, 1, 0], [1, 1, 1], [1, 0, 1]]), "
            "[np.array([0, 0, 0]), np.array([0, 0, 0]), np.array([0, 0, 0])], np.array([1, 1, 1])"
        ),
        Example(
            "np.array([[0, 2], [0, 1]]), [np.array([0, 0]), np.array([0, 0])], np.array([0, 1])"
        ),
        Example(
            "np.array([[0, 1], [0, 8]]), [np.array([0, 0]), np.array([0, 0])], np.array([0, 1])"
        ),
        Example("np.array([[1, 0]]), [np.array([1, 0])], np.array([0, 1])"),
        Example(
            "np.array([[2, 1, 1], [0, 0, 2], [1, 2, 0]]), "
            "[np.array([1, 1]), np.array([2, 0]), np.array([1, 0])], np.array([2, 0, 0])"
        ),
    ],
    checks=[
        Check("every row has a clear vote", clear_votes, weight=3),
        Check("rows that are in every sample", rows_never_left_out),
        Check("several classes, and ties", tied_votes),
        Check("one model, one class, other sample sizes, no row left out", unusual_bags, weight=1),
    ],
)


def _ballots(predictions: Any, samples: Any) -> Any:
    return [
        [label for label, sample in zip(column, samples, strict=True) if i not in sample]
        for i, column in enumerate(predictions.T.tolist())
    ]


def _winner(box: Any) -> Any:
    return max(sorted(box), key=box.count, default=0)


def _verdicts(boxes: Any, y: Any, winner: Any) -> Any:
    return [winner(box) != label for box, label in zip(boxes, y, strict=True) if box]


@oob_error.mistake("Every model votes on every row. Leave out the models that were fitted to it.")
def everyone_votes(predictions: Any, samples: Any, y: Any) -> Any:
    return np.mean(_verdicts(predictions.T.tolist(), y, _winner))


@oob_error.mistake("That scores the models one by one. Take each row's vote, then score the vote.")
def scores_single_models(predictions: Any, samples: Any, y: Any) -> Any:
    unseen = [np.setdiff1d(np.arange(len(y)), sample) for sample in samples]
    errors = [
        np.mean(predictions[b, rows] != y[rows]) for b, rows in enumerate(unseen) if len(rows)
    ]
    return np.mean(errors or 0)


@oob_error.mistake("Skipped rows are still in the denominator. Divide by the rows that had a vote.")
def divides_by_n(predictions: Any, samples: Any, y: Any) -> Any:
    return sum(_verdicts(_ballots(predictions, samples), y, _winner)) / len(y)


@oob_error.mistake("A row with no voters is treated as a vote for class 0. Skip it.")
def empty_box_is_zero(predictions: Any, samples: Any, y: Any) -> Any:
    return np.mean([_winner(box) for box in _ballots(predictions, samples)] != y)


@oob_error.mistake("A tie goes to the smallest label, not to the one that was seen first.")
def first_seen_wins(predictions: Any, samples: Any, y: Any) -> Any:
    boxes = _ballots(predictions, samples)
    return np.mean(_verdicts(boxes, y, lambda box: max(box, key=box.count)) or 0)


@oob_error.mistake("When no row is left out there is nothing to average. Return 0.0 then.")
def nothing_to_average(predictions: Any, samples: Any, y: Any) -> Any:
    return np.mean(_verdicts(_ballots(predictions, samples), y, _winner))


@oob_error.mistake("That is the share of votes that are right. Return the share that are wrong.")
def returns_accuracy(predictions: Any, samples: Any, y: Any) -> Any:
    wrong = _verdicts(_ballots(predictions, samples), y, _winner)
    return 1 - np.mean(wrong) if wrong else 0


@oob_error.mistake("The models that saw a row are voting on it. Ask those that missed it.")
def only_insiders_vote(predictions: Any, samples: Any, y: Any) -> Any:
    missed = [np.setdiff1d(np.arange(len(y)), sample) for sample in samples]
    return np.mean(_verdicts(_ballots(predictions, missed), y, _winner) or 0)


@oob_error.mistake("One sample is used for every model. Each model has its own.")
def first_sample_for_all(predictions: Any, samples: Any, y: Any) -> Any:
    boxes = _ballots(predictions, [samples[0]] * len(samples))
    return np.mean(_verdicts(boxes, y, _winner) or 0)


@oob_error.mistake("A tie goes to the smallest label. A set has no order, so sort it before `max`.")
def first_in_the_set_wins(predictions: Any, samples: Any, y: Any) -> Any:
    boxes = _ballots(predictions, samples)
    return np.mean(_verdicts(boxes, y, lambda box: max(set(box), key=box.count)) or 0)


@oob_error.also_right
def row_by_row(predictions: Any, samples: Any, y: Any) -> Any:
    wrong = _verdicts(_ballots(predictions, samples), y, _winner)
    return sum(wrong) / len(wrong) if wrong else 0


@oob_error.also_right
def with_a_mask(predictions: Any, samples: Any, y: Any) -> Any:
    unseen = np.array([~np.isin(np.arange(len(y)), sample) for sample in samples])
    counts = [(unseen & (predictions == c)).sum(axis=0) for c in range(predictions.max() + 1)]
    scored = unseen.any(axis=0)
    return np.sum(scored & (np.argmax(counts, axis=0) != y)) / max(scored.sum(), 1)


part = Part(
    "Error estimates from the rows left out",
    [oob_error, error_632_plus],
    payoff_text="""
        Trees are fitted to bootstrap samples of 250 breast masses. Your `oob_error` follows the
        bag's error as it grows, and your `error_632_plus` estimates the error of one tree fitted
        to all 250. Neither sees the other 319 masses. How close do they come to the test errors
        measured on those? Expect .632+ to be too low: a deep tree memorises its rows and has
        also learnt something, which is where that estimate breaks. The figures are means over
        eight splits and still hold some luck; try `splits = 1` to see how much there is in one.
    """,
    payoff_code="""
        import matplotlib.pyplot as plt
        from sklearn.ensemble import BaggingClassifier

        from coursekit import datasets, learners, style

        style.use()
        splits, sizes = 8, [1, 3, 7, 15, 31]
        cancer, fit = datasets.breast_cancer(), learners.tree_classifier()
        oob, tested, one_tree = [], [], []
        for split in range(splits):
            train, test = np.split(np.random.default_rng(split).permutation(569), [250])
            X, y, y_test = cancer.X[train], cancer.y[train], cancer.y[test]
            bag = BaggingClassifier(n_estimators=31, random_state=split).fit(X, y)
            samples = bag.estimators_samples_
            said = np.array([member.predict(cancer.X) for member in bag.estimators_])
            oob.append([oob_error(said[:b, train], samples[:b], y) for b in sizes])
            tested.append([np.mean((said[:b, test].mean(axis=0) > 0.5) != y_test) for b in sizes])

            tree = fit(X, y)(cancer.X)
            boot = np.mean([oob_error(said[[b]][:, train], [samples[b]], y) for b in range(31)])
            gamma = np.mean(y[:, None] != tree[train])
            estimate = error_632_plus(np.mean(tree[train] != y), boot, gamma)
            one_tree.append([estimate, np.mean(tree[test] != y_test)])

        print("One tree: .632+ {:.3f}, test {:.3f}".format(*np.mean(one_tree, axis=0)))
        fig, ax = plt.subplots()
        ax.plot(sizes, np.mean(oob, axis=0), "o-", color=style.VALIDATION, label="Out of bag")
        ax.plot(sizes, np.mean(tested, axis=0), "s--", color=style.TEST, label="Test")
        ax.set(xlabel="Trees in the bag", ylabel="Error rate", ylim=(0, None))
        ax.legend()
        plt.show()
    """,
)

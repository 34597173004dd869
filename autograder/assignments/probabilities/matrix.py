"""The confusion matrix of any number of classes, for part 5."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.authoring.spec import Check, Example, Inputs, Task
from solutions import probabilities


def every_class(rng: Generator) -> Inputs:
    for k in (2, 3, 4, 6):
        y = rng.permutation(np.append(np.arange(k), rng.integers(k, size=40, dtype=int)))
        yield y, np.where(rng.random(len(y)) < 0.5, y, rng.integers(k, size=len(y), dtype=int)), k


def absent_classes(rng: Generator) -> Inputs:
    yield rng.choice([1, 4, 7], size=20), rng.choice([1, 2, 7], size=20), 10
    yield rng.integers(3, size=12, dtype=int), np.zeros(12, dtype=int), 3
    yield rng.choice([0, 1], size=1), rng.choice([0, 2], size=1), 4


def small_integers(rng: Generator) -> Inputs:
    """Neither a cell's number nor its count fits in the labels' dtype."""
    for dtype in (np.uint8, np.int8):
        y, y_pred = rng.choice([0, 7, 18, 19], size=(2, 330)).astype(dtype)
        y[:300], y_pred[:300] = 19, 18
        order = rng.permutation(330)
        yield y[order], y_pred[order], 20


confusion_matrix = Task(
    probabilities.confusion_matrix,
    points=2,
    section="08_probabilities/5_many_classes",
    motivation="With several classes, it matters which class is mistaken for which.",
    hints=[
        "Start from a square array of zeros, whose size comes from `n_classes`.",
        "Loop over `zip(y, y_pred)`. Each pair adds 1 to one cell: the true class is the row.",
    ],
    explanation="Each case adds 1 to one cell. `np.add.at` does that without a Python loop.",
    examples=[
        Example("np.array([2, 0, 1, 0, 2, 0]), np.array([2, 1, 1, 1, 0, 0]), 3"),
        Example("np.array([3, 1, 3]), np.array([1, 0, 1]), 5"),
        Example("np.full(300, 1, dtype=np.uint8), np.full(300, 0, dtype=np.uint8), 2"),
        Example("np.array([11, 0], dtype=np.int8), np.array([10, 0], dtype=np.int8), 12"),
    ],
    checks=[
        Check("every class occurs", every_class, weight=4),
        Check("classes that do not occur", absent_classes, weight=2),
        Check("8-bit labels", small_integers, weight=1),
    ],
)


def _counted(y: Any, y_pred: Any, classes: Any) -> Any:
    pairs = Counter(zip(y.tolist(), y_pred.tolist(), strict=True))
    return np.array([[pairs[j, k] for k in classes] for j in classes])


@confusion_matrix.mistake("The matrix is transposed. The true class chooses the row.")
def transposed(y: Any, y_pred: Any, n_classes: Any) -> Any:
    return _counted(y_pred, y, range(n_classes))


@confusion_matrix.mistake("`matrix[y, y_pred] += 1` counts a repeated pair once. Use a loop.")
def repeats_count_once(y: Any, y_pred: Any, n_classes: Any) -> Any:
    counts = np.zeros((n_classes, n_classes), dtype=int)
    counts[y, y_pred] += 1
    return counts


@confusion_matrix.mistake("A class that does not occur still has a row and a column of zeros.")
def only_classes_seen(y: Any, y_pred: Any, n_classes: Any) -> Any:
    return _counted(y, y_pred, np.union1d(y, y_pred).tolist())


@confusion_matrix.mistake("Take the size from `n_classes`. The highest class may not occur.")
def size_from_the_labels(y: Any, y_pred: Any, n_classes: Any) -> Any:
    return _counted(y, y_pred, range(int(max(y.max(), y_pred.max())) + 1))


@confusion_matrix.mistake("Those are shares of each row. Return the counts.")
def shares_of_rows(y: Any, y_pred: Any, n_classes: Any) -> Any:
    counts = _counted(y, y_pred, range(n_classes))
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)


@confusion_matrix.mistake("The counts overflow the labels' dtype. Make the matrix with dtype=int.")
def counts_overflow(y: Any, y_pred: Any, n_classes: Any) -> Any:
    return _counted(y, y_pred, range(n_classes)).astype(y.dtype)


@confusion_matrix.mistake("`y * n_classes` overflows 8-bit labels. Use `y.astype(int)` first.")
def cell_numbers_overflow(y: Any, y_pred: Any, n_classes: Any) -> Any:
    return np.bincount(y * n_classes + y_pred, minlength=n_classes**2).reshape(n_classes, -1)


@confusion_matrix.also_right
def by_indicators(y: Any, y_pred: Any, n_classes: Any) -> Any:
    return np.eye(n_classes)[y].T @ np.eye(n_classes)[y_pred]


@confusion_matrix.also_right
def case_by_case(y: Any, y_pred: Any, n_classes: Any) -> Any:
    counts = [[0] * n_classes for _ in range(n_classes)]
    for truth, guess in zip(y, y_pred, strict=True):
        counts[truth][guess] += 1
    return counts

"""Friedman's first regression problem, where the truth is known and training sets are free."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from coursekit.learners import Fit, Predict

ROWS, FEATURES = 200, 10
# Where every model is asked for predictions. scikit-learn's trees work in 32 bits.
POINTS = np.random.default_rng(2).random((300, FEATURES), dtype=np.float32)


def truth(X: np.ndarray) -> np.ndarray:
    """The noise-free outcome. It ignores all but the first five features."""
    x1, x2, x3, x4, x5 = X[:, :5].T
    return 10 * np.sin(np.pi * x1 * x2) + 20 * (x3 - 0.5) ** 2 + 10 * x4 + 5 * x5


def training_sets(count: int, seed: int = 0) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Independent training sets `(X, y)`, with noise of variance 1."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        X = rng.random((ROWS, FEATURES), dtype=np.float32)
        yield X, truth(X) + rng.normal(size=ROWS)


def bias_squared(predictions: np.ndarray) -> float:
    """The squared gap between the truth and the mean of any array of predictions at POINTS."""
    mean = predictions.reshape(-1, len(POINTS)).mean(axis=0)
    return float(np.mean((mean - truth(POINTS)) ** 2))


@dataclass(frozen=True)
class Forests:
    """A forest on each of many training sets, as the path of each of POINTS down each tree."""

    means: np.ndarray  # of the nodes on every path, end to end
    roots: np.ndarray  # where each path starts in `means`, as (datasets, trees, points)
    leaves: np.ndarray  # and where it ends

    def predictions(self, depth: int | None) -> np.ndarray:
        """A shallow tree is the top of a full one, so one forest serves every depth."""
        nodes = self.leaves if depth is None else np.minimum(self.roots + depth, self.leaves)
        return self.means[nodes].astype(float)


@lru_cache(maxsize=9)
def forests(datasets: int, trees: int, fraction: float, features: int, seed: int) -> Forests:
    """Each tree sees `fraction * ROWS` rows, drawn with replacement, and `features` at a split."""
    state = np.random.RandomState(seed)
    lengths, means = [], []
    for X, y in training_sets(datasets, seed):
        for copies in state.multinomial(round(fraction * ROWS), [1 / ROWS] * ROWS, size=trees):
            tree = _fitted_tree(X, y, copies, max_features=features, random_state=state).tree_
            paths = tree.decision_path(POINTS)
            lengths.append(np.diff(paths.indptr))
            means.append(tree.value[paths.indices, 0, 0].astype(np.float32))
    length = np.reshape(lengths, (datasets, trees, len(POINTS)))
    stops = np.cumsum(length).reshape(length.shape)
    return Forests(np.concatenate(means), stops - length, stops - 1)


def tree_predictions(
    datasets: int = 40,
    trees: int = 25,
    *,
    depth: int | None = None,
    fraction: float = 1.0,
    features: int = FEATURES,
    seed: int = 0,
) -> np.ndarray:
    """The predictions of `forests` at POINTS, as a (datasets, trees, points) array."""
    return forests(datasets, trees, fraction, features, seed).predictions(depth)


def tree_learner(depth: int | None) -> Fit:
    """A regression tree for these training sets, several times quicker than a checked one."""
    state = np.random.RandomState(0)

    def fit(X: np.ndarray, y: np.ndarray) -> Predict:
        tree = _fitted_tree(X, y, None, max_depth=depth, random_state=state).tree_
        return lambda X_new: tree.predict(np.asarray(X_new, dtype=np.float32))[:, 0]

    return fit


def _fitted_tree(X: np.ndarray, y: np.ndarray, copies: np.ndarray | None, **options: Any) -> Any:
    from sklearn import config_context
    from sklearn.tree import DecisionTreeRegressor

    # On 200 rows, checking the input would take longer than growing the tree.
    with config_context(skip_parameter_validation=True, assume_finite=True):
        return DecisionTreeRegressor(**options).fit(
            np.asarray(X, dtype=np.float32), y, sample_weight=copies, check_input=False
        )

"""The capstone's study of whom a clinic should call: its data, costs and candidate learners."""

import numpy as np

from coursekit import datasets, learners
from coursekit.learners import Fit

COST_FP, COST_FN = 1, 10
THRESHOLDS = np.arange(1, 51) / 100


def frequent_visitors() -> tuple[np.ndarray, np.ndarray]:
    """`X` and `y` of the RAND data, where a positive is a year with ten or more visits."""
    data = datasets.randhie()
    return data.X, (data.y >= 10).astype(int)


def people() -> np.ndarray:
    """Whose year each row of `frequent_visitors` is, as a label from 0."""
    groups = datasets.randhie().groups
    assert groups is not None
    return groups


def limitation() -> np.ndarray:
    """Whether each row's person has a physical limitation: "yes", "no" or "unknown"."""
    physlm = datasets.randhie()["physlm"]
    return np.select([physlm == 1, physlm == 0], ["yes", "no"], "unknown")


def profiles(X: np.ndarray) -> np.ndarray:
    """A label from 0 for each row. Two rows share one when all their features are equal."""
    return np.unique(X, axis=0, return_inverse=True)[1]


def development_rows() -> np.ndarray:
    """The rows outside the book's test set, for work that comes before the capstone.

    They are stored, because drawing them is one of the capstone's tasks.
    """
    in_test = np.loadtxt(datasets.DATA / "randhie_test_profiles.csv", dtype=int, skiprows=1)
    return np.flatnonzero(~np.isin(profiles(datasets.randhie().X), in_test))


def row_costs(y: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """What each row's prediction costs: nothing if it is right."""
    return np.where(y == 1, COST_FN, COST_FP) * (y != y_pred)


def mean_cost(y: np.ndarray, y_pred: np.ndarray) -> float:
    """The study's loss."""
    return float(row_costs(y, y_pred).mean())


def candidates(forests: bool = True) -> dict[str, Fit]:
    """Learners that score a row by its probability of being positive. Forests take the longest."""
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.tree import DecisionTreeClassifier

    models = {
        "shallow tree": DecisionTreeClassifier(max_depth=3, random_state=0),
        "full tree": DecisionTreeClassifier(random_state=0),
    }
    if forests:
        models["smooth forest"] = RandomForestClassifier(40, min_samples_leaf=50, random_state=0)
        models["full forest"] = RandomForestClassifier(40, random_state=0)
    trees = {name: learners.from_sklearn(model, probability=True) for name, model in models.items()}
    return {"logistic regression": learners.logistic_probability(), **trees}

"""Part 2: a forest."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.assignments.forest.inputs import own_rng
from autograder.authoring.spec import Check, Example, Inputs, Task
from coursekit.properties import forest as kit
from solutions import forest

# A right answer fails with a chance below 1e-8. Twenty samples of 6 rows miss some row with
# chance at most 6 (5/6)^120 < 2e-9, and twenty of 9 rows with 9 (8/9)^180 < 6e-9.
# No sample repeating a row, all samples agreeing, or two draws being equal is rarer still.


def _case(rng: Generator, n: int, votes: np.ndarray) -> tuple[Any, ...]:
    own = own_rng(rng)
    return rng.normal(size=(n, 2)).round(6), rng.permutation(n) % 3, len(votes), own, votes


def _two_classes(rng: Generator) -> Inputs:
    # All eight ways in which three trees can vote, so that no one tree has the answer.
    patterns = np.array(list(np.ndindex(2, 2, 2)))
    yield _case(rng, 8, rng.permutation(patterns).T)
    yield _case(rng, 5, rng.integers(0, 2, (7, 10)))


def _ties(rng: Generator) -> Inputs:
    awkward = np.array([[2, 2, 0, 0], [4, 1, 4, 1], [0, 5, 5, 2], [3, 2, 1, 6]]).T
    yield _case(rng, 5, np.hstack([awkward, rng.integers(0, 4, (4, 8))]))
    # A set happens to list small labels in order, but not these.
    yield _case(rng, 5, rng.permuted([[1, 3, 9, 10], [8, 96, 16, 2]], axis=0))


def _smallest(rng: Generator) -> Inputs:
    yield _case(rng, 4, rng.integers(0, 3, (1, 5)))
    yield _case(rng, 1, rng.integers(0, 2, (3, 1)))


def _many_trees(rng: Generator) -> Inputs:
    return [_case(rng, n, np.zeros((20, 1), dtype=int)) for n in (6, 9)]


def _a_few_trees(rng: Generator) -> Inputs:
    return [_case(rng, 10, np.zeros((4, 1), dtype=int))]


ROWS = "np.array([[7, 2], [0, 9], [5, 4], [1, 8], [6, 3], [2, 5]]), np.array([2, 0, 5, 1, 4, 3])"
RNG = "np.random.default_rng(0)"
TWENTY = f"{ROWS}, 20, {RNG}, np.zeros((20, 1), dtype=int)"

random_forest = Task(
    forest.random_forest,
    points=3,
    section="06_forest/2_forests",
    kit=kit,
    motivation="""
        The forest itself is short, because `grow` is handed to you. The checks call it through
        `watched(random_forest, X, y, n_trees, rng, votes)`, which supplies toy trees with fixed
        votes and notes the sample that each was given.
    """,
    hints=[
        "Draw row numbers, and use the same ones to index both `X` and `y`.",
        "Keep the trees in a list, and define `predict` after the loop that grows them.",
        "Stack the trees' predictions into a (trees, rows) array and count each column's labels.",
    ],
    explanation="""
        Passing the same generator to every tree is right: it moves on with each draw, so no two
        trees get the same numbers, and one seed still fixes the whole forest.
    """,
    examples=[
        Example(
            f"{ROWS}, 4, {RNG}, np.array([[0, 5, 2], [1, 5, 2], [1, 5, 1], [1, 0, 1]])",
            kit.watched,
            kit.trees_vote,
        ),
        Example(f"{ROWS}, 2, {RNG}, np.array([[1, 16], [8, 9]])", kit.watched, kit.trees_vote),
        Example(TWENTY, kit.watched, kit.bootstraps),
        Example(TWENTY, kit.watched, kit.trees_draw_differently),
        Example(TWENTY, kit.watched_twice, kit.follows_the_seed),
        Example(f"{ROWS}, 1, {RNG}, np.array([[2, 0]])", kit.watched, kit.trees_vote),
    ],
    checks=[
        Check("the trees vote", _two_classes, 2, kit.watched, kit.trees_vote),
        Check("a bootstrap sample for each tree", _many_trees, 4, kit.watched, kit.bootstraps),
        Check("more classes, and tied votes", _ties, 1, kit.watched, kit.trees_vote),
        Check("one tree or one row", _smallest, 1, kit.watched, kit.trees_vote),
        Check("each tree's own draws", _a_few_trees, 1, kit.watched, kit.trees_draw_differently),
        Check("uses rng", _a_few_trees, 1, kit.watched_twice, kit.follows_the_seed),
    ],
)


def _voting(trees: Any) -> Any:
    return lambda X: [np.bincount(cast).argmax() for cast in np.array([t(X) for t in trees]).T]


def _samples(y: Any, n_trees: Any, rng: Any) -> Any:
    return rng.choice(len(y), (n_trees, len(y)))


@random_forest.mistake(kit.NO_REPEATS)
def without_replacement(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    samples = [rng.permutation(len(y)) for _ in range(n_trees)]
    return _voting([grow(X[rows], y[rows], rng) for rows in samples])


@random_forest.mistake(kit.WRONG_SIZE)
def samples_63_per_cent(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    samples = _samples(y, n_trees, rng)[:, : round(0.632 * len(y))]
    return _voting([grow(X[rows], y[rows], rng) for rows in samples])


@random_forest.mistake(kit.ONE_SAMPLE)
def one_sample_for_all(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    rows = _samples(y, 1, rng)[0]
    return _voting([grow(X[rows], y[rows], rng) for _ in range(n_trees)])


@random_forest.mistake(kit.TORN_ROWS)
def labels_left_behind(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    return _voting([grow(X[rows], y, rng) for rows in _samples(y, n_trees, rng)])


@random_forest.mistake(kit.WRONG_VOTE)
def averages_the_labels(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    trees = [grow(X[rows], y[rows], rng) for rows in _samples(y, n_trees, rng)]
    return lambda X_new: np.mean([tree(X_new) for tree in trees], axis=0).round()


@random_forest.mistake(kit.WRONG_AXIS)
def votes_across_rows(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    trees = [grow(X[rows], y[rows], rng) for rows in _samples(y, n_trees, rng)]
    return lambda X_new: [np.bincount(tree(X_new)).argmax() for tree in trees]


@random_forest.mistake(kit.ROW_MISSED)
def never_the_last_row(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    samples = rng.integers(max(len(y) - 1, 1), size=(n_trees, len(y)))
    return _voting([grow(X[rows], y[rows], rng) for rows in samples])


@random_forest.mistake(kit.ONE_SEED)
def one_seed_for_all(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    samples = _samples(y, n_trees, rng)
    return _voting([grow(X[rows], y[rows], np.random.default_rng(0)) for rows in samples])


@random_forest.mistake(kit.IGNORES_RNG)
def unseeded_rows(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    samples = _samples(y, n_trees, np.random.default_rng())
    return _voting([grow(X[rows], y[rows], rng) for rows in samples])


@random_forest.mistake(kit.WRONG_TIE)
def first_in_the_set_wins(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    trees = [grow(X[rows], y[rows], rng) for rows in _samples(y, n_trees, rng)]
    return lambda X_new: [
        max(set(cast), key=cast.count)
        for cast in zip(*(tree(X_new) for tree in trees), strict=True)
    ]


@random_forest.also_right
def all_samples_first(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    return _voting([grow(X[rows], y[rows], rng) for rows in _samples(y, n_trees, rng)])


@random_forest.also_right
def a_stream_for_each_tree(grow: Any, X: Any, y: Any, n_trees: Any, rng: Any) -> Any:
    trees = []
    for stream in rng.spawn(n_trees):
        copies = stream.multinomial(len(y), np.full(len(y), 1 / len(y)))
        trees.append(grow(X.repeat(copies, axis=0), y.repeat(copies), stream))
    return lambda X_new: [
        Counter(sorted(cast)).most_common(1)[0][0]
        for cast in zip(*(tree(X_new) for tree in trees), strict=True)
    ]

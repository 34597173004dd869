"""Folds that share out the classes, a task of Part 3."""

from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.assignments.validation.inputs import generator, labelled_rows, whole
from autograder.assignments.validation.shuffled import with_training_sets
from autograder.authoring.spec import Check, Example, Inputs, Task
from coursekit.properties import validation as kit
from solutions import validation


def two_classes(rng: Generator) -> Inputs:
    for k in (3, 4, 5, 6):
        yield labelled_rows(rng, [k * whole(rng, 4, 6), k * whole(rng, 2, 3)]), k, generator(rng)


def many_classes(rng: Generator) -> Inputs:
    yield labelled_rows(rng, 3 * rng.integers(1, 5, size=4)), 3, generator(rng)
    yield labelled_rows(rng, 4 * rng.integers(1, 3, size=4) + [1, 2, 3, 2]), 4, generator(rng)


def leftover_classes(rng: Generator) -> Inputs:
    for k, extras in [(3, [1, 1]), (4, [1, 2]), (5, [3, 4]), (5, [1, 1])]:
        yield labelled_rows(rng, k * rng.integers(1, 4, size=2) + extras), k, generator(rng)


def scarce_classes(rng: Generator) -> Inputs:
    n = whole(rng, 8, 12)
    for counts, k in [([n, 2], 4), ([n], 3), ([0, n], 2), ([n, 0, 3], 3), ([2, 3], 5)]:
        yield labelled_rows(rng, counts), k, generator(rng)
    yield labelled_rows(rng, [4, 2, 3], [1, 8, 300]), 3, generator(rng)


stratified_kfold = Task(
    validation.stratified_kfold,
    points=4,
    section="02_validation/5_structured_rows",
    motivation="""
        When a class is rare, a plain shuffle leaves some folds with none of it. Give every fold
        its share.
    """,
    hints=[
        "`np.flatnonzero(y == label)` lists one class's rows. Shuffle each class separately.",
        "Deal the rows to the folds in turn, like cards, one class after another.",
        "Do not go back to the first fold when a new class begins. Carry on where you stopped.",
    ],
    explanation="""
        Any run of consecutive cards is spread over the players to within one. Each class is
        such a run, and so is the whole pack, which gives both promises at once.
    """,
    kit=kit,
    examples=[
        *(
            Example(
                f"np.array({y}), {k}, np.random.default_rng(0)", rule=kit.is_stratified_and_even
            )
            for y, k in [
                ([0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0], 4),
                ([2, 0, 1, 2, 0, 1], 2),
                ([0, 0, 0, 1, 1, 1], 2),
                ([0, 0, 2, 0, 0, 0], 3),
                ([300, 8, 8, 300], 2),
                ([0, 1, 1, 0, 2, 0, 2, 0, 1, 2, 2, 1, 0, 0, 0, 0], 4),
            ]
        ),
        Example(
            "np.arange(32) // 16, 2, np.random.default_rng(0)",
            kit.five_draws,
            kit.classes_follow_rng,
        ),
    ],
    checks=[
        Check("two classes that k divides", two_classes, weight=4, rule=kit.is_stratified),
        Check("more than two classes", many_classes, weight=1, rule=kit.is_stratified),
        Check("leftover rows", leftover_classes, rule=kit.is_stratified_and_even),
        Check("tiny or absent classes", scarce_classes, weight=1, rule=kit.is_stratified_and_even),
        Check(
            "each class shuffled by rng",
            lambda rng: [(labelled_rows(rng, [21, 18]), 3, generator(rng))],
            probe=kit.five_draws,
            rule=kit.classes_follow_rng,
        ),
    ],
)


def deal(queue: Any, k: Any, n: Any) -> Any:
    return with_training_sets([queue[j::k] for j in range(k)], n)


@stratified_kfold.mistake(kit.NOT_STRATIFIED)
def shuffles_after_sorting(y: Any, k: Any, rng: Any) -> Any:
    return deal(rng.permutation(np.argsort(y)), k, len(y))


@stratified_kfold.mistake(kit.UNEVEN)
def each_class_from_fold_zero(y: Any, k: Any, rng: Any) -> Any:
    classes = [np.array_split(rng.permutation(np.flatnonzero(y == c)), k) for c in np.unique(y)]
    return with_training_sets(map(np.concatenate, zip(*classes, strict=True)), len(y))


@stratified_kfold.mistake(kit.NOT_SHUFFLED)
def sorted_only(y: Any, k: Any, rng: Any) -> Any:
    return deal(np.argsort(y), k, len(y))


@stratified_kfold.mistake(kit.LOST_CLASS)
def assumes_two_classes(y: Any, k: Any, rng: Any) -> Any:
    queue = np.concatenate([rng.permutation(np.flatnonzero(y == c)) for c in (0, 1)])
    return deal(queue, k, len(y))


@stratified_kfold.mistake(kit.LOST_CLASS)
def assumes_no_absent_class(y: Any, k: Any, rng: Any) -> Any:
    queue = np.concatenate([rng.permutation(np.flatnonzero(y == c)) for c in range(len(set(y)))])
    return deal(queue, k, len(y))


@stratified_kfold.also_right
def by_jittered_sort(y: Any, k: Any, rng: Any) -> Any:
    return deal(np.argsort(y + rng.random(len(y)) / 2), k, len(y))


@stratified_kfold.also_right
def by_filling_the_emptiest(y: Any, k: Any, rng: Any) -> Any:
    pieces = [list[int]() for _ in range(k)]
    for row in sorted(rng.permutation(len(y)).tolist(), key=lambda i: -y[i]):
        min(pieces, key=len).append(row)
    return with_training_sets(pieces, len(y))

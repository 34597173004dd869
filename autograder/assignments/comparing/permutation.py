"""Part 2, second task: a paired permutation test, graded by its properties."""

from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.authoring.spec import Check, Example, Inputs, Task
from coursekit.properties import comparing as kit
from solutions import comparing

MANY = 2000  # permutations enough to hold the p-value within 0.07 of the exact one


def _stream(rng: Generator) -> Generator:
    return np.random.default_rng(rng.integers(2**31))


def _losses(rng: Generator, differences: Any) -> tuple[Any, Any]:
    """Shuffled cases whose difficulty varies far more than the differences do."""
    shared = 40 * rng.integers(1, 30, size=len(differences))
    return shared + rng.permutation(differences), shared


def ordinary_losses(rng: Generator) -> Inputs:
    # With a few large differences, a test of the signs alone or of the median goes far astray.
    for differences in ([9, 7, 6, 5, -1, -1, -2, -1, 1, -1], [-1, -1, -2, -1, -1, -1, -2, 6]):
        noise = rng.uniform(-0.2, 0.2, size=len(differences))
        yield *_losses(rng, differences + noise), MANY, _stream(rng)


def whole_losses(rng: Generator) -> Inputs:
    yield *_losses(rng, [3, 3, 3, -3, 0, 0]), MANY, _stream(rng)
    order = rng.permutation(7)
    wrong_a, wrong_b = np.array([[1, 0, 0, 0, 0, 1, 0], [0, 1, 1, 1, 1, 1, 0]], dtype=bool)
    yield wrong_a[order], wrong_b[order], MANY, _stream(rng)


def clear_wins(rng: Generator) -> Inputs:
    for scale, n_permutations in [(1, int(rng.integers(40, 90))), (1e-5, 30), (1, 1)]:
        loss_a, loss_b = _losses(rng, rng.uniform(1, 2, size=60))
        yield scale * loss_a, scale * loss_b, n_permutations, _stream(rng)


def all_gaps_tied(rng: Generator) -> Inputs:
    for differences in ([0] * 9, [0, 0, 0, -2], [5]):
        yield *_losses(rng, differences), int(rng.integers(20, 60)), _stream(rng)


def ties_after_rounding(rng: Generator) -> Inputs:
    # Four cases of five cancel, but only up to rounding.
    for _ in range(12):
        loss_b = rng.uniform(size=5)
        yield loss_b + rng.permutation([0.1, 0.1, 0.1, -0.1, -0.1]), loss_b, 30, _stream(rng)


def even_chance(rng: Generator) -> Inputs:
    yield *_losses(rng, [1, 1, *[0] * 28]), 99, _stream(rng)


RNG = "np.random.default_rng(0)"

paired_permutation_test = Task(
    comparing.paired_permutation_test,
    points=3,
    section="09_comparing/2_paired",
    kit=kit,
    motivation="""
        McNemar's test knows only right and wrong. This one works for any loss that has a value
        on each case: a squared error, a log loss or a cost.
    """,
    hints=[
        "Start with `np.subtract(loss_a, loss_b, dtype=float)`, which also accepts booleans.",
        "`rng.choice([-1, 1], size=n)` gives one sign for each case. Draw new signs every time.",
        "Take `abs` after the mean, both for the observed gap and for each new one.",
    ],
    explanation="""
        If the names A and B make no difference, swapping a case's two losses gives data that
        were just as likely. A swap flips the sign of that case's difference. The observed signs
        are one more such arrangement, which is why 1 is added above and below.
    """,
    # In this order, the first example that a mistake fails is the one that names it.
    examples=[
        Example(
            f"np.array([4.0, 1.0, 2.0]), np.array([4.0, 1.0, 2.0]), 19, {RNG}",
            rule=kit.counts_every_tie,
        ),
        Example(
            f"np.arange(60) * 50 + 1, np.arange(60) * 50, 99, {RNG}",
            kit.in_both_orders,
            kit.sees_a_clear_win,
        ),
        Example(
            f"np.array([1, 3, 2, 5]), np.array([0, 2, 2, 5]), 99, {RNG}",
            kit.many_runs,
            kit.follows_the_seed,
        ),
        Example(
            f"np.array([9, 8, 7, 9, 2, 1, 4, 3]), np.array([1, 2, 1, 4, 3, 2, 5, 4]), 2000, {RNG}",
            rule=kit.is_near_exact,
        ),
        Example(
            f"np.array([0.8, 0.4, 0.2]), np.array([0.7, 0.3, 0.3]), 99, {RNG}",
            rule=kit.allows_for_rounding,
        ),
        Example(
            f"np.array([True, True, False]), np.array([False, False, False]), 2000, {RNG}",
            rule=kit.is_near_exact,
        ),
        Example(
            f"np.array([9, 2, 7, 4, 12, 5]), np.array([8, 1, 6, 3, 11, 4]), 2000, {RNG}",
            rule=kit.is_near_exact,
        ),
    ],
    checks=[
        Check("ordinary losses", ordinary_losses, weight=4, rule=kit.is_near_exact),
        Check("a clear win", clear_wins, probe=kit.in_both_orders, rule=kit.sees_a_clear_win),
        Check("tied gaps", all_gaps_tied, weight=1, rule=kit.counts_every_tie),
        Check("ties after rounding", ties_after_rounding, weight=1, rule=kit.allows_for_rounding),
        Check("integer and boolean losses", whole_losses, weight=1, rule=kit.is_near_exact),
        Check("uses rng", even_chance, weight=1, probe=kit.many_runs, rule=kit.follows_the_seed),
    ],
)


def _means(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    """The observed mean difference, and the means after flipping signs."""
    differences = 1.0 * loss_a - loss_b
    signs = rng.choice([-1, 1], size=(n_permutations, len(differences)))
    return differences.mean(), (signs * differences).mean(axis=1)


def _p_value(observed: Any, means: Any) -> Any:
    return (np.sum(np.abs(means) >= abs(observed) - 1e-9) + 1) / (len(means) + 1)


@paired_permutation_test.mistake(kit.ADD_ONE)
def plain_share(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    observed, means = _means(loss_a, loss_b, n_permutations, rng)
    return np.mean(np.abs(means) >= abs(observed) - 1e-9)


@paired_permutation_test.mistake(kit.TIES)
def ties_left_out(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    observed, means = _means(loss_a, loss_b, n_permutations, rng)
    return (np.sum(np.abs(means) > abs(observed)) + 1) / (n_permutations + 1)


@paired_permutation_test.mistake(kit.ROUNDING)
def no_margin(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    observed, means = _means(loss_a, loss_b, n_permutations, rng)
    return (np.sum(np.abs(means) >= abs(observed)) + 1) / (n_permutations + 1)


@paired_permutation_test.mistake(kit.ONE_SIDED)
def one_sided(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    observed, means = _means(loss_a, loss_b, n_permutations, rng)
    return (np.sum(means >= observed - 1e-9) + 1) / (n_permutations + 1)


@paired_permutation_test.mistake(kit.CLEAR_WIN)
def breaks_the_pairs(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    pooled = 1.0 * np.concatenate([loss_a, loss_b])
    a, b = np.split(rng.permuted(np.tile(pooled, (n_permutations, 1)), axis=1), 2, axis=1)
    return _p_value(loss_a.mean() - loss_b.mean(), (a - b).mean(axis=1))


@paired_permutation_test.mistake(kit.CLEAR_WIN)
def one_sign_for_all(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    observed = np.mean(1.0 * loss_a - loss_b)
    return _p_value(observed, observed * rng.choice([-1, 1], size=n_permutations))


@paired_permutation_test.mistake(kit.FAR_FROM_EXACT)
def ignores_the_sizes(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    return _p_value(*_means(np.sign(1.0 * loss_a - loss_b), 0, n_permutations, rng))


@paired_permutation_test.mistake(kit.IGNORES_RNG)
def own_generator(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    return _p_value(*_means(loss_a, loss_b, n_permutations, np.random.default_rng()))


@paired_permutation_test.mistake(kit.NEVER_VARIES)
def fixed_seed(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    return _p_value(*_means(loss_a, loss_b, n_permutations, np.random.default_rng(42)))


@paired_permutation_test.also_right
def all_signs_at_once(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    return _p_value(*_means(loss_a, loss_b, n_permutations, rng))


@paired_permutation_test.also_right
def swapping_the_losses(loss_a: Any, loss_b: Any, n_permutations: Any, rng: Any) -> Any:
    swap = rng.integers(2, size=(n_permutations, len(loss_a)))
    a, b = np.where(swap, loss_b, loss_a), np.where(swap, loss_a, loss_b)
    return float(_p_value(loss_a.mean() - loss_b.mean(), a.mean(axis=1) - b.mean(axis=1)))

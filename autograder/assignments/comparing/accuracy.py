"""Part 1: an interval for an accuracy."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.authoring.spec import Check, Example, Inputs, Part, Task
from solutions import comparing


def ordinary_counts(rng: Generator) -> Inputs:
    for n in rng.integers(20, 400, size=4).tolist():
        yield int(rng.integers(1, n // 2)), n, 1.96
        yield int(rng.integers(n // 2 + 1, n)), n, 1.96


def other_levels(rng: Generator) -> Inputs:
    for z in (1, 3, rng.uniform(0.3, 0.9), rng.uniform(2.1, 2.9)):
        yield int(rng.integers(1, 30)), int(rng.integers(30, 60)), z


def none_or_all(rng: Generator) -> Inputs:
    for n in (1, *rng.integers(2, 90, size=2).tolist()):
        yield from [(0, n, 1.96), (n, n, 1.96)]


def large_counts(rng: Generator) -> Inputs:
    k, n = int(rng.integers(10**5, 10**6)), int(rng.integers(10**6, 10**7))
    yield from [(k, n, 1.96), (3, n, 1.96), (np.int64(k), np.int64(n), 1.96)]


wilson_interval = Task(
    comparing.wilson_interval,
    points=2,
    section="09_comparing/1_accuracy",
    labels=("low", "high"),
    motivation="""
        An accuracy of 95% can come from 20 cases or from 20,000. An interval shows the
        difference. This one still works when a model makes few mistakes, or none.
    """,
    hints=[
        "Compute the centre and the half-width separately. Both divide by `n + z**2`.",
        "In Python a square is `z**2`. Put brackets around each whole numerator and denominator.",
        "Try k = n. The upper end should be 1, and the lower end n / (n + z²).",
    ],
    explanation="""
        The ends are the two solutions of (k/n − p)² = z² p (1 − p) / n, a quadratic equation in
        p. The centre is the share that you would see after adding z²/2 successes and z²/2
        failures, so it lies a little nearer to one half than k / n does.
    """,
    examples=[
        Example("45, 50, 1.96"),
        Example("3, 10, 1.0"),
        Example("20, 20, 1.96"),
        Example("0, 8, 2.5"),
    ],
    checks=[
        Check("95% intervals", ordinary_counts, weight=5),
        Check("other values of z", other_levels),
        Check("no successes, or no failures", none_or_all),
        Check("large counts", large_counts, weight=1),
    ],
)


def _half_width(k: Any, n: Any, z: Any) -> Any:
    return z * np.sqrt(k * (n - k) / n + z * z / 4) / (n + z * z)


def _around(centre: Any, half_width: Any) -> Any:
    return centre - half_width, centre + half_width


@wilson_interval.mistake("That is Wald's interval, k/n ± z standard errors. Use Wilson's formulas.")
def wald(k: Any, n: Any, z: Any) -> Any:
    return _around(k / n, z * np.sqrt(k / n * (1 - k / n) / n))


@wilson_interval.mistake("The width is right, but the centre is (k + z²/2) / (n + z²), not k / n.")
def centred_on_the_share(k: Any, n: Any, z: Any) -> Any:
    return _around(k / n, _half_width(k, n, z))


@wilson_interval.mistake("The term z² / 4 is missing under the square root.")
def no_term_under_the_root(k: Any, n: Any, z: Any) -> Any:
    return _around((k + z * z / 2) / (n + z * z), z * np.sqrt(k * (n - k) / n) / (n + z * z))


@wilson_interval.mistake("The half-width needs the factor z in front of the square root.")
def half_width_without_z(k: Any, n: Any, z: Any) -> Any:
    return _around((k + z * z / 2) / (n + z * z), _half_width(k, n, z) / z)


@wilson_interval.mistake("You always use 1.96. Use the `z` that you are given.")
def always_95(k: Any, n: Any, z: Any) -> Any:
    return _around((k + 1.96**2 / 2) / (n + 1.96**2), _half_width(k, n, 1.96))


@wilson_interval.mistake("Return the two ends, (low, high), not the centre and the half-width.")
def centre_and_half_width(k: Any, n: Any, z: Any) -> Any:
    return (k + z * z / 2) / (n + z * z), _half_width(k, n, z)


@wilson_interval.mistake("You use z where the formulas have z².")
def z_never_squared(k: Any, n: Any, z: Any) -> Any:
    centre, half = (k + z / 2) / (n + z), z * np.sqrt(k * (1 - k / n) + z / 4) / (n + z)
    return centre - half, centre + half


@wilson_interval.mistake(
    "`k` is the number of successes. Both formulas start from k, not from k / n."
)
def share_for_the_count(k: Any, n: Any, z: Any) -> Any:
    share = k / n
    centre = (share + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(share * (1 - share) + z**2 / 4) / (n + z**2)
    return centre - half, centre + half


@wilson_interval.mistake(
    "In the centre, the whole of k + z²/2 is divided by n + z². Put brackets round it."
)
def centre_without_brackets(k: Any, n: Any, z: Any) -> Any:
    centre = k + z**2 / 2 / (n + z**2)
    half = z * np.sqrt(k * (1 - k / n) + z**2 / 4) / (n + z**2)
    return centre - half, centre + half


@wilson_interval.mistake(
    "In the half-width, n + z² divides the whole square root, from outside it."
)
def divides_under_the_root(k: Any, n: Any, z: Any) -> Any:
    centre = (k + z**2 / 2) / (n + z**2)
    half = z * np.sqrt((k * (1 - k / n) + z**2 / 4) / (n + z**2))
    return centre - half, centre + half


@wilson_interval.mistake(
    "In the half-width, n + z² divides the whole square root, from outside it."
)
def divides_one_term_under_the_root(k: Any, n: Any, z: Any) -> Any:
    centre = (k + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(k * (1 - k / n) + z**2 / 4 / (n + z**2))
    return centre - half, centre + half


@wilson_interval.also_right
def from_the_share(k: Any, n: Any, z: Any) -> Any:
    share, extra = k / n, z * z / n
    spread = math.sqrt(extra * share * (1 - share) + extra**2 / 4)
    return (share + extra / 2 - spread) / (1 + extra), (share + extra / 2 + spread) / (1 + extra)


@wilson_interval.also_right
def solving_the_quadratic(k: Any, n: Any, z: Any) -> Any:
    return sorted(np.roots([n + z * z, -(2 * k + z * z), k / n * k]).real.tolist())


part = Part(
    "An interval for an accuracy",
    [wilson_interval],
    payoff_text="""
        The figure shows your intervals as the test set grows. One model gets 90% right, and
        the other makes no mistakes. How many cases without a mistake does it take before
        the whole interval lies above 99%?
    """,
    payoff_code="""
        import matplotlib.pyplot as plt

        from coursekit import style

        sizes = [10, 20, 50, 100, 200, 400, 1000]
        style.use()
        for share, hatch in [(0.9, ""), (1.0, "//")]:
            low, high = np.transpose([wilson_interval(round(share * n), n, 1.96) for n in sizes])
            plt.fill_between(sizes, low, high, alpha=0.5, hatch=hatch, label=f"{share:.0%} right")
            print(f"{share:.0%} right: lower ends {low.round(3)}")
        plt.xscale("log")
        plt.xticks(sizes, sizes)
        plt.xlabel("Test cases")
        plt.ylabel("95% interval for the accuracy")
        plt.legend(loc="lower right")
        plt.show()
    """,
)

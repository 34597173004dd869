"""Chapter 8's functions against scikit-learn, SciPy and Bayes' rule."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, stats
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression

from coursekit.demos.pr_roc import tumour_scores
from solutions.probabilities import (
    brier_decomposition,
    brier_score,
    confusion_matrix,
    isotonic_fit,
    macro_micro_f1,
    prior_correct,
    reliability_curve,
)


@pytest.fixture(params=["distinct", "tied", "all tied", "backwards", "certain", "real"])
def sample(request):
    """Labels of both classes, and probabilities."""
    if request.param == "real":
        return tumour_scores()
    rng = np.random.default_rng(0)
    p = rng.random(300)
    y = (rng.random(300) < p**2).astype(int)
    variants = {
        "distinct": p,
        "tied": np.round(p * 7) / 7,
        "all tied": np.full(300, 0.33),
        "backwards": 1 - p,
        "certain": np.round(p),
    }
    return y, variants[request.param]


def test_reliability_curve_matches_scikit_learn_away_from_inner_edges(sample):
    observed, predicted = calibration_curve(*sample, n_bins=10, strategy="uniform")
    assert_allclose(reliability_curve(*sample, np.linspace(0, 1, 11))[:2], [predicted, observed])


def test_reliability_curve_matches_scipy_on_edges_and_uneven_bins(sample):
    y, p = sample
    edges = np.array([0, 0.01, 1 / 7, 3 / 7, 1])
    counts = np.histogram(p, edges)[0]
    means = stats.binned_statistic(p, [p, y], bins=edges).statistic
    assert_allclose(reliability_curve(y, p, edges), np.vstack([means, counts])[:, counts > 0])


def test_brier_score_matches_scikit_learn(sample):
    assert brier_score(*sample) == pytest.approx(metrics.brier_score_loss(*sample))


def test_the_decomposition_adds_up_to_the_brier_score(sample):
    reliability, resolution, uncertainty = brier_decomposition(*sample)
    assert reliability - resolution + uncertainty == pytest.approx(
        metrics.brier_score_loss(*sample)
    )
    assert uncertainty == pytest.approx(np.var(sample[0]))


def test_resolution_is_the_variance_that_the_groups_explain(sample):
    y, p = sample
    indicators = (p[:, None] == np.unique(p)).astype(float)
    fitted = indicators @ np.linalg.lstsq(indicators, y)[0]
    assert brier_decomposition(y, p)[1] == pytest.approx(np.var(fitted), abs=1e-12)


def test_isotonic_fit_matches_scikit_learn_between_and_beyond_the_knots(sample):
    y, scores = sample
    new = np.append(scores, np.linspace(-0.5, 1.5, 101))
    theirs = IsotonicRegression(out_of_bounds="clip").fit(scores, y).predict(new)
    assert_allclose(np.interp(new, *isotonic_fit(y, scores)), theirs, atol=1e-12)


def test_isotonic_fit_matches_scipy_on_every_short_sequence():
    for bits in range(2**8):
        y = (bits >> np.arange(8)) & 1
        assert_allclose(isotonic_fit(y, np.arange(8))[1], optimize.isotonic_regression(y).x)


def test_an_isotonic_fit_is_calibrated_on_its_own_rows(sample):
    y, scores = sample
    fitted = np.interp(scores, *isotonic_fit(y, scores))
    assert brier_decomposition(y, fitted)[0] == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(("train", "true"), [(0.5, 0.02), (0.1, 0.7), (0.3, 0.3)])
def test_prior_correct_is_bayes_rule(train, true):
    x = np.linspace(-3, 4, 30)

    def posterior(prevalence):
        positive = prevalence * stats.norm.pdf(x, 1, 2)
        return positive / (positive + (1 - prevalence) * stats.norm.pdf(x))

    assert_allclose(prior_correct(posterior(train), train, true), posterior(true))


def test_prior_correct_undoes_scikit_learns_balanced_weights():
    X, y = np.repeat([[0], [1]], 50, axis=0), np.repeat([1, 0, 1, 0], [2, 48, 10, 40])
    model = LogisticRegression(C=1e9, class_weight="balanced", tol=1e-10).fit(X, y)
    corrected = prior_correct(model.predict_proba([[0], [1]])[:, 1], 0.5, y.mean())
    assert_allclose(corrected, [0.04, 0.2], atol=1e-5)


@pytest.mark.parametrize("dtype", [np.int64, np.uint8])
@pytest.mark.parametrize(("true", "predicted"), [([0, 1, 2], [0, 1, 2]), ([1, 4, 19], [0, 1, 19])])
def test_the_matrix_and_its_f1s_match_scikit_learn(true, predicted, dtype):
    rng = np.random.default_rng(0)
    y = rng.choice(true, size=2000, p=[0.7, 0.25, 0.05]).astype(dtype)
    y_pred = rng.choice(predicted, size=2000).astype(dtype)
    labels = np.arange(max(true) + 1)
    matrix = confusion_matrix(y, y_pred, len(labels))
    assert_array_equal(matrix, metrics.confusion_matrix(y, y_pred, labels=labels))
    theirs = [
        metrics.f1_score(y, y_pred, labels=labels, average=average, zero_division=0)
        for average in ("macro", "micro")
    ]
    assert_allclose(macro_micro_f1(matrix), theirs)

"""The data, the base learners and the demo framework."""

import threading

import numpy as np
import pytest

from coursekit import datasets, learners
from coursekit.demos import Choice, Slider, demo
from coursekit.demos.forest.in_advance import in_advance
from coursekit.demos.live import widget

pytestmark = pytest.mark.xdist_group("site")


@pytest.mark.parametrize(
    ("load", "shape"),
    [
        (datasets.auto, (392, 6)),
        (datasets.penguins, (342, 4)),
        (datasets.grunfeld, (220, 3)),
        (datasets.co2, (2225, 1)),
        (datasets.randhie, (20190, 9)),
        (datasets.breast_cancer, (569, 30)),
        (datasets.diabetes, (442, 10)),
    ],
)
def test_data_is_complete(load, shape):
    data = load()
    assert data.X.shape == (len(data.y), len(data.features)) == shape
    assert np.isfinite(data.X).all()


def test_malignant_is_positive():
    assert datasets.breast_cancer().y.sum() == 212


def test_a_polynomial_is_ridge_on_powers_even_with_a_constant_feature():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(2, 30))
    X, z = np.column_stack([x, np.full(30, 0.1)]), (x - x.mean()) / x.std()
    powers = np.column_stack([z, z**2, z**3])
    expected = learners.ridge(2.0)(powers, y)(powers)
    np.testing.assert_allclose(learners.polynomial(3, 2.0)(X, y)(X), expected)


def test_a_polynomial_of_high_degree_is_the_least_squares_one():
    cars = datasets.auto()
    x, X = cars["horsepower"], cars.columns("horsepower")
    expected = np.polynomial.Polynomial.fit(x, cars.y, 10)(x)
    np.testing.assert_allclose(learners.polynomial(10)(X, cars.y)(X), expected, rtol=1e-6)


def test_fitting_again_leaves_an_earlier_model_alone():
    fit, X = learners.tree_classifier(), np.array([[0.0], [1.0]])
    first = fit(X, np.array([0, 1]))
    fit(X, np.array([1, 0]))
    assert first(X).tolist() == [0, 1]


@demo(alt="A bar.", size=Slider("Size", [1, 2, 3], 2), sign=Choice("Sign", {"+": 1, "-": -1}, 1))
def bar(figure, also=lambda ax, size: None):
    ax = figure.subplots()
    ax.set(xlim=(-1, 1), ylim=(-4, 4))

    def draw(size, sign):
        ax.bar([0], [sign * size])
        ax.plot([-1, 1], [size, 0])
        also(ax, size)
        return f"<{sign * size}>"

    return draw


def test_a_frame_owes_nothing_to_those_before_it():
    used = bar()
    pictures = [used.frame(position)[0].tobytes() for position in used.positions()]
    assert len(set(pictures)) == 6
    assert pictures[-1] == bar().frame((2, 1))[0].tobytes()


def test_moving_the_axes_is_refused():
    with pytest.raises(ValueError, match="outside `draw`"):
        bar(lambda ax, size: ax.set_ylim(0, size)).frame((0, 0))


def test_widgets_redraw_and_show_a_students_error():
    failing = bar(lambda ax, size: 1 / (size - 3))
    size, _, picture, readout = widget(failing.controls.values(), failing.frame).children
    opening = bytes(picture.value)
    size.index = 0
    assert bytes(picture.value) != opening
    assert readout.value == "&lt;1&gt;"
    size.index = 2
    assert "ZeroDivisionError" in readout.value


def test_other_settings_are_computed_once_in_advance_and_none_waits_for_another():
    calls, begun, may_end = [], threading.Event(), threading.Event()

    def square(n):
        calls.append(n)
        if n == 1:
            begun.set()
            assert may_end.wait(30)
        return n * n

    ahead = in_advance(square, [1, 2, 3])
    assert ahead(2) == 4
    assert begun.wait(30)
    assert ahead(3) == 9  # though the thread is still at work on 1
    may_end.set()
    assert [ahead(1), ahead(2), ahead(3)] == [1, 4, 9]
    assert calls == [2, 1, 3]

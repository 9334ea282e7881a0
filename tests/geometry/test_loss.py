import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import expm

from geometry import Fit

TOY_X, TOY_Y = np.array([[1, -1], [1, 1], [1, 2]]), np.array([2, 0, 6])
TOY = Fit.of(TOY_X, TOY_Y).loss
generators = st.integers(0, 2**32).map(np.random.default_rng)


def test_toy_by_hand():
    assert TOY([[0, 0], [2, 1]]) == pytest.approx([40, 14])
    assert TOY.gradient([0, 0]) == pytest.approx([-16, -20])


@given(generators, st.integers(1, 12), st.booleans())
def test_value_and_gradient(rng, rows, dependent):
    X, y, beta = rng.normal(size=(rows, 3)), rng.normal(size=rows), rng.normal(size=3)
    if dependent:
        X[:, 1] = 2 * X[:, 0]

    loss, r = Fit.of(X, y).loss, y - X @ beta

    assert loss(beta) == pytest.approx(r @ r)
    assert loss.gradient(beta) == pytest.approx(-2 * X.T @ r)


@given(generators, st.floats(0, 100))
def test_ellipse_is_a_level_and_a_circle_about_the_fit(rng, excess):
    X, y = rng.normal(size=(6, 2)), rng.normal(size=6)
    best, (least,), *_ = np.linalg.lstsq(X, y)
    level = least + excess + 1e-3

    betas = Fit.of(X, y).loss.ellipse(level, np.arange(4) * np.pi / 2)

    assert ((y - betas @ X.T) ** 2).sum(axis=1) == pytest.approx(level)
    radii = (betas - best) @ X.T
    assert radii[0] @ radii[1] == pytest.approx(0, abs=1e-9)
    assert radii[0] == pytest.approx(-radii[2])


@pytest.mark.parametrize("units", [(1, 1), (5, 0.2)])
def test_descent_is_the_gradient_flow(units):
    start, best, units = np.array([-3, 4]), np.array([2, 1]), np.array(units)
    curvature = (TOY_X * units).T @ (TOY_X * units)
    progress = np.array([0, 0.01, 0.3, 0.9])

    path = TOY.descent(start, progress, units)

    # Progress is the share of the slowest direction that has been covered.
    times = -np.log(1 - progress) / np.linalg.eigvalsh(curvature)[0]
    flow = [best + units * (expm(-curvature * t) @ ((start - best) / units)) for t in times]
    assert path == pytest.approx(np.array(flow))
    assert TOY.descent(start, 1, units) == pytest.approx(best)


def test_descent_does_not_move_along_a_flat_direction():
    loss = Fit.of([[1, 1], [1, 1]], [3, 5]).loss

    assert loss.descent([2, 0], 1) == pytest.approx([3, 1])

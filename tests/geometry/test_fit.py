"""ColumnSpace and Fit, against hand arithmetic, numpy, statsmodels and exact fractions."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st

from geometry import ColumnSpace, Fit

TOY_X, TOY_Y = [[1, -1], [1, 1], [1, 2]], [2, 0, 6]
generators = st.integers(0, 2**32).map(np.random.default_rng)


def test_toy_by_hand():
    fit = Fit.of(TOY_X, TOY_Y)

    assert fit.beta == pytest.approx([2, 1])
    assert fit.residual == pytest.approx([1, -3, 2])
    assert (fit.r_squared, fit.mae, fit.rmse**2) == pytest.approx((1 / 4, 2, 14 / 3))
    # I − rrᵀ/14, since r spans all that is perpendicular to the plane.
    assert 14 * fit.space.hat_matrix() == pytest.approx(
        np.array([[13, 3, -2], [3, 5, 6], [-2, 6, 10]])
    )
    assert [1, 3, 4] in fit.space
    assert TOY_Y not in fit.space


@given(generators, st.integers(1, 6), st.integers(1, 30), st.booleans())
def test_agrees_with_statsmodels(rng, columns, spare_rows, intercept):
    X = rng.normal(size=(columns + spare_rows, columns))
    y = rng.normal(size=len(X))
    if intercept:
        X[:, 0] = 1

    fit, oracle = Fit.of(X, y), sm.OLS(y, X).fit()

    assert fit.has_intercept == intercept
    assert fit.beta == pytest.approx(oracle.params)
    assert fit.standard_errors == pytest.approx(oracle.bse)
    assert fit.r_squared == pytest.approx(oracle.rsquared)
    assert fit.space.leverages == pytest.approx(oracle.get_influence().hat_matrix_diag)


@given(generators, st.integers(1, 8), st.integers(1, 8), st.integers(1, 4))
def test_projection_at_any_shape_and_rank(rng, rows, columns, inner):
    X = rng.integers(-3, 4, (rows, inner)) @ rng.integers(-3, 4, (inner, columns))
    y = rng.normal(size=rows)

    space = ColumnSpace.of(X)

    ranks = [0, *(np.linalg.matrix_rank(X[:, : j + 1]) for j in range(columns))]
    assert space.kept == tuple(np.flatnonzero(np.diff(ranks)))
    assert space.project(y) == pytest.approx(X @ np.linalg.pinv(X, rcond=1e-10) @ y, abs=1e-9)
    assert space.basis.T @ space.basis == pytest.approx(np.eye(space.rank))


@given(generators)
def test_units_do_not_matter(rng):
    X, y, units = rng.normal(size=(9, 3)), rng.normal(size=9), 10.0 ** rng.integers(-40, 40, 3)

    assert Fit.of(X * units, y).beta * units == pytest.approx(np.linalg.lstsq(X, y)[0])


def exact_solution(X, y):
    """Gauss-Jordan on the normal equations, in fractions."""
    both = np.vectorize(Fraction, otypes=[object])(np.column_stack([X, y]))
    system = both[:, :-1].T @ both
    for j in range(len(system)):
        pivot = system[j] / system[j, j]
        system = system - np.outer(system[:, j], pivot)
        system[j] = pivot
    return system[:, -1].astype(float)


@pytest.mark.parametrize(("start", "degree"), [(3, 9), (1990, 3), (1e9, 1)])
def test_ill_conditioned_design_keeps_its_digits(start, degree):
    X = np.vander(start + np.linspace(0, 6, 40), degree + 1, increasing=True)
    y = np.random.default_rng(1).normal(size=40)

    assert np.linalg.cond(X) > 1e13
    assert Fit.of(X, y).beta == pytest.approx(exact_solution(X, y), rel=1e-13, abs=0)


def test_the_later_of_dependent_columns_goes():
    fit = Fit.of([[1, 1, 0], [1, 1, 0], [1, 0, 1], [1, 0, 1]], [4, 6, 1, 3])

    assert fit.coefficients == pytest.approx((2, 3, None))
    assert fit.standard_errors == pytest.approx((1, 2**0.5, None))


def test_indicators_that_sum_to_one_are_an_intercept():
    fit = Fit.of([[1, 0], [1, 0], [0, 1], [0, 1]], [4, 6, 1, 3])

    assert fit.ones == pytest.approx([1, 1])
    assert fit.r_squared == pytest.approx(9 / 13)


def test_exact_fit_has_no_residual_at_all():
    x = np.array([0.1, 0.2, 0.7, 1.3])

    fit = Fit.of(np.column_stack([np.ones(4), x]), 0.3 + 1.1 * x)

    assert (fit.is_exact, fit.r_squared, fit.rmse) == (True, 1, 0)


def test_y_perpendicular_to_every_column():
    fit = Fit.of(TOY_X, [1, -3, 2])

    assert fit.beta.tolist() == [0, 0]
    assert fit.fitted.tolist() == [0, 0, 0]
    assert fit.r_squared == pytest.approx(0)


def test_constant_y_has_no_r_squared():
    assert Fit.of(TOY_X, [0.7, 0.7, 0.7]).r_squared is None


def test_one_column_has_an_uncentred_r_squared():
    fit = Fit.of([1, 2], [3, 1])

    assert (fit.beta[0], fit.r_squared) == pytest.approx((1, 1 / 2))


def test_fewer_rows_than_columns():
    fit = Fit.of([[1, 0, 5], [1, 1, 7]], [2, 5])

    assert fit.coefficients == pytest.approx((2, 3, None))
    assert fit.standard_errors == (None, None, None)


def test_zero_columns_leave_y_whole():
    fit = Fit.of([0, 0], [3, 4])

    assert (fit.coefficients, fit.residual.tolist()) == ((None,), [3, 4])


def test_a_fit_cannot_be_changed():
    y = np.array(TOY_Y, dtype=float)
    fit = Fit.of(TOY_X, y)

    y[0] = 99

    assert fit.y.tolist() == TOY_Y
    with pytest.raises(ValueError, match="read-only"):
        fit.beta[0] = 99

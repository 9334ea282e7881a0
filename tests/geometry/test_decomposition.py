import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.tools import eval_measures

from geometry.decomposition import Decomposition, Misses
from geometry.design import load
from tests.tables import TABLES


@pytest.mark.parametrize("table", ["mpg", "missions", "indicators only", "no intercept"])
def test_the_triangle_has_the_sums_of_squares_of_statsmodels(table):
    data = TABLES[table]()
    oracle, parts = sm.OLS(data.y, data.X).fit(), Decomposition.of(data.fit)

    assert (parts.explained, parts.residual) == pytest.approx((oracle.ess, oracle.ssr))
    assert parts.r_squared == pytest.approx(oracle.rsquared)
    assert np.cos(np.radians(parts.angle)) ** 2 == pytest.approx(oracle.rsquared)


def test_the_figures_for_mpg():
    parts = Decomposition.of(load("mpg").fit)

    assert np.round([parts.total, parts.explained, parts.residual]).tolist() == [23819, 16498, 7321]
    assert (round(parts.angle, 1), round(parts.r_squared, 3)) == (33.7, 0.693)


@pytest.mark.parametrize("angle", [10, 60])
def test_scaled_residuals_keep_the_fit_and_swing_the_angle(angle):
    data = load("mpg")
    parts = Decomposition.of(data.fit)
    factor = parts.factor_for(angle)
    oracle = sm.OLS(data.fit.fitted + factor * data.fit.residual, data.X).fit()

    assert oracle.params == pytest.approx(data.fit.beta)
    assert parts.with_residual_times(factor).r_squared == pytest.approx(oracle.rsquared)
    assert parts.with_residual_times(factor).angle == pytest.approx(angle)


@pytest.mark.parametrize(("table", "uses_mean"), [("mpg", True), ("no intercept", False)])
def test_misses_of_the_fit_and_of_the_baseline(table, uses_mean):
    data = TABLES[table]()
    for misses, predicted in (
        (Misses.of_fit(data.fit), sm.OLS(data.y, data.X).fit().fittedvalues),
        (Misses.of_baseline(data.fit), data.y.mean() * uses_mean),
    ):
        oracle = eval_measures.meanabs(data.y, predicted), eval_measures.rmse(data.y, predicted)
        assert misses == pytest.approx(oracle)

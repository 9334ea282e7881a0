import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

from geometry import Data
from geometry.design import load
from geometry.simulation import Simulation
from geometry.violations import AlteredErrors, SecondColumn

ALTERATIONS = ["curved", "fanned", "dependent", "heavy_tailed", "quiet"]


@pytest.fixture(scope="module")
def cars():
    return Simulation.like(load("mpg"), 392, 2000).centred()


def assert_agrees(estimates, draw, y, X):
    fit = sm.OLS(y, X).fit()
    assert estimates.beta[draw] == approx(fit.params)
    assert fit.params + estimates.margins[draw] == approx(fit.conf_int()[:, 1])


@pytest.mark.parametrize("name", ALTERATIONS)
@pytest.mark.parametrize("amount", [0, 0.4, 1])
def test_altered_errors_agree_with_statsmodels(cars, name, amount):
    violation, X = getattr(AlteredErrors, name)(cars), cars.space.X
    errors = cars.errors[7] + amount * (violation.errors[7] - cars.errors[7])
    assert_agrees(violation.estimates(amount), 7, X @ cars.beta + errors, X)
    assert_agrees(violation.estimates(amount), 0, violation.sample(amount).y, X)


@pytest.mark.parametrize("amount", [0, 0.4, 1])
def test_a_second_column_agrees_with_statsmodels_and_leaves_r_alone(cars, amount):
    second = SecondColumn(cars)
    X = np.column_stack([cars.space.X, second.column(amount)])
    assert_agrees(second.estimates(amount), 7, cars.between_draws(7).y, X)
    assert second.correlation(amount) == approx(np.corrcoef(X[:, 1:].T)[0, 1], abs=1e-12)
    assert sm.OLS(second.sample(amount).y, X).fit().resid == approx(second.sample(0).residual)


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [("curved", 0, 5), ("fanned", 80, 90), ("dependent", 30, 42), ("heavy_tailed", 93.5, 96.5)],
)
def test_what_each_violation_does_to_the_coverage_of_the_slope(cars, name, least, most):
    assert least <= getattr(AlteredErrors, name)(cars).coverage(1) <= most


def test_a_curve_leaves_the_closest_line_alone(cars):
    curved = AlteredErrors.curved(cars)
    assert sm.OLS(curved.means(1), cars.space.X).fit().params == approx(cars.beta)
    assert (curved.means(1) - curved.means(0)).std() == approx(cars.sigma)


@pytest.mark.parametrize("x", [np.linspace(-1, 1, 80), np.geomspace(1, 30, 80)])
def test_under_a_curve_an_interval_is_held_to_the_slope_at_each_row(x):
    data = Data.of(sm.add_constant(x), x + np.cos(np.arange(80)))
    simulation = Simulation.like(data, 80, 50).centred()
    curved = AlteredErrors.curved(simulation)
    slopes = np.gradient(curved.means(1), x, edge_order=2)
    fits = (sm.OLS(curved.means(0) + each, simulation.space.X).fit() for each in curved.errors)
    held = [(low <= slopes) & (slopes <= high) for low, high in (f.conf_int()[1] for f in fits)]
    assert curved.coverage(1) == approx(100 * np.mean(held))
    assert curved.coverage(1) < 50


def test_a_close_column_widens_the_intervals_and_keeps_their_coverage(cars):
    estimates = SecondColumn(cars).estimates(1)
    assert estimates.spread[1] / cars.estimates.spread[1] == approx((1 - 0.98**2) ** -0.5, rel=0.05)
    assert estimates.coverage[1] == approx(95, abs=1.5)


@pytest.mark.parametrize("name", ["fanned", "dependent", "heavy_tailed"])
def test_the_mean_variance_is_kept(cars, name):
    assert getattr(AlteredErrors, name)(cars).errors.std() == approx(cars.sigma, rel=0.01)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_fan_is_ten_times_as_wide_at_the_end_of_highest_leverage(cars, sign):
    data = Data.of(cars.space.X * (1, sign), cars.between_draws(0).y)
    simulation = Simulation.like(data, 392, 1)
    (spreads,) = AlteredErrors.fanned(simulation).errors / simulation.errors
    assert spreads[-1] / spreads[0] == approx(10.0**sign)


def test_neighbouring_errors_correlate(cars):
    errors = AlteredErrors.dependent(cars).errors
    assert np.corrcoef(errors[:, 1:].ravel(), errors[:, :-1].ravel())[0, 1] == approx(0.9, abs=0.01)


def test_with_less_noise_y_is_not_normal_and_the_intervals_do_not_care(cars):
    quiet = AlteredErrors.quiet(cars)
    assert stats.shapiro(quiet.sample(1).y).pvalue < 1e-6
    assert stats.shapiro(quiet.sample(1).residual).pvalue > 0.05
    assert np.array_equal(quiet.estimates(1).holds, cars.estimates.holds)

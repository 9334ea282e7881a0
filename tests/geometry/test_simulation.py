import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

from geometry import Data, InputError
from geometry.design import load
from geometry.simulation import Simulation


@pytest.fixture(scope="module")
def twelve():
    return Simulation.like(load("mpg"), rows=12, draws=20_000)


def test_the_truth_is_the_real_fit():
    data = load("mpg")
    real, simulation = sm.OLS(data.y, data.X).fit(), Simulation.like(data, 392, 1)
    assert simulation.beta == approx(real.params)
    assert simulation.sigma == approx(np.sqrt(real.scale))
    assert np.array_equal(simulation.x, np.sort(data.X[:, 1]))


def test_with_more_columns_the_slope_is_that_of_the_focus():
    data = load("mpg", "mpg ~ acceleration + horsepower", focus="acceleration")
    assert Simulation.like(data, 12, 1).beta[1] == approx(sm.OLS(data.y, data.X).fit().params[1])


def test_fewer_rows_keep_both_ends_of_x():
    rare = np.arange(1000) == 500
    data = Data.of(np.column_stack([np.ones(1000), rare]), np.arange(1000) % 7)
    assert Simulation.like(data, 12, 1).x.tolist() == [0] * 11 + [1]


def test_centring_keeps_the_line(twelve):
    centred = twelve.centred()
    assert centred.space.X @ centred.beta == approx(twelve.space.X @ twelve.beta)
    assert centred.estimates.beta[:50, 1] == approx(twelve.estimates.beta[:50, 1])


@pytest.mark.parametrize("draw", range(5))
def test_each_draw_agrees_with_statsmodels(twelve, draw):
    sample, estimates = twelve.between_draws(draw), twelve.estimates
    fit = sm.OLS(sample.y, twelve.space.X).fit()
    assert sample.beta == approx(fit.params)
    assert sample.residual == approx(fit.resid)
    assert estimates.beta[draw] == approx(fit.params)
    assert estimates.variances[draw] == approx(fit.scale)
    assert estimates.standard_errors(np.sqrt(fit.scale)) == approx(fit.bse)
    assert fit.params + estimates.margins[draw] == approx(fit.conf_int()[:, 1])


def test_the_errors_split_into_the_error_of_the_fit_and_r(twelve):
    sample = twelve.between_draws(2.4)
    assert sample.miss == approx(twelve.space.X @ (sample.beta - twelve.beta))
    assert sample.miss + sample.residual == approx(sample.errors)
    assert sample.miss @ sample.residual == approx(0, abs=1e-9)


def test_the_cloud_is_as_wide_as_the_standard_errors(twelve):
    estimates = twelve.estimates
    assert estimates.spread == approx(estimates.standard_errors(twelve.sigma), rel=0.02)


def test_about_95_percent_of_the_intervals_hold_the_truth(twelve):
    assert twelve.estimates.coverage == approx([95, 95], abs=0.5)


def test_the_joint_ellipse_holds_95_percent_of_the_cloud(twelve):
    estimates = twelve.estimates
    rounded = (estimates.beta - twelve.beta) @ np.linalg.inv(estimates.ellipse_axes([0, 1]))
    inside = np.linalg.norm(rounded, axis=1) < np.sqrt(stats.chi2.ppf(0.95, 2)) * twelve.sigma
    assert inside.mean() == approx(0.95, abs=0.005)


def test_every_direction_gets_the_variance_so_s_squared_divides_by_ten(twelve):
    assert twelve.mean_squares(20_000) == approx(np.full(12, twelve.sigma**2), rel=0.04)
    numbers = twelve.variance_numbers(20_000)
    assert numbers["loss_over_freedom"] == approx(twelve.sigma**2, rel=0.01)
    assert numbers["loss_over_rows"] == approx(twelve.sigma**2 * 10 / 12, rel=0.01)


def test_the_same_seed_gives_the_same_draws(twelve):
    assert np.array_equal(Simulation.like(load("mpg"), 12, 10).errors, twelve.errors[:10])


def test_an_exact_fit_is_given_errors():
    assert Simulation.like(Data.of([[1, 1], [1, 2], [1, 4]], [8, 13, 23]), 12, 1).sigma > 0


def test_a_short_table_is_repeated():
    assert Simulation.like(load("toy"), 12, 1).x.tolist() == [-1] * 4 + [1] * 4 + [2] * 4


def test_a_model_with_no_slope_is_refused():
    with pytest.raises(InputError, match="predictor that varies"):
        Simulation.like(Data.of([1, 1, 1], [2, 0, 6]), 12, 10)


@pytest.mark.parametrize(
    ("x", "chosen"), [([1, 2, 3, 4, 5, 6, 7, 8, 900], [2, 5, 8]), ([0] * 8 + [1], [0, 0, 1])]
)
def test_a_few_rows_leave_out_an_extreme_unless_nothing_else_varies(x, chosen):
    data = Data.of(np.column_stack([np.ones(9), x]), np.cos(np.arange(9)))
    assert Simulation.like(data, 3, 1).x.tolist() == chosen

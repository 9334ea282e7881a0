import numpy as np
import pytest
from statsmodels.api import OLS

from geometry import Data
from geometry.design import load
from geometry.influence import FarPoint, Influence


@pytest.fixture(scope="module")
def cars():
    return FarPoint.of(load("mpg", "mpg ~ horsepower"))


@pytest.mark.parametrize("source", [("mpg",), ("missions",), ("mpg", "mpg ~ 0 + weight"), ("toy",)])
def test_influence_is_that_of_statsmodels(source):
    data = load(*source)
    ours, theirs = Influence(data.fit), OLS(data.y, data.X).fit().get_influence()
    assert ours.leverages == pytest.approx(theirs.hat_matrix_diag)
    assert ours.studentised == pytest.approx(theirs.resid_studentized_internal)
    assert ours.cooks == pytest.approx(theirs.cooks_distance[0])
    assert ours.contour(ours.cooks, ours.leverages) == pytest.approx(np.abs(ours.studentised))


def test_a_point_of_leverage_one_has_no_distance():
    case = FarPoint.of(load("anscombe", "y4 ~ x4"))
    assert list(np.flatnonzero(case.influence.is_pinned)) == [case.far]
    assert case.influence.of_row(case.far) == {
        "leverage": pytest.approx(1),
        "studentised": None,
        "cooks": None,
    }


def test_eleven_weak_cars_and_the_strongest_are_chosen(cars):
    power = cars.whole.columns["horsepower"]
    assert len(set(cars.rows)) == 12
    assert cars.line.x[cars.far] == power.max()
    assert np.delete(cars.line.x, cars.far).max() <= np.median(power)
    assert list(cars.line.y) == list(cars.whole.y[cars.rows])


def test_a_fitted_value_follows_at_the_rate_of_its_leverage(cars):
    for row, leverage in enumerate(cars.influence.leverages):
        rise = cars.lifted(row, 7.0).fit.fitted[row] - cars.line.fit.fitted[row]
        assert rise == pytest.approx(7 * leverage)


def test_cooks_distance_is_the_shift_of_the_refit(cars):
    fit = cars.line.fit
    shift = cars.line.heights(cars.without, cars.line.x) - fit.fitted
    assert cars.influence.cooks[cars.far] == pytest.approx(
        shift @ shift / 2 / (fit.loss.minimum / 10)
    )


@pytest.mark.parametrize("rows", [21, 22, 400])
def test_the_chosen_rows_of_a_rare_outcome_are_not_all_alike(rows):
    x = np.arange(float(rows))
    case = FarPoint.of(Data.of(np.column_stack([x**0, x**2]), x % 5 == 1))
    assert len(set(case.rows)) == 12
    assert not case.line.fit.is_exact

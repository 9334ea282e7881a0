import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from geometry import InputError
from geometry.design import BUNDLED, load
from geometry.held_out import HeldOut, impossible_chances

MPG = pd.read_csv(BUNDLED["mpg"].path)
EARLIER = (MPG.model_year < 80).to_numpy()


def held_misses(trial, stage):
    return trial.held.entries(stage, np.arange((~trial.is_training).sum()))


def test_later_cars_have_a_negative_r_squared_yet_beat_the_training_mean():
    leak = np.round(0.425 * MPG[["mpg"]].to_numpy())
    cars = HeldOut.of(load("mpg"), EARLIER, leak)
    assert cars.r_squared(cars.model_stage) == pytest.approx(-0.81, abs=0.005)
    assert cars.held.rmse(cars.model_stage) == pytest.approx(8.1, abs=0.05)
    assert cars.training_mean_rmse == pytest.approx(12.4, abs=0.05)
    assert cars.r_squared(cars.model_stage + 1) > 0.95


@pytest.mark.parametrize(
    "terms",
    [
        "weight * origin",
        "0 + origin + weight",
        "weight + C(cylinders)",
        # In these two, other centres would give other predictions.
        "0 + center(weight)",
        "center(weight):center(horsepower)",
    ],
)
def test_predictions_are_those_of_statsmodels_on_the_training_rows(terms):
    trial = HeldOut.with_noise(load("mpg", f"mpg ~ {terms}"))
    later = MPG[~trial.is_training]
    wanted = later.mpg - smf.ols(f"mpg ~ {terms}", MPG[trial.is_training]).fit().predict(later)
    assert trial.used_training_centres
    assert held_misses(trial, trial.model_stage) == pytest.approx(wanted.to_numpy())


def test_noise_lowers_the_training_error_and_raises_the_held_out_error():
    trial = HeldOut.with_noise(load("missions"))
    X, y, rows = np.hstack([trial.data.X, trial.extra]), trial.data.y, trial.is_training
    wanted = y[~rows] - sm.OLS(y[rows], X[rows]).fit().predict(X[~rows])
    assert trial.held.last - trial.model_stage == 20
    assert held_misses(trial, trial.held.last) == pytest.approx(wanted)
    assert (np.diff(trial.training.squares) < 0).all()
    assert trial.held.rmse(trial.held.last) > 2 * trial.held.rmse(trial.model_stage)


def test_a_group_of_one_row_is_never_held_out():
    table = MPG.assign(origin=np.where(MPG.index < 5, MPG.name, MPG.origin))
    trial = HeldOut.with_noise(load(table, "mpg ~ weight + origin"))
    assert trial.is_training[:5].all()
    assert trial.used_training_centres


def test_a_spline_that_cannot_reach_the_other_rows_keeps_the_tables_knots():
    trial = HeldOut.of(load("mpg", "mpg ~ bs(model_year, df=3)"), EARLIER, np.empty((len(MPG), 0)))
    assert not trial.used_training_centres


def test_too_few_rows():
    with pytest.raises(InputError, match="at least 9 rows, and there are 3"):
        HeldOut.with_noise(load("toy"))


def test_a_line_through_a_binary_outcome_leaves_the_interval():
    fitted = sm.OLS(1.0 * (MPG.mpg >= 23), sm.add_constant(MPG.weight)).fit().fittedvalues
    counts = impossible_chances(load("mpg", "I(mpg >= 23) ~ weight"))
    assert counts == ((fitted < 0).sum(), (fitted > 1).sum())
    assert min(counts) > 0
    assert impossible_chances(load("mpg")) == (0, 0)

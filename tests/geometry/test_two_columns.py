"""Projecting columns out, recoding them and swinging them, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from statsmodels.stats.outliers_influence import variance_inflation_factor

from geometry import Data, InputError
from geometry.added_variable import AddedVariable
from geometry.arrays import angle_between
from geometry.design import BUNDLED, load
from geometry.recoding import Levels, Recoding
from geometry.two_columns import Collinear, condition_number, variance_inflation

MPG, MISSIONS = (pd.read_csv(BUNDLED[name].path) for name in ("mpg", "missions"))


def test_centring_weight_squares_it_with_the_ones_and_moves_only_the_intercept():
    recoding = Recoding.of(load("mpg"))
    raw, centred = recoding.at(0, 1), recoding.at(recoding.mean, 1)
    assert (round(raw.angle), round(centred.angle, 9)) == (16, 90)
    assert (raw.beta[0].round(1), centred.beta[0].round(1)) == (46.2, 23.4)
    assert raw.beta[1] == pytest.approx(centred.beta[1])


def test_standardising_makes_the_bowl_round():
    recoding = Recoding.of(load("mpg"))
    columns = recoding.at(recoding.mean, recoding.deviation).columns
    assert columns @ columns.T == pytest.approx(392 * np.eye(2))


def test_a_recoded_column_has_the_coefficients_of_a_refit_with_the_others_centred():
    pair = Recoding.of(load("mpg", "mpg ~ horsepower + weight", focus="weight")).at(1000, 50)
    refit = smf.ols("mpg ~ I((weight - 1000) / 50) + center(horsepower)", MPG).fit()
    assert pair.beta == pytest.approx(refit.params.to_numpy()[:2])
    assert pair.loss == pytest.approx(refit.ssr)


@pytest.mark.parametrize("turn", [0, 1, 2, -1])
def test_each_reference_level_has_the_coefficients_of_a_refit(turn):
    levels = Levels.find(load("missions"))
    coded = f"C(mission_type, Treatment('{levels.names[turn]}'))"
    formula = f"duration_minutes ~ center(resources_used) + center(team_size) + {coded}"
    refit = smf.ols(formula, MISSIONS).fit()
    steps = [refit.params.get(f"{coded}[T.{name}]", 0) for name in levels.names]
    assert levels.amounts(turn) == pytest.approx(steps)
    assert levels.heights[turn] == pytest.approx(refit.params["Intercept"])
    assert levels.at(turn).loss == pytest.approx(refit.ssr)


def test_the_indicators_of_missions_are_about_120_degrees_apart():
    arrows = Levels.find(load("missions")).arrows
    angles = [angle_between(arrows[j - 1], arrows[j]) for j in range(3)]
    assert angles == pytest.approx([120] * 3, abs=2)


@pytest.mark.parametrize("right", ["origin", "0 + origin", "C(origin, Sum)", "C(cylinders)"])
def test_levels_are_found_however_they_are_coded(right):
    levels = Levels.find(load("mpg", f"mpg ~ {right}"))
    means = MPG.groupby(MPG[levels.category.name].astype(str))["mpg"].mean()
    assert levels.heights == pytest.approx(means[list(levels.names)].to_numpy())


@pytest.mark.parametrize("right", ["weight", "C(weight > 3000)", "weight:origin"])
def test_no_levels_are_found_without_a_main_effect_of_three(right):
    assert Levels.find(load("mpg", f"mpg ~ {right}")) is None


@pytest.mark.parametrize(
    "right", ["weight + displacement", "acceleration + horsepower", "weight + horsepower + origin"]
)
def test_variance_inflation(right):
    data = load("mpg", f"mpg ~ {right}")
    columns = Collinear.of(data)
    wanted = variance_inflation_factor(np.array(data.X), columns.chosen[0])
    assert variance_inflation(columns.angle_to_span(columns.gap)) == pytest.approx(wanted)
    assert columns.real.beta == pytest.approx(data.fit.beta[list(columns.chosen)])


def test_the_nearest_two_columns_are_chosen_unless_one_is_the_focus():
    formula = "mpg ~ acceleration + horsepower + weight + displacement"
    nearest = Collinear.of(load("mpg", formula))
    assert nearest.chosen == (3, 4)
    assert Collinear.of(load("mpg", formula, focus="acceleration")).chosen == (1, 2)
    assert round(Collinear.of(load("mpg", "mpg ~ weight + displacement")).gap) == 21


def test_two_numbers_are_swung_rather_than_an_indicator():
    # Weight is nearer to the indicator of usa (r = 0.60) than to model_year (r = −0.31).
    columns = Collinear.of(load("mpg", "mpg ~ origin + weight + model_year"))
    assert [columns.data.names[j] for j in columns.chosen] == ["weight", "model_year"]


@pytest.mark.parametrize("right", ["weight + displacement", "acceleration + horsepower"])
def test_swung_columns_have_the_coefficients_and_condition_of_a_refit(right):
    columns = Collinear.of(load("mpg", f"mpg ~ {right}"))
    pair, rows = columns.at(2, nudge=3), columns.rows(2, np.arange(392))
    refit = sm.OLS(pair.y, pair.columns.T).fit()
    assert columns.coefficients(2, nudge=3) == pytest.approx(refit.params)
    assert abs(np.corrcoef(rows.T)[0, 1]) == pytest.approx(np.cos(np.radians(2)))
    assert condition_number(pair.angle) == pytest.approx(np.linalg.cond(rows / rows.std(axis=0)))


def test_in_line_every_trade_between_the_columns_gives_the_same_fit():
    columns = Collinear.of(load("mpg", "mpg ~ weight + displacement"))
    pair = columns.at(0)
    assert columns.coefficients(0, traded=500) @ pair.columns == pytest.approx(pair.fitted)


def test_the_slope_of_acceleration_changes_sign():
    added = AddedVariable.of(load("mpg", "mpg ~ acceleration + horsepower"))
    assert (round(added.slope(0, 0), 2), round(added.slope(1, 1), 2)) == (1.20, -0.61)


@pytest.mark.parametrize("others", ["horsepower", "horsepower + weight + origin"])
def test_what_is_left_has_the_coefficient_and_the_residuals_of_the_full_model(others):
    formula = f"mpg ~ acceleration + {others}"
    added, full = AddedVariable.of(load("mpg", formula)), smf.ols(formula, MPG).fit()
    x, y = added.points(1, 1, np.arange(392)).T
    plot, simple = sm.OLS(y, sm.add_constant(x)).fit(), smf.ols("mpg ~ acceleration", MPG).fit()
    slopes = [added.slope(1, 0), added.slope(1, 1), plot.params[1]]
    assert slopes == pytest.approx([full.params["acceleration"]] * 3)
    assert plot.resid == pytest.approx(full.resid.to_numpy())
    assert added.slope(0, 0) == pytest.approx(simple.params["acceleration"])


@pytest.mark.parametrize("kind", [Recoding, Collinear, AddedVariable])
def test_a_refusal_gives_a_formula_that_works(kind):
    with pytest.raises(InputError, match="mpg ~") as refusal:
        kind.of(Data.of([1, 1, 1], [2, 0, 6]))
    kind.of(load("mpg", str(refusal.value).rpartition("such as ")[2].rstrip(".")))


def test_a_column_that_stands_in_for_the_intercept_cannot_be_the_focus():
    with pytest.raises(InputError, match="stand in for the intercept"):
        AddedVariable.of(load("mpg", "mpg ~ 0 + origin + weight", focus="japan"))

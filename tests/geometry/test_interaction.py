import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from geometry import Data, InputError
from geometry.design import BUNDLED, load
from geometry.interaction import Interaction

MISSIONS, MPG = (pd.read_csv(BUNDLED[name].path) for name in ("missions", "mpg"))
KIND = 'C(mission_type, Treatment(reference="survey"))'


def test_the_gap_between_rescue_and_survey_changes_sign():
    model = Interaction.of(load("missions"))
    assert (model.x.name, model.by.levels[model.featured]) == ("team_size", "rescue")
    gaps = [model.gap(model.fit.beta, size) for size in model.x.ends]
    assert gaps == pytest.approx([2.96, -2.45], abs=0.005)


@pytest.mark.parametrize("size", ["team_size", "center(team_size)", "scale(team_size)"])
def test_a_main_effect_is_the_gap_where_the_column_is_zero(size):
    formula = f"duration_minutes ~ resources_used + {size} * {KIND}"
    model = Interaction.of(load("missions", formula))
    wanted = smf.ols(formula, MISSIONS).fit().params[f"{KIND}[T.rescue]"]
    assert model.gap(model.fit.beta, model.x.zero) == pytest.approx(wanted)


@pytest.mark.parametrize("zero", [0, 3.5])
def test_the_smaller_models_are_least_squares_fits(zero):
    model, start = Interaction.of(load("missions")), "duration_minutes ~ resources_used + "
    for beta, terms in (
        (model.additive, "team_size + mission_type"),
        (model.without_main_effect(zero), f"I(team_size - {zero}):mission_type"),
    ):
        wanted = smf.ols(start + terms, MISSIONS).fit()
        assert model.fit.space.X @ beta == pytest.approx(wanted.fittedvalues.to_numpy())
        assert model.r_squared(beta) == pytest.approx(wanted.rsquared)


@pytest.mark.parametrize("sign", "*+:")
def test_the_slope_is_beta_1_plus_beta_3_times_d(sign):
    model = Interaction.of(load("mpg", f"mpg ~ horsepower {sign} weight"))
    _, b1, _, b3 = smf.ols("mpg ~ horsepower * weight", MPG).fit().params
    assert model.has_own_product == (sign != "+")
    assert model.twist(model.fit.beta) == pytest.approx(b3)
    assert model.slope(model.fit.beta, 3000) == pytest.approx(b1 + 3000 * b3)


@pytest.mark.parametrize(
    "terms",
    ["weight * origin", "0 + origin + weight", "origin / weight", "weight * C(origin, Sum)"],
)
def test_each_group_gets_its_own_line_however_it_is_coded(terms):
    model = Interaction.of(load("mpg", f"mpg ~ {terms}"))
    assert len(model.by.levels) == 3
    for group, level in enumerate(model.by.levels):
        cars = MPG[MPG.origin == level]
        slope, intercept = np.polyfit(cars.weight, cars.mpg, 1)
        assert model.slope(model.fit.beta, group) == pytest.approx(slope)
        assert model.heights(model.fit.beta, 0, group) == pytest.approx(intercept)


def test_a_product_and_an_indicator_are_found_in_bare_arrays():
    x, z, group = MPG.weight, MPG.acceleration, (MPG.origin == "usa") * 1.0
    X = np.column_stack([np.ones(len(x)), z, x, group, x * group])
    model = Interaction.of(Data.of(X, MPG.mpg))
    assert (model.x.name, model.by.levels, model.others) == ("x2", ("x3 0", "x3 1"), (1,))
    assert model.has_own_product


def test_the_focus_chooses_the_number_and_the_group():
    assert Interaction.of(load("missions", focus="resources_used")).x.name == "resources_used"
    model = Interaction.of(load("missions", focus="remote"))
    assert model.by.levels[model.featured] == "remote"


def test_other_columns_made_from_the_pair_are_named():
    model = Interaction.of(load("mpg", "mpg ~ weight * origin + I(weight**2) + model_year"))
    assert model.entangled == ["weight²"]


@pytest.mark.parametrize("terms", ["weight", "origin + C(cylinders)", "weight + I(weight**2)"])
def test_it_needs_a_number_and_something_else(terms):
    with pytest.raises(InputError, match="needs a numeric predictor and a second one"):
        Interaction.of(load("mpg", f"mpg ~ {terms}"))


def test_a_group_with_one_value_has_no_slope():
    table = {"y": [1, 3, 2, 5, 4], "x": [1, 2, 3, 4, 4], "g": list("aaabb")}
    with pytest.raises(InputError, match="two values of x in any group"):
        Interaction.of(load(table, "y ~ x + g"))

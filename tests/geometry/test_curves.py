import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.interpolate import BSpline

from geometry import Data
from geometry.codes import Coded
from geometry.curves import Curves, b_splines
from geometry.design import load


def test_a_square_takes_the_bend_out_of_the_cars_and_a_logarithm_eases_the_fan():
    curves = Curves.of(load("mpg"))
    assert curves.is_bent
    assert [round(curves.part_way(share)["r_squared"], 3) for share in (0, 1)] == [0.693, 0.715]
    assert curves.squared.trend.bend < curves.straight.trend.bend / 10
    assert 1 < curves.logged.trend.fan < 1.3 < 1.9 < curves.squared.trend.fan


def test_diabetes_has_no_clear_bend():
    assert not Curves.of(load("diabetes")).is_bent


@pytest.mark.parametrize("terms", ["weight", "0 + weight", "weight + origin + horsepower"])
def test_the_curves_are_those_of_statsmodels(terms):
    model = load("mpg", f"mpg ~ {terms}", focus="weight")
    curves, table = Curves.of(model), pd.DataFrame(model.columns)
    for curve, formula in (
        (curves.squared, f"mpg ~ {terms} + I((weight / 1000) ** 2)"),
        (curves.logged, f"np.log(mpg) ~ {terms} + I((weight / 1000) ** 2)"),
    ):
        result = smf.ols(formula, table).fit()
        assert curve.fit.residual == pytest.approx(np.asarray(result.resid), abs=1e-8)
        *_, square = result.params
        shape = np.polyfit(curve.path[:, 0] / 1000, curve.path[:, 1], 2)
        assert shape[:2] == pytest.approx([square, 1000 * result.params["weight"]])
    if "+ origin" not in terms:
        assert curves.squared.y == pytest.approx(model.y)


def test_the_spline_is_the_fit_on_all_of_its_columns():
    curves = Curves.of(load("mpg"))
    columns, y = curves.spline_columns(curves.line.x), curves.line.y
    assert curves.spline.fit.fitted == pytest.approx(columns @ np.linalg.lstsq(columns, y)[0])


def test_b_splines_are_those_of_scipy():
    x, knots = np.linspace(1, 9, 33), np.array([1.0, 2, 5.5, 9])
    expected = BSpline.design_matrix(x, np.pad(knots, 3, mode="edge"), 3).toarray()
    assert b_splines(x, knots) == pytest.approx(expected)


@pytest.mark.parametrize("terms", ["origin", "weight + I(weight^2)"])
def test_a_square_must_be_a_new_column(terms):
    focus = "weight" if "weight" in terms else None
    assert Curves.of(load("mpg", f"mpg ~ {terms}", focus=focus)) is None


def test_there_is_no_logarithm_of_a_negative_response():
    assert Curves.of(Data.of([[1, 0], [1, 1], [1, 2], [1, 4]], [-1, 2, 1, 5])).logged is None


def test_the_fit_on_a_code_depends_on_its_order():
    model = load("mpg", "mpg ~ origin")
    coded = Coded.of(model)
    scores = [coded.r_squared(coded.heights(codes, codes)) for codes in coded.numberings]
    assert np.round(scores, 3).tolist() == [0.319, 0.225, 0.021]
    assert coded.r_squared(coded.means) == pytest.approx(model.fit.r_squared)
    assert round(model.fit.r_squared, 3) == 0.332
    for codes, score in zip(coded.numberings, scores, strict=True):
        table = pd.DataFrame({"y": model.y, "code": codes[coded.level_of]})
        assert score == pytest.approx(smf.ols("y ~ code", table).fit().rsquared)


@pytest.mark.parametrize(
    ("terms", "levels"),
    [("C(cylinders)", ("3", "4", "5", "6", "8")), ("C(model_year)", None), ("weight", None)],
)
def test_a_category_needs_a_few_levels(terms, levels):
    coded = Coded.of(load("mpg", f"mpg ~ {terms}"))
    assert (coded and coded.levels) == levels

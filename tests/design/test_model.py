"""What `load` takes and what its result can do."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from geometry import Data, InputError
from geometry.design import BUNDLED, load

CARS = pd.read_csv(BUNDLED["mpg"].path)


@pytest.mark.parametrize(
    "terms", ["center(weight) * origin", "C(cylinders, Sum) + bs(weight, df=4)"]
)
def test_prediction_agrees_with_statsmodels(terms):
    rows = CARS.iloc[[3, 20]].drop(columns="mpg").assign(weight=[2222, 4000])
    model = pickle.loads(pickle.dumps(load("mpg", f"mpg ~ {terms}")))

    oracle = smf.ols(f"mpg ~ {terms}", CARS).fit().predict(rows)
    assert model.predict(rows) == pytest.approx(oracle.to_numpy())


def test_one_row_is_predicted_with_the_stored_basis():
    model = load("mpg", "mpg ~ poly(weight, 2) + scale(horsepower) + I(origin == 'japan')")

    oracle = smf.ols("mpg ~ weight + I(weight**2) + horsepower + I(origin == 'japan')", CARS).fit()
    assert model.predict(CARS.head(1)) == pytest.approx([oracle.fittedvalues[0]])


@pytest.mark.parametrize(
    ("terms", "row", "message"),
    [
        ("origin", {"origin": "mars"}, "origin is 'mars'"),
        ("C(cylinders)", {"cylinders": 7}, "cylinders is '7'"),
        ("weight", {"weight": None}, "gap in row 0"),
        ("weight", {"weight": "heavy"}, "should hold numbers"),
        ("weight", {"mass": 1}, "no column .* 'weight'"),
        ("bs(weight, df=4)", {"weight": 9000}, "only from 1613 to 5140"),
        ("C(cylinders) * origin", {"cylinders": 8, "origin": "japan"}, "do not identify"),
    ],
)
def test_unpredictable_row(terms, row, message):
    with pytest.raises(InputError, match=message):
        load("mpg", f"mpg ~ {terms}").predict([row])


def test_dependent_columns_still_predict_a_combination_that_was_seen():
    model = load("mpg", "mpg ~ C(cylinders) * origin")

    mean = CARS.query("cylinders == 6 and origin == 'japan'").mpg.mean()
    assert model.predict([{"cylinders": 6, "origin": "japan"}]) == pytest.approx([mean])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("weight", "weight"),
        ("WEIGHT", "weight"),
        ("I(weight^2)", "weight²"),
        ("weight**2", "weight²"),
        ("horsepower", "log(horsepower)"),
        ("np.log(horsepower)", "log(horsepower)"),
        ("origin", "japan vs europe"),
        ("USA", "usa vs europe"),
        ("origin[T.usa]", "usa vs europe"),
        ("usa:weight", "weight × usa"),
        ("weight:origin", "weight × japan"),
    ],
)
def test_focus(typed, name):
    model = load("mpg", "mpg ~ I(weight**2) + log(horsepower) + weight * origin", focus=typed)

    assert model.names[model.focus] == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [("wieght", "Did you mean 'weight'"), ("mpg", "the response"), ("intercept", "no slope")],
)
def test_bad_focus(typed, message):
    with pytest.raises(InputError, match=message):
        load("mpg", focus=typed)


def test_data_is_taken_as_it_is():
    data = Data.of([[1, 0], [1, 1], [1, 3]], [1, 2, 2])

    assert load(data) is data
    assert load(data, focus="X").focus == 1
    with pytest.raises(InputError, match="needs a table"):
        load(data, "y ~ x")


def test_statsmodels_result():
    cars = CARS.assign(weight=CARS.weight.mask(CARS.index < 2))
    result = smf.ols("np.log(mpg) ~ C(origin, Sum):weight + I(weight**2)", cars).fit(cov_type="HC1")

    data = load(result, focus="japan")

    assert data.fit.beta == pytest.approx(result.params.to_numpy())
    assert (data.response, data.left_out, data.names[-1]) == ("log(mpg)", 2, "weight²")
    assert data.names[data.focus] == "origin japan × weight"


def test_only_ordinary_least_squares_is_taken():
    y, X = CARS.mpg, sm.add_constant(CARS.weight)
    others = {
        "WLS": sm.WLS(y, X, weights=CARS.cylinders).fit(),
        "GLS": sm.GLS(y, X).fit(),
        "GLM": sm.GLM(y, X).fit(),
        "penalised": sm.OLS(y, X).fit_regularized(alpha=1, L1_wt=0),
        "Call .fit": sm.OLS(y, X),
    }

    assert load(sm.OLS(y, X).fit()).names == ("Intercept", "weight")
    for message, other in others.items():
        with pytest.raises(InputError, match=message):
            load(other)


def test_arrays_are_pointed_to_data_of():
    with pytest.raises(InputError, match=r"Data\.of"):
        load(np.eye(2))


def test_a_worker_unpickles_a_model_without_pandas():
    code = (
        "import pickle, sys; pickle.load(sys.stdin.buffer);"
        "print(sorted({'pandas', 'formulaic', 'statsmodels'} & set(sys.modules)))"
    )
    model = load("mpg", "mpg ~ poly(weight, 2) + bs(horsepower) + origin")

    run = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(model), capture_output=True
    )

    assert run.stdout.strip() == b"[]"


def test_a_refit_on_some_rows_takes_its_centres_from_them():
    model = load("mpg", "mpg ~ center(weight) * origin")
    assert model.terms[-1] == ("center(weight)", "origin")
    light = model.columns["weight"] < 3000
    refitted = model.refit("mpg ~ center(weight)", light)
    assert refitted.fit.beta[0] == pytest.approx(model.y[light].mean())
    assert model.refit().fit.beta == pytest.approx(model.fit.beta)

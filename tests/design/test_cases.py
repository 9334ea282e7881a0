"""The bundled tables, and one small table for each usual fault."""

import json
from pathlib import Path

import pytest

from geometry import InputError
from geometry.design import BUNDLED, load

FOLDER = Path(__file__).parent / "cases"
CASES = json.loads((FOLDER / "cases.json").read_text(encoding="utf-8"))


def cases(key):
    return [pytest.param(case, id=case["file"]) for case in CASES if key in case["expect"]]


@pytest.mark.parametrize("case", cases("coefficients"))
def test_awkward_table_is_fitted(case):
    model, want = load(FOLDER / case["file"], case["formula"]), case["expect"]

    assert (len(model.y), model.fit.space.rank) == (want["n"], want["rank"])
    assert list(model.keys) == list(want["coefficients"])
    assert model.fit.coefficients == pytest.approx(tuple(want["coefficients"].values()))
    assert model.fit.fitted == pytest.approx(want["fitted"])
    assert model.fit.r_squared == pytest.approx(want["r_squared"])


@pytest.mark.parametrize("case", cases("error_mentions"))
def test_awkward_table_is_refused(case):
    with pytest.raises(InputError) as error:
        load(FOLDER / case["file"], case["formula"])

    assert all(word in str(error.value) for word in case["expect"]["error_mentions"])


def test_bundled_tables_are_whole():
    rows = {name: len(load(name).y) for name in BUNDLED}

    assert rows == {"toy": 3, "mpg": 392, "diabetes": 442, "missions": 48, "anscombe": 11}


def test_diabetes():
    beta = load("diabetes").fit.beta

    assert beta == pytest.approx([152.13348416289617, 949.4352603840372], rel=1e-13)


def test_mpg():
    fit = load("mpg").fit

    assert fit.beta == pytest.approx([46.216524549017564, -0.007647342535779576], rel=1e-13)
    assert (fit.mae, fit.rmse, fit.r_squared) == pytest.approx(
        (3.2787024115118464, 4.321645126270701, 0.6926304331206254), rel=1e-13
    )
    assert set(load("mpg", "mpg ~ model_year").X[:, 1]) == set(range(70, 83))


def test_missions():
    assert load("missions").fit.r_squared == pytest.approx(0.9673844204799228, rel=1e-13)


@pytest.mark.parametrize("k", "1234")
def test_anscombe(k):
    intercept, slope = load("anscombe", f"y{k} ~ x{k}").fit.beta

    assert (round(intercept, 2), round(slope, 3)) == (3.0, 0.5)


def test_anscombes_first_set_is_as_published():
    assert 4.82 in load("anscombe").y

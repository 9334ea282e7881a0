"""Formulas, with statsmodels as the oracle."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from hypothesis import given, settings
from hypothesis import strategies as st

from geometry import InputError
from geometry.design import load

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "y": RNG.uniform(1, 9, 60),
        "x": RNG.uniform(1, 5, 60),
        "z": RNG.normal(size=60),
        "k": np.tile([10, 2, 2, 7, 7], 12),
        "g": np.tile(["red", "green", "blue"], 20),
        "h": np.repeat(["north", "south"], 30),
    }
)


@pytest.mark.parametrize(
    "formula",
    [
        "y ~ 1",
        "y ~ x - 1",
        "y ~ 0 + g + h",
        "y ~ g * h * x",
        "y ~ g:h",
        "y ~ 0 + g:h",
        "y ~ x:g",
        "y ~ g / x",
        "y ~ (x + z + g)**2 - x:z",
        "y ~ C(k)",
        "y ~ C(k, Treatment(7)) + C(g, Treatment(reference='red')):z + z",
        "y ~ C(g, Sum) * x",
        "y ~ C(g, Sum(omit='blue'))",
        "y ~ C(g, levels=['red', 'green', 'blue'])",
        "np.log(y) ~ np.sqrt(x) + np.exp(z) + I(1 / x) + I(-z ** 2)",
        "y ~ center(x) * center(z) + I(center(x) ** 2)",
    ],
)
def test_agrees_with_statsmodels(formula):
    model, oracle = load(TABLE, formula), smf.ols(formula, TABLE).fit()

    assert dict(zip(model.keys, model.fit.beta, strict=True)) == pytest.approx(dict(oracle.params))
    assert model.fit.standard_errors == pytest.approx(oracle.bse[list(model.keys)].tolist())


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("y ~ bs(x, df=5)", None),
        ("y ~ bs(x, knots=c(4, 2), degree=2)", "y ~ bs(x, knots=[2, 4], degree=2)"),
        ("y ~ poly(x, 3)", "y ~ x + I(x**2) + I(x**3)"),
        ("y ~ poly(x, 2, raw=TRUE) * h", "y ~ (x + I(x**2)) * h"),
        ("log(Y) ~ I(X^2 + z) + as.factor(k)", "np.log(y) ~ I(x**2 + z) + C(k)"),
        ("y / x ~ . - g", "I(y / x) ~ z + k + h"),
        (
            "y ~ I(x > 2) + I(g == 'red') + I(g != 'blue'):z",
            "y ~ I(x > 2) + I(g == 'red') + I((g != 'blue') * z)",
        ),
        ("y ~ sin(pi * x)", "y ~ np.sin(np.pi * x)"),
    ],
)
def test_spans_the_same_space_as_statsmodels(ours, theirs):
    model, oracle = load(TABLE, ours), smf.ols(theirs or ours, TABLE).fit()

    assert model.X.shape == oracle.model.exog.shape
    assert model.fit.fitted == pytest.approx(oracle.fittedvalues.to_numpy())


def test_scale_divides_by_the_sample_deviation():
    assert load({"x": [2, 4, 6], "y": [1, 0, 0]}, "y ~ scale(x)").X[:, 1].tolist() == [-1, 0, 1]


def test_terms_come_by_degree_then_as_written():
    assert load(TABLE, "y ~ z:x + z + h + x").keys == ("Intercept", "z", "h[T.south]", "x", "z:x")


def test_integer_powers_do_not_overflow():
    model = load({"x": [10, 2000], "y": [1, 2]}, "y ~ I(x**8)")

    assert model.X[:, 1].tolist() == [1e8, 2.56e26]


def test_huge_offset():
    x, y = np.array([0, 1, 2, 4.0]), [1, 3, 5, 9]

    assert load({"x": x + 1.7e9, "y": y}, "y ~ x").fit.beta[1] == pytest.approx(2, rel=1e-12)
    assert "center()" in load({"x": x + 1e15, "y": y}, "y ~ x").notices[0]
    assert load({"x": x + 1e15, "y": y}, "y ~ center(x)").fit.beta == pytest.approx([4.5, 2])


def test_combination_that_never_occurs_has_no_coefficient():
    model = load(TABLE.query("g != 'red' or h != 'south'"), "y ~ g * h")

    assert [value is None for value in model.fit.coefficients] == [False] * 5 + [True]
    assert model.notices == ("No coefficient for red × south: zero in every row.",)


@pytest.mark.parametrize(
    "name",
    ["log", "C", "I", "np", "class", "True", "pi", "Sepal.Length", "2x", "体重", "वज़न", "µg", "f0"],
)
def test_name_needs_no_backticks(name):
    model = load({name: [1, 2, 4], "y": [1, 0, 3]}, f"y ~ {name} + log({name})")

    assert model.names == ("Intercept", name, f"log({name})")
    assert model.X[:, 1:] == pytest.approx(np.column_stack([[1, 2, 4], np.log([1, 2, 4])]))


@pytest.mark.parametrize("name", ["a b", "a~b", "it's", 'in"', "2020", "1", "a:b", "log(y)", "."])
def test_any_name_in_backticks(name):
    model = load({name: [1, 2, 4], "y": [1, 0, 3]}, f"y ~ `{name}` + I(`{name}`^2)")

    assert model.names == ("Intercept", name, f"{name}²")
    assert model.X[2].tolist() == [1, 4, 16]


def test_forgotten_backticks_are_shown():
    with pytest.raises(InputError, match="write `Leaf area` in backticks"):
        load({"Leaf area": [1, 2], "x": [1, 0]}, "Leaf area ~ x")


def test_exact_case_wins_and_names_stay_distinct():
    table = {"x": [1, 2], "X": [5, 3], "Intercept": [0, 7], "y": [1, 0]}

    model = load(table, "y ~ X + Intercept")

    assert model.X.tolist() == [[1, 5, 0], [1, 3, 7]]
    assert model.names == model.keys == ("Intercept", "X", "Intercept (2)")


@pytest.mark.parametrize(
    ("terms", "names"),
    [
        ("np.log(x) + I((x + 1)^2)", ["log(x)", "(x + 1)²"]),
        ("center(x) * h", ["centred x", "south vs north", "centred x × south"]),
        ("C(k)", ["k 7 vs 2", "k 10 vs 2"]),
        ("C(h, Sum)", ["north vs average"]),
        ("I(x - z):k", ["(x − z) × k"]),
    ],
)
def test_readable_names(terms, names):
    assert list(load(TABLE, f"y ~ {terms}").names) == ["Intercept", *names]


def test_subtracting_an_absent_term_is_pointed_out():
    assert "Subtracting z removes nothing" in load(TABLE, "y ~ x - z").notices[0]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ x^2", "I(x**2)"),
        ("y ~ z + (log(x))**3", "I(log(x)**3)"),
        ("y ~ x*x", "I(x**2)"),
        ("y ~ x/1000", "I(x/1000)"),
        ("y ~ x + 5", "5 cannot be a term"),
        ("y ~ 0", "no columns"),
        ("y = x", "one ~"),
        ("y ~ x z", "between them"),
        ("y ~ `x", "never closes"),
        ("y ~ xx", "Did you mean 'x'"),
        ("g ~ x", "g is text"),
        ("y ~ log(g)", "g is text"),
        ("y ~ log(k - 2)", "log(k - 2) has no finite value in row 1, where k - 2 is 0"),
        ("y ~ I(x * 9**9**9)", "no finite value"),
        ("y ~ log(x, 10)", "like log(x)"),
        ("y ~ scale(x - x)", "constant"),
        ("y ~ C(g, Treatment('pink'))", "no level of g named 'pink'"),
        ("y ~ C(g, levels=['red', 'blue'])", "'green' in row 1"),
        ("y ~ I(g == 'pink')", "no level of g named 'pink'"),
        ("y ~ poly(k, 3)", "distinct values"),
        ("y ~ bs(x, knots=[99])", "knots"),
        ("y ~ poly(x, 1000000000)", "limit is 500"),
        ("y ~ C(x):C(z)", "3,600 columns"),
        ("y ~ (x + z)**99", "too many terms"),
        ("y ~ exp10(x)", "'exp10' is not allowed"),
    ],
)
def test_refusal(formula, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(TABLE, formula)


def test_an_id_column_is_refused():
    table = {"id": [f"row{j}" for j in range(20_000)], "y": np.zeros(20_000)}

    with pytest.raises(InputError, match="id has 20,000 levels"):
        load(table, "y ~ id")


@pytest.mark.parametrize(
    "template",
    [
        "{} ~ x",
        "y ~ {}",
        "y ~ I(x + {})",
        "y ~ {{{}}}",
        "y ~ poly(x, {})",
        "y ~ C(g, {})",
        "y ~ C(g, Treatment({}))",
        "y ~ C(g, levels=[{}])",
        "y ~ Q({})",
        "y ~ `{}`",
        "y ~ x - {}",
    ],
)
@pytest.mark.parametrize("code", ["open('ran', 'w')", "np.save('ran', x)", "x.to_csv('ran')"])
def test_a_formula_runs_no_code(tmp_path, monkeypatch, template, code):
    monkeypatch.chdir(tmp_path)

    with pytest.raises(InputError):
        load(TABLE, template.format(code))
    assert not list(tmp_path.iterdir())


WORDS = [*"xzgk.+-*:/^(),012", "+", "+", "I(", "C(", "log(", "poly(", "bs(", "Sum", "'red'", "=="]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS), max_size=7))
def test_any_formula_gives_a_fit_or_a_message(words):
    try:
        model = load(TABLE, "y ~ " + " ".join(words))
    except InputError as error:
        assert str(error).endswith((".", "?"))
    else:
        assert model.X.T @ model.fit.residual == pytest.approx(0, abs=1e-6)

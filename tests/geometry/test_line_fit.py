import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geometry import Data, InputError, LineFit

ROWS = 12
ONES, GROUP = np.ones(ROWS), np.arange(ROWS) % 2
DESIGNS = {
    "simple": lambda a, b: [ONES, a],
    "several": lambda a, b: [ONES, a + 50, b, GROUP],
    "intercept last": lambda a, b: [a, b, ONES],
    "mean alone": lambda a, b: [ONES],
    "through the origin": lambda a, b: [a],
    "several through the origin": lambda a, b: [a + 3, b],
    "implicit intercept": lambda a, b: [GROUP, 1 - GROUP, a],
    "indicators alone": lambda a, b: [GROUP, 1 - GROUP],
    "aliased": lambda a, b: [ONES, a, 2 * a, b],
}
TOY = Data.of([[1, -1], [1, 1], [1, 2]], [2, 0, 6])
generators = st.integers(0, 2**32).map(np.random.default_rng)


@pytest.mark.parametrize("reduce", [LineFit.of_whole, LineFit.of_one_coefficient])
@pytest.mark.parametrize("design", DESIGNS)
@settings(max_examples=10)
@given(generators, st.sampled_from([0, 90]))
def test_numbers_are_those_of_the_original_columns(reduce, design, rng, degrees):
    a, b, y = rng.normal(size=(3, ROWS))
    X = np.column_stack(DESIGNS[design](a, b))

    line = reduce(Data.of(X, y)).centred_if_closer_than(degrees)
    candidate = rng.normal(size=len(line.fit.beta))
    numbers = line.numbers(candidate)

    assert line.fit.residual == pytest.approx(y - X @ np.linalg.lstsq(X, y, rcond=1e-10)[0])
    r = y - X @ line.full_beta(candidate)
    assert line.y - line.heights(candidate, line.x) == pytest.approx(r)
    assert line.slice.basis @ line.residual(candidate) == pytest.approx(r)
    assert y - X @ numbers["beta"] == pytest.approx(r)
    assert numbers["loss"] == pytest.approx(r @ r)
    assert numbers["Xt_r"] == pytest.approx(X.T @ r, abs=1e-8)


@given(generators)
def test_the_focus_keeps_its_coefficient_and_the_whole_has_slope_one(rng):
    a, b, y = rng.normal(size=(3, ROWS))
    X = np.column_stack([ONES, a, a + b])
    data = Data.of(X, y).focused_on("x2")

    adjusted, whole = LineFit.of_one_coefficient(data), LineFit.of_whole(data)

    assert (adjusted.kind, whole.kind) == ("adjusted", "whole")
    assert adjusted.fit.beta[1] == pytest.approx(np.linalg.lstsq(X, y)[0][2])
    assert adjusted.y.mean() == pytest.approx(y.mean())
    assert whole.fit.beta[1] == pytest.approx(1)


def test_toy_by_hand():
    line = LineFit.of_whole(TOY)

    assert line.kind == "plain"
    assert line.numbers(np.zeros(2))["Xt_r"] == pytest.approx([8, 10])
    assert line.shifted(np.zeros(2)) == pytest.approx([8 / 3, 0])
    # The columns are arccos(2/√18) = 61.9° apart.
    assert line.centred_if_closer_than(61).fit.beta == pytest.approx([2, 1])
    assert line.centred_if_closer_than(62).fit.beta == pytest.approx([8 / 3, 1])


def test_exact_fit_stays_exact():
    a, b = np.random.default_rng(0).normal(size=(2, ROWS))
    X = np.column_stack([ONES, a + 1e6, b])
    exact = Data.of(X, X @ [0.1, 0.3, 0.7])

    assert LineFit.of_whole(exact).fit.is_exact
    assert LineFit.of_one_coefficient(exact).fit.is_exact


def test_fit_that_explains_nothing_still_spans_a_plane():
    data = Data.of([[1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1]], [6, 4, 4, 6])

    line = LineFit.of_whole(data)

    assert line.fit.space.rank == 2
    assert line.fit.residual == pytest.approx([1, -1, -1, 1])


def test_zero_columns_cannot_be_drawn():
    with pytest.raises(InputError, match="Every column of X is zero"):
        LineFit.of_whole(Data.of([0, 0], [1, 2]))

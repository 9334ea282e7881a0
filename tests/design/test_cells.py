"""Numbers, levels and gaps."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from geometry import InputError
from geometry.design import load
from geometry.design.numerals import number


@pytest.fixture
def fit_x(saved):
    """Fits y = 0, 1, 2, ... on a column with these cells."""

    def fit(cells, formula="y ~ x", delimiter=",", **options):
        rows = [f'"{cell}"{delimiter}{y}' for y, cell in enumerate(cells)]
        return load(saved("\n".join([f"x{delimiter}y", *rows])), formula, **options)

    return fit


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_digit_is_kept(value):
    assert number(repr(value), ".") == value
    assert number(repr(value).replace(".", ","), ",") == value


@pytest.mark.parametrize("mark", ["", " ", "NA", "NaN", "?", ".", "null", "#N/A", "n/a"])
def test_gap_is_left_out_before_any_transform(fit_x, mark):
    model = fit_x([1, mark, 2, 6], "y ~ center(x)")

    assert (model.X[:, 1].tolist(), model.y.tolist()) == ([-2, -1, 3], [0, 2, 3])
    assert model.left_out == 1
    assert model.notices == ("Left out 1 of 4 rows for a gap in x: row 3.",)


def test_gap_in_an_unused_column_costs_no_row(saved):
    assert load(saved("x,y,z\n1,2,\n2,3,NA\n4,4,a\n"), "y ~ . - z").left_out == 0


@pytest.mark.parametrize(
    "cells",
    [
        [1, 2, "3a", 4],
        [1, 2, "inf", 4],
        [1, 2, "1_0", 4],
        [1, 2, "-", 4],
        [1.5, 2.5, "3,5", 4],
        [1, 1, "lost", 1, 1, "torn"],
        ["", "", "$5", "$5", "$6", "$6"],
        ["", "", "5%", "5%", "6%", "6%"],
        ["", "", "5 kg", "6 kg", "7 kg"],
        ["", "", *["2024-01-05", "2024-01-06"] * 3],
    ],
)
def test_other_text_among_numbers_names_its_row(fit_x, cells):
    with pytest.raises(
        InputError, match=f"'x' should hold numbers, but row 4 has '.?{cells[2][1:]}"
    ):
        fit_x(cells)


@pytest.mark.parametrize(
    ("cells", "formula", "levels"),
    [
        (["None", "?", "Na", "", "."], "y ~ x", (".", "?", "Na", "None")),
        (["1st", "2nd"] * 3, "y ~ x", ("1st", "2nd")),
        ([" a", "a ", "b"], "y ~ x", ("a", "b")),
        ([10, "2.0", 2, "NA"], "y ~ C(x)", ("2", "10")),
        ([2**60, 2**60 + 1], "y ~ C(x)", (str(2**60), str(2**60 + 1))),
        ([1, 2, "3+"], "y ~ C(x)", ("1", "2", "3+")),
    ],
)
def test_levels(fit_x, cells, formula, levels):
    assert fit_x(cells, formula).categories[0].levels == levels


def test_a_level_for_each_row_is_pointed_out(fit_x):
    assert "a level for each row" in fit_x(["Ana", "Bo", "Cy"]).notices[0]


def test_levels_that_differ_only_in_case_are_pointed_out(fit_x):
    assert "'North' and 'north'" in fit_x(["North", "north", "north"]).notices[0]


@pytest.mark.parametrize("mark", ["NA", "N/A", "NaN", "null"])
def test_missing_settles_a_gap_or_level(fit_x, mark):
    cells = ["EU", mark, "SA", ""]

    with pytest.raises(InputError, match=f"'{mark}' .row 3.*--missing"):
        fit_x(cells)
    assert fit_x(cells, missing=[mark]).y.tolist() == [0, 2]
    assert fit_x(cells, missing=[""]).y.tolist() == [0, 1, 2]


def test_missing_replaces_the_usual_marks(fit_x):
    assert fit_x([1, "-999.0", 2, "-999"], missing="-999").y.tolist() == [0, 2]
    with pytest.raises(InputError, match="row 3 has 'NA'"):
        fit_x([1, "NA", 2], missing="-999")


def test_true_and_false_are_one_and_zero(fit_x):
    assert fit_x(["TRUE", "false", "NA", "True"]).X[:, 1].tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("text", "delimiter", "point", "comma"),
    [("1,234", ",", 1234, 1.234), ("1,234", ";", 1234, 1.234), ("1.234", ";", 1.234, 1234)],
)
def test_ambiguous_mark_is_asked_about(fit_x, text, delimiter, point, comma):
    with pytest.raises(InputError, match=r"row 3.*--decimal"):
        fit_x([7, text], delimiter=delimiter)
    assert fit_x([7, text], delimiter=delimiter, decimal="point").X[1, 1] == point
    assert fit_x([7, text], delimiter=delimiter, decimal="comma").X[1, 1] == comma


@pytest.mark.parametrize(
    ("content", "x"),
    [
        ("x,y\n1.234,1\n", 1.234),
        ("x\ty\n1.234\t1\n", 1.234),
        ("x;y\n1.234;1,5\n", 1234),
        ("x;y\n1,234;1,5\n", 1.234),
        ("x;y\n0,234;1\n", 0.234),
        ('x,y\n"1,234",1.5\n', 1234),
    ],
)
def test_the_rest_of_the_table_can_settle_the_mark(saved, content, x):
    assert load(saved(content)).X[0, 1] == x


def test_dataframe_types():
    frame = pd.DataFrame(
        {
            "y": [1.0, 2, 4, 3, 9, np.nan],
            "count": pd.array([1, 2, None, 4, 7, 1], dtype="Int64"),
            "flag": [True, False, True, None, True, False],
            "size": pd.Categorical(list("slslls"), categories=["xs", "s", "l"]),
        },
        index=[5, 5, "c", "d", 2, "f"],
    )

    model = load(frame, "y ~ count + flag + size")

    assert model.X.tolist() == [[1, 1, 1, 0], [1, 2, 0, 1], [1, 7, 1, 1]]
    assert model.notices[0].endswith("rows c, d, f.")


@pytest.mark.parametrize(
    ("x", "message"),
    [
        ([1, np.inf], "infinite in row 1"),
        ([None, None], "Every row .* gap, in x"),
        (["a", "a"], "only one level"),
        ([1e80, 1], "x reaches 1e.80"),
    ],
)
def test_unusable_column(x, message):
    with pytest.raises(InputError, match=message):
        load({"x": x, "y": [1, 2]}, "y ~ x")

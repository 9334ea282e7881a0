import numpy as np
import pytest

from geometry import Data
from geometry.design import load
from geometry.design.origins import Origins


def kinds(origins):
    return [(each.kind, *each.sources) for each in origins.columns]


def test_each_column_of_missions():
    origins = Origins.of(load("missions"))
    assert kinds(origins) == [
        ("ones",),
        ("transform", "resources_used"),
        ("transform", "team_size"),
        *[("category", "mission_type")] * 2,
        *[("interaction", "team_size", "mission_type")] * 2,
    ]
    assert origins.outcomes == ("duration_minutes",)
    assert [origins.factors(j) for j in (4, 5, 6)] == [(), (2, 3), (2, 4)]
    assert origins.centre(2) == 5.25
    assert origins.in_reference(3, [0, 1, 2, 3]) == [0, 3]


@pytest.mark.parametrize(
    ("term", "kind"),
    [
        ("weight", "number"),
        ("log(weight)", "transform"),
        ("poly(weight, 2)", "transform"),
        ("C(cylinders)", "category"),
        ("C(origin, Sum)", "category"),
        ("weight:horsepower", "interaction"),
    ],
)
def test_kinds_of_term(term, kind):
    origins = Origins.of(load("mpg", f"mpg ~ {term}"))
    assert origins.columns[-1].kind == kind
    assert origins.centre(1) is None
    assert origins.factors(1) == ()


def test_a_category_that_keeps_every_level_has_no_reference():
    origins = Origins.of(load("mpg", "mpg ~ 0 + origin * weight"))
    assert origins.columns[0].category.reference is None


def test_a_level_is_not_taken_for_the_column_of_its_name():
    table = {"y": [1, 3, 2, 5], "size": [1, 2, 4, 3], "by": ["age", "size", "age", "size"]}
    assert kinds(Origins.of(load(table, "y ~ size + by")))[-1] == ("category", "by")


def test_the_rows_shown_hold_every_level():
    table = {"y": range(30), "group": ["a"] * 10 + ["b"] * 10 + ["c"] * 10}
    assert Origins.of(load(table, "y ~ group")).telling_rows(6) == [0, 1, 2, 3, 10, 20]
    assert Origins.of(load("missions")).telling_rows(6) == [0, 1, 2, 3, 4, 5]


def test_of_many_levels_the_rows_shown_hold_the_first_few():
    table = {"y": range(80), "group": np.repeat(list("hgfedcba"), 10)}
    assert Origins.of(load(table, "y ~ group")).telling_rows(6) == [0, 1, 40, 50, 60, 70]


def test_arrays_are_their_own_table():
    origins = Origins.of(Data.of([[1, 2], [1, 5]], [3, 4], ["Intercept", "y"]))
    assert kinds(origins) == [("ones",), ("number", "y (1)")]
    assert [values.tolist() for values in origins.table.values()] == [[3, 4], [2, 5]]

from functools import lru_cache

import numpy as np

from scenes.stage.labels import Label
from tests.harness.marks import keyed
from tests.harness.scenes.models import assert_among, assert_at, near, plotted, solved
from tests.harness.truth import read_number
from tests.tables import TABLES

REFUSES = TABLES.keys() - {
    "missions",
    "indicators only",
    "no intercept, several",
    "six predictors",
    "long names",
}


class Refitted:
    """The fit on screen, as a blend of fits to explicit columns."""

    def __init__(self, model, entered, dropped, zero):
        self.model, self.zero = model, zero
        others = model.data.X[:, model.others]
        others, y = others - others.mean(axis=0), model.data.y
        X = np.hstack([self.columns(model.x.values, model.by.values), others])
        count = max(len(model.by.levels) - 1, 1)
        mains, products = 2 + np.arange(count), 2 + count + np.arange(count)

        def without(columns):
            beta, rest = np.zeros(X.shape[1]), np.delete(np.arange(X.shape[1]), columns)
            beta[rest] = solved(X[:, rest], y)
            return beta

        beta = (1 - entered) * without(products) + entered * without([])
        beta = (1 - dropped) * beta + dropped * without(mains)
        self.beta, rest = np.split(beta, [2 + 2 * count])
        self.adjusted = y - others @ rest
        self.r_squared = 1 - np.mean((y - X @ beta) ** 2) / y.var()

    def columns(self, x, by):
        x, by = np.broadcast_arrays(np.ravel(x) - self.zero, np.ravel(by))
        levels = len(self.model.by.levels)
        block = np.eye(levels)[by.astype(int), 1:] if levels else by[:, None]
        return np.column_stack([np.ones(len(x)), x, block, x[:, None] * block])

    def height(self, x, by):
        return self.columns(x, by) @ self.beta

    def slope(self, by):
        return self.height(self.zero + 1, by) - self.height(self.zero, by)

    def gap(self, x):
        return self.height(x, self.model.featured) - self.height(x, 0)


_refitted = lru_cache(maxsize=4)(Refitted)


def refitted(truth):
    model, pose = truth.subject
    if model.by.levels:
        return _refitted(model, pose.fanned, pose.dropped, pose.x)
    return _refitted(model, pose.twisted, 0, model.x.values.mean())


def expected(truth):
    (model, pose), fit = truth.subject, refitted(truth)
    spread = model.data.y.std()
    steep = spread / model.x.values.std()
    yield "r_squared", near(fit.r_squared, 1)
    if model.by.levels:
        yield "reference_slope", near(fit.slope(0), steep)
        yield "featured_slope", near(fit.slope(model.featured), steep)
        yield "x", (pose.x, 0)
        yield "gap", near(fit.gap(pose.x), spread)
    else:
        yield "beta_1", near(fit.slope(0), steep)
        yield "beta_3", near(fit.beta[3], steep / model.by.values.std())
        yield "d", (pose.d, 0)
        yield "slope", near(fit.slope(pose.d), steep)


def check_groups(marks, lens, truth):
    (model, pose), fit = truth.subject, refitted(truth)
    for mark in plotted(marks):
        kind, _, group = mark.key.partition(" ")
        if kind == "points":
            points = np.column_stack([model.x.values, fit.adjusted])
            assert_among(lens, mark.points, points[model.by.values == int(group)], mark.key)
            assert lens.box.holds(lens(mark.points)).all()
        elif kind == "zero":
            assert (mark.points[:, 0] == pose.x).all()
        else:
            ends = np.array([mark.start, mark.end])
            heights = fit.height(ends[:, 0], [0, model.featured] if kind == "gap" else int(group))
            assert_at(lens, ends, np.column_stack([ends[:, 0], heights]), mark.key)
    for mark in marks:
        if isinstance(mark, Label) and mark.key in ("gap", "first gap", "first zero"):
            shown, half_digit = read_number(str(mark.text).removeprefix("+"))
            assert abs(shown - fit.gap(mark.anchor[0])) <= half_digit, "a gap is mislabelled"


def check_effect(marks, lens, truth):
    (model, pose), fit = truth.subject, refitted(truth)
    measure, here = (fit.gap, pose.x) if model.by.levels else (fit.slope, pose.d)
    for mark in plotted(marks):
        points = mark.points[None] if mark.key == "here" else np.array([mark.start, mark.end])
        at = [here] if mark.key == "here" else points[:, 0]
        assert_at(lens, points, np.column_stack([at, measure(at)]), mark.key)


def check_sheet(marks, lens, truth):
    (model, pose), fit = truth.subject, refitted(truth)
    for mark in keyed(marks):
        if mark.key == "points":
            points = np.column_stack([model.x.values, model.by.values, fit.adjusted])
            assert_among(lens, mark.points, points, mark.key)
        elif mark.key.startswith("tick"):
            value, half_digit = read_number(mark.text)
            assert abs(value - mark.anchor[int(mark.key[-1])]) <= half_digit / 100
        else:
            is_cut = mark.key == "cut"
            points = np.array([mark.start, mark.end]) if is_cut else mark.points.reshape(-1, 3)
            x, d = points[:, 0], [pose.d] * 2 if is_cut else points[:, 1]
            assert_at(lens, points, np.column_stack([x, d, fit.height(x, d)]), mark.key)


def check_formula(marks, lens, truth):
    """The product is written just when it is in the fit."""
    _, pose = truth.subject
    for mark in marks:
        words = str(mark.text)
        assert ("β₃" in words) == bool(pose.twisted) or not words.startswith("ŷ")
        assert ("×" in words) == bool(pose.fanned) or words.startswith("ŷ")


PANELS = {
    "formula": check_formula,
    "groups": check_groups,
    "effect": check_effect,
    "sheet": check_sheet,
}

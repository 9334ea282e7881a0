from functools import lru_cache

import numpy as np
from numpy.linalg import norm

from geometry.nested import Filling
from geometry.stages import noise
from scenes.stage.labels import Label
from scenes.stage.marks import RightAngle
from tests.harness.marks import check_right_angle, keyed
from tests.harness.scenes.models import assert_at, between, near, plotted, predicted
from tests.harness.truth import read_number

REFUSES = {
    "constant x",
    "exact fit",
    "exact fit, five rows",
    "constant y",
    "zero y",
    "intercept only",
    "two rows",
    "fewer rows than columns",
    "one row",
}


@lru_cache(maxsize=1024)
def stage_of(subject, stage):
    """The residual and the rank, by a fit of its own."""
    if isinstance(subject, Filling):
        fit = subject.fit
        X = np.hstack([fit.space.X, noise(len(fit.y), stage)])
    else:
        fit = subject.data.fit
        X = fit.space.X[:, [j for each in subject.stages[: stage + 1] for j in each.columns]]
    fitted, rank = predicted(X, fit.y, slice(None), fit.has_intercept)
    return fit.y - fitted, rank


def residual(subject, stage):
    return between(lambda whole: stage_of(subject, whole)[0], stage)


def r_squared(subject, stage):
    fit = subject.fit if isinstance(subject, Filling) else subject.data.fit
    return (
        1 - (norm(residual(subject, stage)) / norm(fit.y - fit.has_intercept * fit.y.mean())) ** 2
    )


def now(truth):
    subject, pose = truth.subject
    return [pose.terms, subject.misses.last - 1 + pose.slid, pose.noise][max(round(pose.act), 0)]


def legs(nested):
    """The three squares, and the degrees of freedom of the first two."""
    (r0, smaller), (r1, larger) = (stage_of(nested, len(nested.stages) - k) for k in (2, 1))
    assert larger == nested.data.fit.space.rank, "the last stage is not the model"
    return norm([r0 - r1, r1, r0], axis=1) ** 2, np.array([larger - smaller, len(r1) - larger])


def expected(truth):
    subject, stage = truth.subject[0], now(truth)
    r = residual(subject, stage)
    yield "columns", (stage_of(subject, round(stage))[1], 0)
    yield "r_squared", near(r_squared(subject, stage), 1)
    yield "left", near(r @ r, subject.misses.squares[:-1].min())
    if "f_ratio" in truth.numbers:
        squares, freedoms = legs(subject)
        yield "before", near(squares[2])
        yield "gain", near(norm(residual(subject, subject.misses.last - 1) - r) ** 2, squares[1])
        yield "f_ratio", near(np.divide(*(squares[:2] / freedoms)), 1)


def check_terms(marks, lens, truth):
    for mark in keyed(marks):
        kind, row = mark.key.split()
        share = r_squared(truth.subject[0], min(int(row), now(truth)))
        if kind == "bar":
            assert abs(np.ptp(mark.points[:, 0]) - share) < 1e-6
        else:
            shown, half_digit = read_number(mark.text)
            assert abs(shown - share) <= half_digit


def check_triangle(marks, lens, truth):
    nested, pose = truth.subject
    squares, freedoms = legs(nested)
    r0, r = residual(nested, nested.misses.last - 1), residual(nested, now(truth))
    lengths = {"leg": norm(r0 - r), "residual": norm(r), "hypotenuse": pose.dropped * norm(r0)}
    areas = {"square": squares, "piece": squares[:2] / freedoms}
    for mark in keyed(marks):
        if mark.key in lengths:
            assert abs(norm(mark.end - mark.start) - lengths[mark.key] / norm(r0)) < 1e-6, mark.key
        else:
            kind, side = mark.key.split()
            area = norm(np.cross(*(mark.points[[1, 3]] - mark.points[0])))
            assert abs(area - areas[kind][int(side)] / squares[2]) < 1e-6, mark.key
            assert np.isclose(*norm(lens.matrix, axis=0)[1:]), "a square is stretched"
    for mark in marks:
        if isinstance(mark, RightAngle) and mark.is_right and pose.dropped == 1:
            check_right_angle(mark, marks, np.eye(3))
        if isinstance(mark, Label) and mark.key.startswith("area"):
            shown, half_digit = read_number(mark.text)
            assert abs(shown - squares[int(mark.key[-1])]) <= half_digit + 1e-6 * squares[1]


def check_residuals(marks, lens, truth):
    r = residual(truth.subject[0], now(truth))
    for mark in plotted(marks):
        rows = mark.points[:, 0].astype(int)
        assert_at(lens, mark.points, np.column_stack([rows, r[rows - 1]]), "a residual")


def check_climb(marks, lens, truth):
    filling = truth.subject[0]
    rank, rows = stage_of(filling, 0)[1], len(filling.fit.y)
    for mark in plotted(marks):
        if mark.key == "average":
            wanted = [[rank, r_squared(filling, 0)], [rows, 1]]
            assert_at(lens, [mark.start, mark.end], wanted, mark.key)
        else:
            assert np.isclose(mark.points[-1, 0], rank + now(truth))
            points = mark.points[:: -(1 + len(mark.points) // 4)]
            wanted = [[count, r_squared(filling, count - rank)] for count in points[:, 0]]
            assert_at(lens, points, wanted, mark.key)


PANELS = {
    "terms": check_terms,
    "triangle": check_triangle,
    "residuals": check_residuals,
    "climb": check_climb,
}

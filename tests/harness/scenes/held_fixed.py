from functools import lru_cache

import numpy as np
from numpy.linalg import norm

from scenes.stage.labels import Label
from tests.harness.marks import keyed
from tests.harness.two_columns import (
    ONE_PREDICTOR,
    about_mean,
    assert_among,
    assert_congruent,
    assert_written,
    check_ticks,
    degrees,
    left,
    near,
    others_of,
)

REFUSES = ONE_PREDICTOR


@lru_cache(maxsize=4)
def parts(subject):
    """x and y about their means, what the other columns leave of them, and z."""
    data, others = subject.data, others_of(subject.data, subject.focus)
    whole = [about_mean(data, vector) for vector in (data.X[:, subject.focus], data.y)]
    rest = [left(others, vector) for vector in whole]
    z = whole[0] - rest[0]
    if len(subject.others) == 1 or norm(z) < 1e-9 * norm(whole[0]):
        z = about_mean(data, data.X[:, subject.others[0]])
    return np.array(whole), np.array(rest), z


def taken_out(subject, *shares):
    whole, rest, _ = parts(subject)
    x, y = whole + np.array(shares)[:, None] * (rest - whole)
    return x, y, x @ y / (x @ x)


def now(truth):
    return taken_out(truth.subject, truth.numbers["out_of_x"], truth.numbers["out_of_y"])


def expected(truth):
    (x, y, slope), z = now(truth), parts(truth.subject)[2]
    natural = norm(y) / norm(x)
    yield from ((name, (truth.numbers[name], 0)) for name in ("out_of_x", "out_of_y"))
    yield "simple_slope", near(taken_out(truth.subject, 0, 0)[2], natural)
    yield "coefficient", near(taken_out(truth.subject, 1, 1)[2], natural)
    yield "slope_shown", near(slope, natural)
    yield "angle", near(degrees(x, z))


def check_columns(marks, lens, truth):
    (x, y, slope), (whole, (x_left, y_left), z) = now(truth), parts(truth.subject)
    along_z = z * (z @ whole[1]) / (z @ z)
    y, r = y_left + z * (z @ y) / (z @ z), left(x_left[:, None], y_left)
    lengths = {"y": y, "shadow": slope * x, "residual": y - slope * x, "whole residual": r}
    lengths |= {"fitted": y_left + along_z - r, "corner": truth.numbers["coefficient"] * whole[0]}
    assert_congruent(marks, lengths, {"x": x, "z": z})


def check_plot(marks, lens, truth, x, y, slope):
    check_ticks(marks)
    data = truth.subject.data
    raw = np.array([data.X[:, truth.subject.focus], data.y])
    means = raw.mean(axis=1) * data.fit.has_intercept
    for mark in keyed(marks):
        if mark.key in ("points", "band"):
            assert_among(mark.points, np.column_stack([x, y]) + means, lens)
        elif mark.key == "line":
            ends = np.array([mark.start, mark.end])
            on_line = np.column_stack([ends[:, 0], means[1] + slope * (ends[:, 0] - means[0])])
            assert np.abs(lens(ends) - lens(on_line)).max() < 0.01, "not the least-squares line"
        elif mark.key == "band line":
            run, rise = mark.end - mark.start
            assert np.isclose(rise, truth.numbers["coefficient"] * run, atol=1e-9 * y.std())
    for mark in marks:
        if isinstance(mark, Label) and mark.key in ("added", "alone"):
            assert_written(str(mark.text).replace("+", ""), [slope])


def check_causes(marks, lens, truth):
    for mark in marks:
        if mark.key == "link":
            assert_written(str(mark.text).replace("+", ""), [truth.numbers["coefficient"]])


def check_names(marks, lens, truth):
    for mark in marks:
        if not str(mark.text).startswith("seen along z"):
            assert f"y: {truth.subject.data.response[:6]}" in str(mark.text)


PANELS = {
    "columns": check_columns,
    "added": lambda marks, lens, truth: check_plot(marks, lens, truth, *now(truth)),
    "alone": lambda marks, lens, truth: check_plot(
        marks, lens, truth, *taken_out(truth.subject, 0, 0)
    ),
    "causes": check_causes,
    "formula": check_names,
}

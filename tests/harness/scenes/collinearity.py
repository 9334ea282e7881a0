from functools import lru_cache

import numpy as np
from numpy.linalg import norm

from tests.harness.marks import keyed
from tests.harness.two_columns import (
    CLOSE,
    ONE_PREDICTOR,
    about_mean,
    assert_among,
    assert_congruent,
    assert_written,
    check_levels,
    check_ticks,
    check_valley,
    degrees,
    left,
    level_numbers,
    near,
    others_of,
)

REFUSES = [*ONE_PREDICTOR, "indicators only"]


@lru_cache(maxsize=4)
def real(subject):
    """The two columns with the others out, their β̂ and r, and what the others took of the first."""
    data, others = subject.data, others_of(subject.data, *subject.chosen)
    columns = np.column_stack([left(others, data.X[:, j]) for j in subject.chosen])
    y, lengths = left(others, data.y), norm(columns, axis=0)
    beta = np.linalg.lstsq(columns / lengths, y)[0] / lengths
    shared = about_mean(data, data.X[:, subject.chosen[0]]) - columns[:, 0]
    return columns, beta, y - columns @ beta, shared


@lru_cache(maxsize=4)
def swung(subject, angle):
    """The columns at this angle, in ℝⁿ, and the direction across them."""
    columns = real(subject)[0]
    u, v = (columns / norm(columns, axis=0)).T
    sign = 1 if subject.real.angle <= 90 else -1
    along, across = (each / norm(each) for each in (u + sign * v, sign * v - u))
    half = np.radians(angle if sign > 0 else 180 - angle) / 2
    u, v = (np.cos(half) * along + side * np.sin(half) * across for side in (-1, 1))
    return np.column_stack([u, sign * v]) * norm(columns, axis=0), across


def altered(truth):
    """The columns, y and r of this frame."""
    _, beta, r, _ = real(truth.subject)
    columns, across = swung(truth.subject, truth.numbers["angle"])
    y = columns @ beta + r
    return columns, y + truth.numbers["nudge"] / 100 * norm(y) * across, r


def coefficients(truth):
    return np.array([truth.numbers["first"], truth.numbers["second"]])


def expected(truth):
    if "baseline" in truth.numbers:
        yield from level_numbers(truth)
        return
    columns, y, r = altered(truth)
    (u, v), beta = columns.T, coefficients(truth)
    assert norm(columns @ beta + r - y) <= CLOSE * norm(y), "β̂ does not reach ŷ"
    # These are the causes, and β̂ was just held to them.
    yield from ((name, (truth.numbers[name], 0)) for name in ("nudge", "first", "second"))
    yield "angle", near(degrees(u, v), 1)
    yield "least_loss", near(r @ r, y @ y)
    own, whole = u - v * (u @ v) / (v @ v), u + real(truth.subject)[3]
    yield "angle_to_span", near(np.degrees(np.arctan2(norm(own), norm(whole - own))), 1)
    if "inflation" in truth.numbers:
        yield "inflation", near(whole @ whole / (own @ own))
    if "condition" in truth.numbers:
        units = columns / norm(columns, axis=0)
        yield "condition", near(np.linalg.cond(units))
        yield "condition_squared", near(np.linalg.cond(units.T @ units))


def check_columns(marks, lens, truth):
    columns, y, r = altered(truth)
    u, v = (columns / norm(columns, axis=0)).T
    lengths = {"y": y, "fitted": y - r, "residual": r}
    lengths["corner"] = truth.numbers["first"] * columns[:, 0]
    assert_congruent(marks, lengths, {"first": u, "second": v, "own part": u - (u @ v) * v})
    drawn = {m.key: norm(m.end - m.start) for m in keyed(marks) if m.key in ("long", "short")}
    if drawn:
        assert np.isclose(drawn["long"] / drawn["short"], truth.numbers["condition"])


def check_predictors(marks, lens, truth):
    check_ticks(marks)
    for mark in keyed(marks):
        if mark.key == "points":
            assert_among(mark.points, altered(truth)[0], lens)


def check_coefficients(marks, lens, truth):
    check_ticks(marks)
    drawn = {mark.key: mark.points for mark in keyed(marks) if mark.key != "tick"}
    if drawn:
        assert np.array_equal(drawn["best"], coefficients(truth))
        # Each track is what the same move of y does, at its own angle.
        moves = [
            norm(columns @ np.diff(drawn[key], axis=0)[0])
            for key, columns in (
                ("track fit", altered(truth)[0]),
                ("track ink", real(truth.subject)[0]),
            )
        ]
        assert np.isclose(*moves)


def check_growth(marks, lens, truth):
    names = {
        "inflation 0": "inflation",
        "condition 0": "condition_squared",
        "condition 1": "condition",
    }
    angle = truth.numbers["angle"]
    for mark in keyed(marks):
        if mark.key in names and mark.points.ndim == 1:
            wanted = min(angle, 180 - angle), np.log10(truth.numbers[names[mark.key]])
            assert np.allclose(mark.points, wanted)


def check_formula(marks, lens, truth):
    for mark in marks:
        if str(mark.text).startswith("ŷ"):
            assert_written(mark.text, coefficients(truth))


def check_table(marks, lens, truth):
    entries = np.reshape([int(str(mark.text)) for mark in keyed(marks)], (4, -1))
    assert np.array_equal(entries[:3].T, truth.subject.indicators[: entries.shape[1]])
    assert (entries[3] == 1).all()


PANELS = {
    "columns": check_columns,
    "predictors": check_predictors,
    "coefficients": check_coefficients,
    "bowl": lambda marks, lens, truth: check_valley(
        marks, altered(truth)[0], coefficients(truth), 0
    ),
    "inflation": check_growth,
    "condition": check_growth,
    "formula": check_formula,
    "indicators": check_table,
    "levels": check_levels,
}

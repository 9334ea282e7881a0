from functools import lru_cache

import numpy as np
from numpy.linalg import norm

from tests.harness.marks import check_scatter, keyed
from tests.harness.two_columns import (
    CLOSE,
    NO_SLOPE,
    assert_congruent,
    assert_written,
    check_levels,
    check_valley,
    degrees,
    left,
    level_numbers,
    level_truth,
    near,
    others_of,
)

REFUSES = [
    *NO_SLOPE,
    *("no intercept", "no intercept, several", "one column", "perpendicular y", "zero slope"),
]
RULER = "zero", "step", "intercept"


@lru_cache(maxsize=4)
def projected(line):
    """What the other columns leave of x and of y, and the two means."""
    x, y, others = line.data.X[:, line.focus], line.data.y, others_of(line.data, line.focus)
    return left(others, x), left(others, y), x.mean(), y.mean()


def recoded(truth):
    """The columns 1 and x as they now are, and their coefficients."""
    x, y, x_mean, y_mean = projected(truth.line)
    shift, scale, slope = truth.numbers["shift"], truth.numbers["scale"], x @ y / (x @ x)
    columns = np.column_stack([np.ones(len(x)), (x + (x_mean - shift)) / scale])
    return columns, np.array([y_mean + slope * (shift - x_mean), slope * scale])


def expected(truth):
    if truth.line is None:
        yield "turn", (truth.numbers["turn"], 0)
        yield from level_numbers(truth)
        return
    columns, (intercept, slope) = recoded(truth)
    ones, x = columns.T
    yield from ((name, (truth.numbers[name], 0)) for name in ("shift", "scale"))
    yield "recoded_intercept", near(intercept, truth.y.std())
    yield "recoded_slope", near(slope)
    yield "angle", near(degrees(ones, x))
    yield "length_ratio", near(norm(x) / norm(ones))


def check_columns(marks, lens, truth):
    if truth.line is None:
        return check_indicators(marks, truth)
    columns, beta = recoded(truth)
    drawn = {mark.key: mark for mark in keyed(marks)}
    _, y, _, y_mean = projected(truth.line)
    # The arrows may start from a multiple of 1, which runs along the first axis.
    start = y_mean - drawn["fitted"].end[0] / np.sqrt(len(y)) if "fitted" in drawn else 0.0
    y, r = y + (y_mean - start), truth.least_r
    lengths = {"y": y, "fitted": y - r, "residual": r, "corner": (beta[0] - start) * columns[:, 0]}
    assert_congruent(marks, lengths, dict(zip(("intercept", "slope"), columns.T, strict=True)))
    if {"intercept", "slope"} <= drawn.keys():
        ratio = norm(drawn["slope"].end) / norm(drawn["intercept"].end)
        assert np.isclose(ratio, truth.numbers["length_ratio"]), "the columns differ in scale"


def check_indicators(marks, truth):
    three, y, r, _ = level_truth(truth.subject)
    directions = {f"level {index}": arrow for index, arrow in enumerate(three.T)}
    if (turn := truth.numbers["turn"]) % 1 == 0:
        directions |= {f"basis {j}": three[:, int(turn + 1 + j) % 3] for j in range(2)}
        assert abs(truth.numbers[f"level_{int(turn) % 3}"]) < CLOSE, "the reference has a step"
    assert_congruent(marks, {"y": y, "fitted": y - r, "residual": r}, directions)


def check_ruled_scatter(marks, lens, truth):
    check_scatter([mark for mark in marks if mark.key not in RULER], lens, truth)
    shift, scale = truth.numbers["shift"], truth.numbers["scale"]
    intercept, slope = recoded(truth)[1]
    for mark in keyed(marks):
        if mark.key == "zero":
            assert (mark.points[:, 0] == shift).all()
        elif mark.key == "intercept":
            assert norm(lens(mark.points) - lens([shift, intercept])) < 0.01
        elif mark.key == "step" and lens.box.holds(lens(end := [shift + scale, intercept + slope])):
            assert norm(lens(mark.points[-1, -1]) - lens(end)) < 0.01


def check_bowl(marks, lens, truth):
    assert np.isclose(*norm(lens.matrix[:, :2], axis=0)), "the axes hide the bowl's shape"
    columns, beta = recoded(truth)
    check_valley(marks, columns, beta, near(beta, truth.y.std())[1])


def check_formula(marks, lens, truth):
    for mark in marks:
        if truth.line:
            shift, scale = truth.numbers["shift"], truth.numbers["scale"]
            is_shifted = abs(shift) > projected(truth.line)[0].std() / 1000
            words = str(mark.text).replace("/ (", "/ ")
            assert_written(words, [-shift] * int(is_shifted) + [scale] * int(scale != 1))
        elif str(mark.text).endswith("= 0"):
            three = level_truth(truth.subject)[0]
            assert norm(three.sum(axis=1)) < CLOSE * norm(three)
        elif (turn := truth.numbers["turn"]) % 1 == 0:
            amounts = [truth.numbers[f"level_{int(turn + j) % 3}"] for j in (1, 2)]
            assert_written(mark.text, amounts)


PANELS = {
    "columns": check_columns,
    "scatter": check_ruled_scatter,
    "bowl": check_bowl,
    "formula": check_formula,
    "levels": check_levels,
}

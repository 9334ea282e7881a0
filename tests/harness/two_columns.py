"""Checks shared by the scenes that draw two moving columns."""

from functools import lru_cache

import numpy as np
from numpy.linalg import norm
from scipy.spatial import KDTree

from scenes.stage.marks import Dots, RightAngle
from tests.harness.marks import check_right_angle, check_tick, keyed
from tests.harness.truth import read_number

CLOSE = 1e-6

NO_SLOPE = ["constant x", "constant y", "zero y", "intercept only", "one row"]


def left(others, vector):
    """The residual of the vector on these columns."""
    if not others.size:
        return vector
    if (np.ptp(others, axis=0) == 0).any():
        others, vector = others - others.mean(axis=0), vector - vector.mean()
    others = others / np.maximum(norm(others, axis=0), 1e-300)
    return vector - others @ np.linalg.lstsq(others, vector, rcond=1e-12)[0]


def others_of(data, *chosen):
    return data.X[:, [j for j in data.fit.space.kept if j not in chosen]]


def about_mean(data, vector):
    return vector - vector.mean() * data.fit.has_intercept


def degrees(u, v):
    along = u @ v / norm(v)
    return np.degrees(np.arctan2(norm(u - along * v / norm(v)), along))


def near(value, scale=0.0):
    return value, CLOSE * (np.abs(value) + scale)


def assert_congruent(marks, lengths, directions):
    """That keyed arrows have the lengths and angles of these vectors, or only their angles."""
    vectors, size = lengths | directions, max(map(norm, lengths.values()))
    drawn, wanted = [], []
    for mark in keyed(marks):
        if mark.key in vectors:
            arrow = mark.points if isinstance(mark, Dots) else mark.end - mark.start
            for each, rows in ((arrow, drawn), (vectors[mark.key], wanted)):
                rows.append(each / (norm(each) if mark.key in directions else size))
    products = [[u @ v for u in rows for v in rows] for rows in (drawn, wanted)]
    assert np.allclose(*products, rtol=0, atol=CLOSE), "the arrows distort"
    for mark in marks:
        if isinstance(mark, RightAngle) and mark.is_right:
            check_right_angle(mark, marks, np.eye(3))


def assert_among(points, wanted, lens):
    """That each drawn point is one of these, to a hundredth of a pixel."""
    assert KDTree(lens(wanted)).query(lens(points))[0].max() < 0.01, "a point is out of place"


def check_ticks(marks):
    for mark in keyed(marks):
        if mark.key == "tick":
            check_tick(mark, axis=int(mark.away[0] != 0))


def check_valley(marks, columns, best, slack):
    """`columns` is n×2, and `slack` is for each coefficient."""
    for mark in keyed(marks):
        if mark.key == "bowl":
            assert (np.abs(mark.bottom[:2] - best) <= slack).all()
            steps = mark.rings(np.array([0.4, 1]))[:, ::9].reshape(-1, 3) @ mark.axes
            excess = norm(steps[:, :2] @ np.linalg.qr(columns, mode="r").T, axis=1) ** 2
            assert np.allclose(steps[:, 2], excess, rtol=1e-5, atol=0), "the bowl is not the loss"
        elif mark.key == "best":
            assert (np.abs(mark.points[:2] - best) <= slack).all()
        elif mark.key == "level":
            along = np.diff(mark.points[:, :2], axis=0)[0]
            assert norm(columns @ along) <= CLOSE * norm(np.abs(columns) @ np.abs(along))
        else:
            check_tick(mark, axis=int(mark.key.removeprefix("tick ")))


def assert_written(words, values):
    """That these numbers appear in the text, in this order."""
    written = iter(str(words).replace("− ", "−").replace(" × 10", "×10").replace(")", "").split())
    for value in values:
        assert any(is_written(word, value) for word in written), f"{words} lacks {value}"


def is_written(word, value):
    try:
        shown, half_digit = read_number(word.replace("×10", " × 10"))
    except AssertionError:
        return False
    return abs(shown - value) <= half_digit


@lru_cache(maxsize=4)
def level_truth(levels):
    """The indicators and y with the rest projected out, r, and each level's height."""
    three = np.column_stack([left(levels.others, each) for each in levels.indicators.T])
    y = left(levels.others, levels.data.y)
    heights = np.linalg.lstsq(
        np.column_stack([levels.indicators, levels.others[:, 1:]]), levels.data.y
    )[0]
    # Any further levels are measured from the first, so they do not alter these three.
    return three, y, left(three, y), heights[:3]


def level_numbers(truth):
    three, y, r, heights = level_truth(truth.subject)
    baseline = truth.numbers["baseline"]
    amounts = [truth.numbers[f"level_{index}"] for index in range(3)]
    assert norm(three @ amounts + r - y) <= CLOSE * norm(y), "the fit moved"
    yield "baseline", near(heights[0] - amounts[0], np.ptp(heights))
    yield "least_loss", near(r @ r, y @ y)
    for index, height in enumerate(heights):
        yield f"level_{index}", near(height - baseline, np.ptp(heights))


def check_levels(marks, lens, truth):
    _, _, r, heights = level_truth(truth.subject)
    rows, groups = np.nonzero(truth.subject.indicators)
    steps = [mark for mark in marks if mark.key == "step"]
    for step, height in zip(steps, heights, strict=bool(steps)):
        assert np.allclose([step.start[1], step.end[1]], [truth.numbers["baseline"], height])
    for mark in keyed(marks):
        if mark.key == "points":
            drawn = np.column_stack([mark.points[:, 0].round(), mark.points[:, 1]])
            assert_among(drawn, np.column_stack([groups, heights[groups] + r[rows]]), lens)
        elif mark.key == "heights":
            assert np.allclose(mark.points[..., 1], heights[:, None])
        elif mark.key == "baseline":
            assert np.allclose(mark.points[:, 1], truth.numbers["baseline"])


ONE_PREDICTOR = [
    *NO_SLOPE,
    *("mpg", "diabetes", "no intercept", "years", "nearly perfect", "nearly none"),
    *("one far point", "huge offsets", "tiny units", "tiny residual", "sampled"),
    *("three far rows", "three negative rows", "dependent columns", "exact fit"),
    *("exact fit, five rows", "perpendicular y", "zero slope", "one column", "two rows"),
]

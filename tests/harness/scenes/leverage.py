from functools import lru_cache

import numpy as np
from scipy.spatial import KDTree

from scenes.stage.panels.far_point import FarPointPlot
from scenes.stage.panels.influence_map import InfluenceMap
from tests.harness.marks import keyed
from tests.harness.residuals import check_plot, pairs, travelling
from tests.harness.truth import least_residual, read_number
from tests.tables import DEGENERATE

REFUSES = {*DEGENERATE} - {"dependent columns", "perpendicular y", "zero slope", "one column"}
PULLING = 2


@lru_cache(maxsize=8)
def influence_of(data):
    """Leverages by SVD, studentised residuals, and the rank."""
    X, r = data.X, least_residual(data)
    if (np.ptp(X, axis=0) == 0).any():
        X = np.column_stack([np.ones(len(X)), X - X.mean(axis=0)])
    basis, sizes, _ = np.linalg.svd(X / np.maximum(np.abs(X).max(axis=0), 1e-300), False)
    basis = basis[:, sizes > 1e-11 * sizes[0]]
    h, rank = (basis**2).sum(axis=1), basis.shape[1]
    scale = np.sqrt(r @ r / (len(r) - rank) * np.maximum(1 - h, 1e-10))
    return h, np.where(h > 1 - 1e-9, 0, r / scale), rank


@lru_cache(maxsize=2)
def ranges_of(case):
    return [plot.ranges for plot in InfluenceMap(FarPointPlot(case)).plots]


def line_through(line, y, rows=slice(None)):
    x, y = line.x[rows], y[rows]
    if not line.has_intercept:
        return np.polynomial.Polynomial([0, x @ y / (x @ x)])
    return np.polynomial.Polynomial.fit(x, y, 1) if np.ptp(x) else np.poly1d([y.mean()])


def marked_row(case, pose):
    h, *_ = influence_of(case.line.data)
    row = case.far if pose.at_edge >= 0.5 else case.near
    assert np.isclose(h[row], h.max() if pose.at_edge >= 0.5 else h.min())
    return row


def state(truth):
    """The heights of the points, and the line before and now."""
    case, lift, pose = truth.subject
    line, is_marked = case.line, np.arange(len(case.rows)) == marked_row(case, pose)
    assert np.array_equal(line.y, case.whole.y[case.rows])
    before = line_through(line, line.y)
    if round(pose.act) != PULLING:
        y = line.y + pose.lifted * lift * is_marked
        return y, before, line_through(line, y)
    without = line_through(line, line.y, ~is_marked)
    return line.y, before, lambda x: pose.pulled * before(x) + (1 - pose.pulled) * without(x)


def expected(truth):
    case, lift, pose = truth.subject
    row, (y, _, now) = marked_row(case, pose), state(truth)
    h, _, rank = influence_of(case.line.data)
    yield "sum", (rank, 1e-9)
    yield "lift", (pose.lifted * lift, 1e-6 * lift)
    yield "rise", (pose.lifted * lift * h[row], 1e-6 * lift)
    square = (y[row] - now(case.line.x[row])) ** 2
    yield "own_square", (square, 1e-5 * square + 1e-9 * lift**2)
    data, row = (case.whole, case.rows[row]) if pose.view > 1.5 else (case.line.data, row)
    h, t, rank = influence_of(data)
    h, t, is_pinned = h[row], t[row], h[row] > 1 - 1e-9
    yield "leverage", (h, 1e-8)
    yield "studentised", (None if is_pinned else t, 1e-5)
    cooks = None if is_pinned else t**2 * h / (1 - h) / rank
    yield "cooks", (cooks, 1e-5 * (1 + (cooks or 0)))


def check_main(marks, lens, truth):
    case, _, pose = truth.subject
    row, (y, before, now), x = marked_row(case, pose), state(truth), case.line.x
    points, ends = pairs(x, y), x.mean() + 3 * np.ptp(x) * np.array([-1, 1])
    if pose.view:
        return check_map(marks, lens, case, pose, points)
    feet = pairs(x, np.clip(now(x), *ranges_of(case)[0][1]))
    wanted = {
        "points": points,
        "marked": points[row],
        "line": pairs(ends, now(ends)),
        "old line": pairs(ends, before(ends)),
        "others' line": pairs(ends, line_through(case.line, y, np.arange(len(x)) != row)(ends)),
        "rise": pairs(x[row], [before(x[row]), now(x[row])]),
        "residuals": np.stack([feet, points], axis=1),
        "shifts": np.stack([feet, pairs(x, before(x))], axis=1),
    }
    return check_plot(marks, lens, wanted)


def check_map(marks, lens, case, pose, data_points):
    few, whole = influence_of(case.line.data), influence_of(case.whole)
    every, ranges = pairs(*whole[:2]), ranges_of(case)
    stops = data_points, pairs(*few[:2]), every[case.rows]
    index = min(int(pose.view), 1)
    points = travelling(*stops[index : index + 2], ranges[index : index + 2], pose.view - index)
    wanted = {"points": points, "marked": points[case.far]}
    wanted["zero"] = pairs(ranges[int(pose.view + 0.5)][0], 0.0)
    for mark in keyed(marks):
        if mark.key == "rest":
            gaps, rows = KDTree(lens(every)).query(lens(mark.points))
            assert gaps.max() < 0.05
            assert len(rows) + len(points) >= min(len(every), 600)
            wanted["rest"] = mark.points
        elif mark.key == "contour":
            wanted["contour"] = check_contour(mark, marks, (whole if pose.view > 1.5 else few)[2])
    check_plot(marks, lens, wanted)


def check_contour(contour, marks, rank):
    """Where it meets the plot's edge it is cut along a chord; elsewhere it is exact."""
    label = next(mark for mark in marks if str(mark.key).startswith("contour "))
    level, _ = read_number(str(label.text).removeprefix("Cook's distance "))
    h, t = contour.points.reshape(-1, 2).T
    inside = (np.abs(t) < np.abs(t).max()) & (h < h.max())
    assert np.allclose((t**2 * h / rank)[inside], level * (1 - h)[inside])
    return contour.points


def check_bars(marks, lens, truth):
    case, _, pose = truth.subject
    (h, _, rank), x = influence_of(case.line.data), case.line.x
    grown = np.full(len(x), float(pose.other_bars))
    grown[[case.near, case.far]] = pose.near_bar, pose.far_bar
    order = sorted(range(len(x)), key=x.__getitem__)
    feet = pose.stacked * np.array([h[order[: order.index(row)]].sum() for row in range(len(x))])
    wanted = {"rank": pairs(ranges_of(case)[0][0], rank)}
    for bars in (mark.points for mark in marks if mark.key == "bars"):
        assert np.allclose(bars[..., 0].mean(axis=1), x, rtol=0, atol=1e-6 * np.ptp(x))
        wanted["bars"] = pairs(bars[..., 0], feet[:, None] + np.outer(grown * h, [0, 1, 1, 0]))
    check_plot(marks, lens, wanted)


PANELS = {"plot": check_main, "leverages": check_bars}

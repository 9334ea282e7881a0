from functools import lru_cache, partial
from types import SimpleNamespace

import numpy as np
from numpy.linalg import norm
from scipy.interpolate import BSpline

from scenes.stage.marks import RightAngle
from scenes.stage.panels.curve_plots import CurvePlots
from scenes.stage.panels.plot import sample
from tests.harness.marks import check_right_angle, keyed
from tests.harness.residuals import (
    anscombe,
    check_plot,
    drawn_rows,
    pairs,
    smoothed,
    travelling,
    trend_marks,
)
from tests.harness.truth import least_residual
from tests.tables import DEGENERATE

REFUSES = {*DEGENERATE, "one far point"} - {
    *("dependent columns", "perpendicular y", "zero slope", "one column")
}


@lru_cache(maxsize=2)
def fits_of(curves):
    """The model's four fits, each with its residuals, its heights and its curve."""
    line, y = curves.line, curves.line.data.y
    X, x = line.data.X, line.x
    grid = np.linspace(x.min(), x.max(), 81)
    scaled = (np.append(x, grid) - x.mean() * line.has_intercept) / np.ptp(x)
    values = np.unique(scaled[: len(x)])
    knots = np.quantile(values, np.linspace(0, 1, np.clip(len(values) // 2, 4, 6) - 2))
    bumps = BSpline.design_matrix(scaled, np.pad(knots, 3, mode="edge"), 3, True).toarray()

    def fit(y, *added):
        own = np.column_stack([scaled, *added])
        others = np.delete(X[:, curves.straight.fit.space.kept], kept.index(line.focus), axis=1)
        others = others - others.mean(axis=0) * line.has_intercept
        others = others[:, norm(others, axis=0) > 0]
        ones = np.ones((len(x), int(line.has_intercept)))
        columns = np.column_stack([own[: len(x)], ones, others / norm(others, axis=0)])
        level = y.mean() * line.has_intercept
        beta = np.linalg.lstsq(columns, y - level, rcond=1e-11)[0]
        r, heights = y - level - columns @ beta, own @ beta[: own.shape[1]]
        heights += line.has_intercept * (level - heights[: len(x)].mean())
        return SimpleNamespace(
            r=r,
            y=heights[: len(x)] + r,
            path=pairs(grid, heights[len(x) :]),
            trend=smoothed(x, r),
        )

    kept = list(curves.straight.fit.space.kept)
    straight, squared = fit(y), fit(y, scaled**2)
    assert np.allclose(straight.r, least_residual(line.data), atol=1e-6 * straight.r.std())
    logged = fit(np.log(y), scaled**2) if y.min() > 0 else squared
    return straight, squared, logged, fit(y, bumps[:, 1:-1]), CurvePlots(curves)


def part_way(truth, name):
    curves, _, pose = truth.subject
    straight, squared, *_ = fits_of(curves)
    return getattr(straight, name) * (1 - pose.squared) + getattr(squared, name) * pose.squared


def score(y, r, has_intercept=True):
    return 1 - r @ r / ((y - y.mean() * has_intercept) ** 2).sum()


def line_on(coded, codes):
    return np.polynomial.Polynomial.fit(codes[coded.level_of], coded.y, 1)


def means_of(coded):
    return np.array([coded.y[coded.level_of == level].mean() for level in range(len(coded.levels))])


def expected(truth):
    curves, coded, pose = truth.subject
    if pose.lines:
        sets = [anscombe(number) for number in (1, 2, 3, 4)]
        yield "lines", (np.array([np.polyfit(x, y, 1)[::-1] for x, y in sets]), 1e-9)
        yield "scores", (np.array([np.corrcoef(x, y)[0, 1] ** 2 for x, y in sets]), 1e-9)
        return
    if pose.groups:
        fits = {
            f"coded_{n}": line_on(coded, each)(each) for n, each in enumerate(coded.numberings, 1)
        }
        fits["categories"] = means = means_of(coded)
        fits["coded"] = (1 - pose.freed) * line_on(coded, pose.codes)(
            pose.codes
        ) + pose.freed * means
        for key, fit in fits.items():
            yield key, (score(coded.y, coded.y - fit[coded.level_of]), 1e-9)
        return
    r, (straight, squared, logged, *_) = part_way(truth, "r"), fits_of(curves)
    yield "r_squared", (score(curves.line.data.y, r, curves.line.has_intercept), 1e-7)
    yield "distance", (norm(r), 1e-6 * norm(straight.r))
    yield "bend", (np.ptp(part_way(truth, "trend")[1]), 1e-6 * straight.r.std())
    for key, fit in {"fan": squared, "log_fan": logged}.items():
        if pose.banded:
            ends = fit.trend[2, [0, -1]]
            yield key, (ends.max() / ends.min(), 1e-4)


def check_curves(of_residuals, marks, lens, truth):
    curves, _, pose = truth.subject
    *_, logged, spline, plots = fits_of(curves)
    ranges = [plot.ranges for plot in (plots.flat_plots if of_residuals else plots.plots)]
    x = curves.line.x
    rows = drawn_rows(x, curves.straight.fit.residual)

    def marks_of(fit):
        if of_residuals:
            zero = pairs(ranges[0][0], 0.0)
            return {"points": pairs(x, fit("r"))[rows], "zero": zero, **trend_marks(fit("trend"))}
        return {"points": pairs(x, fit("y"))[rows], "curve": fit("path")}

    start, end = marks_of(partial(part_way, truth)), marks_of(partial(getattr, logged))
    wanted = {key: travelling(start[key], end[key], ranges, pose.logged) for key in start}
    check_plot(marks, lens, wanted | {"spline curve": spline.path})


def check_space(marks, lens, truth):
    straight, squared, *_ = fits_of(truth.subject[0])
    by_key, size = {mark.key: mark for mark in keyed(marks)}, norm(straight.r)
    if by_key:
        (old, foot), y, r = by_key["fits"].points, by_key["y"].points, part_way(truth, "r")
        sides = np.array([norm(y - old), norm(y - foot), norm(foot - old), y[2], foot[2]])
        wanted = np.array([size, norm(r), norm(straight.r - r), norm(squared.r), 0])
        assert np.allclose(sides, wanted / size, rtol=0, atol=1e-5), "the triangle is distorted"
        for key, start in {"r": foot, "old r": old}.items():
            if key in by_key:
                assert np.array_equal([by_key[key].start, by_key[key].end], [start, y])
    for mark in marks:
        if isinstance(mark, RightAngle) and mark.is_right:
            check_right_angle(mark, marks, np.eye(3))


def check_groups(marks, lens, truth):
    _, coded, pose = truth.subject
    by_key, means = {mark.key: mark for mark in keyed(marks)}, means_of(coded)
    wanted = {"means": pairs(pose.codes, means)}
    if "points" in by_key:
        rows = sample(len(coded.y))
        across = by_key["points"].points[:, 0]
        assert np.abs(across - pose.codes[coded.level_of[rows]]).max() < 0.2
        ends = by_key["fit"].points[..., 0]
        heights = line_on(coded, pose.codes)(ends)
        if pose.freed:
            assert np.allclose(ends.mean(axis=1), pose.codes)
            heights += pose.freed * (means[:, None] - heights)
        wanted |= {"points": pairs(across, coded.y[rows]), "fit": pairs(ends, heights)}
    check_plot(marks, lens, wanted)


def check_set(number, marks, lens, truth):
    x, y = anscombe(number)
    ends = np.array([0, 30])
    check_plot(
        marks,
        lens,
        {"points": pairs(x, y), "line": pairs(ends, np.polyval(np.polyfit(x, y, 1), ends))},
    )


PANELS = {
    "residuals": partial(check_curves, True),
    "data": partial(check_curves, False),
    "space": check_space,
    "groups": check_groups,
    **{f"set-{number}": partial(check_set, number) for number in (1, 2, 3, 4)},
}

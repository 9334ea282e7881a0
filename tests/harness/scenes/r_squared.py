"""The triangle of the sums of squares, on the real residuals or on scaled ones."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
from numpy.linalg import norm

from scenes.stage.marks import Patch
from tests.harness.marks import check_scatter, check_space, keyed
from tests.harness.scenes.shared_space import label_of, set_aside
from tests.harness.truth import Truth, read_number

REFUSES = {
    *("constant x", "intercept only", "constant y", "zero y", "zero slope", "perpendicular y"),
    *("exact fit", "exact fit, five rows", "two rows", "fewer rows than columns", "one row"),
}


def as_drawn(truth):
    """The truth of the outcome on screen, whose residuals may have been scaled."""
    line, times = truth.subject
    drawn = Truth(SimpleNamespace(line=line, numbers=truth.numbers, subject=None))
    added = (times - 1) * drawn.least_r
    drawn.y, drawn.r, drawn.least_r = drawn.y + added, drawn.r + added, drawn.least_r + added
    drawn.slack *= max(1, times)
    drawn.baseline = np.full(len(drawn.y), drawn.y.mean() * line.has_intercept)
    drawn.fitted = drawn.y - drawn.least_r
    drawn.sides = {
        "total": (drawn.baseline, drawn.y),
        "explained": (drawn.baseline, drawn.fitted),
        "residual": (drawn.fitted, drawn.y),
    }
    drawn.lengths = {name: norm(end - start) for name, (start, end) in drawn.sides.items()}
    return drawn


def expected(truth):
    drawn, (line, times) = as_drawn(truth), truth.subject
    for name, side in drawn.lengths.items():
        yield f"{name}_squares", (side**2, drawn.loss_slack(side**2))
    total, explained, residual = drawn.lengths.values()
    share = 8 * drawn.slack / total
    yield "r_squared", (1 - (residual / total) ** 2, share)
    yield "angle", (np.degrees(np.arctan2(residual, explained)), 60 * share)
    yield "times", (times, 0)
    real = {"baseline": line.y - drawn.baseline, "fit": drawn.least_r / times}
    for who, misses in real.items():
        yield f"{who}_mae", (np.abs(misses).mean(), drawn.slack)
        yield f"{who}_rmse", (np.sqrt((misses**2).mean()), drawn.slack)
    if truth.line is None:
        drawn.same(drawn.r, drawn.least_r, "the fit of the altered data")
        drawn.same(drawn.drawn_X @ drawn.drawn_beta, drawn.fitted, "its line")
        yield "beta", (line.data.fit.beta, 0)
        yield "loss", (residual**2, drawn.loss_slack(residual**2))
        yield "Xt_r", (drawn.X.T @ drawn.r, drawn.slack * norm(drawn.X, axis=0))
        yield from ((term, (b, 0)) for term, b in zip(line.terms, line.fit.beta, strict=True))


def check_triangle(marks, lens, truth):
    drawn = as_drawn(truth)
    basis = drawn.line.slice.basis
    own, _ = set_aside(marks, "total", "explained", "baseline", "slid", "square", "arc")
    check_space([replace(m, key=None) if m in own else m for m in marks], lens, drawn)
    spans = drawn.sides | {"slid": (drawn.baseline, drawn.y - drawn.r)}
    for mark in own:
        if mark.key == "baseline":
            drawn.same(basis @ mark.points, drawn.baseline, "the mean")
        elif mark.key == "arc":
            ends = mark.points[[0, -1]] @ basis.T - drawn.baseline
            for end, side in zip(ends, ("explained", "total"), strict=True):
                along = (spans[side][1] - drawn.baseline) / drawn.lengths[side]
                drawn.same(end, norm(end) * along, "an end of the arc")
        elif mark.key.startswith("square"):
            check_square(mark, marks, drawn)
        else:
            drawn.same(basis @ mark.start, spans[mark.key][0], f"the tail of {mark.key}")
            drawn.same(basis @ mark.end, spans[mark.key][1], f"the tip of {mark.key}")
    if angle := label_of(marks, "angle"):
        assert_says(angle.split(" = ")[1], truth.numbers["angle"])


def check_square(mark, marks, drawn):
    name = mark.key.split()[1]
    edges = np.diff(mark.points, axis=0)
    drawn.same(norm(edges[0]), drawn.lengths[name], f"the side of the square on {name}")
    drawn.same(edges[0] @ edges[1] / norm(edges[0]), 0, "its corner")
    if area := label_of(marks, f"area {name}"):
        assert_says(area, drawn.numbers[f"{name}_squares"])
    if any(other.key == f"area {name}" and other.opacity == 1 for other in marks):
        drawn.same(norm(edges[1]), drawn.lengths[name], "its other side")


def check_altered_scatter(marks, lens, truth):
    drawn = as_drawn(truth)
    own, others = set_aside(marks, "baseline")
    check_scatter(others, lens, drawn)
    for mark in own:
        drawn.same([mark.start[1], mark.end[1]], drawn.baseline[:2], "the baseline")


def check_bars(marks, lens, truth):
    for mark in keyed(marks):
        if isinstance(mark, Patch):
            assert (mark.points[:, 0].min(), mark.points[:, 0].max()) == (
                0,
                truth.numbers[mark.key],
            )
        else:
            assert_says(mark.text, truth.numbers[mark.key])


def assert_says(written, value):
    shown, half_digit = read_number(written)
    assert abs(shown - value) <= half_digit, f"{written} is not {value}"


PANELS = {"space": check_triangle, "scatter": check_altered_scatter, "errors": check_bars}

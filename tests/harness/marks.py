"""That each mark stands where the numbers put it."""

import numpy as np
from numpy.linalg import norm
from scipy.spatial import KDTree

from scenes.stage.frame import visible
from scenes.stage.labels import Label
from scenes.stage.marks import Arrow, Dots, RightAngle, Segment
from scenes.stage.panels.plot import AxisTitle
from tests.harness.truth import read_number


def check_marks(frame, layout, truth, own_panels):
    for name, panel in frame.panels.items():
        (PANELS | own_panels)[name](visible(panel.marks), layout.lenses[name], truth)


def keyed(marks):
    return [mark for mark in marks if mark.key and not isinstance(mark, Label)]


def check_space(marks, lens, truth):
    basis, y, r = truth.line.slice.basis, truth.y, truth.r
    if len(y) >= 3:
        assert np.allclose(basis.T @ basis, np.eye(3)), "the slice distorts"
    points = {"y": y, "candidate": y - r, "fitted": y - truth.least_r}
    spans = {"residual": (y - r, y), "shadow": (y - r, y - truth.least_r)}
    names = {mark.key: str(mark.text) for mark in marks if isinstance(mark, Label)}
    origins = [basis @ mark.points for mark in keyed(marks) if mark.key == "origin"]
    for mark in keyed(marks):
        if mark.key == "origin":
            level = read_number(names["origin"].split(" · ")[0])[0] if "origin" in names else 0
            truth.same(origins[0], np.full(len(y), level), "the origin")
        elif mark.key == "falling":
            above = basis @ mark.points - points["fitted"]
            assert (
                norm(above) + norm(truth.least_r - above) <= norm(truth.least_r) + 3 * truth.slack
            )
        elif isinstance(mark, Dots):
            truth.same(basis @ mark.points, points[mark.key], mark.key)
        elif mark.key in truth.columns:
            wanted = said_factor(names[mark.key]) * truth.columns[mark.key]
            truth.same(basis @ (mark.end - mark.start), wanted, mark.key)
        else:
            start, end = spans.get(mark.key) or (origins[0], points[mark.key])
            truth.same(basis @ mark.start, start, f"the tail of {mark.key}")
            truth.same(basis @ mark.end, end, f"the tip of {mark.key}")
        if isinstance(mark, Arrow) and (shapes := list(mark.shapes(lens))):
            assert np.allclose(shapes[-1].points[0, 0], lens(mark.end)), "an arrow misses its tip"
    for mark in marks:
        if isinstance(mark, RightAngle) and list(mark.shapes(lens)):
            check_right_angle(mark, marks, basis)


def said_factor(label):
    if " · " in label:
        return read_number(label.split(" · ")[0])[0]
    return 1 / read_number(label.split(" / ")[-1])[0] if " / " in label else 1


def check_right_angle(mark, marks, basis):
    u, v = basis @ mark.u, basis @ mark.v
    assert abs(u @ v) <= 1e-6 * norm(u) * norm(v), "a right-angle mark on another angle"
    lines = [other for other in marks if isinstance(other, Segment)]
    for side in (mark.u, mark.v):
        assert any(runs_along(line, mark.corner, side) for line in lines), "a mark on no line"


def runs_along(segment, corner, side):
    ends = np.array([segment.start, segment.end]) - corner
    off_line = norm(np.cross(ends, side / norm(side)), axis=1).max()
    return (ends @ side).max() > 0 and off_line <= 1e-4 * norm(ends)


def check_scatter(marks, lens, truth):
    x = truth.line.x
    lines = {mark.key: mark for mark in keyed(marks) if isinstance(mark, Segment)}
    in_pixels = np.abs(np.diag(lens.matrix))

    def heights(key, at):
        (x0, y0), (x1, y1) = lines[key].start, lines[key].end
        return y0 + (at - x0) * (y1 - y0) / (x1 - x0)

    def assert_among(points, wanted, what):
        gaps, _ = KDTree(np.column_stack([x, wanted]) * in_pixels).query(points * in_pixels)
        assert gaps.max() < 0.01, what

    for mark in keyed(marks):
        if mark.key == "points":
            assert len(mark.points) == min(len(x), 600)
            for key, misses in (
                ("line", truth.r),
                ("best line", truth.least_r),
                ("trend", truth.least_r),
            ):
                if key in lines:
                    off = mark.points - np.outer(heights(key, mark.points[:, 0]), (0, 1))
                    assert_among(off, misses, f"the {key} leaves other residuals")
            if "line" not in lines:
                titles = " ".join(
                    str(other.text) for other in marks if isinstance(other, AxisTitle)
                )
                assert_among(
                    mark.points, truth.least_r if "− ŷ" in titles else truth.y, "stray points"
                )
        elif mark.key == "residuals" and "line" in lines:
            feet = mark.points[:, 0]
            on_line = np.column_stack([feet[:, 0], heights("line", feet[:, 0])])
            wanted = np.clip(lens(on_line), lens.box[:2], lens.box[2:])
            assert np.abs(lens(feet) - wanted).max() < 0.01, "a residual is off the line"
        elif mark.key == "mean":
            drawn = next(other.points for other in marks if other.key == "points")
            assert np.isclose(mark.points[0], x.mean())
            if len(drawn) == len(x):
                assert norm(lens(mark.points) - lens(drawn.mean(axis=0))) < 0.01
        elif mark.key == "tick":
            check_tick(mark, axis=int(mark.away[0] != 0))
        else:
            assert mark.key in ("line", "best line", "trend", "residuals"), f"unchecked {mark.key}"


def check_tick(mark, axis):
    value, half_digit = read_number(mark.text)
    assert abs(value - mark.anchor[axis]) <= half_digit / 100, "a tick is mislabelled"


def check_bowl(marks, lens, truth):
    count, beta = len(truth.drawn_beta), truth.drawn_beta
    gradient = -2 * truth.drawn_X.T @ truth.r

    def coefficients(points):
        return points[..., 2 - count : 2]

    def assert_heights(points, wanted, what):
        assert np.abs((points[..., 2] - wanted) * norm(lens.matrix[:, 2])).max() < 0.01, what

    for mark in keyed(marks):
        if mark.key == "on bowl":
            assert_heights(mark.points, truth.loss_at(coefficients(mark.points)), "off the bowl")
            assert not isinstance(mark, Dots) or np.array_equal(coefficients(mark.points), beta)
        elif mark.key == "bowl":
            discs = np.array([[0, 0, 0], [1, 0, 1], [0.3, -0.4, 0.25], [-0.6, -0.8, 1]])
            points = mark.bottom + discs @ mark.axes
            assert_heights(points, truth.loss_at(coefficients(points)), "the bowl is not the loss")
        elif mark.key == "levels":
            losses = truth.loss_at(coefficients(mark.points[:, ::10]))
            assert np.allclose(losses, losses[:, :1], rtol=1e-5, atol=0), "an ellipse is not level"
        elif mark.key == "candidate":
            assert np.array_equal(coefficients(mark.points), beta)
            assert mark.points[2] == 0
        elif mark.key == "tangent":
            plane = truth.loss_at(beta) + (coefficients(mark.points) - beta) @ gradient
            assert_heights(mark.points, plane, "the plane is not tangent")
        elif mark.key == "downhill":
            pixels = coefficients(norm(lens.matrix, axis=0))
            drawn, steepest = coefficients(mark.end - mark.start) * pixels, -gradient / pixels
            assert np.array_equal(coefficients(mark.start), beta)
            assert norm(drawn) < 1 or drawn @ steepest > 0.9999 * norm(drawn) * norm(steepest)
        elif mark.key == "tick":
            check_tick(mark, axis=int(np.abs(mark.anchor - read_number(mark.text)[0]).argmin()))
        else:
            raise AssertionError(f"unchecked {mark.key}")


def check_readouts(marks, lens, truth):
    for mark in marks:
        values = np.ravel(truth.numbers[mark.key])
        for entry, value in zip(mark.entries, values, strict=True):
            if value is None:
                assert str(entry) == "undefined"
            else:
                shown, half_digit = read_number(entry)
                assert abs(shown - value) <= half_digit, (
                    f"the readout of {mark.key} is not its value"
                )


PANELS = {
    "space": check_space,
    "scatter": check_scatter,
    "bowl": check_bowl,
    "readouts": check_readouts,
}

from functools import lru_cache

import numpy as np
from numpy.linalg import norm

from scenes.stage.marks import RightAngle
from tests.harness.marks import check_right_angle, keyed
from tests.harness.simulated import (
    assert_at,
    check_percentages,
    check_sample,
    close,
    columns_of,
    distances,
    expected_of_draws,
    expected_of_sample,
    gathered,
    refitted,
    unticked,
)

REFUSES = ["constant x", "intercept only", "one row"]


@lru_cache(maxsize=2)
def fits_of(simulation):
    return refitted(columns_of(simulation), simulation.beta, simulation.errors)


def errors_on_show(truth):
    simulation, pose = truth.subject
    first, share = int(pose.draw), pose.draw % 1
    mixed = (1 - share) * simulation.errors[first] + share * simulation.errors[first + 1]
    return mixed / np.hypot(1 - share, share)


def mean_of_first(values, count):
    whole = int(count)
    return (values[:whole].sum() + (count - whole) * values[whole : whole + 1].sum()) / count


def expected(truth):
    (simulation, pose), errors = truth.subject, errors_on_show(truth)
    fits, rows = fits_of(simulation), len(errors)
    yield from expected_of_sample(refitted(columns_of(simulation), fits.truth, errors), errors)
    yield from expected_of_draws(fits, round(pose.count), simulation.sigma)
    yield "intervals", (round(pose.rungs), 0)
    yield "held", (fits.holds[: round(pose.rungs), 1].sum(), 0)
    variance = mean_of_first(fits.variances, pose.averaged)
    yield "averaged", (round(pose.averaged), 0)
    yield "variance", close(simulation.sigma**2)
    yield "loss_over_freedom", close(variance)
    yield "loss_over_rows", close(variance * (rows - 2) / rows)


def check_space(marks, lens, truth):
    (simulation, pose), errors = truth.subject, errors_on_show(truth)
    (r,) = refitted(columns_of(simulation), simulation.beta, errors).residuals
    basis, zero = np.column_stack([simulation.space.basis, r / norm(r)]), 0 * r
    assert np.allclose(basis.T @ basis, np.eye(3)), "the slice distorts"
    spans = {"errors": [zero, errors], "miss": [zero, errors - r], "residual": [errors - r, errors]}
    for mark in keyed(marks):
        if mark.key == "truth":
            assert not mark.points.any()
        elif mark.key == "fits":
            drawn = gathered(marks, "fits") @ basis.T
            wanted = (simulation.errors - fits_of(simulation).residuals)[: len(drawn)]
            assert len(drawn) == min(round(pose.count), 40)
            assert norm(drawn - wanted) < 1e-7 * norm(wanted), "a ŷ is misplaced"
        else:
            drawn = np.array([mark.start, mark.end]) @ basis.T
            assert norm(drawn - spans[mark.key]) < 1e-7 * norm(errors), f"{mark.key} is misplaced"
    for mark in marks:
        if isinstance(mark, RightAngle) and list(mark.shapes(lens)):
            check_right_angle(mark, marks, basis)


def check_scatter(marks, lens, truth):
    simulation, pose = truth.subject
    betas = fits_of(simulation).beta[: min(round(pose.count), 40)]
    check_sample(marks, lens, simulation, errors_on_show(truth), betas)


def check_cloud(marks, lens, truth):
    simulation, pose = truth.subject
    fits, sigma = fits_of(simulation), simulation.sigma
    for mark in unticked(marks):
        if mark.key == "estimates":
            assert_at(lens, gathered(marks, mark.key), fits.beta[: round(pose.count)], "a β̂")
        elif mark.key == "truth":
            assert np.array_equal(mark.points, fits.truth)
        elif mark.key == "levels":
            radii = distances(fits, [0, 1], mark.points) / sigma
            assert np.allclose(radii.T, np.arange(1, len(radii) + 1)), "an ellipse is not level"
        elif mark.key == "bowl":
            rim = mark.centre + np.array([[1, 0], [0, -1], [0.6, 0.8]]) @ mark.axes
            assert np.allclose(distances(fits, [0, 1], rim), 3 * sigma), "the bowl is not the loss"
        else:
            axis = ["standard error 0", "standard error 1"].index(mark.key)
            reach = (mark.points[:, axis] - fits.truth[axis]) / fits.unit_errors[axis]
            assert np.allclose(reach / sigma, [-1, 1]), "a shadow is not a standard error"


def check_intervals(marks, lens, truth):
    simulation, pose = truth.subject
    fits, draws = fits_of(simulation), np.arange(round(pose.rungs))
    for mark in unticked(marks):
        if mark.key == "true slope":
            assert mark.start[1] == mark.end[1] == fits.truth[1]
        else:
            rows = draws[fits.holds[draws, 1] == {"hold": True, "miss": False}[mark.key]]
            ends = fits.beta[rows, 1:] + fits.margins[rows, 1:] * (-1, 1)
            wanted = np.stack(np.broadcast_arrays(rows[:, None] + 1, ends), axis=-1)
            assert_at(lens, gathered(marks, mark.key), wanted, "an interval")


def check_directions(marks, lens, truth):
    simulation, pose = truth.subject
    residuals, variance = fits_of(simulation).residuals, simulation.sigma**2
    parts = {"fit": simulation.errors - residuals, "residual": residuals}
    for mark in unticked(marks):
        if mark.key == "variance":
            assert mark.start[1] == mark.end[1] == variance
        else:
            assert len(mark.points) == {"fit": 2, "residual": len(simulation.x) - 2}[mark.role]
            total = mean_of_first((parts[mark.role] ** 2).sum(axis=1), pose.averaged)
            heights = mark.points[:, 1, 1]
            is_cut = heights.max() == 2 * variance and heights.sum() < total
            assert is_cut or np.isclose(heights.sum() / total, 1), "the bars are not the squares"


PANELS = {
    "space": check_space,
    "scatter": check_scatter,
    "cloud": check_cloud,
    "intervals": check_intervals,
    "directions": check_directions,
    "readouts": check_percentages,
}

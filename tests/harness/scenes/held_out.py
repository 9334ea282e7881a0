from functools import lru_cache

import numpy as np

from geometry.held_out import HeldOut
from scenes.stage.marks import Patch
from tests.harness.marks import keyed
from tests.harness.scenes.models import assert_among, assert_at, between, near, plotted, predicted
from tests.harness.truth import least_residual, read_number
from tests.tables import DEGENERATE

REFUSES = {*DEGENERATE, "long names", "three far rows", "three negative rows"}


@lru_cache(maxsize=128)
def predictions(trial, stage):
    """From the first columns that make stage + 1 dimensions."""
    data, columns = trial.data, np.hstack([trial.X, trial.extra])
    for count in range(stage, columns.shape[1] + 1):
        fitted, rank = predicted(
            columns[:, :count], data.y, trial.is_training, data.fit.has_intercept
        )
        if rank == stage + 1:
            return fitted
    raise AssertionError("too few columns")


def now(truth):
    _, pose = truth.subject
    return pose.stage if round(pose.act) <= 0 else 1 + pose.leaked


def part_of(trial, stage, part):
    """y and ŷ of the training rows, or of the others."""
    rows = trial.is_training != bool(part)
    return trial.data.y[rows], between(lambda whole: predictions(trial, whole), stage)[rows]


def rmse(trial, stage, part):
    return np.sqrt(np.mean(np.subtract(*part_of(trial, stage, part)) ** 2))


def expected(truth):
    subject = truth.subject[0]
    if not isinstance(subject, HeldOut):
        fitted = subject.y - least_residual(subject)
        yield "below_0", (np.sum(fitted < 0), 0)
        yield "above_1", (np.sum(fitted > 1), 0)
        return
    stage = now(truth)
    held, (y, _) = rmse(subject, stage, 1), part_of(subject, stage, 1)
    yield "columns", (round(stage) + 1, 0)
    yield "training_rmse", near(rmse(subject, stage, 0))
    yield "held_out_rmse", near(held)
    yield "held_out_r_squared", near(1 - held**2 / y.var(), 1)


def check_rows(marks, lens, truth):
    for mark in plotted(marks):
        kind, part = mark.key.split()
        y, fitted = part_of(truth.subject[0], now(truth), int(part))
        drawn = mark.points[..., 1].reshape(len(mark.points), -1)
        wanted = np.column_stack([fitted, y]) if kind == "misses" else y[:, None]
        gaps = np.abs(drawn[:, None] - wanted).max(axis=2).min(axis=1)
        assert gaps.max() * abs(lens.matrix[1, 1]) < 0.05, mark.key


def check_errors(marks, lens, truth):
    trial = truth.subject[0]
    for mark in plotted(marks):
        if mark.key == "model":
            points, part = mark.points[None], 1
            assert points[0, 0] == trial.data.fit.space.rank
        else:
            points, part = mark.points[:: -(1 + len(mark.points) // 4)], int(mark.key[-1])
            assert np.isclose(points[0, 0], now(truth) + 1)
        wanted = [[count, rmse(trial, count - 1, part)] for count in points[:, 0]]
        assert_at(lens, points, wanted, mark.key)


def check_forecast(marks, lens, truth):
    cars = truth.subject[0]
    x, y, earlier = cars.data.X[:, 1], cars.data.y, cars.is_training
    lines = {
        "line": np.polyfit(x[earlier], y[earlier], 1),
        "training mean": [y[earlier].mean()],
        "their own mean": [y[~earlier].mean()],
    }
    for mark in plotted(marks):
        if mark.key in lines:
            assert_on_line(lens, mark, lines[mark.key])
            continue
        kind, part = mark.key.split()
        along, heights = x[earlier != int(part)], part_of(cars, now(truth), int(part))
        tips, feet = (np.column_stack([along, each]) for each in heights)
        wanted = tips if kind == "points" else np.stack([feet, tips], axis=1)
        assert_at(lens, mark.points, wanted, mark.key)


def assert_on_line(lens, segment, coefficients):
    ends = np.array([segment.start, segment.end])
    wanted = np.column_stack([ends[:, 0], np.polyval(coefficients, ends[:, 0])])
    assert_at(lens, ends, wanted, segment.key)


def check_rivals(marks, lens, truth):
    cars = truth.subject[0]
    errors = {
        "the line": rmse(cars, 1, 1),
        "their own mean": part_of(cars, 0, 1)[0].std(),
        "training mean": rmse(cars, 0, 1),
        "with the leak": rmse(cars, now(truth), 1),
    }
    for mark in keyed(marks):
        is_bar = isinstance(mark, Patch)
        shown, slack = (np.ptp(mark.points[:, 0]), 1e-6) if is_bar else read_number(mark.text)
        assert abs(shown - errors[mark.key]) <= slack, mark.key


def check_chances(marks, lens, truth):
    data = truth.subject[0]
    x, fitted = data.X[:, 1], data.y - least_residual(data)
    outside = np.abs(fitted - 0.5) > 0.5
    wanted = {
        "points": np.column_stack([x, data.y]),
        "outside": np.column_stack([x, fitted])[outside],
    }
    for mark in plotted(marks):
        if mark.key == "line":
            assert_on_line(lens, mark, np.polyfit(x, data.y, 1))
        else:
            assert_among(lens, mark.points, wanted[mark.key], mark.key)


PANELS = {
    "rows": check_rows,
    "errors": check_errors,
    "forecast": check_forecast,
    "rivals": check_rivals,
    "chances": check_chances,
}

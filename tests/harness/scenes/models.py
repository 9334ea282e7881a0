"""Checks that the scenes about whole models share."""

import numpy as np
from numpy.linalg import norm
from scipy.spatial import KDTree

from tests.harness.marks import check_tick, keyed


def solved(X, y):
    lengths = np.maximum(norm(X, axis=0), 1e-300)
    return np.linalg.lstsq(X / lengths, y, rcond=1e-12)[0] / lengths


def predicted(X, y, rows, has_intercept):
    """Every row's prediction from a fit on these rows, and that fit's rank."""
    level = y[rows].mean() * has_intercept
    if has_intercept:
        X = np.column_stack([np.ones(len(y)), X - X[rows].mean(axis=0)])
    if not X.size:
        return 0 * y, 0
    X = X / np.maximum(norm(X[rows], axis=0), 1e-300)
    beta, _, rank, _ = np.linalg.lstsq(X[rows], y[rows] - level, rcond=1e-12)
    return level + X @ beta, rank


def between(at_stage, stage):
    whole, share = int(stage), stage % 1
    return at_stage(whole) + (share and share * (at_stage(whole + 1) - at_stage(whole)))


def near(value, scale=0.0):
    """As `expected` yields it."""
    return value, 1e-6 * (np.abs(value) + scale)


def plotted(marks):
    """The keyed marks of a flat plot, after checking its ticks."""
    for mark in keyed(marks):
        if mark.key == "tick":
            check_tick(mark, axis=int(mark.away[0] != 0))
        else:
            yield mark


def assert_at(lens, points, wanted, what):
    assert np.abs(lens(points) - lens(wanted)).max(initial=0) < 0.05, f"{what} is misplaced"


def assert_among(lens, points, wanted, what):
    gaps, _ = KDTree(lens(wanted)).query(lens(points).reshape(-1, 2))
    assert gaps.max(initial=0) < 0.05, f"{what} is not among the data"

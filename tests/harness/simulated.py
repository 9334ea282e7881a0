"""What the scenes of simulations share: every draw refitted by plain numpy, and its marks."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.linalg import norm
from scipy import stats

from tests.harness.marks import check_readouts, check_tick, keyed


class Refitted(NamedTuple):
    """One row for each draw."""

    truth: np.ndarray
    beta: np.ndarray
    residuals: np.ndarray
    covariance: np.ndarray
    """(XᵀX)⁻¹."""
    variances: np.ndarray
    holds: np.ndarray
    margins: np.ndarray

    @property
    def unit_errors(self):
        return np.sqrt(np.diag(self.covariance))


def columns_of(simulation):
    return np.column_stack([np.ones(len(simulation.x)), simulation.x - simulation.centre])


def refitted(X, truth, errors):
    """The fit of Xβ + ε is β plus the fit of ε, which keeps its digits however large β is."""
    errors, lengths, freedom = np.atleast_2d(errors), norm(X, axis=0), len(X) - X.shape[1]
    inverse = np.linalg.pinv(X / lengths) / lengths[:, None]
    misses, covariance = errors @ inverse.T, inverse @ inverse.T
    residuals = errors - misses @ X.T
    variances = (residuals**2).sum(axis=1) / freedom
    margins = stats.t.ppf(0.975, freedom) * np.sqrt(np.outer(variances, np.diag(covariance)))
    holds = np.abs(misses) <= margins
    return Refitted(truth, truth + misses, residuals, covariance, variances, holds, margins)


def close(value):
    return value, 1e-6 * np.abs(value) + 1e-300


def expected_of_sample(fit, errors):
    """`fit` is of these errors alone."""
    (beta,), (r,) = fit.beta, fit.residuals
    slack = 1e-7 * norm(errors) * fit.unit_errors + 1e-15 * np.abs(beta)
    yield "estimate", (beta[:2], slack[:2])
    yield "fitted_slope", (beta[1], slack[1])
    yield "squared_errors", close(errors @ errors)
    yield "squared_miss", (errors @ errors - r @ r, 1e-9 * errors @ errors)
    yield "squared_residual", close(r @ r)


def expected_of_draws(fits, count, sigma):
    yield "true_beta", (fits.truth, 0)
    yield "draws", (count, 0)
    for index, term in enumerate(("intercept", "slope")):
        spread = np.std(fits.beta[:count, index], ddof=1) if count > 1 else 0.0
        yield f"{term}_spread", close(spread)
        yield f"{term}_error", close(sigma * fits.unit_errors[index])
        yield f"{term}_coverage", (100 * fits.holds[:count, index].sum() / count, 1e-9)


def assert_at(lens, points, wanted, what):
    assert np.shape(points) == np.shape(wanted), f"{what}: too many or too few"
    assert np.abs(lens(points) - lens(wanted)).max(initial=0) < 0.05, f"{what} is misplaced"


def unticked(marks):
    """The keyed marks of a flat plot, once its ticks have been checked."""
    for mark in keyed(marks):
        if mark.key == "tick":
            check_tick(mark, axis=int(mark.away[0] != 0))
        else:
            yield mark


def gathered(marks, key):
    return np.concatenate([mark.points for mark in marks if mark.key == key])


def distances(fits, pair, points):
    """From the truth, in the measure whose circles are the level ellipses."""
    errors = fits.unit_errors[pair]
    correlation = fits.covariance[np.ix_(pair, pair)] / np.outer(errors, errors)
    misses = (points - fits.truth[pair]) / errors
    return np.sqrt(np.einsum("...i,ij,...j", misses, np.linalg.inv(correlation), misses))


def check_sample(marks, lens, simulation, errors, betas=None):
    """`betas` are the fits that the fan may hold."""
    x, fit = simulation.x, refitted(columns_of(simulation), simulation.beta, errors)
    y = columns_of(simulation) @ simulation.beta + errors
    lines = {"true line": simulation.beta, "line": fit.beta[0]}
    feet = {"errors": y - errors, "residuals": y - fit.residuals[0]}
    limits = np.sort([lens.back(lens.box[:2]), lens.back(lens.box[2:])], axis=0)

    def at(heights):
        return np.clip(np.column_stack([x, heights]), *limits)

    def on_line(beta, points):
        heights = beta[0] + beta[1] * (points[..., 0] - simulation.centre)
        return np.stack([points[..., 0], heights], axis=-1)

    for mark in unticked(marks):
        if mark.key == "points":
            assert_at(lens, mark.points, np.column_stack([x, y]), "a point")
        elif mark.key in feet:
            assert_at(lens, mark.points, np.stack([at(feet[mark.key]), at(y)], axis=1), mark.key)
        elif mark.key in lines:
            ends = np.array([mark.start, mark.end])
            assert_at(lens, ends, on_line(lines[mark.key], ends), mark.key)
        else:
            assert mark.key == "fan", f"unchecked {mark.key}"
            across, upright = mark.points.transpose(2, 0, 1)
            fitted = betas[:, :1, None] + betas[:, 1:, None] * (across - simulation.centre)
            gaps = np.abs((fitted - upright) * lens.matrix[1, 1])
            assert gaps.max(axis=2).min(axis=0).max() < 0.05, "a line is no fit"


def check_percentages(marks, lens, truth):
    """Readouts, of which a coverage carries its sign."""
    for mark in marks:
        assert str(mark.entries[0]).endswith("%") == mark.key.endswith("coverage")
        entries = [str(entry).removesuffix("%") for entry in mark.entries]
        check_readouts([replace(mark, entries=entries)], lens, truth)

from functools import lru_cache

import numpy as np
from numpy.linalg import norm
from scipy import stats

from geometry.violations import SecondColumn
from tests.harness.residuals import check_plot, pairs, smoothed, trend_marks
from tests.harness.simulated import (
    assert_at,
    check_percentages,
    check_sample,
    columns_of,
    distances,
    expected_of_draws,
    expected_of_sample,
    refitted,
    unticked,
)
from tests.harness.truth import read_number

REFUSES = ["constant x", "intercept only", "one row"]


@lru_cache(maxsize=4)
def altered(simulation, violation, amount):
    """X, the first draw's errors, its fit, and the fits of every draw."""
    X, beta, errors = columns_of(simulation), simulation.beta, simulation.errors
    if isinstance(violation, SecondColumn):
        X, beta = np.column_stack([X, violation.column(amount)]), np.append(beta, 0)
    elif amount:
        errors = errors + amount * (violation.errors - errors)
    return X, errors[0], refitted(X, beta, errors[0]), refitted(X, beta, errors)


def on_show(truth):
    simulation, cases, pose = truth.subject
    violation = cases[pose.case].violation
    is_altered = pose.amount or (isinstance(violation, SecondColumn) and pose.prepared > 0.5)
    return altered(simulation, violation if is_altered else None, pose.amount)


def expected(truth):
    X, errors, fit, fits = on_show(truth)
    yield from expected_of_sample(fit, errors)
    yield from expected_of_draws(fits, len(fits.beta), np.sqrt(fits.variances.mean()))
    yield "Xt_r", (np.zeros(X.shape[1]), 1e-12 * norm(X, axis=0) * norm(errors))
    yield "overlap", (0, 1e-12 * norm(X) * norm(errors))


def check_scatter(marks, lens, truth):
    check_sample(marks, lens, truth.subject[0], on_show(truth)[1])


def check_columns(marks, lens, truth):
    X = on_show(truth)[0]
    for mark in unticked(marks):
        if mark.key == "points":
            assert_at(lens, mark.points, pairs(truth.subject[0].x, X[:, 2]), "a point")
        else:
            value, half_digit = read_number(str(mark.text).removeprefix("correlation "))
            assert abs(value - np.corrcoef(X[:, 1:].T)[0, 1]) <= half_digit


@lru_cache(maxsize=2)
def residual_marks(simulation, residuals):
    x, r = simulation.x, np.frombuffer(residuals)
    return trend_marks(smoothed(x, r)) | {"points": pairs(x, r), "neighbours": pairs(x, r)}


def check_residuals(marks, lens, truth):
    wanted = residual_marks(truth.subject[0], on_show(truth)[2].residuals.tobytes())
    edges = np.array([lens.back(lens.box[:2])[0], lens.back(lens.box[2:])[0]])
    check_plot(marks, lens, wanted | {"zero": pairs(edges, 0)})


def check_quantiles(marks, lens, values):
    count, quartiles = len(values), [0.25, 0.75]
    scores = stats.norm.ppf((stats.rankdata(values, "ordinal") - 0.5) / count)
    low, high = pairs(stats.norm.ppf(quartiles), np.quantile(values, quartiles))
    line = low + np.outer([-9, 9], high - low)
    check_plot(marks, lens, {"points": pairs(scores, values), "normal": line})


def check_qq(marks, lens, truth):
    X, _, fit, _ = on_show(truth)
    (r,) = fit.residuals
    check_quantiles(marks, lens, r / np.sqrt(r @ r / (len(X) - 2)))


def check_qq_of_y(marks, lens, truth):
    X, errors, fit, _ = on_show(truth)
    check_quantiles(marks, lens, X @ fit.truth + errors)


def check_cloud(marks, lens, truth):
    X, *_, fits = on_show(truth)
    pair = [0 if X.shape[1] == 2 else 2, 1]
    points, holds = fits.beta[:200, pair], fits.holds[:200, 1]
    wanted = {"hold": points[holds], "miss": points[~holds], "truth": fits.truth[pair]}
    for mark in unticked(marks):
        assert lens.box.holds(lens(mark.points)).all(), f"{mark.key} leaves the plot"
        if mark.key == "promised":
            squares = distances(fits, pair, mark.points) ** 2 / fits.variances.mean()
            assert np.allclose(stats.chi2.cdf(squares, 2), 0.95), "the ellipse is not 95%"
        else:
            assert_at(lens, mark.points, wanted[mark.key], mark.key)


@lru_cache(maxsize=16)
def coverage_of(simulation, violation):
    return 100 * altered(simulation, violation, float(bool(violation)))[3].holds[:, 1].mean()


def check_coverage(marks, lens, truth):
    simulation, cases, _ = truth.subject
    violations = {"healthy": None} | {case.label: case.violation for case in cases}
    for mark in unticked(marks):
        kind, _, name = mark.key.partition(" ")
        if kind == "promised":
            assert np.allclose(mark.points[:, 0], 95)
            continue
        coverage = coverage_of(simulation, violations[name])
        if kind == "bar":
            assert np.allclose(mark.points[:, 0], [0, 0, coverage, coverage])
        else:
            value, half_digit = read_number(str(mark.text).removesuffix("%"))
            assert abs(value - coverage) <= half_digit


PANELS = {
    "scatter": check_scatter,
    "columns": check_columns,
    "residuals": check_residuals,
    "qq": check_qq,
    "qq-of-y": check_qq_of_y,
    "cloud": check_cloud,
    "coverage": check_coverage,
    "readouts": check_percentages,
}

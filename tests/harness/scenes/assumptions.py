from functools import lru_cache

import numpy as np
from numpy.linalg import norm
from scipy import stats

from geometry.violations import SecondColumn
from tests.harness.residuals import check_plot, pairs, smoothed, trend_marks
from tests.harness.simulated import (
    check_percentages,
    check_sample,
    columns_of,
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
    return altered(simulation, cases[round(pose.case)].violation, pose.amount)


def true_curve(simulation, violation, amount):
    """What is added to the line, and its slope, by a parabola through the mean change in y."""
    if not getattr(violation, "bend", 0):
        return np.zeros((2, len(simulation.x)))
    x, added = simulation.x - simulation.centre, (violation.errors - simulation.errors)[0]
    parabola = amount * np.polynomial.Polynomial.fit(x, added, 2)
    return parabola(x), parabola.deriv()(x)


@lru_cache(maxsize=16)
def coverage_of(simulation, violation, amount):
    fits = altered(simulation, violation, amount)[3]
    if not getattr(violation, "bend", 0):
        return 100 * fits.holds[:, 1].mean()
    misses = fits.beta[:, [1]] - fits.truth[1] - true_curve(simulation, violation, amount)[1]
    return 100 * np.mean(np.abs(misses) <= fits.margins[:, [1]])


def expected(truth):
    X, errors, fit, fits = on_show(truth)
    yield from expected_of_sample(fit, errors)
    simulation, cases, pose = truth.subject
    wanted = dict(expected_of_draws(fits, len(fits.beta), np.sqrt(fits.variances.mean())))
    coverage = coverage_of(simulation, cases[round(pose.case)].violation, pose.amount)
    yield from (wanted | {"slope_coverage": (coverage, 1e-9)}).items()
    yield "Xt_r", (np.zeros(X.shape[1]), 1e-12 * norm(X, axis=0) * norm(errors))
    yield "overlap", (0, 1e-12 * norm(X) * norm(errors))


def check_scatter(marks, lens, truth):
    simulation, cases, pose = truth.subject
    check_sample([m for m in marks if m.key != "truth"], lens, simulation, on_show(truth)[1])
    added, _ = true_curve(simulation, cases[round(pose.case)].violation, pose.amount)
    means = pairs(simulation.x, columns_of(simulation) @ simulation.beta + added)
    check_plot([mark for mark in marks if mark.key == "truth"], lens, {"truth": means})


def check_columns(marks, lens, truth):
    check_plot(marks, lens, {"points": pairs(truth.subject[0].x, on_show(truth)[0][:, 2])})


@lru_cache(maxsize=2)
def residual_marks(simulation, residuals):
    x, r = simulation.x, np.frombuffer(residuals)
    return trend_marks(smoothed(x, r)) | {"points": pairs(x, r), "neighbours": pairs(x, r)}


def check_residuals(marks, lens, truth):
    wanted = residual_marks(truth.subject[0], on_show(truth)[2].residuals.tobytes())
    edges = np.array([lens.back(lens.box[:2])[0], lens.back(lens.box[2:])[0]])
    check_plot(marks, lens, wanted | {"zero": pairs(edges, 0)})


def quantiles(values):
    return pairs(stats.norm.ppf((stats.rankdata(values, "ordinal") - 0.5) / len(values)), values)


def check_qq(marks, lens, truth):
    X, errors, fit, _ = on_show(truth)
    r, y = fit.residuals[0] / np.sqrt(fit.variances[0]), X @ fit.truth + errors
    low, high = pairs(stats.norm.ppf([0.25, 0.75]), np.quantile(r, [0.25, 0.75]))
    wanted = {"points": quantiles(r), "y": quantiles((y - y.mean()) / y.std(ddof=1))}
    check_plot(marks, lens, wanted | {"normal": low + np.outer([-9, 9], high - low)})


def check_cloud(marks, lens, truth):
    X, *_, fits = on_show(truth)
    points, holds = fits.beta[:400, [0 if X.shape[1] == 2 else 2, 1]], fits.holds[:400, 1]
    edges = np.array([lens.back(lens.box[:2])[0], lens.back(lens.box[2:])[0]])
    reaches = fits.margins[:, 1].mean() * np.array([-1, -1, 1, 1])
    wanted = {"hold": points[holds], "miss": points[~holds]}
    wanted["true line"] = pairs(edges, fits.truth[1])
    wanted["band"] = pairs(edges[[0, 1, 1, 0]], fits.truth[1] + reaches)
    assert lens.box.holds(lens(points)).all(), "a dot leaves the plot"
    check_plot(marks, lens, wanted)


def check_coverage(marks, lens, truth):
    simulation, cases, _ = truth.subject
    violations = {case.label: case.violation for case in cases}
    for mark in unticked(marks):
        kind, _, name = mark.key.partition(" ")
        if kind == "promised":
            assert np.allclose(mark.points[:, 0], 95)
            continue
        coverage = coverage_of(simulation, violations[name], 1)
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
    "cloud": check_cloud,
    "coverage": check_coverage,
    "readouts": check_percentages,
}

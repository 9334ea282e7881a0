import numpy as np
import pytest
from matplotlib.figure import Figure
from statsmodels.api import ProbPlot, qqline
from statsmodels.nonparametric.smoothers_lowess import lowess

from geometry.design import load
from geometry.diagnostics import Histogram, Smoother, Tail, normal_scores, quartile_line


@pytest.fixture(params=["mpg", "diabetes", "missions"])
def fit(request):
    return load(request.param).fit


@pytest.mark.parametrize("span", [0.3, 2 / 3])
def test_the_smoother_is_lowess(fit, span):
    trend = Smoother.along(fit.fitted, span)(fit.residual)
    expected = lowess(fit.residual, fit.fitted, frac=span, it=0, xvals=trend.at.copy())
    assert trend.mean == pytest.approx(expected, abs=1e-8)


def test_the_band_follows_a_known_spread_and_ignores_the_trend():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 1, 40_000)
    trend = Smoother.along(x, 0.1)(30 * x + (1 + x) * rng.normal(size=len(x)))
    assert trend.spread == pytest.approx(1 + trend.at, rel=0.06)


def test_groups_that_differ_by_rounding_get_their_own_means_and_spreads():
    x = np.array([1, 1 + 2e-16, 1, 5, 5, 5 - 1e-15])
    trend = Smoother.along(x, 2 / 3)(np.array([0.0, 3, 3, 7, 7, 7]))
    assert trend.mean[[0, -1]] == pytest.approx([2, 7])
    assert trend.spread[[0, -1]] == pytest.approx([np.sqrt(2), 0])


def test_a_constant_x_gives_the_mean():
    trend = Smoother.along(np.ones(3))(np.array([1.0, 2, 6]))
    assert trend.mean == pytest.approx([3])


def test_the_qq_plot_is_that_of_statsmodels(fit):
    expected = ProbPlot(fit.residual.copy(), a=0.5).theoretical_quantiles
    order = np.argsort(fit.residual, kind="stable")
    assert normal_scores(fit.residual)[order] == pytest.approx(expected)


def test_the_quartile_line_is_that_of_statsmodels(fit):
    axes, x = Figure().subplots(), np.array([0.0, 1.0])
    qqline(axes, "q", x, fit.residual, dist=ProbPlot(x).dist)
    mean, deviation = quartile_line(fit.residual)
    assert axes.lines[0].get_ydata() == pytest.approx(mean + deviation * x)


def test_a_histogram_stacks_each_value_once_in_its_own_bin(fit):
    histogram = Histogram.of(fit.residual)
    places, middles = histogram.stacked.T
    assert 0 in histogram.edges
    assert list(histogram.counts) == list(np.histogram(fit.residual, histogram.edges)[0])
    assert np.abs(middles - fit.residual).max() <= np.diff(histogram.edges)[0] / 2
    for middle in set(middles):
        stack = np.sort(places[middles == middle])
        assert list(stack) == list(np.arange(len(stack)) + 0.5)


def test_light_cars_spread_twice_as_widely_as_heavy_ones():
    cars = load("mpg")
    trend = Smoother.along(cars.columns["weight"])(cars.fit.residual)
    assert trend.landmarks.spread[[0, -1]] == pytest.approx([5, 2.5], abs=0.1)
    assert trend.fan == pytest.approx(2, abs=0.05)
    assert list(np.sign(trend.landmarks.mean)) == [1, -1, 1]


def test_a_few_points_are_smoothed_and_not_joined():
    trend = Smoother.along(np.arange(5.0))(np.array([1.0, -1, 1, -1, 1]))
    assert trend.bend < 1 < 2 * trend.spread.min()


@pytest.mark.parametrize("side", [1, -1])
def test_the_longer_tail_is_the_one_marked(side):
    skewed = side * np.random.default_rng(0).exponential(size=500)
    tail = Tail.furthest_out(skewed, np.arange(500))
    assert side * tail.residual == np.sort(side * skewed)[-6] > side * tail.expected

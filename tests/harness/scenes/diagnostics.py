from functools import lru_cache, partial

import numpy as np
from scipy import stats

from scenes.stage.panels.residual_views import ResidualViews
from tests.harness.residuals import check_plot, drawn_rows, pairs, smoothed, travelling, trend_marks
from tests.harness.truth import least_residual
from tests.tables import DEGENERATE

REFUSES = {*DEGENERATE, "three far rows", "three negative rows"} - {"dependent columns"}


@lru_cache(maxsize=2)
def views_of(line):
    """The marks that each of the five plots should have, their ranges, and the numbers."""
    data, r = line.data, least_residual(line.data)
    # Which of two equal residuals comes first is left to rounding.
    assert np.allclose(r, data.fit.residual, rtol=0, atol=1e-6 * r.std())
    r, fitted = data.fit.residual, data.fit.fitted
    rows = drawn_rows(r, line.x, fitted)
    ranges = [plot.ranges for plot in ResidualViews(line).plots]

    width = np.ptp(r) / min(np.ceil(2 * len(r) ** (1 / 3)), 24)
    bins = np.floor(r / width)
    stacked = pairs(
        [(bins[:i] == bins[i]).sum() + 0.5 for i in range(len(r))], (bins + 0.5) * width
    )
    bars = [
        pairs([0, count, count, 0], width * (low + np.array([0, 0, 1, 1])))
        for low, count in zip(*np.unique(bins, return_counts=True), strict=True)
    ]

    scores = stats.norm.ppf((stats.rankdata(r, "ordinal") - 0.5) / len(r))
    normal = np.poly1d(np.polyfit(stats.norm.ppf([0.25, 0.75]), np.percentile(r, [25, 75]), 1))
    ends = sorted(rows, key=scores.__getitem__)
    ends = ends[len(rows) // 100], ends[-1 - len(rows) // 100]
    tail = max(ends, key=lambda row: abs(r[row] - normal(scores[row])))

    trend = smoothed(fitted, r)
    middle = np.abs(trend[0] - (fitted.min() + fitted.max()) / 2).argmin()
    at, means, spreads = trend[:, [0, middle, -1]]
    line_of_y = np.polynomial.Polynomial.fit(line.x, line.y - r, 1)
    views = [
        {"points": pairs(line.x, line.y), "fit": pairs(ranges[0][0], line_of_y(ranges[0][0]))},
        {"points": pairs(line.x, r), **trend_marks(smoothed(line.x, r))},
        {"points": pairs(fitted, r), **trend_marks(trend), "landmarks": pairs(at, means)},
        {"points": stacked, "bars": bars},
        {
            "points": pairs(scores, r),
            "normal": pairs(ranges[4][0], normal(ranges[4][0])),
            "tail": pairs(scores[tail], [np.clip(normal(scores[tail]), *ranges[4][1]), r[tail]]),
        },
    ]
    for view, (across, _) in zip(views, ranges, strict=True):
        view["points"] = view["points"][rows]
        view.setdefault("fit", pairs(across, 0.0))

    total = ((data.y - data.y.mean() * line.has_intercept) ** 2).sum()
    numbers = {"rmse": np.sqrt(np.mean(r**2)), "highest": r.max(), "lowest": r.min()}
    numbers |= {"tail": r[tail], "tail_if_normal": normal(scores[tail])}
    for place, mean, spread in zip(("low", "middle", "high"), means, spreads, strict=True):
        numbers |= {f"mean_{place}": mean, f"spread_{place}": spread}
    numbers = {name: (value, 1e-6 * r.std()) for name, value in numbers.items()}
    return views, ranges, numbers | {"r_squared": (1 - r @ r / total, 1e-7)}


def expected(truth):
    return views_of(truth.line)[2].items()


def check_view(position, marks, lens, truth):
    views, ranges, _ = views_of(truth.line)
    index, share = divmod(truth.subject.view if position is None else position, 1)
    index = int(index)
    wanted = dict(views[index + (share >= 0.5)])
    if share:
        for key in ("points", "fit"):
            start, end = views[index][key], views[index + 1][key]
            wanted[key] = travelling(start, end, ranges[index : index + 2], share)
    across = wanted["points"][:, 0]
    feet = pairs(across, np.interp(across, *wanted["fit"].T))
    check_plot(marks, lens, wanted | {"stems": np.stack([feet, wanted["points"]], axis=1)})


PANELS = {
    name: partial(check_view, position)
    for name, position in {"plot": None, "data": 0, "predictor": 1, "fitted": 2}.items()
}

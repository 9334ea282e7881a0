"""What the scenes about residuals share: a plain smoother, and checks of a flat plot's marks."""

from functools import cache

import numpy as np
from scipy.stats import rankdata

from geometry.design.bundled import BUNDLED
from scenes.stage.panels.plot import sample
from tests.harness.marks import check_tick, keyed


@cache
def anscombe(number):
    table = np.genfromtxt(BUNDLED["anscombe"].path, delimiter=",", names=True)
    return table[f"x{number}"], table[f"y{number}"]


def drawn_rows(*measures):
    """The stage's sample, and the ten rows at each end of each measure."""
    count = len(measures[0])
    ranks = np.array([rankdata(measure, "ordinal") for measure in measures])
    is_drawn = ((ranks <= 10) | (ranks > count - 10)).any(axis=0)
    is_drawn[sample(count)] = True
    return np.flatnonzero(is_drawn)


def pairs(across, upright):
    return np.stack(np.broadcast_arrays(across, upright), axis=-1)


def smoothed(x, r):
    """Rows of places, local means and local spreads, by one weighted fit for each place."""
    at = np.unique([x[np.abs(x - place).argmin()] for place in np.linspace(x.min(), x.max(), 49)])
    neighbours, means, weights = min(len(x), max(2 * len(x) // 3, 12)), [], []
    for place in at:
        offset = (x - place) / np.ptp(x)
        reach = max(np.sort(np.abs(offset))[neighbours - 1], 1e-7)
        weight = np.clip(1 - np.abs(offset / reach) ** 3, 0, None) ** 3
        columns = np.sqrt(weight)[:, None] * pairs(1.0, offset)
        means.append(np.linalg.lstsq(columns, np.sqrt(weight) * r, rcond=1e-7)[0][0])
        weights.append(weight)
    squares = (r - np.interp(x, at, means)) ** 2
    return np.array([at, means, [np.average(squares, weights=w) ** 0.5 for w in weights]])


def trend_marks(trend):
    at, mean, spread = trend
    return {"trend": pairs(at, mean), "band": pairs(at, [mean - spread, mean + spread])}


def travelling(start, end, ranges, share):
    """Between two plots a dot moves straight across the page, in the nearer one's coordinates."""
    (low, high), (next_low, next_high) = ranges[0].T, ranges[1].T
    on_page = (1 - share) * (start - low) / (high - low)
    on_page = on_page + share * (end - next_low) / (next_high - next_low)
    low, high = ranges[int(share >= 0.5)].T
    return low + on_page * (high - low)


def check_plot(marks, lens, wanted):
    """Each keyed mark is within a twentieth of a pixel of the points that are wanted for it."""
    for mark in keyed(marks):
        if mark.key == "tick":
            check_tick(mark, axis=int(mark.away[0] != 0))
            continue
        drawn = lens(mark.points if hasattr(mark, "points") else [mark.start, mark.end])
        target = lens(wanted[mark.key])
        if mark.key in ("trend", "normal") or mark.key.endswith(("curve", "line")):
            # These stop at the edge of the plot, so their vertices only lie on the true curve.
            drawn = drawn.reshape(-1, 2)
            target = pairs(drawn[:, 0], np.interp(drawn[:, 0], *target.T))
        elif mark.key == "band":
            target = np.clip(target, lens.box[:2], lens.box[2:])
        assert drawn.shape == target.shape, f"{mark.key} has the wrong count of points"
        assert np.allclose(drawn, target, rtol=0, atol=0.05), f"{mark.key} is misplaced"

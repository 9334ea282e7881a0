"""The tables on which every scene is walked, beyond its own default."""

import numpy as np
from statsmodels import datasets

from geometry import Data
from geometry.design import load

ONES = np.ones(5)
X = np.array([1.0, 2, 4, 5, 8])
Y = np.array([3.0, 1, 6, 4, 9])


def columns(*vectors):
    return np.column_stack(vectors)


def simulated(rows, x, signal, noise):
    rng = np.random.default_rng(rows)
    x = x(rng, rows)
    return Data.of(columns(np.ones(rows), x), signal(x) + noise * rng.normal(size=rows))


def public(name, formula):
    return load(getattr(datasets, name).load_pandas().data, formula)


LOPSIDED = {
    "mpg": lambda: load("mpg"),
    "diabetes": lambda: load("diabetes"),
    "missions": lambda: load("missions"),
    "category": lambda: load("mpg", "mpg ~ origin"),
    "indicators only": lambda: load("mpg", "mpg ~ 0 + origin + weight"),
    "no intercept": lambda: public("engel", "foodexp ~ 0 + income"),
    "no intercept, several": lambda: public("stackloss", "STACKLOSS ~ 0 + AIRFLOW + WATERTEMP"),
    "years": lambda: public("nile", "volume ~ year"),
    "nearly perfect": lambda: public("macrodata", "realgdp ~ realcons"),
    "nearly none": lambda: public("sunspots", "SUNACTIVITY ~ YEAR"),
    "six predictors": lambda: public(
        "longley", "TOTEMP ~ GNPDEFL + GNP + UNEMP + ARMED + POP + YEAR"
    ),
    "one far point": lambda: load("anscombe", "y4 ~ x4"),
    "huge offsets": lambda: simulated(
        300, lambda rng, n: 1.7e9 + rng.uniform(0, 5e3, n), lambda x: 3e8 + (x - 1.7e9) / 900, 1.0
    ),
    "tiny units": lambda: simulated(
        200, lambda rng, n: rng.gamma(2, 4e11, n), lambda x: -x / 1e20, 2e-9
    ),
    "tiny residual": lambda: simulated(
        400, lambda rng, n: rng.normal(5, 2, n), lambda x: 3 * x, 1e-6
    ),
    "sampled": lambda: simulated(5000, lambda rng, n: rng.lognormal(3, 1, n), np.sqrt, 2.0),
    "long names": lambda: Data.of(
        columns(ONES, X, X**2 % 7),
        Y,
        ["Intercept", "Average weekly spend in US$ on {R&D} #1, 2024", r"Ширина \alpha_% $x$ ᵀ"],
        "WHAT THE WHOLE COMMITTEE WANTED MOST, IN $ AND %",
    ),
    "three far rows": lambda: Data.of([[1, 2019], [1, 2020], [1, 2022]], [1013.5, 1009.25, 1016]),
    "three negative rows": lambda: Data.of([[1, 1], [1, 3], [1, 4]], [-3, 2, -4]),
}

DEGENERATE = {
    "dependent columns": lambda: Data.of(columns(ONES, X, 2 * X - 1), Y),
    "constant x": lambda: Data.of(columns(ONES, 3 * ONES), Y),
    "exact fit": lambda: Data.of([[1, 1], [1, 2], [1, 4]], [8, 13, 23]),
    "exact fit, five rows": lambda: Data.of(columns(ONES, X / 10), 0.7 - 0.3 * X),
    "perpendicular y": lambda: Data.of([[1, -1], [1, 1], [1, 2]], [1, -3, 2]),
    "zero slope": lambda: Data.of([[1, -1], [1, 0], [1, 1]], [1, 4, 1]),
    "constant y": lambda: Data.of(columns(ONES, X), 0.7 * ONES),
    "zero y": lambda: Data.of(columns(ONES, X), 0 * ONES),
    "one column": lambda: Data.of([1, 2, 3], [2, 1, 5]),
    "intercept only": lambda: Data.of(ONES, Y),
    "two rows": lambda: Data.of([[1, 1], [1, 3]], [2, 5]),
    "fewer rows than columns": lambda: Data.of(
        [[1, 1, 0, 5], [1, 3, 2, 1], [1, 4, 9, 2]], [2, 5, 3]
    ),
    "one row": lambda: Data.of([[1, 2]], [3]),
}

TABLES = LOPSIDED | DEGENERATE
# What `make test` gives the scenes beyond the core ones.
QUICK = ["mpg", "missions", "years", "long names", *DEGENERATE]

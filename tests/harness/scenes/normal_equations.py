from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.linalg import norm

from scenes.stage.frame import visible
from tests.harness.marks import check_space
from tests.harness.slate import check_entries, writings
from tests.harness.truth import least_residual


@lru_cache(maxsize=2)
def matrices(data):
    X, y = data.X[:, data.fit.space.kept], data.y
    lengths, fitted = norm(X, axis=0), y - least_residual(data)
    # Centring keeps the space, and spares the SVD the offsets.
    spanning = np.column_stack([np.ones(len(X)), X - X.mean(axis=0)]) if np.ptp(X[:, 0]) == 0 else X
    spanning = spanning / np.maximum(norm(spanning, axis=0), 1e-300)
    left = np.linalg.svd(spanning, full_matrices=False)[0][:4, : X.shape[1]]
    beta = np.linalg.lstsq(X / lengths, y, rcond=1e-14)[0]
    return {
        "X": (X[:4], 0),
        "first_y": (y[:4], 0),
        "Xt_X": (X.T @ X, 1e-13 * np.outer(lengths, lengths)),
        "Xt_y": (X.T @ y, 1e-13 * lengths * norm(y)),
        "solution": (beta / lengths, (1e-7 * norm(beta) + 1e-14 * norm(y)) / lengths),
        "H": (left @ left.T, 1e-9),
        "Hy": (fitted[:4], 1e-10 * norm(y)),
        "HHy": (fitted[:4], 1e-10 * norm(y)),
    }


def expected(truth):
    X = truth.X[:, truth.line.data.fit.space.kept]
    yield "gradient", (-2 * X.T @ truth.r, 2 * truth.slack * norm(X, axis=0))
    yield from matrices(truth.line.data).items()


def check_shadows(marks, lens, truth):
    shadows = [mark for mark in marks if str(mark.key).endswith(" shadow")]
    basis = truth.line.slice.basis
    origins = [
        basis @ mark.points for mark in marks if mark.key == "origin" and "points" in vars(mark)
    ]
    for mark in shadows:
        column, start = truth.columns[mark.key.split()[0]], basis @ mark.start
        truth.same(start, truth.y - (mark.role == "fit") * truth.least_r, "the start of a shadow")
        foot = origins[0] + column * (column @ (truth.y - origins[0])) / (column @ column)
        truth.same(basis @ mark.end, foot, mark.key)
    check_space([mark for mark in marks if mark not in shadows] + unkeyed(shadows), lens, truth)


def unkeyed(marks):
    return [replace(mark, key=None) for mark in marks]


def check_derivation(marks, lens, truth):
    """Each symbol has its own colour on every line."""
    colours = {"y": "y", "X": "column", "H": "column", "r": "residual", "L": "residual"}
    colours |= dict.fromkeys(["β", "β̂", "ŷ"], "fit")
    for mark in writings(marks):
        assert all(run.role == colours.get(run.plain) for run in mark.text.runs)


def check_matrices(marks, lens, truth):
    (detail,) = marks
    check_entries(visible([*detail.full, *detail.brief]), lens, truth)


PANELS = {"space": check_shadows, "derivation": check_derivation, "matrices": check_matrices}

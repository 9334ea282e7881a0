"""What a frame's numbers should be, from X, y and its β by plain numpy."""

import re
from functools import lru_cache

import numpy as np
from numpy.linalg import norm

_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")
_WRITTEN = re.compile(r"(-?\d+(?:\.(\d+))?)°?(?: × 10(-?\d+))?")


def read_number(written):
    """The value of a number on screen, and half of its last digit."""
    match = _WRITTEN.fullmatch(str(written).translate(_RAISED))
    assert match, f"{written} is not a number"
    assert not re.fullmatch(r"-[0.]+", match[1]), "a signed zero"
    scale = 10.0 ** int(match[3] or 0)
    return float(match[1]) * scale, 0.5001 * scale / 10 ** len(match[2] or "")


@lru_cache(maxsize=8)
def least_residual(data):
    X, y = data.X, data.y
    if (np.ptp(X, axis=0) == 0).any():
        # Centring keeps the space, and spares the SVD the offsets.
        X, y = np.column_stack([np.ones(len(X)), X - X.mean(axis=0)]), y - y.mean()
    X = X / np.maximum(norm(X, axis=0), 1e-300)
    return y - X @ np.linalg.lstsq(X, y, rcond=1e-12)[0]


class Truth:
    def __init__(self, picture):
        self.line = line = picture.line
        self.numbers, self.subject, self.columns = picture.numbers, picture.subject, {}
        if line is None:
            return
        self.X, beta = line.data.X, np.asarray(picture.numbers["beta"])
        self.r = line.data.y - self.X @ beta
        self.least_r = least_residual(line.data)
        self.y = line.y
        both = {"intercept": np.ones(len(line.y)), "slope": line.x - line.centre}
        self.columns = {term: both[term] for term in both if term in picture.numbers}
        self.drawn_X = np.column_stack(list(self.columns.values()))
        self.drawn_beta = np.array([picture.numbers[term] for term in self.columns])
        # How far two vectors of ℝⁿ may differ: mostly the rounding of X @ beta just above.
        terms = norm(np.abs(self.X) @ np.abs(beta)) + norm(line.data.y)
        self.slack = 1e-9 * max(norm(self.r), line.spread) + 1e-14 * terms

    def same(self, vector, expected, what):
        assert norm(vector - expected) <= self.slack, f"{what} is not where it should be"

    def loss_at(self, beta):
        return ((self.y - np.asarray(beta) @ self.drawn_X.T) ** 2).sum(axis=-1)

    def loss_slack(self, loss):
        return 4 * self.slack * (np.sqrt(loss) + self.slack)

    def check_numbers(self, own):
        expected = dict(own)
        if self.line:
            self.same(self.drawn_X @ self.drawn_beta + self.r, self.y, "Xβ + r")
            expected = dict(self._expected()) | expected
        for name, value in self.numbers.items():
            if not (self.line and name == "beta") and name not in self.columns:
                assert name in expected, f"nothing checks the number {name}"
                wanted, slack = expected[name]
                if value is None:
                    assert wanted is None or slack > 90, f"{name} is missing"
                else:
                    assert np.all(np.abs(value - wanted) <= slack), f"{name} is wrong"

    def _expected(self):
        r, slack = self.r, self.slack
        loss = r @ r
        yield "loss", (loss, self.loss_slack(loss))
        yield "least_loss", (self.least_r @ self.least_r, self.loss_slack(loss))
        yield "excess_loss", (norm(r - self.least_r) ** 2, self.loss_slack(loss))
        yield "distance", (norm(r), slack)
        yield "Xt_r", (self.X.T @ r, slack * norm(self.X, axis=0))
        yield "y", (self.y, slack)
        yield "fitted", (self.y - r, slack)
        yield "residual", (r, slack)
        for term, column in self.columns.items():
            yield f"{term}_column", (column, 0)
            yield f"{term}_dot_r", (column @ r, slack * norm(column))
            yield f"{term}_gradient", (-2 * column @ r, 2 * slack * norm(column))
            size = max(norm(r), 1e-300)
            angle = np.degrees(np.arccos(np.clip(column @ r / norm(column) / size, -1, 1)))
            yield f"{term}_angle", (angle, 1e-5 + 180 * min(slack / size, 1))

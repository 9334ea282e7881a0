"""Bad input gets a message that names the cause."""

import numpy as np
import pytest

from geometry import Data, Fit, InputError, Slice

LINE = Fit.of([[1, -1], [1, 1], [1, 2]], [2, 0, 6]).loss
TWINS = Data.of([[1, 2], [2, 4], [3, 6]], [1, 0, 2], ["dose", "twice"])
CUBE = Fit.of(np.eye(3), [1, 2, 3])


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([1, 2, 3], [1, 2], "X has 3 rows but y has 2"),
        ([], [], "at least one row"),
        ([[1, 2], [3]], [1, 2], "rectangular"),
        (["a", "b"], [1, 2], "real numbers"),
        ([1j, 2], [1, 2], "complex"),
        ([1, 2], [[1, 2], [3, 4]], "y has 2 columns"),
        ([[1, 1], [1, np.nan]], [1, 2], "Column 2 of X is nan in row 2"),
        ([1, 2], [np.inf, 2], "y is inf in row 1"),
        ([1e200, 1], [1, 2], "change its units"),
        ([1, 2], np.ma.array([1, 2], mask=[0, 1]), "masked"),
    ],
)
def test_bad_arrays(X, y, message):
    with pytest.raises(InputError, match=message):
        Fit.of(X, y)


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (lambda: LINE([1, 2, 3]), "2 finite numbers"),
        (lambda: LINE.ellipse(13, [0]), "the least is 14"),
        (lambda: CUBE.loss.ellipse(1, [0]), "two columns, not 3"),
        (lambda: TWINS.fit.loss.ellipse(99, [0]), "dependent"),
        (lambda: Slice.of(CUBE), "rank 3"),
        (lambda: Data.of([1, 2], [1, 2], ["a", "b"]), "1 columns but there are 2 names"),
        (lambda: TWINS.focused_on("twice"), "combination of earlier columns"),
        (lambda: TWINS.focused_on("Doze"), "Did you mean 'dose'"),
        (lambda: TWINS.focused_on("q"), "Choose from: dose"),
    ],
)
def test_impossible_requests(request_, message):
    with pytest.raises(InputError, match=message):
        request_()

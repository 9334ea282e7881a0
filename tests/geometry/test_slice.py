import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from geometry import Fit, Slice

generators = st.integers(0, 2**32).map(np.random.default_rng)
SHAPES = {
    "two columns": lambda a, b, y: ([a, b], y),
    "one column": lambda a, b, y: ([a], y),
    "twin columns": lambda a, b, y: ([a, -2 * a], y),
    "a third in the plane": lambda a, b, y: ([a, b, a + b], y),
    "exact fit": lambda a, b, y: ([a, b], a - b),
    "zero y": lambda a, b, y: ([a, b], 0 * y),
}


@pytest.mark.parametrize("shape", SHAPES)
@given(generators, st.sampled_from([1, 2, 3, 4, 500]))
def test_lengths_and_angles_are_kept(shape, rng, rows):
    columns, y = SHAPES[shape](*rng.normal(size=(3, rows)))
    X = np.column_stack(columns)
    vectors = np.array([*columns, X @ np.linalg.lstsq(X, y, rcond=1e-10)[0], y])

    cut = Slice.of(Fit.of(X, y))

    points = np.array([*cut.columns, cut.fitted, cut.y])
    assert points @ points.T == pytest.approx(vectors @ vectors.T, abs=1e-9)
    assert points @ cut.basis.T == pytest.approx(vectors, abs=1e-9)
    assert not points[:-1, 2].any()
    assert cut.y[2] >= 0


@given(generators)
def test_three_observations_are_not_mirrored(rng):
    cut = Slice.of(Fit.of(rng.normal(size=(3, 2)), rng.normal(size=3)))

    assert np.linalg.det(cut.basis) == pytest.approx(1)


def test_toy_by_hand():
    cut = Slice.of(Fit.of([[1, -1], [1, 1], [1, 2]], [2, 0, 6]))

    assert cut.columns[0] == pytest.approx([3**0.5, 0, 0])
    assert cut.y - cut.fitted == pytest.approx([0, 0, 14**0.5])
    assert cut.beta_at(cut.y) == pytest.approx([2, 1])
    assert cut.basis @ cut.at([1, 1]) == pytest.approx([0, 2, 3])

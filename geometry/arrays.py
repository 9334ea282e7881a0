"""Checked, read-only arrays, and the measurements that every module takes of them."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from geometry.errors import InputError

Array = NDArray[np.float64]

EPSILON = float(np.finfo(np.float64).eps)
# Within this range, sums of squares and their ratios neither overflow nor vanish.
LARGEST, SMALLEST = 1e70, 1e-70


def frozen(values: Array) -> Array:
    values.flags.writeable = False
    return values


def as_matrix(values: ArrayLike, name: str = "X") -> Array:
    """A read-only copy with one row per observation; a flat list is one column."""
    matrix = _as_numbers(values, name)
    if matrix.ndim == 1:
        matrix = matrix[:, None]
    if matrix.ndim != 2 or matrix.size == 0:
        raise InputError(
            f"{name} has shape {matrix.shape}; give a table of at least one row and one column."
        )
    _check_values(matrix, name)
    return frozen(matrix)


def as_vector(values: ArrayLike, rows: int, name: str = "y") -> Array:
    """A read-only copy with one value for each of X's rows."""
    matrix = as_matrix(values, name)
    if matrix.shape[1] != 1:
        raise InputError(f"{name} has {matrix.shape[1]} columns; give one value per observation.")
    if len(matrix) != rows:
        raise InputError(
            f"X has {rows} rows but {name} has {len(matrix)} values; give one per observation."
        )
    return matrix[:, 0]


def length(vector: ArrayLike) -> float:
    flat = np.asarray(vector, float).ravel()
    return math.sqrt(flat @ flat)


def unit(vector: Array) -> Array:
    """The vector's direction; zero stays zero."""
    return vector / (length(vector) or 1.0)


def angle_between(u: Array, v: Array) -> float | None:
    """In degrees, or None if either has no direction."""
    if not (u.any() and v.any()):
        return None
    # Unlike the arc cosine, this keeps its digits near 0° and 180°.
    u, v = unit(u), unit(v)
    return float(np.degrees(2 * np.arctan2(length(u - v), length(u + v))))


def _as_numbers(values: ArrayLike, name: str) -> Array:
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked values; leave those rows out first.")
    try:
        given = np.asarray(values)
        if given.dtype.kind in "cmM":
            raise TypeError(f"it holds {given.dtype}")
        return np.array(given, dtype=np.float64, order="F")
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be a rectangular array of real numbers: {error}.") from None


def _check_values(matrix: Array, name: str) -> None:
    for index, column in enumerate(matrix.T):
        place = name if matrix.shape[1] == 1 else f"Column {index + 1} of {name}"
        size = np.abs(column).max()
        if not np.isfinite(size):
            row = np.flatnonzero(~np.isfinite(column))[0]
            raise InputError(
                f"{place} is {column[row]} in row {row + 1}; every value must be finite. "
                "Mend that row or leave it out."
            )
        if size > LARGEST or 0 < size < SMALLEST:
            raise InputError(
                f"{place} reaches {size:.3g}, outside {SMALLEST:g} to {LARGEST:g}; "
                "change its units."
            )

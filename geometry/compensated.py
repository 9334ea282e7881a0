"""Products summed as if in twice float64's precision, the same on every platform.

Each operation also yields its own rounding error (Dekker's product, Knuth's sum), and the errors
are added back at the end. `longdouble` would not do: it is float64 on Windows and Apple silicon.
"""

import numpy as np

from geometry.arrays import Array

_SPLITTER = 2.0**27 + 1


def remainder(y: Array, r: Array, X: Array, beta: Array) -> Array:
    """y − r − Xβ."""
    total, lost = _add(y, -r)
    for column, weight in zip(X.T, beta, strict=True):
        product, product_error = _multiply(column, -weight)
        total, sum_error = _add(total, product)
        lost += product_error + sum_error
    return total + lost


def dot(u: Array, v: Array) -> float:
    terms, errors = _multiply(u, v)
    lost = errors.sum()
    while len(terms) > 1:
        half = len(terms) // 2
        sums, errors = _add(terms[:half], terms[half : 2 * half])
        terms = np.concatenate([sums, terms[2 * half :]])
        lost += errors.sum()
    return float(terms[0] + lost)


def _add(a: Array, b: Array) -> tuple[Array, Array]:
    total = a + b
    share_of_b = total - a
    return total, (a - (total - share_of_b)) + (b - share_of_b)


def _multiply(a: Array, b: Array) -> tuple[Array, Array]:
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    error = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low
    return product, error


def _halves(a: Array) -> tuple[Array, Array]:
    spread = np.multiply(_SPLITTER, a)
    high = spread - (spread - a)
    return high, a - high

"""The squared error as a function of the coefficients."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from geometry.arrays import Array
from geometry.errors import InputError


@dataclass(frozen=True, eq=False)
class Loss:
    """L(β) = ‖y − Xβ‖² = minimum + ‖root (β − best)‖², which costs the same for any n.

    Calls take one β, or a stack of them along the first axes.
    """

    best: Array
    minimum: float
    root: Array
    """X in an orthonormal basis of its own columns, so that rootᵀroot = XᵀX."""

    def __call__(self, beta: ArrayLike) -> Array:
        return self.minimum + np.sum(self._miss(beta) ** 2, axis=-1)

    def gradient(self, beta: ArrayLike) -> Array:
        """∇L = −2Xᵀ(y − Xβ)."""
        return 2 * self._miss(beta) @ self.root

    def beta_at(self, offset: ArrayLike) -> Array:
        """The β whose Xβ is at this offset from ŷ, in the column space's orthonormal basis."""
        if len(self.root) != len(self.best):
            raise InputError("The columns are dependent, so many β share each point Xβ.")
        return self.best + np.asarray(offset) @ np.linalg.inv(self.root).T

    def ellipse(self, level: float, angles: ArrayLike) -> Array:
        """The β with L(β) = level. Their Xβ lie on a circle about ŷ, at these angles in radians."""
        if len(self.best) != 2:
            raise InputError(f"A level ellipse needs two columns, not {len(self.best)}.")
        if level < self.minimum:
            raise InputError(f"No β has a loss of {level:g}: the least is {self.minimum:g}.")
        turn = np.asarray(angles, float)
        circle = np.stack([np.cos(turn), np.sin(turn)], axis=-1)
        return self.beta_at(np.sqrt(level - self.minimum) * circle)

    def descent(self, start: ArrayLike, progress: ArrayLike, units: ArrayLike = 1.0) -> Array:
        """The path of steepest descent, from `start` at progress 0 to the bottom at 1.

        What is steepest depends on the axes: `units` is how much of each coefficient counts as
        one step. Along a direction in which the loss is flat, β stays where it started.
        """
        start, units = np.asarray(start), np.asarray(units)
        _, singular, axes = np.linalg.svd(self.root * units, full_matrices=False)
        rates = (singular / singular.min(initial=np.inf)) ** 2
        travelled = 1 - (1 - np.asarray(progress)[..., None]) ** rates
        return start - travelled * (axes @ ((start - self.best) / units)) @ axes * units

    def _miss(self, beta: ArrayLike) -> Array:
        beta = np.asarray(beta, dtype=float)
        if beta.shape[-1:] != self.best.shape or not np.isfinite(beta).all():
            raise InputError(f"β must be {len(self.best)} finite numbers, one for each column.")
        return (beta - self.best) @ self.root.T

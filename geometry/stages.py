"""A fit that takes in its columns a few at a time."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array

# No small number: a table simulated from the same seed would share its numbers with the noise.
SEED = int.from_bytes(b"noise")


@dataclass(frozen=True, eq=False)
class Misses:
    """y − ŷ at each stage. Between two stages, ŷ moves in a straight line."""

    by_stage: Array
    """A row for each stage."""
    squares: Array
    overlaps: Array
    """Of each stage with the next."""

    @classmethod
    def of(cls, by_stage: Array) -> Self:
        squares = np.einsum("ij,ij->i", by_stage, by_stage)
        return cls(by_stage, squares, np.einsum("ij,ij->i", by_stage[:-1], by_stage[1:]))

    @property
    def last(self) -> int:
        return len(self.squares) - 1

    def entries(self, stage: float, rows: NDArray[np.intp]) -> Array:
        before, share = self._between(stage)
        return (1 - share) * self.by_stage[before, rows] + share * self.by_stage[before + 1, rows]

    def squared(self, stage: float) -> float:
        """The squared length, at a cost that is the same for any n."""
        before, share = self._between(stage)
        (old, new), both = self.squares[before : before + 2], self.overlaps[before]
        return max(0.0, (1 - share) ** 2 * old + 2 * share * (1 - share) * both + share**2 * new)

    def rmse(self, stage: float) -> float:
        return float(np.sqrt(self.squared(stage) / self.by_stage.shape[1]))

    def _between(self, stage: float) -> tuple[int, float]:
        before = min(int(stage), self.last - 1)
        return before, stage - before


def noise(rows: int, columns: int) -> Array:
    """Standard normal, and always the same."""
    return np.random.default_rng(SEED).standard_normal((columns, rows)).T

"""One column space inside another, and what the larger one gains."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import length
from geometry.column_space import ColumnSpace
from geometry.data import Data
from geometry.design.model import Model
from geometry.errors import InputError
from geometry.fit import Fit, centred
from geometry.stages import Misses, noise
from geometry.variables import Term, terms_of

MOST_STAGES = 7
EXAMPLE = 'such as --data mpg --formula "mpg ~ weight + origin"'


class Stage(NamedTuple):
    name: str
    columns: tuple[int, ...]
    """Those of X that enter."""
    rank: int
    """Once they have."""


@dataclass(frozen=True, eq=False)
class Nested:
    """The model, built up term by term. The last stage is the one that F judges.

    >>> round(Nested.of(Data.of([[1, -1], [1, 1], [1, 2]], [2, 0, 6])).f_ratio, 3)
    0.333
    """

    data: Data
    stages: tuple[Stage, ...]
    """From the intercept alone, or from no column at all."""
    misses: Misses
    gain: float
    """‖ŷ₁ − ŷ₀‖²."""

    @classmethod
    def of(cls, data: Data) -> Self:
        """The focus comes last, with every product that holds it."""
        fit = data.fit
        if fit.space.rank == fit.has_intercept or not data.predictors:
            raise InputError(f"There is no term to add to the intercept. Give one, {EXAMPLE}.")
        if fit.is_exact:
            raise InputError(
                "The model fits exactly, so there is no residual to set a term against. "
                f"Give more rows or fewer terms, {EXAMPLE}."
            )
        blocks = _blocks(data)
        X, y = data.X[:, [j for _, columns in blocks for j in columns]], data.y
        if fit.has_intercept:
            X, y = np.column_stack([np.ones(len(y)), *map(centred, X.T)]), centred(y)
        space = ColumnSpace.of(X)
        ends = np.cumsum([fit.has_intercept, *(len(columns) for _, columns in blocks)])
        ranks = np.searchsorted(space.kept, ends).tolist()
        stages = [Stage("intercept" if fit.has_intercept else "no columns", (), ranks[0])]
        for (name, columns), rank in zip(blocks, ranks[1:], strict=True):
            if rank > stages[-1].rank:
                stages.append(Stage(name, columns, rank))
        parts = space.basis.T @ y
        parts[np.abs(parts) < 1e-14 * length(y)] = 0
        by_stage = [fit.residual + space.basis[:, s.rank :] @ parts[s.rank :] for s in stages]
        gain = length(parts[stages[-2].rank :]) ** 2
        return cls(data, tuple(stages), Misses.of(np.array(by_stage)), gain)

    @property
    def left(self) -> float:
        """‖r₁‖²."""
        return self.data.fit.loss.minimum

    @property
    def freedoms(self) -> tuple[int, int]:
        """The dimensions in which ŷ₁ − ŷ₀ and r₁ are free to lie."""
        smaller, larger = self.stages[-2:]
        return larger.rank - smaller.rank, len(self.data.y) - larger.rank

    @property
    def mean_squares(self) -> tuple[float, float]:
        added, spare = self.freedoms
        return self.gain / added, self.left / spare

    @property
    def f_ratio(self) -> float:
        gained, left = self.mean_squares
        return gained / left

    def r_squared(self, stage: float) -> float:
        return 1 - self.misses.squared(stage) / self.misses.squares[0]

    def rank(self, stage: float) -> int:
        return self.stages[round(stage)].rank


@dataclass(frozen=True, eq=False)
class Filling:
    """Columns of noise join the model, one a stage, until they span every vector of its rows."""

    fit: Fit
    """Before any noise."""
    misses: Misses

    @classmethod
    def of(cls, data: Data, rows: NDArray[np.intp]) -> Self:
        """This takes a square matrix with a side of len(rows)."""
        fit = Fit.of(data.X[rows], data.y[rows])
        if fit.is_exact:
            raise InputError(
                f"The model fits {len(rows)} rows drawn at random exactly, which leaves noise "
                f"nothing to fit. Give a response that varies more, {EXAMPLE}."
            )
        rank = fit.space.rank
        columns = np.hstack([fit.space.basis, noise(len(rows), len(rows) - rank)])
        added = np.linalg.qr(columns).Q.T[rank:]
        taken = added * (added @ fit.residual)[:, None]
        # Summed from the far end, so that the last residual is exactly zero.
        by_stage = np.vstack([np.cumsum(taken[::-1], axis=0)[::-1], np.zeros(len(rows))])
        return cls(fit, Misses.of(by_stage))

    def r_squared(self, stage: float) -> float:
        return 1 - self.misses.squared(stage) / self.fit.total

    @property
    def rank(self) -> int:
        return self.fit.space.rank


def _blocks(data: Data) -> list[tuple[str, tuple[int, ...]]]:
    """Names and columns, in the order in which they enter."""
    terms = terms_of(data)
    by_term: dict[Term, list[int]] = {}
    for j in data.predictors:
        by_term.setdefault(terms[j], []).append(j)
    tested = list(by_term)[-1] if data.focus is None else terms[data.focus]
    first = [[term] for term in by_term if not tested <= term]
    if (extra := len(first) + 2 - MOST_STAGES) > 0:
        first[: extra + 1] = [[term for (term,) in first[: extra + 1]]]

    def name(block: list[Term]) -> str:
        own = _term_name(data, by_term[block[0]][0])
        return own + f" and {len(block) - 1} more" * (len(block) > 1)

    return [
        (name(block), tuple(j for term in block for j in by_term[term]))
        for block in [*first, [term for term in by_term if tested <= term]]
    ]


def _term_name(data: Data, column: int) -> str:
    if not isinstance(data, Model):
        return data.names[column]

    def factor_name(key: str) -> str:
        own = [j for j, term in enumerate(data.terms) if term == (key,)]
        if not own:
            return key
        groups = [each.name for each in data.categories if each.name in data.aliases[own[0]]]
        return groups[0] if groups else key if len(own) > 1 else data.names[own[0]]

    return " × ".join(map(factor_name, data.terms[column]))

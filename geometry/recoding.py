"""Other columns for the same space: a shifted or rescaled x, and another reference level."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array, frozen, length
from geometry.data import Data
from geometry.design.model import Category, Model
from geometry.errors import InputError
from geometry.fit import Fit, centred
from geometry.line_fit import LineFit
from geometry.two_columns import Pair, free_predictors, other_columns, without


@dataclass(frozen=True, eq=False)
class Recoding:
    """y on 1 and (x − shift) / scale, with the other columns, centred, projected out of both."""

    line: LineFit
    """With x centred."""
    deviation: float
    """Of x, dividing by n, so that standardised it is exactly as long as 1."""

    @classmethod
    def of(cls, data: Data) -> Self:
        ones, free = data.fit.ones, free_predictors(data)
        if ones is None or not free:
            raise InputError(
                "Centring keeps the space only in a model with an intercept and a predictor, and "
                f"{data.formula} lacks one. Give a formula such as mpg ~ weight."
            )
        focus = free[0]
        x, y, weights = data.X[:, focus], data.y, np.eye(len(ones))[focus]
        if is_adjusted := data.fit.space.rank > 2:
            rest = [j for j in data.fit.space.kept if j != focus]
            on_others = Fit.of(other_columns(data, focus), x)
            weights[rest] -= on_others.beta
            weights += x.mean() * ones
            y = y.mean() + data.fit.beta[focus] * on_others.residual + data.fit.residual
            x = x.mean() + on_others.residual
        kind: Literal["adjusted", "plain"] = "adjusted" if is_adjusted else "plain"
        line = LineFit(data, kind, frozen(x), frozen(y), frozen(weights), focus).centred()
        if abs(line.slice.fitted[1]) <= 1e-9 * line.spread:
            raise InputError(
                f"The slope of {data.names[focus]} is zero, so recoding it would change no "
                "coefficient. Give a predictor with a slope, as in mpg ~ weight."
            )
        return cls(line, length(centred(x)) / np.sqrt(len(x)))

    @property
    def mean(self) -> float:
        return self.line.centre

    def at(self, shift: float, scale: float) -> Pair:
        ones, x = self.line.slice.columns
        recoded = (x * (0, 1, 0) + (self.mean - shift) * ones) / scale
        return Pair(np.array([ones, recoded]), self.line.slice.y)


@dataclass(frozen=True, eq=False)
class Levels:
    """Three levels of a category, the reference first, in the model without its interactions.

    With 1 and every other column projected out, their indicators sum to zero.
    """

    data: Model
    category: Category
    names: tuple[str, ...]
    indicators: Array
    """n×3."""
    others: Array
    """The columns to project out, 1 among them."""
    terms: tuple[str, ...]
    """Of the model that is left, as a formula writes them."""
    fit: Fit
    """On `others` and then the last two indicators."""

    @classmethod
    def find(cls, data: Data) -> Self | None:
        """From the focus if that is such a category, or else from the first that is."""
        if not isinstance(data, Model) or not data.fit.has_intercept:
            return None
        focus = frozenset() if data.focus is None else data.aliases[data.focus]
        categories = sorted(data.categories, key=lambda each: each.name not in focus)
        return next(filter(None, (cls._of(data, each) for each in categories)), None)

    @classmethod
    def _of(cls, data: Model, category: Category) -> Self | None:
        own = [
            j
            for j, (term, key) in enumerate(zip(data.terms, data.keys, strict=True))
            if len(term) == 1 and category.name in data.aliases[j] and key.endswith("]")
        ]
        coded = [level for level in category.levels if level != category.reference]
        if len(category.levels) < 3 or len(own) != len(coded):
            return None
        indicators = data.X[:, own] == 1
        if category.reference is not None:
            coded.insert(0, category.reference)
            indicators = np.column_stack([~indicators.any(axis=1), indicators])
        rest = [
            j for j, term in enumerate(data.terms) if term and data.terms[own[0]][0] not in term
        ]
        others = np.column_stack([np.ones(len(data.y)), data.X[:, rest], indicators[:, 3:]])
        fit = Fit.of(np.column_stack([others, indicators[:, 1:3]]), data.y)
        if None in fit.coefficients[-2:] or not fit.beta[-2:].any():
            return None
        terms = dict.fromkeys(":".join(data.terms[j]) for j in rest)
        three = frozen(indicators[:, :3].astype(float))
        return cls(data, category, tuple(coded[:3]), three, others, (*terms, category.name), fit)

    @cached_property
    def _real(self) -> Pair:
        vectors = *self.indicators.T[1:], self.data.y
        return Pair.of(*(without(self.others, vector) for vector in vectors))

    @property
    def arrows(self) -> Array:
        """The three indicators, on the floor."""
        return np.vstack([-self._real.columns.sum(axis=0), self._real.columns])

    def at(self, turn: float) -> Pair:
        """At a whole turn, that level is the reference and the other two are the columns."""
        return Pair(_mixtures(turn) @ self.arrows, self._real.y)

    def amounts(self, turn: float) -> Array:
        """How much of each indicator that pair's β̂ takes."""
        return self.at(turn).beta @ _mixtures(turn)

    @cached_property
    def heights(self) -> Array:
        """Each level's prediction where the other columns are zero."""
        return self.fit.beta[0] + np.append(0, self.fit.beta[-2:])

    def points(self) -> tuple[NDArray[np.intp], Array]:
        """For each row in one of the three levels: which, and its height plus its residual."""
        rows, levels = np.nonzero(self.indicators)
        return levels, self.heights[levels] + self.fit.residual[rows]


def _mixtures(turn: float) -> Array:
    """2×3. Both columns swing on to the next indicator, so that they never fall into line."""
    whole, part = divmod(turn, 1)
    leaving, coming = np.sin(np.radians([120 * (1 - part), 120 * part])) / np.sin(np.radians(120))
    return np.roll([[0, leaving, coming], [coming, 0, leaving]], int(whole), axis=1)

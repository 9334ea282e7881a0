"""The numbers and groups that the columns of X were made from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from geometry.arrays import Array
from geometry.data import Data
from geometry.design.model import Category, Model
from geometry.design.origins import Origins
from geometry.fit import Fit


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    values: Array
    """In the table's own units, or each row's place in `levels`."""
    sources: frozenset[str]
    """The table's columns that it is made from."""
    levels: tuple[str, ...] = ()
    """The reference first. A number has none."""
    zero: float = 0.0
    """The value at which its column of X is zero."""

    def coded(self, values: Array) -> Array:
        """Indicators for all but the reference, or one standardised column."""
        if self.levels:
            return (values[:, None] == np.arange(1, len(self.levels))).astype(float)
        return ((values - self.centre) / self.spread)[:, None]

    @cached_property
    def centre(self) -> float:
        return float(self.values.mean())

    @cached_property
    def spread(self) -> float:
        return float(self.values.std())

    @cached_property
    def ends(self) -> Array:
        return np.array([self.values.min(), self.values.max()])


Term = frozenset[str]


def terms_of(data: Data) -> list[Term]:
    """For each column, the factors multiplied in it. Bare arrays are searched for products."""
    if isinstance(data, Model):
        return [frozenset(term) for term in data.terms]
    terms = [frozenset([name]) for name in data.names]
    varying = data.predictors
    X = data.X[:, varying]
    # Columns that agree in a random weighted sum are the same column.
    weights = np.random.default_rng(0).uniform(1, 2, len(X))
    products = np.triu((X.T * weights) @ X, 1)
    for place, total in enumerate(weights @ X):
        for pair in np.argwhere(np.abs(products - total) < 1e-12 * abs(total)):
            if place not in pair:
                terms[varying[place]] = frozenset(data.names[varying[j]] for j in pair)
    return terms


def sources_of(data: Data) -> list[frozenset[str]]:
    """For each column, the table's columns that it is made from."""
    if isinstance(data, Model):
        return [frozenset(origin.sources) for origin in Origins.of(data).columns]
    return terms_of(data)


def variables(data: Data) -> dict[Term, Variable]:
    """The main effects that are one number or one set of groups; a spline is neither."""
    terms, origins, found = terms_of(data), Origins.of(data).columns, {}
    for term in dict.fromkeys(terms[j] for j in data.predictors if len(terms[j]) == 1):
        columns = [j for j, each in enumerate(terms) if each == term]
        origin = origins[columns[0]]
        sources = frozenset(origin.sources)
        if origin.category:
            found[term] = _groups(origin.category, data.X[:, columns], sources)
        elif len(columns) == 1:
            found[term] = _number(data, columns[0], sources)
    return found


def _groups(category: Category, columns: Array, sources: frozenset[str]) -> Variable:
    reference = category.reference or category.levels[0]
    levels = (reference, *(level for level in category.levels if level != reference))
    # In any coding, a level's own column is the one that is 1 in its rows.
    places = np.arange(len(levels) - columns.shape[1], len(levels), dtype=float)
    return Variable(category.name, (columns == 1) @ places, sources, levels)


def _number(data: Data, column: int, sources: frozenset[str]) -> Variable:
    """A number with only two values makes two groups."""
    name, values, zero = data.names[column], data.X[:, column], 0.0
    if isinstance(data, Model):
        name, values, zero = _in_own_units(data, sources, values) or (name, values, zero)
    distinct, ranks = np.unique(values, return_inverse=True)
    if len(distinct) == 2:
        levels = tuple(f"{name} {value:.3g}".replace("-", "−") for value in distinct)
        levels = levels if levels[0] != levels[1] else (f"low {name}", f"high {name}")
        return Variable(name, ranks.astype(float), sources, levels)
    return Variable(name, values, sources, zero=zero)


def _in_own_units(
    model: Model, sources: frozenset[str], column: Array
) -> tuple[str, Array, float] | None:
    """The table's column and its value at zero, if this one only centres or rescales it."""
    name = min(sources)
    if len(sources) > 1 or model.columns[name].dtype.kind not in "fiu":
        return None
    own = model.columns[name].astype(float)
    fit = Fit.of(np.column_stack([np.ones(len(own)), column]), own)
    return (name, own, float(fit.beta[0])) if (fit.r_squared or 0) > 1 - 1e-14 else None

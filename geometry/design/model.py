"""A fit that remembers how its table became X. Unpickling one needs no pandas."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from geometry.arrays import Array
from geometry.data import Data
from geometry.fit import Fit


@dataclass(frozen=True)
class Category:
    name: str
    levels: tuple[str, ...]
    coding: str
    """"treatment" or "sum"."""
    reference: str | None
    """The level with no column of its own. None if every level has one."""


@dataclass(frozen=True, eq=False)
class Recipe:
    """What it takes to make rows of X from other rows of the same kind of table."""

    formula: str
    header: list[str]
    is_text: dict[str, bool]
    """For each column that the terms use."""
    missing: tuple[str, ...] | None
    decimal: str | None
    learned: dict[str, Any]
    """Centres, spreads, levels and knots."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Model(Data):
    keys: tuple[str, ...]
    """The conventional name of each column of X, such as soil[T.loam]."""
    aliases: tuple[frozenset[str], ...]
    """For each column of X, the table's columns, factors and levels that it is made from."""
    terms: tuple[tuple[str, ...], ...]
    """For each column of X, the factors of its term as a formula writes them."""
    columns: Mapping[str, Any]
    """The table's columns that the formula uses, less the rows left out."""
    categories: tuple[Category, ...]
    recipe: Recipe

    @property
    def mean_alone(self) -> Fit:
        """The fit to beat."""
        return Fit.of(np.ones(len(self.y)), self.y)

    def refit(self, formula: str | None = None, rows: Any = slice(None)) -> Model:
        """Another formula on the same columns, or some of the rows with their own centres."""
        from geometry.design.build import build

        table = {name: values[rows] for name, values in self.columns.items()}
        model = build(table, formula or self.recipe.formula, (), ".")
        return replace(model, left_out=self.left_out)

    def predict(self, rows: Any) -> Array:
        """ŷ for a DataFrame, a mapping of columns or a list of rows."""
        return self.design_of(rows) @ self.fit.beta

    def design_of(self, rows: Any) -> Array:
        """X for other rows, with the stored centres, levels and knots."""
        from geometry.design.prediction import design_of

        return design_of(self, rows)

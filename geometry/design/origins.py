"""How each column of X came from the table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Literal, Self, get_args

import numpy as np

from geometry.data import Data
from geometry.design.model import Category, Model

Kind = Literal["ones", "number", "category", "transform", "interaction"]
KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True)
class Origin:
    kind: Kind
    sources: tuple[str, ...] = ()
    """The table's columns that it is made from."""
    category: Category | None = None


@dataclass(frozen=True, eq=False)
class Origins:
    """Bare arrays have no table, so their own columns stand for one."""

    data: Data
    table: Mapping[str, Any]
    outcomes: tuple[str, ...]
    """The table's columns that only y is made from."""
    columns: tuple[Origin, ...]

    @classmethod
    def of(cls, data: Data) -> Self:
        if isinstance(data, Model):
            outcomes = tuple(name for name in data.columns if name not in data.recipe.is_text)
            origins = tuple(_origin(data, j) for j in range(len(data.names)))
            return cls(data, data.columns, outcomes, origins)
        table, columns = {data.response: data.y}, []
        for name, values in zip(data.names, data.X.T, strict=True):
            if (values == 1).all():
                columns.append(Origin("ones"))
                continue
            unique = f"{name} ({len(table)})" if name in table else name
            table[unique] = values
            columns.append(Origin("number", (unique,)))
        return cls(data, table, (data.response,), tuple(columns))

    def factors(self, column: int) -> tuple[int, ...]:
        """The columns of X whose product this interaction is, if X has them all."""
        data = self.data
        if not isinstance(data, Model) or self.columns[column].kind != "interaction":
            return ()
        parts = [k for k, aliases in enumerate(data.aliases) if aliases <= data.aliases[column]]
        choices = [[k for k in parts if data.terms[k] == (each,)] for each in data.terms[column]]
        for factors in product(*choices):
            if np.allclose(data.X[:, factors].prod(axis=1), data.X[:, column], 1e-12, 0):
                return factors
        return ()

    def centre(self, column: int) -> float | None:
        """The mean that was taken away, if that is all that a transform did."""
        origin = self.columns[column]
        values = self.table[origin.sources[0]] if origin.kind == "transform" else None
        if values is None or values.dtype.kind != "f":
            return None
        slack = 1e-12 * np.abs(values).max()
        is_centred = np.allclose(values - values.mean(), self.data.X[:, column], 0, slack)
        return float(values.mean()) if is_centred else None

    def in_reference(self, column: int, rows: list[int]) -> list[int]:
        """The positions of those of these rows that are in the column's reference level."""
        siblings = [j for j, each in enumerate(self.columns) if each == self.columns[column]]
        return np.flatnonzero((self.data.X[np.ix_(rows, siblings)] <= 0).all(axis=1)).tolist()

    def telling_rows(self, count: int) -> list[int]:
        """The first rows; but the last give way to the first of any level that they would miss.

        Of many levels, that is the reference and those with the first columns.
        """
        rows = len(self.data.y)
        category = next((each for each in self.columns if each.category), None)
        firsts: list[int] = []
        if category:
            marks = self.data.X[:, [each == category for each in self.columns]] == 1
            found = [(~marks.any(axis=1)).argmax(), *marks.argmax(axis=0)]
            firsts = [*dict.fromkeys(map(int, found))][: count - 2]
        return sorted([*dict.fromkeys([*firsts, *range(min(count, rows))])][:count])


def _origin(model: Model, column: int) -> Origin:
    term, aliases = model.terms[column], model.aliases[column]
    # A level may share its name with a column, so the formula must name it too.
    sources = tuple(name for name in model.columns if name in aliases and name in " ".join(term))
    if len(term) != 1:
        return Origin("interaction" if term else "ones", sources)
    for category, mark in product(model.categories, ("", "T.", "S.")):
        if any(f"{category.name}[{mark}{level}]" in aliases for level in category.levels):
            # A category may give up a level in one term and keep them all in another.
            coded = category if mark else replace(category, reference=None)
            return Origin("category", sources, coded)
    is_copy = np.array_equal(model.columns[sources[0]], model.X[:, column])
    return Origin("number" if is_copy else "transform", sources)

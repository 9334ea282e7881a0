"""The columns of X, from the terms of a formula."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Self

import numpy as np
import pandas as pd

from geometry.arrays import LARGEST, SMALLEST, Array
from geometry.design.blocks import Categorical, Numeric, Part, block
from geometry.design.expressions import Scope
from geometry.design.formula import Formula
from geometry.design.labels import distinct
from geometry.design.limits import check_design
from geometry.design.model import Category
from geometry.errors import InputError

Blocks = dict[str, Numeric | Categorical]
Coding = list[tuple[str, bool]]
"""The factors of a product, each with whether it gives up a level to avoid dependence."""


@dataclass(frozen=True, eq=False)
class Matrix:
    X: Array
    keys: tuple[str, ...]
    names: tuple[str, ...]
    aliases: tuple[frozenset[str], ...]
    terms: tuple[tuple[str, ...], ...]
    categories: tuple[Category, ...]

    @classmethod
    def of(cls, formula: Formula, scope: Scope) -> Self:
        blocks = _blocks(formula, scope)
        codings = _codings(formula, blocks, scope.rows)
        widths = [prod(blocks[name].width(cut) for name, cut in each) for each in codings]
        width = sum(widths)
        check_design("The formula", scope.rows, width)
        X = np.ones((scope.rows, width), order="F")
        keys, names, aliases = [], [], []
        for column, parts in zip(X.T, _products(codings, blocks), strict=True):
            with np.errstate(all="ignore"):
                for part in parts:
                    column *= part.values
            keys.append(":".join(part.key for part in parts) or "Intercept")
            names.append(_name(parts))
            aliases.append(frozenset[str]().union(*(part.aliases for part in parts)))
            check_size(keys[-1], column)
        reduced = {name for coding in codings for name, cut in coding if cut}
        categories = [
            each.category if name in reduced else replace(each.category, reference=None)
            for name, each in blocks.items()
            if isinstance(each, Categorical)
        ]
        terms = [tuple(formula.factors[name].key for name, _ in coding) for coding in codings]
        by_column = tuple(term for term, n in zip(terms, widths, strict=True) for _ in range(n))
        return cls(X, distinct(keys), distinct(names), tuple(aliases), by_column, tuple(categories))


def check_size(name: str, values: Array) -> None:
    size = np.abs(values).max()
    if not (size == 0 or SMALLEST <= size <= LARGEST):
        raise InputError(
            f"{name} reaches {size:.3g}, outside {SMALLEST:g} to {LARGEST:g}; change its units."
        )


def _blocks(formula: Formula, scope: Scope) -> Blocks:
    blocks: Blocks = {}
    for name, factor in formula.factors.items():
        blocks[name] = block(factor, scope)
        check_design("The formula", scope.rows, sum(b.width(True) for b in blocks.values()))
    categorical = {name: each for name, each in blocks.items() if isinstance(each, Categorical)}
    uses = Counter(level for each in categorical.values() for level in each.category.levels)
    uses.update(list(scope.columns))
    for name, each in categorical.items():
        blocks[name] = replace(each, shares_levels=any(uses[v] > 1 for v in each.category.levels))
    return blocks


def _codings(formula: Formula, blocks: Blocks, rows: int) -> list[Coding]:
    """formulaic decides which categories give up a level. Two rows are enough to ask it."""
    for term in formula.terms:
        names = [str(factor) for factor in term.factors if str(factor) in blocks]
        cause = ":".join(formula.factors[name].key for name in names)
        check_design(cause, rows, prod(blocks[name].width(False) for name in names))
    probe = {
        name: pd.Categorical(["a", "b"]) if isinstance(each, Categorical) else [0.0, 1.0]
        for name, each in blocks.items()
    }
    matrix = formula.terms.get_model_matrix(pd.DataFrame(probe, index=[0, 1]), output="numpy")
    codings = []
    for term, scoped_terms, _ in matrix.model_spec.structure:
        for scoped in scoped_terms:
            reduced = {str(each.factor.expr): each.reduced for each in scoped.factors}
            codings.append([(f, reduced[f]) for f in map(str, term.factors) if f in reduced])
    return codings


def _products(codings: list[Coding], blocks: Blocks) -> Iterator[tuple[Part, ...]]:
    for coding in codings:
        # As in R, the first factor varies fastest.
        for parts in product(*(blocks[name].coded(cut) for name, cut in reversed(coding))):
            yield parts[::-1]


def _name(parts: tuple[Part, ...]) -> str:
    if len(parts) == 1:
        return parts[0].name
    return " × ".join(part.short_name for part in parts) or "Intercept"

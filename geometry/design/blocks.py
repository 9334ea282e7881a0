"""The columns that one factor brings to X."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from formulaic.transforms import basis_spline, poly

from geometry.arrays import Array
from geometry.design import labels
from geometry.design.cells import Values, level_name
from geometry.design.expressions import Scope
from geometry.design.factor import Factor
from geometry.design.limits import MOST_COLUMNS, check_design
from geometry.design.model import Category
from geometry.design.table import tidy
from geometry.errors import InputError, listed

# Levels that say nothing without the name of their column.
VAGUE = re.compile(r".{1,2}|[\W\d].*|yes|true|false|none|other|low|medium|high", re.IGNORECASE)


class Part(NamedTuple):
    """One column of a factor."""

    values: Array
    key: str
    name: str
    """When it is a term by itself."""
    short_name: str
    """In an interaction."""
    aliases: frozenset[str]


@dataclass(frozen=True, eq=False)
class Numeric:
    parts: list[Part]

    def width(self, reduced: bool) -> int:
        return len(self.parts)

    def coded(self, reduced: bool) -> list[Part]:
        return self.parts


@dataclass(frozen=True, eq=False)
class Categorical:
    factor: Factor
    category: Category
    codes: Any
    shares_levels: bool = False
    """Whether another factor has a level of the same name."""

    def width(self, reduced: bool) -> int:
        return len(self.category.levels) - reduced

    def coded(self, reduced: bool) -> list[Part]:
        """An indicator for each level, or if `reduced`, a contrast for all but the reference."""
        levels, reference = self.category.levels, self.category.reference
        is_sum = reduced and self.category.coding == "sum"
        offset = is_sum * (self.codes == levels.index(str(reference))).astype(float)
        mark = ("S." if is_sum else "T.") if reduced else ""
        against = f" vs {'average' if is_sum else reference}" if reduced else ""
        is_vague = self.shares_levels or any(map(VAGUE.fullmatch, levels))
        owner = f"{labels.label(self.factor.argument, labels.PHRASE)} " if is_vague else ""
        return [
            Part(
                (self.codes == code) - offset,
                f"{self.factor.key}[{mark}{level}]",
                f"{owner}{level}{against}",
                f"{owner}{level}",
                _aliases(self.factor) | {level, f"{self.factor.label}[{mark}{level}]"},
            )
            for code, level in enumerate(levels)
            if not (reduced and level == reference)
        ]


def block(factor: Factor, scope: Scope) -> Numeric | Categorical:
    if factor.function in ("poly", "bs"):
        return Numeric(_basis(factor, scope))
    values = scope.values(factor.argument)
    if factor.function == "C" or isinstance(values, pd.Categorical):
        return _categorical(factor, values, scope)
    short_name = labels.label(factor.tree, labels.PHRASE)
    return Numeric([Part(values, factor.key, factor.label, short_name, _aliases(factor))])


def _aliases(factor: Factor) -> frozenset[str]:
    return frozenset([factor.key, factor.label, *factor.columns])


def _categorical(factor: Factor, values: Values, scope: Scope) -> Categorical:
    given = pd.Categorical(values).remove_unused_categories()
    found = [level_name(level) for level in given.categories.tolist()]
    category = scope.learn(f"category {factor.key}", lambda: _category(factor, found))
    codes = pd.Index(category.levels).get_indexer(found)[given.codes]
    if (codes < 0).any():
        row = int(codes.argmin())
        raise InputError(
            f"{factor.label} is {found[given.codes[row]]!r} in {scope.place(row)}, a level that "
            f"the model does not have. Its levels are: {listed(list(category.levels))}."
        )
    return Categorical(factor, category, codes)


def _category(factor: Factor, found: list[str]) -> Category:
    if len(found) > MOST_COLUMNS:
        raise InputError(
            f"{factor.label} has {len(found):,} levels, and X may have {MOST_COLUMNS} columns. "
            "If it only names the rows, leave it out of the formula."
        )
    chosen = [tidy(level_name(level)) for level in factor.options.get("levels", found)]
    levels = tuple(dict.fromkeys(chosen))
    if len(levels) < 2:
        raise InputError(
            f"{factor.label} has only one level in the rows used ({listed(found)}), so there is "
            "nothing to compare. Leave it out of the formula."
        )
    coding, named = factor.options.get("contrasts", ("Treatment", None))
    if named is None:
        reference = levels[-1 if coding == "Sum" else 0]
    elif (reference := tidy(level_name(named))) not in levels:
        raise InputError.unknown(f"level of {factor.label}", reference, levels)
    return Category(factor.label, levels, coding.lower(), reference)


def _basis(factor: Factor, scope: Scope) -> list[Part]:
    x, options = scope.numbers(factor.argument), factor.options
    degree = options.get("degree", 1 if factor.function == "poly" else 3)
    if min(degree, options.get("df", 1)) < 1:
        raise InputError(f"{factor.key} would have no columns. Give a degree or df of 1 or more.")
    width = max(options.get("df", 0), degree + len(options.get("knots", [])))
    check_design(factor.key, scope.rows, width)
    state = scope.learn(f"basis {factor.key}", dict)
    if not state and not options.get("raw") and len(np.unique(x)) <= degree:
        raise InputError(
            f"{factor.key} needs more than {degree} distinct values. Lower its degree."
        )
    with np.errstate(all="ignore"):
        if factor.function == "poly":
            columns = dict(enumerate(np.asarray(poly(x, **options, _state=state)).T, 1))
        else:
            columns = _spline(factor, x, state)
    inner = labels.label(factor.argument, labels.ATOM)

    def name(j: int) -> str:
        if options.get("raw"):
            return inner + (str(j).translate(labels.SUPERSCRIPTS) if j > 1 else "")
        return f"{inner} {'degree' if factor.function == 'poly' else 'spline'} {j}"

    return [
        Part(column, f"{factor.key}[{j}]", name(j), name(j), _aliases(factor))
        for j, column in columns.items()
    ]


def _spline(factor: Factor, x: Array, state: dict[str, Any]) -> dict[int, Array]:
    bounds = factor.options | state
    low, high = bounds.get("lower_bound", x.min()), bounds.get("upper_bound", x.max())
    knots = factor.options.get("knots", [])
    if x.min() < low or x.max() > high:
        raise InputError(
            f"{factor.key} is defined only from {low:g} to {high:g}, but the values run from "
            f"{x.min():g} to {x.max():g}. Widen its lower_bound and upper_bound."
        )
    if not all(isinstance(knot, int | float) and low <= knot <= high for knot in knots):
        raise InputError(f"The knots of {factor.key} must be numbers from {low:g} to {high:g}.")
    # formulaic takes the knots in the order given, and its splines are then wrong.
    options = factor.options | ({"knots": sorted(knots)} if knots else {})
    try:
        return dict(basis_spline(x, **options, _state=state))
    except ValueError:
        raise InputError(
            f"Cannot make {factor.key}. Give either knots or df, with df no less than the degree."
        ) from None

"""A slope that depends on something else: x, a second variable, and their product."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, permutations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array
from geometry.data import Data
from geometry.design.model import Model
from geometry.design.tokens import spelled
from geometry.errors import InputError
from geometry.fit import Fit, centred
from geometry.variables import Term, Variable, sources_of, terms_of, variables

MOST_GROUPS, MOST_TRIES = 50, 10
EXAMPLE = 'such as --data mpg --formula "mpg ~ weight * origin"'


@dataclass(frozen=True, eq=False)
class Interaction:
    """y on 1, x, `by` and their product, and then on the model's other columns, centred.

    A `beta` here is for those columns, with x and a numeric `by` standardised. What is read off
    one is in the table's own units.
    """

    data: Data
    x: Variable
    by: Variable
    fit: Fit
    others: tuple[int, ...]
    """Which columns of the data's X."""
    has_own_product: bool

    @classmethod
    def of(cls, data: Data) -> Self:
        """Prefers the focus, then a product that the model has, then groups."""
        if not data.fit.total or not np.ptp(data.y):
            raise InputError(f"{data.response} never varies. Give a response that does, {EXAMPLE}.")
        model = _with_main_effects(data)
        terms, found = terms_of(model), variables(model)
        focus: Term = frozenset() if model.focus is None else terms[model.focus]
        pairs = [
            (a, b)
            for a, b in permutations(found, 2)
            if not (found[a].levels or found[a].sources & found[b].sources)
            and len(found[b].levels) <= MOST_GROUPS
        ]
        if not pairs:
            raise InputError(
                "An interaction needs a numeric predictor and a second one, either a number or "
                f"up to {MOST_GROUPS} groups, {EXAMPLE}."
            )
        present = set(terms)

        def merit(pair: tuple[Term, Term]) -> tuple[bool, ...]:
            x, by = pair
            return focus <= x | by, x | by in present, bool(found[by].levels), x == focus

        for a, b in islice(sorted(pairs, key=merit, reverse=True), MOST_TRIES):
            x, by = found[a], found[b]
            others = [j for j in model.predictors if not terms[j] <= a | b]
            core = _columns(x, by, x.values, by.values)
            X = np.column_stack([core, *(centred(model.X[:, j]) for j in others)])
            fit, width = Fit.of(X, data.y), core.shape[1]
            if fit.space.kept[:width] == tuple(range(width)):
                if fit.space.rank < X.shape[1]:
                    others = [others[j - width] for j in fit.space.kept[width:]]
                    fit = Fit.of(X[:, fit.space.kept], data.y)
                return cls(model, x, by, fit, tuple(others), a | b in present)
        raise InputError(
            f"These rows cannot tell {x.name} × {by.name} from its main effects. Give more rows, "
            f"with at least two values of {x.name} in any group, {EXAMPLE}."
        )

    @cached_property
    def entangled(self) -> list[str]:
        """The other columns that are also made from x or `by`."""
        sources, own = sources_of(self.data), self.x.sources | self.by.sources
        return [self.data.names[j] for j in self.others if sources[j] & own]

    @cached_property
    def featured(self) -> int:
        """The group to set against the reference: the focus, or the surest to differ in slope."""
        data, levels = self.data, self.by.levels
        if isinstance(data, Model) and data.focus is not None:
            for group in range(1, len(levels)):
                if levels[group] in data.aliases[data.focus]:
                    return group
        errors = [error or 1.0 for error in self.fit.standard_errors[self._products]]
        return 1 + int(np.argmax(np.abs(self.fit.beta[self._products]) / errors))

    @cached_property
    def additive(self) -> Array:
        """The least-squares β without the product."""
        return self._best_among(np.delete(np.eye(len(self.fit.beta)), self._products, axis=1))

    def without_main_effect(self, zero: float) -> Array:
        """The least-squares β without the main effect of `by`, if x is counted from `zero`."""
        allowed = np.eye(len(self.fit.beta))
        allowed[self._mains] = -self.x.coded(np.array([zero])) * allowed[self._products]
        return self._best_among(np.delete(allowed, self._mains, axis=1))

    def heights(self, beta: Array, x: Array | float, by: Array | float) -> Array:
        """ŷ with the other columns at their means. The two arguments broadcast."""
        x, by = np.broadcast_arrays(x, by)
        columns = _columns(self.x, self.by, x.ravel(), by.ravel())
        return (columns @ beta[: self._products.stop]).reshape(x.shape)

    def adjusted(self, beta: Array, rows: NDArray[np.intp]) -> Array:
        """y less what the other columns contribute."""
        rest = slice(self._products.stop, None)
        return self.fit.y[rows] - self.fit.space.X[rows, rest] @ beta[rest]

    def slope(self, beta: Array, by: float) -> float:
        """Of ŷ along x: β₁ + β₃·D, or that of one group."""
        coded = self.by.coded(np.array([by]))[0]
        return float(beta[1] + coded @ beta[self._products]) / self.x.spread

    def twist(self, beta: Array) -> float:
        """β₃, the coefficient of the product of two numbers."""
        return float(beta[self._products][0]) / self.x.spread / self.by.spread

    def gap(self, beta: Array, x: float) -> float:
        """The featured group's line less the reference's. At zero, this is its main effect."""
        main, product = (beta[part][self.featured - 1] for part in (self._mains, self._products))
        return float(main + product * (x - self.x.centre) / self.x.spread)

    def r_squared(self, beta: Array) -> float:
        return 1 - float(self.fit.loss(beta)) / self.fit.total

    @property
    def _mains(self) -> slice:
        return slice(2, 2 + max(len(self.by.levels) - 1, 1))

    @property
    def _products(self) -> slice:
        return slice(self._mains.stop, 2 * self._mains.stop - 2)

    def _best_among(self, allowed: Array) -> Array:
        """The combination of these β with the least loss, at a cost that is the same for any n."""
        root = self.fit.loss.root
        basis, triangle = np.linalg.qr(root @ allowed)
        return allowed @ np.linalg.solve(triangle, basis.T @ root @ self.fit.beta)


def _columns(x: Variable, by: Variable, x_values: Array, by_values: Array) -> Array:
    along, across = x.coded(x_values), by.coded(by_values)
    return np.hstack([np.ones_like(along), along, across, along * across])


def _with_main_effects(data: Data) -> Data:
    """With a term for each factor that the formula has only in a product."""
    if not isinstance(data, Model):
        return data
    factors = dict.fromkeys(key for term in data.terms for key in term if (key,) not in data.terms)
    if factors:
        written = (spelled(key) if key in data.columns else key for key in factors)
        with suppress(InputError):
            model = data.refit(" + ".join([data.recipe.formula, *written]))
            if data.focus is None or data.terms[data.focus] not in model.terms:
                return replace(model, formula=data.formula)
            focus = model.terms.index(data.terms[data.focus])
            return replace(model, formula=data.formula, focus=focus)
    return data

"""X for rows that were not fitted."""

from typing import Any

import numpy as np
import pandas as pd

from geometry.arrays import Array
from geometry.design.cells import Reader
from geometry.design.expressions import Scope
from geometry.design.formula import Formula
from geometry.design.matrix import Matrix
from geometry.design.model import Model
from geometry.design.table import Table
from geometry.errors import InputError


def design_of(model: Model, rows: Any) -> Array:
    recipe, table = model.recipe, Table.of_frame(rows)
    if not len(table.rows):
        return np.empty((0, len(model.names)))
    reader = Reader(table, recipe.missing, recipe.decimal)
    columns = {
        name: reader.read(table.find(name), "text" if is_text else "numbers")
        for name, is_text in recipe.is_text.items()
    }
    for name, values in columns.items():
        if (gaps := pd.isna(values)).any():
            raise InputError(
                f"Column {name!r} has a gap in {table.place(gaps.argmax())}, so there is nothing "
                "to predict from. Fill it or leave the row out."
            )
    formula = Formula.parse(recipe.formula, Table(table.name, recipe.header, [], []))
    X = Matrix.of(formula, Scope(columns, len(table.rows), table.place, recipe.learned)).X
    _refuse_undetermined(model, X, table)
    return X


def _refuse_undetermined(model: Model, X: Array, table: Table) -> None:
    """A column without a coefficient must depend on the others as it did in the fitted rows."""
    space = model.fit.space
    for j in sorted(set(range(X.shape[1])) - set(space.kept)):
        weights, _ = space.split(model.X[:, j])
        size = np.abs(X) @ np.abs(weights) + np.abs(model.X[:, j]).max()
        if (differs := np.abs(X[:, j] - X @ weights) > 1e-8 * size).any():
            raise InputError(
                f"The prediction for {table.place(differs.argmax())} needs a coefficient for "
                f"{model.names[j]}, which the fitted rows do not identify. Leave that row out."
            )

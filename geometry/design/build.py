"""From a table and a formula to a fitted model."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from geometry.design import files
from geometry.design.cells import Kind, Reader, Values
from geometry.design.expressions import Scope
from geometry.design.formula import Formula, names_in
from geometry.design.matrix import Matrix, check_size
from geometry.design.model import Model, Recipe
from geometry.design.table import Table, folded
from geometry.design.tokens import spelled
from geometry.errors import InputError, listed
from geometry.fit import Fit


def build(
    source: Any, text: str | None, missing: tuple[str, ...] | None, decimal: str | None
) -> Model:
    """`source` is a Path, or what `Table.of_frame` takes."""
    if isinstance(source, Path):
        table = files.read(source, names_in(text or ""))
    else:
        table = Table.of_frame(source)
    if not len(table.rows):
        raise InputError("The table has no rows. Give a row per observation.")
    reader, notices = Reader(table, missing, decimal), list(table.notices)
    if text is None:
        text = _assumed_formula(reader)
        notices.append(f'No formula was given, so "{text}" is used.')
    formula = Formula.parse(text, table)
    notices += [
        f"Subtracting {key} removes nothing from the formula. For a difference, write I(a - b)."
        for key in formula.idle
    ]
    columns = {name: reader.read(name, kind) for name, kind in _kinds(formula).items()}
    scope, gap_notices = _complete_rows(table, columns)
    y = scope.numbers(formula.response.tree)
    check_size(formula.response.key, y)
    matrix = Matrix.of(formula, scope)
    fit = Fit.of(matrix.X, y)
    is_text = {
        name: isinstance(columns[name], pd.Categorical)
        for factor in formula.factors.values()
        for name in factor.columns
    }
    return Model(
        fit,
        matrix.names,
        formula.response.label,
        formula.display,
        left_out=len(table.rows) - scope.rows,
        keys=matrix.keys,
        aliases=matrix.aliases,
        terms=matrix.terms,
        columns={name: np.asarray(values) for name, values in scope.columns.items()},
        categories=matrix.categories,
        notices=(*notices, *gap_notices, *_doubts(matrix, fit)),
        recipe=Recipe(text, table.header, is_text, missing, decimal, scope.learned),
    )


def _assumed_formula(reader: Reader) -> str:
    table, numeric = reader.table, []
    for name in table.names[:50]:
        try:
            if isinstance(reader.read(name, "either"), np.ndarray):
                numeric.append(name)
        except InputError:
            # With two columns, the flaw is all that stands between the user and a fit.
            if len(table.names) == 2:
                raise
    if len(numeric) == len(table.names) == 2:
        return f"{spelled(numeric[1])} ~ {spelled(numeric[0])}"
    response = (numeric or table.names or ["y"])[-1]
    term = next((spelled(name) for name in numeric + table.names if name != response), "1")
    example = f"{spelled(response)} ~ {term}"
    # In double quotes, a shell would run what is between backticks.
    quote = "'" if "`" in example or "$" in example else '"'
    raise InputError(
        f"The columns of {table.name} are: {listed(table.names)}. "
        f"Say what to fit, such as --formula {quote}{example}{quote}."
    )


def _kinds(formula: Formula) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for factor in [formula.response, *formula.factors.values()]:
        is_category = factor.function == "C" and isinstance(factor.argument, ast.Name)
        for name in factor.columns:
            if kinds.get(name) != "either":
                kinds[name] = "category" if is_category else "either"
    return kinds


def _complete_rows(table: Table, columns: dict[str, Values]) -> tuple[Scope, list[str]]:
    """The rows with no gap, and a notice of the others."""
    gaps = {name: pd.isna(values) for name, values in columns.items()}
    has_gap = np.any(list(gaps.values()), axis=0)
    kept, dropped = np.flatnonzero(~has_gap), np.flatnonzero(has_gap)
    culprits = listed([name for name, each in gaps.items() if each.any()])
    if not len(kept):
        raise InputError(
            f"Every row of {table.name} has a gap, in {culprits}. Fill it or use other columns."
        )
    complete = {name: values[kept] for name, values in columns.items()}
    scope = Scope(complete, len(kept), lambda row: table.place(int(kept[row])))
    if not len(dropped):
        return scope, []
    rows = listed([str(table.rows[row]) for row in dropped.tolist()])
    return scope, [
        f"Left out {len(dropped):,} of {len(has_gap):,} rows for a gap in {culprits}: "
        f"{'row' if len(dropped) == 1 else 'rows'} {rows}."
    ]


def _doubts(matrix: Matrix, fit: Fit) -> Iterator[str]:
    for category in matrix.categories:
        if len(category.levels) == len(fit.y):
            yield f"{category.name} is a category with a level for each row, so any y fits exactly."
        first: dict[str, str] = {}
        for level in category.levels:
            if (twin := first.setdefault(folded(level).rstrip("."), level)) != level:
                yield f"{category.name} has both {twin!r} and {level!r}; they count as two levels."
                break
    dropped = [j for j in range(len(matrix.names)) if j not in fit.space.kept]
    if empty := [matrix.names[j] for j in dropped if not matrix.X[:, j].any()]:
        yield f"No coefficient for {listed(empty)}: zero in every row."
    if dependent := [matrix.names[j] for j in dropped if matrix.X[:, j].any()]:
        columns = (matrix.X[:, j] for j in dropped)
        is_offset = any(0 < np.ptp(column) < 1e-3 * np.abs(column).max() for column in columns)
        yield (
            f"No coefficient for {listed(dependent)}: a combination of earlier columns, "
            "to 12 digits." + (" center() would remove the large offset." if is_offset else "")
        )

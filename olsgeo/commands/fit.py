"""`olsgeo fit`: the fit as a table or as JSON."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.cells import cell_len

from olsgeo.commands.data_options import (
    DataOption,
    DecimalOption,
    FocusOption,
    FormulaOption,
    MissingOption,
    printable,
    tell,
)

if TYPE_CHECKING:
    from geometry.design import Category, Model


def fit(
    data: DataOption = None,
    formula: FormulaOption = None,
    focus: FocusOption = None,
    missing: MissingOption = None,
    decimal: DecimalOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every digit.")] = False,
) -> None:
    """Fit a formula to a table and print the coefficients."""
    from geometry.design import Model, load

    model = load(
        "toy" if data is None else data, formula, focus=focus, missing=missing, decimal=decimal
    )
    tell(model.notices)
    assert isinstance(model, Model), "a name or a path always gives a Model"
    if as_json:
        print(json.dumps(as_dict(model), allow_nan=False))
    else:
        print("\n".join(as_lines(model)))


def as_dict(model: Model) -> dict[str, Any]:
    fit, baseline = model.fit, model.mean_alone
    return {
        "formula": model.recipe.formula,
        "n": len(model.y),
        "left_out": model.left_out,
        "rank": fit.space.rank,
        "coefficients": dict(zip(model.keys, fit.coefficients, strict=True)),
        "standard_errors": dict(zip(model.keys, fit.standard_errors, strict=True)),
        "r_squared": fit.r_squared,
        "r_squared_kind": "centred" if fit.has_intercept else "uncentred",
        "mae": fit.mae,
        "rmse": fit.rmse,
        "mean_alone": {"mae": baseline.mae, "rmse": baseline.rmse},
        "categories": [asdict(category) for category in model.categories],
        "fitted": fit.fitted.tolist(),
    }


def as_lines(model: Model) -> list[str]:
    fit, baseline = model.fit, model.mean_alone
    coefficients = [
        [name, _number(value, "not identified"), _number(error, "-")]
        for name, value, error in zip(
            model.names, fit.coefficients, fit.standard_errors, strict=True
        )
    ]
    r_squared = _number(fit.r_squared, "undefined")
    if not fit.has_intercept:
        quality = ["R² (uncentred: no intercept)", r_squared, "-"]
    else:
        quality = ["R²", r_squared, _number(baseline.r_squared and 0, "undefined")]
    errors = [
        ["MAE", _number(fit.mae), _number(baseline.mae)],
        ["RMSE", _number(fit.rmse), _number(baseline.rmse)],
    ]
    references = [_reference(each) for each in model.categories]
    return [
        printable(model.formula),
        f"n = {len(model.y):,} ({model.left_out:,} left out), rank {fit.space.rank}",
        "",
        *_aligned([["Term", "Coefficient", "Standard error"], *coefficients]),
        "",
        *_aligned([["", "This fit", "Mean alone"], quality, *errors]),
        *(["", *map(printable, references)] if references else []),
    ]


def _reference(category: Category) -> str:
    if category.reference is None:
        return f"{category.name}: every level has a column, so there is no reference."
    if category.coding == "sum":
        return f"{category.name}: sum coding; {category.reference} is minus the sum of the others."
    return f"{category.name}: the reference level is {category.reference}."


def _number(value: float | None, otherwise: str = "") -> str:
    return otherwise if value is None else f"{value:.6g}"


def _aligned(rows: list[list[str]]) -> list[str]:
    """Names to the left and numbers to the right. Nothing is cut to fit the terminal."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        name
        + " " * (widths[0] - cell_len(name))
        + "".join(cell.rjust(width + 3) for cell, width in zip(cells, widths[1:], strict=True))
        for name, *cells in rows
    ]

"""One operand of a formula: a column, a transform of columns, or a category with its coding."""

import ast
from dataclasses import dataclass
from typing import Any, Self

from geometry.design import expressions, labels
from geometry.design.table import Table
from geometry.errors import InputError

# For each function that is a whole term: its options in order, with their types, and an example.
OPTIONS: dict[str, dict[str, Any]] = {
    "C": {"contrasts": object, "levels": list},
    "Treatment": {"reference": str | int | float},
    "Sum": {"omit": str | int | float},
    "poly": {"degree": int, "raw": bool},
    "bs": {
        "df": int,
        "knots": list,
        "degree": int,
        "include_intercept": bool,
        "lower_bound": int | float,
        "upper_bound": int | float,
    },
}
EXAMPLES = {
    "C": 'C(group), C(group, Treatment(reference="a")) or C(group, Sum)',
    "Treatment": 'Treatment(reference="a")',
    "Sum": 'Sum or Sum(omit="a")',
    "poly": "poly(x, 2) or poly(x, 2, raw=True)",
    "bs": "bs(x, df=5) or bs(x, knots=[10, 20], degree=2)",
}
R_SPELLINGS = {"factor": "C", "as.factor": "C", "contr.treatment": "Treatment", "contr.sum": "Sum"}
TRUTH = {"True": True, "TRUE": True, "T": True, "False": False, "FALSE": False, "F": False}


@dataclass(frozen=True, eq=False)
class Factor:
    tree: ast.expr
    function: str | None
    """"C", "poly" or "bs" if the factor is a call of one of them."""
    argument: ast.expr
    options: dict[str, Any]
    columns: list[str]

    @classmethod
    def of(cls, tree: ast.expr, table: Table) -> Self:
        function, argument, options = expressions.function_name(tree), tree, {}
        if isinstance(tree, ast.Call) and function in expressions.WHOLE_TERMS:
            function = R_SPELLINGS.get(function, function)
            if not tree.args:
                raise _misspelt(tree, function)
            argument, options = tree.args[0], _options(tree, function, tree.args[1:])
        else:
            function = None
        columns = expressions.resolve(argument, table)
        if not columns:
            raise InputError(f"{labels.key(tree)} uses no column. Remove it from the formula.")
        return cls(tree, function, argument, options, columns)

    @property
    def identity(self) -> str:
        """Unlike the key, this tells log(x) from a column named `log(x)`."""
        return ast.dump(self.tree)

    @property
    def key(self) -> str:
        return labels.key(self.tree)

    @property
    def label(self) -> str:
        return labels.label(self.argument if self.function == "C" else self.tree)


def _options(call: ast.expr, function: str, positional: list[ast.expr]) -> dict[str, Any]:
    allowed = OPTIONS[function]
    keywords = call.keywords if isinstance(call, ast.Call) else []
    given = dict(zip(allowed, positional, strict=False)) | {str(k.arg): k.value for k in keywords}
    if len(given) != len(positional) + len(keywords) or not given.keys() <= allowed.keys():
        raise _misspelt(call, function)
    options = {
        name: _coding(node) if name == "contrasts" else _literal(node)
        for name, node in given.items()
    }
    if not all(isinstance(value, allowed[name]) for name, value in options.items()):
        raise _misspelt(call, function)
    return options


def _coding(node: ast.expr) -> tuple[str, Any]:
    """The coding's name, and the level that gets no column of its own if one is named."""
    name = labels.key(node.func if isinstance(node, ast.Call) else node)
    name = R_SPELLINGS.get(name, name)
    if name not in ("Treatment", "Sum"):
        raise InputError(f"The coding {name!r} is not allowed in a formula. Use Treatment or Sum.")
    options = _options(node, name, node.args if isinstance(node, ast.Call) else [])
    return name, next(iter(options.values()), None)


def _literal(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
            return -value
        case ast.Name(name) if name in TRUTH:
            return TRUTH[name]
        case ast.List(items) | ast.Tuple(items) | ast.Call(ast.Name("c"), items, []):
            if not any(isinstance(value, list) for value in map(_literal, items)):
                return [_literal(item) for item in items]
    raise InputError(
        f"{labels.key(node)} is not allowed as an option in a formula. "
        "Give a number, True, False, text in quotes, or a list of them."
    )


def _misspelt(call: ast.expr, function: str) -> InputError:
    return InputError(f"Cannot read {labels.key(call)}. Write it like {EXAMPLES[function]}.")

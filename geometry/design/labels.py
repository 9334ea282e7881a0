"""What an expression is called: by convention in JSON, and by a reader on the screen."""

import ast
import re
from collections.abc import Iterable

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
ADJECTIVES = {"center": "centred", "scale": "scaled"}
SIGNS = {
    ast.Add: "+",
    ast.Sub: "−",
    ast.Mult: "×",
    ast.Div: "/",
    ast.Eq: "=",
    ast.NotEq: "≠",
    ast.Lt: "<",
    ast.LtE: "≤",
    ast.Gt: ">",
    ast.GtE: "≥",
}
COMPARISON, SUM, PRODUCT, PHRASE, ATOM = range(5)


def key(node: ast.expr) -> str:
    """As statsmodels spells it: I(speed ** 2)."""
    return ast.unparse(node)


def label(node: ast.expr, at_least: int = COMPARISON) -> str:
    """As a reader would: speed². It is bracketed unless it binds as tightly as `at_least`."""
    text, binding = _label(node)
    return text if binding >= at_least else f"({text})"


def _label(node: ast.expr) -> tuple[str, int]:
    match node:
        case ast.Call(ast.Name("I"), [inner]):
            return _label(inner)
        case ast.Call(ast.Name(name), [inner]) if name in ADJECTIVES:
            return f"{ADJECTIVES[name]} {label(inner, ATOM)}", PHRASE
        case ast.Call(ast.Name(name), arguments):
            return f"{re.sub(r'^n(um)?py?[.]', '', name)}({', '.join(map(label, arguments))})", ATOM
        case ast.BinOp(base, ast.Pow(), ast.Constant(int(power))):
            return label(base, ATOM) + str(power).translate(SUPERSCRIPTS), PHRASE
        case ast.BinOp(base, ast.Pow(), power):
            return f"{label(base, ATOM)}^{label(power, ATOM)}", PHRASE
        case ast.BinOp(left, op, right) if type(op) in SIGNS:
            binding = SUM if isinstance(op, ast.Add | ast.Sub) else PRODUCT
            return f"{label(left, binding)} {SIGNS[type(op)]} {label(right, binding + 1)}", binding
        case ast.Compare(left, [op], [right]) if type(op) in SIGNS:
            return f"{label(left, SUM)} {SIGNS[type(op)]} {label(right, SUM)}", COMPARISON
        case ast.UnaryOp(ast.USub(), operand):
            return f"−{label(operand, PHRASE)}", PRODUCT
        case ast.Constant(value):
            return str(value), ATOM
    return key(node), ATOM


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """
    >>> distinct(["x", "x", "z"])
    ('x', 'x (2)', 'z')
    """
    taken: dict[str, None] = {}
    for name in names:
        unique, count = name, 1
        while unique in taken:
            count += 1
            unique = f"{name} ({count})"
        taken[unique] = None
    return tuple(taken)

"""Written notes as a lecturer says them."""

import re

_LEVEL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2) | {ord("⁻"): "minus "}
# In order: a longer form comes before its parts.
_SAID = [
    (r"β̂", " beta hat "),
    (r"ŷ|ŷ", " y hat "),
    (r"ȳ|ȳ", " y bar "),
    (r"x̄", " x bar "),
    (r"x̃", " x tilde "),
    (r"‖([^‖]+)‖²", r" the squared length of \1, "),
    (r"‖([^‖]+)‖", r" the length of \1, "),
    (r"(?<=\d),(?=\d{3}\b)", ""),
    (r"(?<=\d)\s*[–]\s*(?=\d)", " to "),
    (r"(?<![\w)])-(?=\d|\.\d)|−", " minus "),
    (r"⁻¹(?![⁰¹²³⁴-⁹])(?<!10⁻¹)", " inverse "),
    (r"(?<!10)(?<![⁻⁰¹²³⁴-⁹])²|\^2\b", " squared "),
    (r"(?<!10)(?<![⁻⁰¹²³⁴-⁹])³|\^3\b", " cubed "),
    (r"[⁻⁰¹²³⁴-⁹]+", lambda match: f" to the {match[0].translate(_LEVEL)} "),
    (r"[₀-₉]+", lambda match: f" {match[0].translate(_LEVEL)} "),
    (r"\b(OLS|RMSE|MAE|BMI|QR|VIF|mpg|bmi)\b", lambda match: "-".join(match[0].upper())),
    (r"\bQ[–-]Q\b", "Q Q"),
    (r"\bvs\b\.?", "versus"),
]
_SYMBOLS = {
    **{"β": "beta", "ε": "epsilon", "σ": "sigma", "θ": "theta", "∇": "the gradient of"},
    **{"ᵀ": "transpose", "ᵢ": "i", "ℝ": "R", "°": "degrees", "%": "percent", "√": "root"},
    **{"=": "equals", "≈": "is about", "≠": "is not", "<": "is less than", ">": "is more than"},
    **{"≤": "is at most", "≥": "is at least", "+": "plus", "±": "plus or minus", "~": "on"},
    **{"×": "times", "·": "times", "*": "times", "_": ""},
}


def spoken(notes: str) -> str:
    """
    >>> spoken("R² = 0.69, and Xᵀr = 0 at β̂₁ = −7,647.5.")
    'R squared equals 0.69, and X transpose r equals 0 at beta hat 1 equals minus 7647.5.'
    """
    for pattern, said in _SAID:
        notes = re.sub(pattern, said, notes)  # type: ignore[call-overload]
    notes = "".join(f" {_SYMBOLS[each]} " if each in _SYMBOLS else each for each in notes)
    return re.sub(r" (?=[,.;:?!](\s|$))", "", " ".join(notes.split()))


def sentences(notes: str) -> list[str]:
    """
    >>> sentences("It is 0.5, e.g. here. Why? See.")
    ['It is 0.5, e.g. here.', 'Why?', 'See.']
    """
    return [
        each for each in re.split(r"(?<=[.?!]) (?![a-z][a-z])", " ".join(notes.split())) if each
    ]

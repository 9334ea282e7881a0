"""Tables that the viewer brings or changes. The user's own file is only ever read."""

import csv
import hashlib
import io
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from geometry import Data, InputError
from geometry.design import Model, load
from olsgeo.preview.wish import Edit


class Dropped:
    """Files dropped on the page, each kept in a private folder and known by a token."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.files: dict[str, Path] = {}

    def add(self, name: str, content: bytes) -> str:
        # The name is only a label, so it is cut down to what any file system takes.
        name = re.sub(r"[^\w. -]+", "-", name)[-60:].strip(". -") or "table"
        name += ".csv" * ("." not in name)
        token = f"{hashlib.sha256(content).hexdigest()[:16]}/{name}"
        file = self._folder / token
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(content)
        self.files[token] = file
        return token


def fingerprint(data: Data) -> str:
    """Edits belong to the numbers they were made on, whichever scene shows them."""
    return hashlib.sha256(data.X.tobytes() + data.y.tobytes() + data.formula.encode()).hexdigest()


def edited(data: Data, edits: Iterable[Edit]) -> Data:
    """Fitted afresh, just as its CSV would be."""
    if not edits or not isinstance(data, Model):
        return data
    columns = {name: values.copy() for name, values in data.columns.items()}
    for row, column, value in edits:
        if column not in columns or not 0 <= row < len(data.y):
            raise InputError("That change is not to this table. Reset the table.")
        columns[column][row] = value
    changed = load(columns, data.recipe.formula, missing=(), decimal="point")
    return replace(changed, focus=data.focus if data.focus in changed.predictors else None)


def as_csv(model: Model) -> bytes:
    """The columns that the formula uses, with every digit."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(model.columns)
    writer.writerows(
        zip(*(np.asarray(each).tolist() for each in model.columns.values()), strict=True)
    )
    return file.getvalue().encode()

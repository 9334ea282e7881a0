"""Every scene through `render` and `figure`, on tables of 3, 400 and 100,000 rows.

Give scenes' names to time only those, and --manim to time plain Manim on their defaults too.
"""

import inspect
import sys
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from timing import seconds

from olsgeo.catalogue import find_scene
from scenes import SCENES

FORMULAS = {3: "rent ~ area", 400: "rent ~ area + age + district"}
FORMULAS[100_000] = FORMULAS[400]


def flats(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(rows)
    area, district = rng.lognormal(4.2, 0.4, rows), rng.integers(0, 3, rows)
    age = rng.uniform(0, 60, rows) + area / 3
    rent = 300 + 9 * area - 2 * age + 120 * district + rng.normal(0, 1.5 * area)
    names = np.array(["harbour", "centre", "hills"])[district]
    return pd.DataFrame({"rent": rent, "area": area, "age": age, "district": names}).round(1)


def timed(folder: str, *arguments: object) -> str:
    try:
        return f"{seconds('olsgeo', *arguments, folder=folder):.1f}"
    except CalledProcessError as error:
        if error.returncode != 2:
            raise
        return "refused"


def row(name: str, folder: str) -> list[str]:
    tables = [("--data", f"{rows}.csv", "--formula", formula) for rows, formula in FORMULAS.items()]
    cells = [
        timed(folder, "render", name, *table, "--quality=low", "--no-cache") for table in tables
    ]
    cells += [timed(folder, "figure", name, *table) for table in tables[1:]]
    if "--manim" in sys.argv:
        scene = find_scene(name)
        cells.append(
            f"{seconds('manim', '-ql', inspect.getfile(scene), scene.__name__, folder=folder):.1f}"
        )
    return cells


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for rows in FORMULAS:
            flats(rows).to_csv(Path(folder, f"{rows}.csv"), index=False)
        for name in [name for name in sys.argv[1:] if name in SCENES] or SCENES:
            print(f"| `{name}` | {' | '.join(row(name, folder))} |", flush=True)

"""Every scene through each way in, on tables of 3, 400 and 100,000 rows.

python -m benchmarks.sizes [SCENE...]
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.timing import seconds
from geometry import InputError
from olsgeo.catalogue import find_scene
from scenes import SCENES
from tests.preview.driving import preview

FORMULAS = {3: "rent ~ area", 400: "rent ~ area + age + district"}
FORMULAS[100_000] = FORMULAS[400]


def flats(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(rows)
    area, district = rng.lognormal(4.2, 0.4, rows), rng.integers(0, 3, rows)
    age = rng.uniform(0, 60, rows) + area / 3
    rent = 300 + 9 * area - 2 * age + 120 * district + rng.normal(0, 1.5 * area)
    names = np.array(["harbour", "centre", "hills"])[district]
    return pd.DataFrame({"rent": rent, "area": area, "age": age, "district": names}).round(1)


def takes(name: str, rows: int) -> bool:
    try:
        return bool(find_scene(name).storyboard(flats(rows), FORMULAS[rows]))
    except InputError:
        return False


def options(rows: int) -> list[str]:
    return ["--data", f"{rows}.csv", "--formula", FORMULAS[rows]]


def render(folder: str, name: str, rows: int) -> float:
    quick = "--quality=low", "--no-cache"
    return seconds("olsgeo", "render", name, *options(rows), *quick, folder=folder)


def figure(folder: str, name: str, rows: int) -> float:
    return seconds("olsgeo", "figure", name, *options(rows), folder=folder)


def open_preview(folder: str, name: str, rows: int) -> float:
    """Until the first picture is laid out."""
    start = time.perf_counter()
    with preview(name, *options(rows), cwd=folder):
        return time.perf_counter() - start


def plain_manim(folder: str, name: str, rows: int) -> float:
    module, _, scene = SCENES[name].partition(":")
    fields = f"data, formula = '{rows}.csv', '{FORMULAS[rows]}'"
    Path(folder, "mine.py").write_text(f"import {module}\nclass Mine({module}.{scene}): {fields}")
    return seconds("manim", "-ql", "--fps=5", "mine.py", "Mine", folder=folder)


def lecture(folder: str, names: list[str], rows: int) -> float:
    top = f'title = "Flats"\ndata = "{rows}.csv"\nformula = "{FORMULAS[rows]}"\n'
    parts = [f'[[part]]\nscene = "{name}"\n' for name in names if takes(name, rows)]
    Path(folder, "flats.toml").write_text(top + "".join(parts))
    quick = "--quality=low", "--no-cache"
    return seconds("olsgeo", "lecture", "flats.toml", *quick, folder=folder)


def cell(timer: Callable[[int], float], sizes: list[int]) -> str:
    return " / ".join(f"{timer(rows):.1f}" if rows in sizes else "–" for rows in FORMULAS)


if __name__ == "__main__":
    names = sys.argv[1:] or list(SCENES)
    print("| Scene | `render` | `figure` | `preview` | `manim` |\n" + "|---" * 5 + "|")
    with TemporaryDirectory() as folder:
        for rows in FORMULAS:
            flats(rows).to_csv(Path(folder, f"{rows}.csv"), index=False)
        for name in names:
            sizes = [rows for rows in FORMULAS if takes(name, rows)]
            ways = render, figure, open_preview, plain_manim
            cells = [cell(partial(way, folder, name), sizes) for way in ways]
            print(f"| `{name}` | {' | '.join(cells)} |", flush=True)
        print("\nAs one lecture:", cell(partial(lecture, folder, names), list(FORMULAS)))

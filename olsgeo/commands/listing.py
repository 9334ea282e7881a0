"""`olsgeo list`."""

import json
import tomllib
from pathlib import Path
from typing import Annotated

import typer

from olsgeo.commands.data_options import printable
from olsgeo.lecture import BUNDLED_LECTURES

# Written by `make gallery`, so that listing the scenes need not build them.
INDEX = Path(__file__).with_name("scenes.json")


def list_all(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the scenes with their steps, the bundled tables and the bundled lectures."""
    from geometry.design import BUNDLED

    scenes = json.loads(INDEX.read_text(encoding="utf-8"))
    tables = [
        {"name": name, "formula": table.formula, "description": table.description}
        for name, table in BUNDLED.items()
    ]
    lectures = [
        {"name": name, "title": tomllib.loads(file.read_text(encoding="utf-8"))["title"]}
        for name, file in BUNDLED_LECTURES.items()
    ]
    if as_json:
        print(json.dumps({"scenes": scenes, "data": tables, "lectures": lectures}, indent=2))
        return
    rows = [("Scenes", "")]
    for scene in scenes:
        rows.append((f"  {scene['name']}", f"{scene['title']} ({scene['seconds']:.0f} s)"))
        rows.append(("", f"  {', '.join(scene['steps'])}"))
    rows += [("", ""), ("Data", "")]
    for name, table in BUNDLED.items():
        rows += [(f"  {name}", table.description), ("", f"  {table.formula}")]
    rows += [("", ""), ("Lectures", ""), *((f"  {e['name']}", e["title"]) for e in lectures)]
    print("\n".join(printable(f"{name:<20}{about}".rstrip()) for name, about in rows))

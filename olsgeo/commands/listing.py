"""`olsgeo list`."""

import json
import tomllib
from typing import Annotated

import typer

from olsgeo.commands.data_options import (
    printable,
)
from olsgeo.lecture import BUNDLED_LECTURES
from scenes import SCENES


def list_all(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """List the scenes with their steps, and the bundled tables."""
    from geometry.design import BUNDLED
    from olsgeo.catalogue import find_scene

    stories = {name: find_scene(name).storyboard() for name in SCENES}
    scenes = [
        {
            "name": name,
            "title": str(story.title),
            "seconds": story.duration,
            "steps": [step.name for step in story.steps],
        }
        for name, story in stories.items()
    ]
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
    lines = ["Scenes"]
    for name, story in stories.items():
        lines.append(f"  {name:<15}{story.title} ({story.duration:.0f} s)")
        lines.append(f"  {'':<15}steps: {', '.join(step.name for step in story.steps)}")
    lines += ["", "Data"]
    for name, table in BUNDLED.items():
        lines += [f"  {name:<15}{table.description}", f"  {'':<15}{table.formula}"]
    lines += ["", "Lectures", *(f"  {each['name']:<15}{each['title']}" for each in lectures)]
    print("\n".join(map(printable, lines)))

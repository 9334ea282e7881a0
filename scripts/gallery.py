"""Draws the gallery, and writes docs/scenes.md and the index that `olsgeo list` prints."""

import json
from pathlib import Path

from olsgeo.catalogue import find_scene
from olsgeo.commands.listing import INDEX
from scenes import SCENES
from scenes.stage.figure import StillFigure

GALLERY, PAGE = Path("renders/gallery"), Path("docs/scenes.md")
# The step that stands for a scene, where that is not the last.
POSTERS = {
    "projection": "residual",
    "loss-bowl": "levels",
    "orthogonality": "pythagoras",
    "two-views": "level",
    "normal-equations": "numbers",
    "r-squared": "squares",
    "sampling": "cloud",
    "assumptions": "fan",
    "misspecified": "square",
    "table-to-matrix": "interaction",
    "same-space": "centre",
    "interaction": "slope",
    "collinearity": "valley",
    "held-fixed": "same",
    "leverage": "edge",
    "nested-models": "ratio",
    "held-out": "baseline",
}
# What a scene needs of a table, where that is more than a formula.
NEEDS = {
    "two-views": "an intercept and a predictor; `lift` needs three rows",
    "r-squared": "a predictor that explains some of y, but not all",
    "diagnostics": "five rows, a predictor and a fit that is not exact",
    "sampling": "a predictor, of which it simulates on 12 values",
    "assumptions": "a predictor, of which it simulates on up to 600 values",
    "misspecified": "a numeric predictor or a category of 3 to 6 levels; `log` needs y above 0",
    "same-space": "an intercept and a slope; the last two steps need a category of three levels",
    "interaction": "a numeric predictor, and another or a category of up to 50 levels",
    "collinearity": "two predictors",
    "held-fixed": "two predictors",
    "leverage": "a predictor and a fit that is not exact",
    "nested-models": "a term to add, and more rows than columns",
    "held-out": "rows enough to split; `later`, `baseline` and `leak` always show `mpg`",
}
INTRODUCTION = """\
# Scenes

Every scene works with `render`, `figure`, `preview` and `frames`, and in a lecture. Given
[your own data](data.md), a scene says what it chose, added or left out, or else what it needs.
`make gallery` writes this page.
"""


def index() -> list[dict[str, object]]:
    stories = {name: find_scene(name).storyboard() for name in SCENES}
    return [
        {
            "name": name,
            "title": str(story.title),
            "seconds": story.duration,
            "steps": [step.name for step in story.steps],
        }
        for name, story in stories.items()
    ]


def section(name: str) -> str:
    story = find_scene(name).storyboard()
    poster = story.layout(POSTERS.get(name, story.steps[-1].name))
    (GALLERY / f"{name}.png").write_bytes(StillFigure(poster).as_bytes("png", dpi=96))
    rows = [f"| `{step.name}` | {str(step.caption).replace('|', '∣')} |" for step in story.steps]
    needs = f". Your own table needs {NEEDS[name]}." if name in NEEDS else ""
    return "\n".join(
        [
            f"## {name}\n",
            f"`olsgeo render {name}` ({story.duration:.0f} s){needs}\n",
            f"![{story.title}](../{GALLERY.as_posix()}/{name}.png)\n",
            "| Step | Caption |\n|---|---|",
            *rows,
            "",
        ]
    )


if __name__ == "__main__":
    PAGE.write_text("\n".join([INTRODUCTION, *map(section, SCENES)]), encoding="utf-8")
    INDEX.write_text(json.dumps(index(), indent=1, ensure_ascii=False) + "\n", encoding="utf-8")

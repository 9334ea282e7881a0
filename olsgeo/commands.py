"""The subcommands that work on scenes."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from olsgeo.choices import Quality, VideoFormat
from olsgeo.data_options import (
    DataOption,
    DecimalOption,
    FocusOption,
    FormulaOption,
    MissingOption,
    chosen_data,
    printable,
)
from scenes import CORE, SCENES

if TYPE_CHECKING:
    from geometry import Data

SCENE_HELP = "A name from `olsgeo list`, or FILE.py:Class for your own."
ScenesArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="[SCENE]...", help=f"{SCENE_HELP} Default: {', '.join(CORE)}."),
]
StepOption = Annotated[str | None, typer.Option(metavar="NAME", help="Only this step.")]
ThemeOption = Annotated[str | None, typer.Option(metavar="NAME", help="dark or light.")]
OutOption = Annotated[Path, typer.Option(metavar="DIR", help="Where the files go.")]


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
    if as_json:
        print(json.dumps({"scenes": scenes, "data": tables}, indent=2))
        return
    lines = ["Scenes"]
    for name, story in stories.items():
        lines.append(f"  {name:<15}{story.title} ({story.duration:.0f} s)")
        lines.append(f"  {'':<15}steps: {', '.join(step.name for step in story.steps)}")
    lines += ["", "Data"]
    for name, table in BUNDLED.items():
        lines += [f"  {name:<15}{table.description}", f"  {'':<15}{table.formula}"]
    print("\n".join(map(printable, lines)))


def frames(
    scene: Annotated[str, typer.Argument(metavar="SCENE", help=SCENE_HELP)],
    data: DataOption = None,
    formula: FormulaOption = None,
    focus: FocusOption = None,
    missing: MissingOption = None,
    decimal: DecimalOption = None,
    fps: Annotated[int, typer.Option(min=1, max=240, help="Frames for each second.")] = 15,
) -> None:
    """Print the numbers behind every frame, as JSON Lines."""
    import numpy as np

    from olsgeo.catalogue import find_scene

    [chosen] = _data_for([scene], data, formula, focus, missing, decimal)
    story = find_scene(scene).script(chosen)
    for step in story.steps:
        for progress in step.moments(fps):
            numbers = story.frame(step.name, progress).numbers
            plain = {name: np.asarray(value).tolist() for name, value in numbers.items()}
            print(json.dumps({"step": step.name, "t": progress, "numbers": plain}))


def render(
    scenes: ScenesArgument = None,
    data: DataOption = None,
    formula: FormulaOption = None,
    focus: FocusOption = None,
    missing: MissingOption = None,
    decimal: DecimalOption = None,
    quality: Annotated[
        Quality, typer.Option(help="480p15, 720p30, 1080p60 or 2160p60.", case_sensitive=False)
    ] = Quality.HIGH,
    format: Annotated[VideoFormat, typer.Option(case_sensitive=False)] = VideoFormat.MP4,
    step: StepOption = None,
    theme: ThemeOption = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes to use. Default: one for each core.")
    ] = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Draw every step afresh, as is always done for now.")
    ] = False,
    out: OutOption = Path("renders"),
) -> None:
    """Render scenes as videos, each with a caption file."""
    from olsgeo import video
    from olsgeo.catalogue import find_scene
    from olsgeo.progress import progress_bar
    from olsgeo.workers import usable_cores
    from scenes.stage.theme import find_theme

    names = list(dict.fromkeys(scenes or CORE))
    tables = _data_for(names, data, formula, focus, missing, decimal)
    videos = [
        video.Video(name, table, find_theme(theme or find_scene(name).theme), quality, format, step)
        for name, table in zip(names, tables, strict=True)
    ]
    with progress_bar("Rendering", sum(each.frame_count for each in videos)) as bar:
        for path in video.render(videos, out, jobs or usable_cores(), bar.advance_to):
            bar.result(str(path))


def _data_for(
    scenes: list[str],
    data: DataOption,
    formula: FormulaOption,
    focus: FocusOption,
    missing: MissingOption,
    decimal: DecimalOption,
) -> list["Data"]:
    """For each scene: the user's data, read once, or else the scene's own."""
    from olsgeo.catalogue import find_scene

    classes = [find_scene(name) for name in scenes]
    if data is not None:
        return [chosen_data(data, formula, focus, missing, decimal, default=data)] * len(classes)
    return [
        chosen_data(
            None, formula or own.formula, focus or own.focus, missing, decimal, default=own.data
        )
        for own in classes
    ]

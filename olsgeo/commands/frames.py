"""`olsgeo frames`."""

import json
from typing import Annotated

import typer

from olsgeo.commands.data_options import (
    DataOption,
    DecimalOption,
    FocusOption,
    FormulaOption,
    MissingOption,
    tell,
)
from olsgeo.commands.scene_options import (
    SCENE_HELP,
    data_for,
)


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

    [chosen] = data_for([scene], data, formula, focus, missing, decimal)
    story = find_scene(scene).storyboard(chosen)
    tell(story.notices)
    for step in story.steps:
        for progress in step.moments(fps):
            numbers = story.frame(step.name, progress).numbers
            plain = {name: np.asarray(value).tolist() for name, value in numbers.items()}
            print(json.dumps({"step": step.name, "t": progress, "numbers": plain}))

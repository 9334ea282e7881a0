"""`olsgeo preview`."""

import gc
from typing import Annotated

import typer

from olsgeo.commands.data_options import (
    DataOption,
    DecimalOption,
    FocusOption,
    FormulaOption,
    MissingOption,
)
from olsgeo.commands.scene_options import SCENE_HELP, ThemeOption, TrustOption
from olsgeo.lecture import BUNDLED_LECTURES
from scenes import CORE


def preview(
    scene: Annotated[
        str, typer.Argument(metavar="SCENE", help=f"{SCENE_HELP} Or a lecture: its name or file.")
    ] = CORE[0],
    data: DataOption = None,
    formula: FormulaOption = None,
    focus: FocusOption = None,
    missing: MissingOption = None,
    decimal: DecimalOption = None,
    theme: ThemeOption = None,
    trust: TrustOption = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="If it is busy, another is taken.")
    ] = 8642,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Only print the address; open no browser.")
    ] = False,
) -> None:
    """Step through the scenes in a browser, orbit them and drag their data."""
    # Searching the libraries for garbage would delay the first picture, and later drop frames.
    gc.disable()
    from geometry import InputError
    from olsgeo.lecture.file import find_lecture
    from olsgeo.preview.programme import Source, of_lecture, of_scenes
    from olsgeo.preview.server import serve

    gc.freeze()
    gc.enable()
    source = Source(data, formula, focus, None if missing is None else tuple(missing), decimal)
    if not (scene.lower().endswith(".toml") or scene.lower() in BUNDLED_LECTURES):
        programme = of_scenes(scene, source, theme)
    elif source == Source():
        programme = of_lecture(find_lecture(scene), trust, theme)
    else:
        raise InputError("A lecture names its own data. Put the data options in its parts.")
    serve(programme, port, open_browser=not no_open)

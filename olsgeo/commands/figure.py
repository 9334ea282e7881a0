"""`olsgeo figure`."""

from pathlib import Path
from typing import Annotated

import typer

from olsgeo.choices import FigureFormat
from olsgeo.commands.data_options import (
    DataOption,
    DecimalOption,
    FocusOption,
    FormulaOption,
    MissingOption,
    tell,
)
from olsgeo.commands.scene_options import (
    OutOption,
    ScenesArgument,
    StepOption,
    ThemeOption,
    data_for,
)
from scenes import CORE


def figure(
    scenes: ScenesArgument = None,
    data: DataOption = None,
    formula: FormulaOption = None,
    focus: FocusOption = None,
    missing: MissingOption = None,
    decimal: DecimalOption = None,
    step: StepOption = None,
    at: Annotated[
        float, typer.Option(metavar="T", help="The moment in a step, from 0 to 1.")
    ] = 1.0,
    formats: Annotated[
        list[FigureFormat] | None,
        typer.Option("--format", case_sensitive=False, help="Repeat for several. Default: svg."),
    ] = None,
    view: Annotated[
        str | None, typer.Option(metavar="AZIMUTH,ELEVATION[,ZOOM]", help="The camera, in degrees.")
    ] = None,
    panel: Annotated[
        str | None, typer.Option(metavar="NAME", help="One panel alone, such as scatter.")
    ] = None,
    bare: Annotated[bool, typer.Option("--bare", help="No title and no caption.")] = False,
    size: Annotated[
        str | None,
        typer.Option("--size", metavar="SIZE", help="16:9, 4:3, or as in 12x8cm or 6x4in."),
    ] = None,
    sheet: Annotated[bool, typer.Option("--sheet", help="All the steps on one page.")] = False,
    theme: ThemeOption = None,
    transparent: Annotated[bool, typer.Option("--transparent", help="No background.")] = False,
    dpi: Annotated[int | None, typer.Option(min=10, help="Pixels to the inch in a PNG.")] = None,
    out: OutOption = Path("renders"),
) -> None:
    """Draw the end of every step as SVG, PDF or PNG."""
    from geometry import InputError
    from olsgeo.catalogue import file_stem
    from olsgeo.figures import still_story
    from olsgeo.files import workshop
    from scenes.stage.figure import StillFigure
    from scenes.stage.framing import Framing, camera_of, paper_of

    if sheet and step:
        raise InputError("--sheet shows every step. Leave out --sheet or --step.")
    framing = Framing(at, camera_of(view), panel, bare, paper_of(size))
    names, layouts = list(dict.fromkeys(scenes or CORE)), {}
    for name, table in zip(
        names, data_for(names, data, formula, focus, missing, decimal), strict=True
    ):
        story = still_story(name, table, None, None, theme)
        tell(story.notices)
        if sheet:
            layouts[f"{file_stem(name)}-sheet"] = framing.sheet(story)
            continue
        steps = [each.name for each in story.steps]
        for shown, layout in framing.layouts(story, [step] if step else steps).items():
            layouts[f"{file_stem(name)}-{steps.index(shown) + 1:02}-{file_stem(shown)}"] = layout
    for omitted in sorted({name for layout in layouts.values() for name in layout.omitted}):
        tell([f"The {omitted} panel is left out: the page is too short for it."])
    if size and not sheet and (least := min(each.smallest_type for each in layouts.values())) < 6:
        tell([f"Some type is only {least:.1f} pt at this size. Give a larger --size."])

    part = f"-{file_stem(panel)}" if panel else ""
    part += f"-at-{at:g}" * (at != 1)
    with workshop(out) as scratch:
        for stem, layout in layouts.items():
            for format in dict.fromkeys(formats or [FigureFormat.SVG]):
                file = scratch / f"{stem}{part}.{format}"
                file.write_bytes(StillFigure(layout).as_bytes(format, dpi, transparent))
                print(file.replace(out / file.name), flush=True)

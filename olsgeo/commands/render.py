"""`olsgeo render`."""

from pathlib import Path
from typing import Annotated

import typer

from olsgeo.choices import Quality, VideoFormat
from olsgeo.commands.data_options import (
    DataOption,
    DecimalOption,
    FocusOption,
    FormulaOption,
    MissingOption,
)
from olsgeo.commands.scene_options import (
    OutOption,
    ScenesArgument,
    StepOption,
    ThemeOption,
    data_for,
    tell,
)
from scenes import CORE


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
    from scenes.stage.theme_file import find_theme

    names = list(dict.fromkeys(scenes or CORE))
    tables = data_for(names, data, formula, focus, missing, decimal)
    videos = [
        video.Video(
            name,
            table,
            find_theme(theme or find_scene(name).theme or "dark"),
            quality,
            format,
            step,
        )
        for name, table in zip(names, tables, strict=True)
    ]
    tell(notice for each in videos for notice in each.story.notices)
    with progress_bar("Rendering", sum(each.frame_count for each in videos)) as bar:
        for path in video.render(videos, out, jobs or usable_cores(), bar.advance_to):
            bar.result(str(path))

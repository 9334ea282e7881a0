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
    tell,
)
from olsgeo.commands.scene_options import (
    JobsOption,
    NoCacheOption,
    OutOption,
    QualityOption,
    ScenesArgument,
    StepOption,
    ThemeOption,
    data_for,
)
from scenes import CORE, SCENES


def render(
    scenes: ScenesArgument = None,
    data: DataOption = None,
    formula: FormulaOption = None,
    focus: FocusOption = None,
    missing: MissingOption = None,
    decimal: DecimalOption = None,
    quality: QualityOption = Quality.HIGH,
    format: Annotated[VideoFormat, typer.Option(case_sensitive=False)] = VideoFormat.MP4,
    step: StepOption = None,
    theme: ThemeOption = None,
    jobs: JobsOption = None,
    no_cache: NoCacheOption = False,
    out: OutOption = Path("renders"),
) -> None:
    """Render scenes as videos, each with a caption file."""
    from olsgeo.cache import Cache
    from olsgeo.files import workshop
    from olsgeo.video.film import Film

    names, cache = list(dict.fromkeys(scenes or CORE)), Cache(not no_cache)
    options = formula, focus, missing, decimal, quality, format, step
    keys = {name: _key(name, data, theme, options) for name in names if cache.is_on}
    with workshop(out) as scratch:
        found = {n: Film.recalled(cache, key, scratch) for n, key in keys.items() if key}
        films = {name: film for name, film in found.items() if film}
        tell(dict.fromkeys(notice for film, _ in films.values() for notice in film.notices))
        if new := [name for name in names if name not in films]:
            from olsgeo.video.rendering import Shoot, render_films

            tables = data_for(new, data, formula, focus, missing, decimal)
            pairs = zip(new, tables, strict=True)
            shoots = [Shoot(name, table, theme, quality, format, step) for name, table in pairs]
            tell(notice for shoot in shoots for notice in shoot.story.notices)
            films.update(zip(new, render_films(shoots, scratch, jobs, cache), strict=True))
        for name in names:
            film, clips = films[name]
            video, captions = film.write(clips, quality, format, scratch)
            captions.replace(out / captions.name)
            print(video.replace(out / video.name), flush=True)
            # The table may have been saved again meanwhile.
            if (key := keys.get(name)) and key == _key(name, data, theme, options):
                film.remember(cache, key)


def _key(name: str, data: str | None, theme: str | None, options: object) -> str | None:
    """Of the whole video, where the options and one file's bytes settle it."""
    from olsgeo.cache import file_digest, key_of

    if name not in SCENES or "." in (theme or ""):
        return None
    try:
        file = Path(data or "").expanduser()
        if data and file.exists():
            return key_of(name, data, theme, options, file_digest(file)) if file.is_file() else None
    except OSError, RuntimeError:
        return None
    return key_of(name, data, theme, options)

"""`olsgeo lecture`."""

from pathlib import Path
from typing import Annotated

import typer

from olsgeo.choices import LectureFormat, Quality
from olsgeo.commands.data_options import tell
from olsgeo.commands.scene_options import (
    JobsOption,
    NoCacheOption,
    OutOption,
    QualityOption,
    ThemeOption,
    TrustOption,
)
from olsgeo.lecture import BUNDLED_LECTURES, STARTER


def lecture(
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME_OR_FILE", help=f"A TOML file, or {' or '.join(BUNDLED_LECTURES)}."
        ),
    ],
    formats: Annotated[
        list[LectureFormat] | None,
        typer.Option("--format", case_sensitive=False, help="Repeat for several. Default: mp4."),
    ] = None,
    init: Annotated[
        bool, typer.Option("--init", help="Write a starter file of this name.")
    ] = False,
    narrate: Annotated[bool, typer.Option("--narrate", help="Speak the notes.")] = False,
    voice: Annotated[
        str, typer.Option(metavar="NAME_OR_FOLDER", help="The Piper voice that narrates.")
    ] = "en_US-ljspeech-medium",
    stills: Annotated[bool, typer.Option("--stills", help="Pictures only, in the deck.")] = False,
    trust: TrustOption = False,
    quality: QualityOption = Quality.HIGH,
    theme: ThemeOption = None,
    jobs: JobsOption = None,
    no_cache: NoCacheOption = False,
    out: OutOption = Path("renders"),
) -> None:
    """Make a whole lecture: a video, a deck, a web page or a handout."""
    if init:
        _write_starter(Path(name))
        return
    from olsgeo.cache import Cache
    from olsgeo.files import workshop
    from olsgeo.lecture import deck, handout, movie, page
    from olsgeo.lecture.file import find_lecture, read_lecture
    from olsgeo.lecture.production import Production

    checked = read_lecture(find_lecture(name), trust, theme)
    first_parts: dict[str, int] = {}
    for number, part in enumerate(checked.parts, 1):
        first_parts |= {notice: number for notice in part.notices if notice not in first_parts}
    tell(f"Part {number}: {notice}" for notice, number in first_parts.items())
    # The handout goes first, since it is quick and may refuse a character in the notes.
    writers = {
        LectureFormat.PDF: handout.write_handout,
        LectureFormat.MP4: movie.write_movie,
        LectureFormat.PPTX: lambda production: deck.write_deck(production, stills),
        LectureFormat.HTML: page.write_page,
    }
    wanted = [writers[each] for each in writers if each in (formats or [LectureFormat.MP4])]
    with workshop(out) as scratch:
        production = Production(checked, quality, scratch, jobs, Cache(not no_cache))
        if narrate:
            production.narrate(voice)
        # Nothing is replaced until everything is made.
        for file in [file for write in wanted for file in write(production)]:
            print(file.replace(out / file.name), flush=True)


def _write_starter(file: Path) -> None:
    from geometry import InputError

    file = file if file.suffix.lower() == ".toml" else Path(f"{file}.toml")
    try:
        with file.open("xb") as new:
            new.write(STARTER.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot make {file}: {error.strerror}. Choose another name.") from error
    print(file)

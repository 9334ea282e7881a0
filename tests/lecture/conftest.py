import shutil
import wave
from pathlib import Path

import numpy as np
import pytest

from tests.command import output_of

RECORDING_SECONDS = 9


def lecture_in(folder):
    """A version 1 file that uses every setting, with its table and a recorded tone."""
    (folder / "cars.csv").write_text("speed,distance\n4,2\n7,22\n9,10\n10,-\n12,28\n")
    with wave.open(str(folder / "columns.wav"), "wb") as recording:
        recording.setparams((1, 2, 8000, 0, "NONE", ""))
        tone = 9000 * np.sin(np.arange(8000 * RECORDING_SECONDS) / 3)
        recording.writeframes(tone.astype("<i2").tobytes())
    return Path(shutil.copy(Path(__file__).with_name("version-1.toml"), folder / "my talk.toml"))


@pytest.fixture
def file(tmp_path):
    return lecture_in(tmp_path)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """Every output, by its suffix."""
    folder = tmp_path_factory.mktemp("lecture")
    formats = [f"--format={format}" for format in ("mp4", "pptx", "html", "pdf")]
    lines = output_of("lecture", lecture_in(folder), *formats, "--quality=low", "--out", folder)
    return {Path(line).suffix[1:]: Path(line) for line in lines.splitlines()}

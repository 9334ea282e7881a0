"""A step's speech: the lecturer's recording, or its notes in a Piper voice."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np

from geometry import InputError
from olsgeo.cache import Cache, file_digest, key_of
from olsgeo.lecture.spoken import sentences, spoken
from olsgeo.video.captions import Cue
from olsgeo.video.joining import SAMPLE_RATE

VOICES = "rhasspy/piper-voices"
LEAD_IN, BETWEEN_SENTENCES, AFTERWARDS = 0.4, 0.25, 0.5
LONGEST_RECORDING = 20 * 60
BYTES_A_SECOND = 2 * SAMPLE_RATE
# Other formats, such as playlists, could name further files or addresses.
RECORDING_FORMATS = "wav,aiff,flac,mp3,aac,ogg,mov,matroska"
_EXTRA = "Narration needs its extra. In a clone, run: pip install '.[narrate]'"


class Speech(NamedTuple):
    samples: Path
    seconds: float
    cues: list[Cue]


class Narrator:
    def __init__(self, voice: str, cache: Cache) -> None:
        self._name, self._cache = voice, cache

    def narrate(self, notes: str, recording: Path | None, target: Path) -> Speech:
        lines, sound, cues = sentences(notes), bytearray(_silence(LEAD_IN)), []
        if recording:
            sound += _decoded(recording)
            # With no timings to go by, each sentence gets its share of the recording.
            shares = np.cumsum([0, *map(len, lines)]) / max(sum(map(len, lines)), 1)
            times = (LEAD_IN + shares * (len(sound) / BYTES_A_SECOND - LEAD_IN)).tolist()
            cues = list(map(Cue, times[:-1], times[1:], lines, strict=True))
        else:
            for line in lines:
                start = len(sound) / BYTES_A_SECOND
                sound += self._say(spoken(line)) + _silence(BETWEEN_SENTENCES)
                cues.append(Cue(start, len(sound) / BYTES_A_SECOND, line))
        target.write_bytes(sound)
        return Speech(target, len(sound) / BYTES_A_SECOND + AFTERWARDS, cues)

    def _say(self, words: str) -> bytes:
        key = key_of(self._fingerprint, words)
        if (sound := self._cache.get(key)) is None:
            # Between double brackets, Piper would read phonemes.
            chunks = self._voice.synthesize(re.sub(r"[\[\]]", " ", words))
            sound = _resampled(_frame(each.audio_int16_array, each.sample_rate) for each in chunks)
            self._cache.put(key, sound)
        return sound

    @cached_property
    def _fingerprint(self) -> list[bytes]:
        return [file_digest(file) for file in self._files]

    @cached_property
    def _voice(self) -> Any:
        try:
            from piper import PiperVoice
        except ImportError as error:
            raise InputError(_EXTRA) from error
        return PiperVoice.load(*self._files)

    @cached_property
    def _files(self) -> list[Path]:
        """The model and its settings."""
        path = Path(self._name).expanduser()
        if not path.exists():
            return _fetched(self._name)
        models = sorted(path.glob("*.onnx")) if path.is_dir() else [path]
        if len(models) != 1 or not Path(f"{models[0]}.json").is_file():
            raise InputError(f"{path} should hold one voice: NAME.onnx and NAME.onnx.json.")
        return [models[0], Path(f"{models[0]}.json")]


def _fetched(name: str) -> list[Path]:
    remedy = "Give --voice a Piper voice such as en_GB-cori-high, or a folder that holds one."
    if not (match := re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", name)):
        raise InputError(f"There is no voice {name!r}. {remedy}")
    try:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache
    except ImportError as error:
        raise InputError(_EXTRA) from error
    region, language, speaker, quality = match.groups()
    files = [f"{language}/{region}/{speaker}/{quality}/{name}.onnx{end}" for end in ("", ".json")]
    try:
        kept = [try_to_load_from_cache(VOICES, file) for file in files]
        pairs = zip(kept, files, strict=True)
        return [Path(at if isinstance(at, str) else hf_hub_download(VOICES, f)) for at, f in pairs]
    except Exception as error:
        raise InputError(
            f"The voice {name} could not be fetched from Hugging Face. {remedy}"
        ) from error


def _decoded(recording: Path) -> bytes:
    try:
        with av.open(recording.absolute(), options={"format_whitelist": RECORDING_FORMATS}) as file:
            if (file.duration or 0) > LONGEST_RECORDING * av.time_base:
                raise InputError(
                    f"{recording} is over 20 minutes long. Record each step by itself."
                )
            return _resampled(file.decode(audio=0))
    except (av.FFmpegError, IndexError) as error:
        raise InputError(
            f"{recording} is not a recording. Give a WAV, MP3, M4A or Ogg file."
        ) from error


def _resampled(frames: Iterable[av.AudioFrame]) -> bytes:
    resampler = av.AudioResampler("s16", "mono", SAMPLE_RATE)
    parts = [part.to_ndarray().tobytes() for frame in frames for part in resampler.resample(frame)]
    return b"".join([*parts, *(part.to_ndarray().tobytes() for part in resampler.resample(None))])


def _frame(samples: Any, rate: int) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(samples[None], "s16", "mono")
    frame.sample_rate = rate
    return frame


def _silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * SAMPLE_RATE))

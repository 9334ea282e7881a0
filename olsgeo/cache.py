"""What has been rendered before, in the user's cache folder. Losing it loses nothing."""

import hashlib
import os
import platform
import re
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

LIMIT = 2 * 10**9
LIBRARIES = ["av", "formulaic", "matplotlib", "numpy", "openpyxl", "pandas", "pycairo", "scipy"]
_OURS = re.compile(r"[0-9a-f]{64}(\.\w+\.part)?")
_CHECKSUM_SIZE = hashlib.sha256().digest_size


class Cache:
    """Each entry is a file that appears in one step and begins with its own checksum."""

    def __init__(self, is_on: bool = True) -> None:
        self.is_on = is_on
        self.folder = Path(os.environ.get("OLSGEO_CACHE") or platformdirs.user_cache_dir("olsgeo"))

    def get(self, key: str) -> bytes | None:
        if self.is_on:
            with suppress(OSError):
                stored = (self.folder / key).read_bytes()
                contents = stored[_CHECKSUM_SIZE:]
                if stored[:_CHECKSUM_SIZE] == _checksum(key, contents):
                    os.utime(self.folder / key)
                    return contents
        return None

    def put(self, key: str, contents: bytes) -> None:
        if self.is_on:
            with suppress(OSError):
                self.folder.mkdir(0o700, parents=True, exist_ok=True)
                part = self.folder / f"{key}.{os.getpid()}.part"
                try:
                    part.touch(0o600)
                    part.write_bytes(_checksum(key, contents) + contents)
                    part.replace(self.folder / key)
                finally:
                    part.unlink(missing_ok=True)
            self.trim(LIMIT)

    def trim(self, limit: int) -> None:
        """Drop the entries that were used longest ago."""
        for file, size in self.entries().items():
            limit -= max(size, 1)
            if limit < 0:
                with suppress(OSError):
                    file.unlink()

    def entries(self) -> dict[Path, int]:
        """Their sizes, latest first."""
        found = {}
        for file in self.folder.glob("*"):
            with suppress(OSError):
                if _OURS.fullmatch(file.name):
                    found[file] = file.stat()
        return {f: found[f].st_size for f in sorted(found, key=lambda f: -found[f].st_mtime_ns)}


def key_of(*parts: object) -> str:
    """Of these values, this product's code and tables, and the libraries' versions."""
    digest = hashlib.sha256(_environment())
    for part in parts:
        digest.update(
            hashlib.sha256(part if isinstance(part, bytes) else repr(part).encode()).digest()
        )
    return digest.hexdigest()


def file_digest(file: Path) -> bytes:
    with file.open("rb") as contents:
        return hashlib.file_digest(contents, "sha256").digest()


@cache
def _environment() -> bytes:
    root = Path(__file__).parents[1]
    patterns = ["geometry/**/*.py", "geometry/**/*.csv", "scenes/**/*.py", "olsgeo/**/*.py"]
    files = sorted(file for pattern in patterns for file in root.glob(pattern))
    versions = repr([platform.python_version(), *map(version, LIBRARIES)]).encode()
    return b"".join([versions, *map(file_digest, files)])


def _checksum(key: str, contents: bytes) -> bytes:
    return hashlib.sha256(key.encode() + contents).digest()

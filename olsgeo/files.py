"""Output that appears whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from geometry import InputError


@contextmanager
def workshop(folder: Path) -> Iterator[Path]:
    """A scratch folder inside `folder`, so that a finished file moves out of it in one step."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".olsgeo-", dir=folder) as scratch:
            yield Path(scratch)
    except OSError as error:
        raise InputError(
            f"Cannot write in {folder}: {error.strerror or error}. Choose another with --out."
        ) from error

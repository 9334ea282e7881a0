"""Output that appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def workshop(folder: Path) -> Iterator[Path]:
    """A scratch folder inside `folder`, so that a finished file moves out of it in one step."""
    is_new = not os.path.lexists(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".olsgeo-", dir=folder) as scratch:
            yield Path(scratch)
    except OSError as error:
        from geometry import InputError

        raise InputError(
            f"Cannot write in {folder}: {error.strerror or error}. Choose another with --out."
        ) from error
    finally:
        # A run that made nothing leaves no empty folder.
        if is_new:
            with suppress(OSError):
                folder.rmdir()

"""Whatever goes wrong while drawing, as one message for the page."""

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import DecodeError

from geometry import InputError


@contextmanager
def explained(files: Iterable[Path]) -> Iterator[None]:
    """Raises only `InputError`. A fault in one of these files is told with its line."""
    try:
        yield
    except InputError:
        raise
    except DecodeError as error:
        raise InputError("The server does not understand the page. Reload the page.") from error
    # A user's scene may do anything, even call exit(), and the server must live on.
    except (Exception, SystemExit) as error:
        places = [
            (Path(at.filename), at.lineno) for at in traceback.extract_tb(error.__traceback__)
        ]
        cause = str(error)
        if isinstance(error, SyntaxError):
            places.append((Path(error.filename or ""), error.lineno))
            cause = error.msg
        watched = {file.resolve() for file in files}
        file, line = [places[-1], *(at for at in places if at[0].resolve() in watched)][-1]
        raise InputError(f"{file.name}, line {line}: {type(error).__name__}: {cause}") from error

"""`olsgeo cache`."""

from typing import Annotated

import typer

from olsgeo.commands.data_options import printable


def cache(clear: Annotated[bool, typer.Option("--clear", help="Empty it.")] = False) -> None:
    """Show or clear the cache of rendered steps."""
    from olsgeo.cache import LIMIT, Cache

    store = Cache()
    if clear:
        store.trim(0)
    used = sum(store.entries().values())
    print(printable(f"{store.folder}: {used / 1e6:,.0f} MB of at most {LIMIT / 1e6:,.0f} MB"))

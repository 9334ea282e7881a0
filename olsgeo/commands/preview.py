"""`olsgeo preview`."""


def preview() -> None:
    """Step through the scenes in a browser, orbit them and drag their data."""
    from geometry import InputError

    raise InputError("The preview has no page yet. Use `olsgeo figure`.")

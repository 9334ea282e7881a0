"""The largest problem that is attempted. Each check comes before the memory is spent."""

from geometry.errors import InputError

MOST_ROWS = 1_000_000
MOST_COLUMNS = 500
MOST_CELLS = 50_000_000
MOST_BYTES = 500_000_000


def check_table(name: str, rows: int, cells: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"{name} has more than {MOST_ROWS:,} rows; use a sample of them.")
    if cells > MOST_CELLS:
        raise InputError(f"{name} has more than {MOST_CELLS:,} cells; delete unused columns.")


def check_design(cause: str, rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(
            f"{cause} would give X {columns:,} columns, and the limit is {MOST_COLUMNS}. "
            "Use fewer terms or levels."
        )
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"{cause} would give X {rows:,} rows by {columns:,} columns, and the limit is "
            f"{MOST_CELLS:,} cells. Use fewer rows, terms or levels."
        )

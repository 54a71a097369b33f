"""How large a table may be."""

from reportgen.errors import InputError

MOST_ROWS = 5_000_000
MOST_COLUMNS = 2_000
MOST_BYTES = 2_000_000_000  # of a file
MOST_PIPED = 500_000_000  # bytes of standard input, which has to be held before it is counted
MOST_LINE = 4_000_000  # bytes
MOST_UNPACKED = 300_000_000  # bytes of a workbook
MOST_SHEET = 10_000_000  # cells from A1 to a sheet's last filled row and column


def hold(source: str, count: int, most: int, unit: str) -> None:
    if count > most:
        raise InputError(f"{source} is too large: the limit is {most:,} {unit}.")

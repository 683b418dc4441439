"""How much LexDash reads at once. Past a limit it refuses before doing any work."""

from lexdash.errors import InputError

MEGABYTE = 1_000_000
MAX_FILES = 20_000

megabytes = 200
"""The largest input, from which the other limits follow. A server for a room lowers it."""


def check_size(name: str, size: int, *, unpacked: bool = False) -> None:
    limit = 2 * megabytes if unpacked else megabytes
    if size > limit * MEGABYTE:
        raise InputError(
            f"{name} {'unpacks to' if unpacked else 'is'} {size / MEGABYTE:,.0f} MB, and the "
            f"limit is {limit} MB. Split it into smaller parts."
        )


def check_count(name: str, files: int) -> None:
    if files > MAX_FILES:
        raise InputError(f"{name} holds over {MAX_FILES:,} files, the limit. Split it into parts.")


def check_cells(name: str, cells: float) -> None:
    if cells > (limit := 100_000 * megabytes):
        raise InputError(
            f"{name} spans over {limit:,} cells, the limit. Split it, or delete any stray cell "
            "far from the table."
        )


def check_length(name: str, text: str) -> None:
    if len(text) > (limit := 60_000 * megabytes):
        raise InputError(
            f"{name} has {len(text):,} characters, and the limit for one text is {limit:,} "
            f"(about {limit // 6:,} words). Split it into shorter texts."
        )

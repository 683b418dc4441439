"""How much LexDash reads at once. Past a limit it refuses before doing any work."""

from lexdash.errors import InputError

MEGABYTE = 1_000_000
MAX_BYTES = 200 * MEGABYTE
MAX_UNPACKED_BYTES = 400 * MEGABYTE
MAX_FILES = 20_000
MAX_CELLS = 20_000_000
MAX_TEXT_CHARACTERS = 12_000_000


def check_size(name: str, size: int, *, unpacked: bool = False) -> None:
    limit = MAX_UNPACKED_BYTES if unpacked else MAX_BYTES
    if size > limit:
        raise InputError(
            f"{name} {'unpacks to' if unpacked else 'is'} {size / MEGABYTE:,.0f} MB, and the "
            f"limit is {limit // MEGABYTE} MB. Split it into smaller parts."
        )


def check_count(name: str, files: int) -> None:
    if files > MAX_FILES:
        raise InputError(f"{name} holds over {MAX_FILES:,} files, the limit. Split it into parts.")


def too_many_cells(name: str) -> InputError:
    return InputError(
        f"{name} spans over {MAX_CELLS:,} cells, the limit. Split it, or delete any stray cell "
        "far from the table."
    )


def check_length(name: str, text: str) -> None:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(
            f"{name} has {len(text):,} characters, and the limit for one text is "
            f"{MAX_TEXT_CHARACTERS:,} (about two million words). Split it into shorter texts."
        )

"""A Report as the bytes of a file."""

from collections.abc import Callable

from lexdash.errors import InputError
from lexdash.phrasing import listed
from lexdash.reports import html, spreadsheets
from lexdash.reports.model import Report

WRITERS: dict[str, Callable[[Report], bytes]] = {
    ".html": lambda report: html.document(report).encode(),
    ".xlsx": spreadsheets.workbook,
    # Without the byte-order mark Excel misreads accents.
    ".csv": lambda report: spreadsheets.csv(report.table()).encode("utf-8-sig"),
    ".txt": lambda report: report.methods_with_references.encode("utf-8-sig"),
}


def export(report: Report, suffix: str) -> bytes:
    """The whole report (.html), its tables (.xlsx), its main table (.csv) or its methods (.txt)."""
    check_suffix(suffix)
    return WRITERS[suffix.lower()](report)


def check_suffix(suffix: str) -> None:
    if suffix.lower() not in WRITERS:
        raise InputError(f"The output file's name must end in {listed(WRITERS, last='or')}.")

"""A Report on a terminal, down a pipe or in a file."""

import gc
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from lexdash import progress
from lexdash.errors import InputError

if TYPE_CHECKING:
    from lexdash.reports import Report

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def deliver(
    build: Callable[[], "Report"],
    output: Path | None,
    inputs: Sequence[Path | None],
    attachments: Mapping[str, Path | None] | None = None,
) -> None:
    """Build the report, with progress shown, and put it and its attachments where asked."""
    # Imports and large inputs make many objects that all stay alive: looking for cycles is waste.
    gc.set_threshold(200_000)
    from lexdash.reports.export import check_suffix, export
    from lexdash.reports.spreadsheets import csv

    if output:
        check_suffix(output.suffix)
    wanted = {key: path for key, path in (attachments or {}).items() if path}
    for path in filter(None, [output, *wanted.values()]):
        _protect_inputs(path, inputs)
    with _progress_bar():
        report = build()
        for key, path in wanted.items():
            if key not in report.attachments:
                raise InputError(f"This input gives no {key} to write to {path}. {report.finding}")
            _write(path, report.attachments[key].make())
        if output:
            _write(output, export(report, output.suffix))
        piped = "" if output or sys.stdout.isatty() else csv(report.table())
    if piped or output:
        sys.stdout.write(piped)
        lines = [report.read, *report.problems, report.finding, *report.notes]
        print(
            printable("\n".join([*lines, f"Wrote {output}."] if output else lines)), file=sys.stderr
        )
    else:
        from lexdash.cli.terminal import print_report

        print_report(report)


def printable(text: str) -> str:
    """Text without the control characters by which a file could steer a terminal."""
    return _CONTROL.sub(" ", text)


def _protect_inputs(output: Path, inputs: Iterable[Path | None]) -> None:
    target = output.resolve()
    if target.exists() and any(path and target.is_relative_to(path.resolve()) for path in inputs):
        raise InputError(f"{output} is part of the input, and would be lost. Choose another name.")


def _write(output: Path, content: bytes) -> None:
    try:
        output.write_bytes(content)
    except OSError as error:
        raise InputError(
            f"{output} could not be written: {error.strerror}. Check that its folder exists and "
            "that no other program has it open."
        ) from error


@contextmanager
def _progress_bar() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1, visible=False)

        def show(label: str, done: float) -> None:
            bar.update(task, description=label, completed=done, visible=True)

        with progress.listening(show):
            yield

"""The `lexdash` command. Each analysis imports its libraries only when it runs."""

import io
import sys

import typer

from lexdash.cli import dashboard, responses, russian, transcripts, validity, vocabulary
from lexdash.errors import InputError

# A traceback's local variables would print users' text.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.callback(invoke_without_command=True)(dashboard.dashboard)
app.command()(transcripts.transcripts)
app.command()(validity.validity)
app.command()(responses.responses)
app.command()(vocabulary.vocabulary)
app.command()(russian.russian)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows pipes would use a code page
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="lexdash")
    except InputError as error:
        from lexdash.cli.output import printable

        sys.exit(printable(f"Error: {error}"))

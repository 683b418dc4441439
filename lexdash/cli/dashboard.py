"""`lexdash` with no analysis named: start the dashboard."""

import runpy
import sys
from typing import Annotated

import typer

import lexdash


def dashboard(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(help="By default the first free one from 8501.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in a browser.")] = True,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets anyone on this network in, with no password.")
    ] = "127.0.0.1",
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Start the LexDash dashboard, or run one of its analyses on files."""
    if version:
        print(f"LexDash {lexdash.__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    from lexdash.examples import APP_ROOT

    hosts = ["*"] if host == "0.0.0.0" else [host, "localhost", "127.0.0.1"]
    sys.argv = [
        *("streamlit", "run", str(APP_ROOT / "app.py")),
        f"--server.address={host}",
        f"--server.headless={not browser}",
        *(f"--server.allowedHosts={name}" for name in hosts),
        *([f"--server.port={port}"] if port else []),
    ]
    runpy.run_module("streamlit", run_name="__main__")

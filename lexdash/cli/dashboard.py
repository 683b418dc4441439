"""`lexdash` with no analysis named: start the dashboard."""

import runpy
import sys
from typing import Annotated

import typer

import lexdash

_ROOM_MEGABYTES = 10


def dashboard(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(help="By default the first free one from 8501.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in a browser.")] = True,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets anyone on this network in, with no password.")
    ] = "127.0.0.1",
    max_mb: Annotated[
        int | None, typer.Option(min=1, help="The largest input: 200, or 10 with --host.")
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Start the LexDash dashboard, or run one of its analyses on files."""
    if version:
        print(f"LexDash {lexdash.__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    from lexdash.examples import APP_ROOT

    is_room = host not in ("127.0.0.1", "localhost")
    max_mb = max_mb or (_ROOM_MEGABYTES if is_room else None)
    hosts = ["*"] if host == "0.0.0.0" else [host, "localhost", "127.0.0.1"]
    sys.argv = [
        *("streamlit", "run", str(APP_ROOT / "app.py")),
        f"--server.address={host}",
        f"--server.headless={not browser}",
        *(f"--server.allowedHosts={name}" for name in hosts),
        *([f"--server.maxUploadSize={max_mb}"] if max_mb else []),
        *(["--server.disconnectedSessionTTL=300"] if is_room else []),
        *([f"--server.port={port}"] if port else []),
    ]
    runpy.run_module("streamlit", run_name="__main__")

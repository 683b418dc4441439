"""The arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

_READING = "Reading the files"

Paths = Annotated[list[Path], typer.Argument(help="Files, folders or zips.", show_default=False)]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        help="Write the main table (.csv), all tables (.xlsx), the report (.html) or the methods "
        "paragraph (.txt).",
    ),
]
TextColumns = Annotated[
    list[str] | None,
    typer.Option(
        "--text", help="A table's column of text. Repeat to stack.", rich_help_panel=_READING
    ),
]
IdColumn = Annotated[
    str | None, typer.Option("--id", help="A table's column of ids.", rich_help_panel=_READING)
]
Sheet = Annotated[
    str | None,
    typer.Option(help="A workbook's sheet. By default the fullest.", rich_help_panel=_READING),
]
HeaderRow = Annotated[
    int | None, typer.Option(min=0, help="From 1; 0 if there is none.", rich_help_panel=_READING)
]
Encoding = Annotated[
    str | None,
    typer.Option(help="Such as cp1251. By default it is found.", rich_help_panel=_READING),
]
Metadata = Annotated[
    Path | None,
    typer.Option(help="A table about the texts, joined by id.", rich_help_panel=_READING),
]


def panel(title: str, **shared: Any) -> Callable[..., Any]:
    """Makes the options that `--help` lists under one title: `option(help, *names)`."""

    def option(help: str, *names: str, **own: Any) -> Any:
        keywords: dict[str, Any] = {"help": help, "rich_help_panel": title} | shared | own
        return typer.Option(*names, **keywords)

    return option


counting = panel("Counting words")

Speakers = Annotated[list[str] | None, counting("Whose words. Repeat for several labels.")]
Convention = Annotated[Literal["lexdash", "clan"], counting("clan counts as FREQ does.")]
Unit = Annotated[Literal["forms", "lemmas", "content"], counting("What is counted.")]
Language = Annotated[str, counting("For lemmas and fillers, such as en, de or es.")]
KeepRepetitions = Annotated[
    bool, counting("Count repeated and revised words.", "--keep-repetitions")
]
Tasks = Annotated[
    Literal["apart", "together"] | None,
    counting("CHAT's gems. By default apart; with clan, together."),
]

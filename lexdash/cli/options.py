"""The arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer


def panel(title: str, **shared: Any) -> Callable[..., Any]:
    """Makes the options that `--help` lists under one title: `option(help, *names)`."""

    def option(help: str, *names: str, **own: Any) -> Any:
        keywords: dict[str, Any] = {"help": help, "rich_help_panel": title} | shared | own
        return typer.Option(*names, **keywords)

    return option


reading, counting = panel("Reading the files"), panel("Counting words")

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
TextColumns = Annotated[list[str] | None, reading("A column of text. Repeat to stack.", "--text")]
IdColumn = Annotated[str | None, reading("A table's column of ids.", "--id")]
Sheet = Annotated[str | None, reading("A workbook's sheet. By default the fullest.")]
HeaderRow = Annotated[int | None, reading("From 1; 0 if there is none.", min=0)]
Encoding = Annotated[str | None, reading("Such as cp1251. By default it is found.")]
Metadata = Annotated[Path | None, reading("A table about the texts, joined by id.")]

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

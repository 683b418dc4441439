"""`lexdash validity`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexdash.cli import options
from lexdash.cli.output import deliver

if TYPE_CHECKING:
    from lexdash.reports import Report


_study = options.panel("The study")


def validity(
    paths: options.Paths,
    output: options.Output = None,
    lavaan: Annotated[
        Path | None, typer.Option(help="Also write an R script that fits both models.")
    ] = None,
    measures: Annotated[str, _study("The models' measures. By default mtld,mattr,d,ttr.")] = "",
    pair: Annotated[str, _study("The two that Model B links. By default d,ttr.")] = "",
    subject: Annotated[
        str | None, _study("The column that identifies people; '' for none.")
    ] = None,
    task: Annotated[str | None, _study("Only this task.")] = None,
    logs: Annotated[bool, _study("Model the logarithms of MTLD and D.", "--logs")] = False,
    drop_outliers: Annotated[
        bool, _study("Leave outliers out of the models.", "--drop-outliers")
    ] = False,
    fill_d: Annotated[bool, _study("Fill in a table's missing D from HD-D.", "--fill-d")] = False,
    cut_from: Annotated[
        int | None, _study("The longest length of the drift plot. By default about the median.")
    ] = None,
    paper: Annotated[bool, _study("Show the paper's figures beside the cohort's.")] = True,
    speaker: options.Speakers = None,
    rules: options.Convention = "lexdash",
    unit: options.Unit = "forms",
    language: options.Language = "en",
    keep_repetitions: options.KeepRepetitions = False,
    tasks: options.Tasks = None,
    text: options.TextColumns = None,
    id_column: options.IdColumn = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
    encoding: options.Encoding = None,
    metadata: options.Metadata = None,
) -> None:
    """Find which measures of diversity hold up in a cohort's transcripts or table of scores."""

    def build() -> "Report":
        from lexdash import diversity
        from lexdash.files import Reading, gather
        from lexdash.reports.validity import View, report
        from lexdash.validity import Settings, analyse, read
        from lexdash.words import Rules

        counting = diversity.Settings(
            Rules(rules, keep_repetitions=keep_repetitions, unit=unit, language=language),
            speakers=tuple(speaker or ()),
            tasks_apart=None if tasks is None else tasks == "apart",
            person=subject,
        )
        settings = Settings(
            counting,
            indicators=_names(measures),
            pair=_names(pair),
            task=task,
            logs=logs,
            drop_outliers=drop_outliers,
            fill_d=fill_d,
            longest=cut_from,
            id_column=id_column,
        )
        reading = Reading(encoding, sheet, header_row, tuple(text or ()), id_column)
        data = read(gather(paths), reading, gather([metadata])[0] if metadata else None)
        return report(analyse(data, settings), View(paper))

    deliver(build, output, [*paths, metadata], {"script": lavaan})


def _names(listed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, listed.split(","))))

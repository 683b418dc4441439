"""`lexdash russian`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexdash.cli import options
from lexdash.cli.output import deliver
from lexdash.errors import InputError
from lexdash.phrasing import listed, quoted

if TYPE_CHECKING:
    from lexdash.reports import Report


_profiling, _training = options.panel("Profiling"), options.panel("Training a profiler")


def russian(
    paths: options.Paths,
    output: options.Output = None,
    with_metadata: Annotated[
        bool, typer.Option("--with-metadata", help="Put the metadata in the main table.")
    ] = False,
    model: Annotated[Path | None, _profiling("A saved profiler, in place of the paper's.")] = None,
    ratings: Annotated[
        Path | None, _profiling("A table of nouns and their abstractness, from 1 to 5.")
    ] = None,
    restore: Annotated[
        list[str] | None,
        _profiling(
            "Count as running text: headings, captions, exercise-numbers, formulas, page-numbers, "
            "running-heads or all. Repeatable."
        ),
    ] = None,
    passage_words: Annotated[
        int | None, _profiling("The length of a passage. By default 875, or the profiler's.")
    ] = None,
    show: Annotated[str | None, _profiling("Report on the text with this id.")] = None,
    passage: Annotated[int | None, _profiling("Report on this passage of it.")] = None,
    plot: Annotated[str, _profiling("The column to plot in the report.")] = "fk_sis",
    train: Annotated[bool, _training("Train a profiler on labelled texts.", "--train")] = False,
    label: Annotated[
        str | None, _training("The column of labels. By default it is found; subfolders serve.")
    ] = None,
    source: Annotated[
        str | None, _training("A column, such as the book, whose texts are held out together.")
    ] = None,
    features: Annotated[Literal["paper", "all"], _training("The features to try.")] = "paper",
    level: Annotated[float, _training("The p under which a feature stays.")] = 0.05,
    save_model: Annotated[Path | None, _training("Write the profiler to this .json file.")] = None,
    text: options.TextColumns = None,
    id_column: options.IdColumn = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
    encoding: options.Encoding = None,
    metadata: options.Metadata = None,
) -> None:
    """Profile Russian texts: reading grade, features and subject. Or train a profiler."""
    if save_model and save_model.suffix.lower() != ".json":
        raise InputError("The profiler's file name must end in .json.")

    def build() -> "Report":
        from lexdash import russian as analysis
        from lexdash.files import Reading, gather, read_corpus
        from lexdash.reports.russian import View, report, training_report

        settings = analysis.Settings(
            analysis.load_model(model) if model else analysis.published_model(),
            analysis.load_ratings(ratings) if ratings else analysis.bundled_ratings(),
            _kinds(restore or []),
            passage_words,
        )
        reading = Reading(encoding, sheet, header_row, tuple(text or ()), id_column)
        corpus = read_corpus(gather(paths), reading, gather([metadata])[0] if metadata else None)
        result = analysis.analyse(corpus, settings)
        if not (train or label or save_model):
            return report(result, View(show, passage, plot, with_metadata or bool(metadata)))
        plan = analysis.Plan(label, source, features, level)
        return training_report(analysis.train(result, plan))

    deliver(build, output, [*paths, metadata, model, ratings], {"profiler": save_model})


def _kinds(names: list[str]) -> frozenset[str]:
    from lexdash.russian import Aside

    kinds = {f"{kind.replace(' ', '-')}s": {kind} for kind in Aside} | {"all": set(Aside)}
    if unknown := [name for name in names if name not in kinds]:
        raise InputError(f"--restore takes {listed(kinds, last='or')}, not {quoted(unknown[0])}.")
    return frozenset(kind for name in names for kind in kinds[name])

"""`lexdash transcripts`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexdash.cli import options
from lexdash.cli.output import deliver

if TYPE_CHECKING:
    from lexdash.reports import Report


_measuring, _comparing = options.panel("Measures"), options.panel("Comparing")


def transcripts(
    paths: options.Paths,
    output: options.Output = None,
    intervals: Annotated[bool, typer.Option(help="Put 95% intervals in the main table.")] = True,
    with_metadata: Annotated[
        bool, typer.Option("--with-metadata", help="Put the metadata in the main table.")
    ] = False,
    speaker: options.Speakers = None,
    rules: options.Convention = "lexdash",
    unit: options.Unit = "forms",
    language: options.Language = "en",
    fillers: Annotated[
        str | None, options.counting("Fillers in place of the usual: 'um, uh'.")
    ] = None,
    keep_repetitions: options.KeepRepetitions = False,
    spoken_forms: Annotated[
        bool, options.counting("Count errors as spoken, not as their targets.", "--spoken-forms")
    ] = False,
    complete_only: Annotated[
        bool,
        options.counting("In SALT, only complete, intelligible utterances.", "--complete-only"),
    ] = False,
    leave_out: Annotated[
        list[str] | None, options.counting("A word not to count. Repeatable.")
    ] = None,
    replace: Annotated[list[str] | None, options.counting("WORD=OTHER. Repeatable.")] = None,
    tasks: options.Tasks = None,
    window: Annotated[list[int] | None, _measuring("A MATTR window. By default 10 and 50.")] = None,
    segment: Annotated[int, _measuring("MSTTR's segment.")] = 50,
    threshold: Annotated[float, _measuring("MTLD's threshold.")] = 0.72,
    hdd_sample: Annotated[int, _measuring("HD-D's sample.")] = 42,
    change: Annotated[
        bool | None, _comparing("One speaker over time, or several speakers.", "--change/--cohort")
    ] = None,
    reverse: Annotated[bool, _comparing("Undated samples are latest first.", "--reverse")] = False,
    group: Annotated[str | None, _comparing("The column to compare groups by.")] = None,
    subject: Annotated[str | None, _comparing("The column that identifies people.")] = None,
    task: Annotated[str | None, _comparing("Only this task.")] = None,
    sample: Annotated[str | None, _comparing("Report on the sample with this id.")] = None,
    reference: Annotated[
        list[Path] | None, _comparing("Other people's transcripts, to place one speaker among.")
    ] = None,
    reference_group: Annotated[
        str | None, _comparing("Place the speaker in this group of --group.")
    ] = None,
    text: options.TextColumns = None,
    id_column: options.IdColumn = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
    encoding: options.Encoding = None,
    metadata: options.Metadata = None,
) -> None:
    """Score how varied the vocabulary of transcripts is, and compare them."""

    def build() -> "Report":
        from lexdash import diversity
        from lexdash.files import Reading, gather, read_corpus
        from lexdash.reports.transcripts import View, report
        from lexdash.words import Rules, split_words

        reading = Reading(encoding, sheet, header_row, tuple(text or ()), id_column)
        corpus = read_corpus(gather(paths), reading, gather([metadata])[0] if metadata else None)
        settings = diversity.Settings(
            Rules(
                rules,
                None if fillers is None else tuple(split_words(fillers)),
                keep_repetitions,
                spoken_forms,
                complete_only,
                (*((word, "") for word in leave_out or ()), *map(_replacement, replace or ())),
                unit,
                language,
            ),
            diversity.Parameters(
                tuple(window or diversity.Parameters.windows), segment, threshold, hdd_sample
            ),
            speakers=tuple(speaker or ()),
            tasks_apart=None if tasks is None else tasks == "apart",
            person=subject,
        )
        others = read_corpus(gather(reference)) if reference else None
        view = View(
            None if change is None else "change" if change else "cohort",
            sample,
            task,
            group,
            reference_group,
            intervals,
            with_metadata or bool(metadata or group),
            reverse,
        )
        return report(diversity.analyse(corpus, settings, others), view)

    deliver(build, output, [*paths, *(reference or ()), metadata])


def _replacement(pair: str) -> tuple[str, str]:
    word, equals, other = pair.partition("=")
    if not equals:
        raise typer.BadParameter("Write it as WORD=OTHER.", param_hint="--replace")
    return word, other

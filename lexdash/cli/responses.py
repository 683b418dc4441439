"""`lexdash responses`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from lexdash.cli import options
from lexdash.cli.output import deliver

if TYPE_CHECKING:
    from lexdash.reports import Report


def _in(panel: str, help: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel=panel, **limits)


_COLUMNS, _WORDS, _TESTS = "Columns (each is found; '' says that there is none)", "Words", "Tests"
_MAP, _FILES = "The map in the report and on the slide", "Other files to write"


def responses(
    paths: options.Paths,
    output: options.Output = None,
    group: Annotated[str | None, _in(_COLUMNS, "The groups to compare.")] = None,
    subject: Annotated[str | None, _in(_COLUMNS, "Identifies students.")] = None,
    time: Annotated[str | None, _in(_COLUMNS, "Tells earlier from later.")] = None,
    question_column: Annotated[str | None, _in(_COLUMNS, "Names the questions.")] = None,
    question: Annotated[str | None, _in(_COLUMNS, "Only this question of that column.")] = None,
    unit: Annotated[Literal["stems", "lemmas", "forms"], _in(_WORDS, "What is counted.")] = "stems",
    language: Annotated[str, _in(_WORDS, "Such as en, de or es.")] = "en",
    stop_words: Annotated[str | None, _in(_WORDS, "In place of the usual list: 'a, the'.")] = None,
    leave_out: Annotated[list[str] | None, _in(_WORDS, "One more stop word. Repeatable.")] = None,
    min_responses: Annotated[
        int | None, _in(_WORDS, "The fewest responses for a mapped word. Usually 3.", min=1)
    ] = None,
    presence: Annotated[
        bool | None, _in(_WORDS, "Map whether words are used, or how often.", "--presence/--counts")
    ] = None,
    distance: Annotated[
        Literal["braycurtis", "jaccard", "cosine", "hellinger", "euclidean"],
        _in(_TESTS, "For PCoA and the group tests."),
    ] = "braycurtis",
    permutations: Annotated[int, _in(_TESTS, "For every p.", min=19, max=99_999)] = 999,
    axis_test: Annotated[
        int, _in(_TESTS, "Test the axes with so many shuffles.", min=0, max=9_999)
    ] = 0,
    balanced: Annotated[
        int, _in(_TESTS, "PERMANOVA on so many balanced samples.", min=0, max=9_999)
    ] = 0,
    seed: Annotated[int, _in(_TESTS, "For shuffles and samples.", min=0)] = 0,
    method: Annotated[Literal["pcoa", "dca"], _in(_MAP, "The table has both.", "--map")] = "pcoa",
    downweight: Annotated[bool, _in(_MAP, "Down-weight rare words in DCA.")] = True,
    colour: Annotated[
        str | None, _in(_MAP, "A column. By default the groups.", "--colour", "--color")
    ] = None,
    shape: Annotated[str | None, _in(_MAP, "A column. By default as the colour.")] = None,
    axis: Annotated[
        list[int] | None, _in(_MAP, "Give it twice, or three times for 3-D.", min=1, max=4)
    ] = None,
    lines: Annotated[bool, _in(_MAP, "Draw each student's path.", "--lines")] = False,
    find: Annotated[str, _in(_MAP, "Light up the answers that use this word.")] = "",
    slide: Annotated[Path | None, _in(_FILES, "A slide (.pptx).")] = None,
    matrix: Annotated[Path | None, _in(_FILES, "The map's word matrix (.csv).")] = None,
    distances: Annotated[Path | None, _in(_FILES, "Distances for scikit-bio or QIIME 2.")] = None,
    ordination: Annotated[Path | None, _in(_FILES, "The map for scikit-bio or QIIME 2.")] = None,
    layout: Annotated[
        Literal["lines", "files", "matrix"] | None,
        _in("Reading the files", "An answer a line, an answer a file, or a ready word matrix."),
    ] = None,
    text: options.TextColumns = None,
    id_column: options.IdColumn = None,
    sheet: options.Sheet = None,
    header_row: options.HeaderRow = None,
    encoding: options.Encoding = None,
    metadata: options.Metadata = None,
) -> None:
    """Map how written answers differ, and test whether their groups do."""
    if axis and not 2 <= len(set(axis)) == len(axis) <= 3:
        raise typer.BadParameter("Give two or three different axes.", param_hint="--axis")

    def build() -> "Report":
        from lexdash import ecology
        from lexdash.files import Reading, gather
        from lexdash.reports.responses import View, report
        from lexdash.reports.responses.attachments import check_distances
        from lexdash.words import split_words, stems

        reading = Reading(encoding, sheet, header_row, tuple(text or ()), id_column)
        about = gather([metadata])[0] if metadata else None
        data = ecology.read_responses(gather(paths), reading, about, layout)
        stops = None if stop_words is None else tuple(split_words(stop_words))
        if leave_out:
            usual = () if data.counts else stems.stop_words(language)
            stops = (*(usual if stops is None else stops), *split_words(" ".join(leave_out)))
        settings = ecology.Settings(
            group=group,
            subject=subject,
            time=time,
            question_column=question_column,
            question=question,
            unit=unit,
            language=language,
            stop_words=stops,
            min_responses=min_responses,
            presence=presence,
            metric=distance,
            downweight=downweight,
            permutations=permutations,
            axis_shuffles=axis_test,
            balanced_draws=balanced,
            seed=seed,
        )
        result = ecology.analyse(data, settings)
        if distances:
            check_distances(result)
        view = View(method, colour, shape, tuple(axis or View.axes), lines=lines, search=find)
        return report(result, view)

    files = {
        "slide": slide,
        "word matrix": matrix,
        "distances": distances,
        "ordination": ordination,
    }
    deliver(build, output, [*paths, metadata], files)

"""`lexdash responses`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexdash.cli import options
from lexdash.cli.output import deliver

if TYPE_CHECKING:
    from lexdash.reports import Report


_columns = options.panel("Columns (each is found; '' says that there is none)")
_words, _tests = options.panel("Words"), options.panel("Tests")
_map = options.panel("The map in the report and on the slide")
_files = options.panel("Other files to write")


def responses(
    paths: options.Paths,
    output: options.Output = None,
    group: Annotated[str | None, _columns("The groups to compare.")] = None,
    subject: Annotated[str | None, _columns("Identifies students.")] = None,
    time: Annotated[str | None, _columns("Tells earlier from later.")] = None,
    question_column: Annotated[str | None, _columns("Names the questions.")] = None,
    question: Annotated[str | None, _columns("Only this question of that column.")] = None,
    unit: Annotated[Literal["stems", "lemmas", "forms"], _words("What is counted.")] = "stems",
    language: Annotated[str, _words("Such as en, de or es.")] = "en",
    stop_words: Annotated[str | None, _words("In place of the usual list: 'a, the'.")] = None,
    leave_out: Annotated[list[str] | None, _words("One more stop word. Repeatable.")] = None,
    min_responses: Annotated[
        int | None, _words("The fewest responses for a mapped word. Usually 3.", min=1)
    ] = None,
    presence: Annotated[
        bool | None, _words("Map whether words are used, or how often.", "--presence/--counts")
    ] = None,
    distance: Annotated[
        Literal["braycurtis", "jaccard", "cosine", "hellinger", "euclidean"],
        _tests("For PCoA and the group tests."),
    ] = "braycurtis",
    permutations: Annotated[int, _tests("For every p.", min=19, max=99_999)] = 999,
    axis_test: Annotated[int, _tests("Test the axes with so many shuffles.", min=0, max=9_999)] = 0,
    balanced: Annotated[
        int, _tests("PERMANOVA on so many balanced samples.", min=0, max=9_999)
    ] = 0,
    seed: Annotated[int, _tests("For shuffles and samples.", min=0)] = 0,
    method: Annotated[Literal["pcoa", "dca"], _map("The table has both.", "--map")] = "pcoa",
    downweight: Annotated[bool, _map("Down-weight rare words in DCA.")] = True,
    colour: Annotated[
        str | None, _map("A column. By default the groups.", "--colour", "--color")
    ] = None,
    shape: Annotated[str | None, _map("A column. By default as the colour.")] = None,
    axis: Annotated[
        list[int] | None, _map("Give it twice, or three times for 3-D.", min=1, max=4)
    ] = None,
    lines: Annotated[bool, _map("Draw each student's path.", "--lines")] = False,
    find: Annotated[str, _map("Light up the answers that use this word.")] = "",
    slide: Annotated[Path | None, _files("A slide (.pptx).")] = None,
    matrix: Annotated[Path | None, _files("The map's word matrix (.csv).")] = None,
    distances: Annotated[Path | None, _files("Distances for scikit-bio or QIIME 2.")] = None,
    ordination: Annotated[Path | None, _files("The map for scikit-bio or QIIME 2.")] = None,
    layout: Annotated[
        Literal["lines", "files", "matrix"] | None,
        options.reading("An answer a line, an answer a file, or a ready word matrix."),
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

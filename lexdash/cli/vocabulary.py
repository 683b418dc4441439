"""`lexdash vocabulary`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lexdash.cli import options as shared
from lexdash.cli.output import deliver
from lexdash.errors import InputError

if TYPE_CHECKING:
    from lexdash.reports import Report
    from lexdash.vocabulary import Mastery


_marking = shared.panel("Marking", show_default=False)
_bands = shared.panel("Bands", show_default=False)
_plan = shared.panel("Planning a test", show_default=False)
_study = shared.panel("Tests of other lengths", show_default=False)


def vocabulary(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Answers or totals, a file for each format. With none, plan a test."),
    ] = None,
    output: shared.Output = None,
    band: Annotated[
        list[int] | None,
        typer.Option(help="The words that the items stand for. Repeat for bands that differ."),
    ] = None,
    level: Annotated[float, typer.Option(help="The confidence level.")] = 0.95,
    score: Annotated[
        list[str] | None, typer.Option(help="A score in place of a file: 24/30. Repeatable.")
    ] = None,
    method: Annotated[
        Literal["exact", "wilson", "wald"], typer.Option(help="The interval. Wald is the paper's.")
    ] = "exact",
    test: Annotated[str | None, typer.Option(help="Of several tests, only this one.")] = None,
    key: Annotated[str, _marking("The right answers in order: B,A,D or BAD.")] = "",
    known_from: Annotated[float | None, _marking("Ratings from this up are known.")] = None,
    known_up_to: Annotated[float | None, _marking("Ratings up to this are known.")] = None,
    items: Annotated[int | None, _marking("The cells are totals out of this many.")] = None,
    blanks: Annotated[
        Literal["wrong", "skip"] | None, _marking("skip: a blank was not asked.")
    ] = None,
    options: Annotated[int | None, _marking("Correct for guessing among this many.")] = None,
    pseudoword: Annotated[
        list[str] | None, _marking("An invented word of a yes/no test. Repeatable.")
    ] = None,
    leave_out: Annotated[list[str] | None, _marking("A column that is no item.")] = None,
    count_in: Annotated[list[str] | None, _marking("A column that is an item.")] = None,
    bands: Annotated[
        str | None,
        _bands("30 for every 30 items, names, none, or a column of the item sheet."),
    ] = None,
    item_sheet: Annotated[
        Path | None, _bands("A table with a row for each item, giving its band.")
    ] = None,
    margin: Annotated[float | None, _plan("In words. By default 10% of the band.")] = None,
    compare: Annotated[
        list[int] | None, _plan("A length to weigh up. By default 30 and 60.")
    ] = None,
    cut: Annotated[str, _plan("The pass mark. By default 26/30.")] = "26/30",
    should_fail: Annotated[
        int | None, _plan("Words known by one who should fail. By default 80%.")
    ] = None,
    should_pass: Annotated[
        int | None, _plan("Words known by one who should pass. By default 95%.")
    ] = None,
    study: Annotated[bool, _study("Simulate tests of other lengths.", "--study")] = False,
    length: Annotated[
        list[int] | None, _study("A length to simulate. By default the paper's nine.")
    ] = None,
    draws: Annotated[int, _study("Tests of each length. By default 1000.")] = 1000,
    seed: Annotated[int, _study("For the random draws. By default 0.")] = 0,
    learner: Annotated[str | None, _study("Whose tests the report shows.")] = None,
    in_band: Annotated[str | None, _study("Of several bands, this one.")] = None,
    id_column: shared.IdColumn = None,
    sheet: shared.Sheet = None,
    header_row: shared.HeaderRow = None,
    encoding: shared.Encoding = None,
) -> None:
    """Plan a vocabulary test, say what its scores mean, or simulate tests of other lengths."""

    def build() -> "Report":
        from lexdash import vocabulary
        from lexdash.files import Reading, Source, gather, read_table
        from lexdash.reports.vocabulary import View, report

        typed = [Source.from_text("\n".join(score), "--score")] if score else []
        sources = [*gather(paths or ()), *typed]
        layout = vocabulary.Layout(id_column, tuple(leave_out or ()), tuple(count_in or ()))
        reading = Reading(encoding, sheet, header_row)
        sheets = vocabulary.read_sheets(sources, reading, layout) if paths or score else ()
        settings = vocabulary.Settings(
            band=None if not band else band[0] if len(band) == 1 else tuple(band),
            level=level,
            margin=margin,
            candidates=tuple(compare or length or ()),
            mastery=_mastery(cut, should_fail, should_pass, band[0] if band else None),
            marking=vocabulary.Marking(
                key, known_from, known_up_to, items, blanks and blanks == "skip"
            ),
            grouping=vocabulary.Grouping(
                int(bands) if bands and bands.isdecimal() else bands,
                tuple(pseudoword) if pseudoword else None,
            ),
            options=options,
            method=method,
            lengths=tuple(length or ()),
            draws=draws,
            seed=seed,
        )
        about_items = read_table(gather([item_sheet])[0]) if item_sheet else None
        is_study = study or (sheets and (length or compare or learner or in_band))
        view = View("study" if is_study else None, test, in_band, learner)
        return report(vocabulary.analyse(sheets, settings, about_items), view)

    deliver(build, output, [*(paths or ()), item_sheet])


def _mastery(cut: str, weaker: int | None, stronger: int | None, band: int | None) -> "Mastery":
    from lexdash.vocabulary import Mastery
    from lexdash.vocabulary.analysis import USUAL_BAND

    right, _, items = cut.partition("/")
    if not (right.strip().isdecimal() and items.strip().isdecimal() and int(items)):
        raise InputError("Write the pass mark with the number of items, as in --cut 26/30.")
    words = band or USUAL_BAND
    return Mastery(
        int(right) / int(items),
        Mastery.should_fail if weaker is None else weaker / words,
        Mastery.should_pass if stronger is None else stronger / words,
    )

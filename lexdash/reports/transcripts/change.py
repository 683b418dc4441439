"""The report on one speaker's change between samples."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import pandas as pd

from lexdash.diversity import Result
from lexdash.diversity.course import Course
from lexdash.diversity.jackknife import Change
from lexdash.diversity.measures import Measure, fewest_words_for_finding
from lexdash.errors import InputError
from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.groups import interval
from lexdash.reports.model import (
    MISSING,
    Block,
    Chart,
    Column,
    KeyFigure,
    MainTable,
    Report,
    Section,
    Table,
)
from lexdash.reports.transcripts import plots
from lexdash.reports.transcripts.common import (
    NOISE_NOTE,
    input_notes,
    noun,
    number,
    read_line,
    scores_table,
)
from lexdash.reports.transcripts.counted import counted_blocks
from lexdash.reports.transcripts.methods import methods
from lexdash.reports.transcripts.single import COUNTED_TAB

_METHOD = (
    "The first and last samples were taken to differ when their gap exceeded t(18) times the root "
    "of their summed squared standard errors."
)


def change_report(result: Result, table: MainTable, reverse: bool) -> Report:
    if len(result.ids) < 2:
        raise InputError("Only one sample is in that task, and a comparison needs two.")
    course = Course.of(result, reverse)
    result, lead = course.result, course.headline
    paragraph, cited = methods(result, lead, _METHOD)
    overview = []
    if lead:
        title = "Each sample with its 95% interval"
        overview.append(Chart(title, partial(plots.course, course, lead)))
    return Report(
        title=f"Change in lexical diversity: {result.ids[0]} to {result.ids[-1]}",
        read=read_line(result),
        finding=_finding(course, lead),
        key_figures=_key_figures(course, lead) if lead else [],
        overview=overview,
        sections=[
            Section("Change in detail", partial(_detail, course, lead), on_terminal=True),
            Section("All scores", lambda: [scores_table(result, "Every sample")], on_terminal=True),
            Section(COUNTED_TAB, partial(counted_blocks, result)),
        ],
        notes=[*input_notes(result), *_notes(course), NOISE_NOTE],
        problems=result.samples.problems,
        table=table,
        methods=paragraph,
        citations=cited,
    )


def _finding(course: Course, lead: Measure | None) -> str:
    result, unit = course.result, noun(course.result)
    first, last = quoted(result.ids[0]), quoted(result.ids[-1])
    if lead is None:
        shorter = min(course.end_lengths)
        return (
            f"{first if course.end_lengths[0] == shorter else last} has {counted(shorter, unit)}, "
            "too few to compare. Each sample needs at least "
            f"{fewest_words_for_finding(result.settings.parameters)}."
        )
    change, window = course.change(lead), lead.fewest_words
    figures = (
        f"from {window * change.before:.1f} to {window * change.after:.1f} different {unit}s in a "
        f"typical {window}"
    )
    smallest = f"{window * change.smallest_visible:.1f}"
    if change.is_clear:
        direction = "more" if change.after > change.before else "less"
        return (
            f"The vocabulary is {direction} varied in {last} than in {first}: {figures}. That is "
            f"beyond sampling noise, which could account for a change of up to {smallest}."
        )
    return (
        f"There is no clear change between {first} and {last}: {figures}, which is within "
        f"sampling noise. These samples could only have revealed a change of more than {smallest}."
    )


def _key_figures(course: Course, lead: Measure) -> list[KeyFigure]:
    change, table = course.change(lead), course.result.scores_with_intervals
    figures = []
    for end in (0, -1):
        row = table.iloc[end]
        ends = interval(row[f"{lead.key}_low"], row[f"{lead.key}_high"], lead.digits)
        label = f"{lead.short_name} in {table.index[end]}"
        detail = f"{ends}; {counted(row['tokens'], noun(course.result))}"
        if course.dates is not None:
            detail += "; " + f"{course.dates.iloc[end]:%d %b %Y}".replace(" ", "\N{NO-BREAK SPACE}")
        figures.append(KeyFigure(label, number(lead, row[lead.key]), detail))
    window, smallest = lead.fewest_words, change.smallest_visible
    in_words = f"{window * smallest:.1f} {noun(course.result)}s in {window}"
    return [
        *figures,
        KeyFigure("Change", _signed(change), _verdict(change).lower()),
        KeyFigure("Smallest visible change", number(lead, smallest), in_words),
    ]


def _notes(course: Course) -> list[str]:
    notes = []
    if course.has_unused_dates:
        notes.append(
            "The dates are not used, as some are missing, unclear or all the same. Check that the "
            "earliest sample is first, or write each date as 2027-01-31."
        )
    if len(tasks := course.result.tasks.unique()) > 1:
        names = listed(quoted(task or "unnamed") for task in tasks)
        notes.append(
            f"The samples come from different tasks ({names}), which itself moves the score."
        )
    if course.changes_at_equal_length:
        notes.append(
            "The samples differ much in length, so “Change in detail” also compares them at equal "
            "length."
        )
    return notes


def _detail(course: Course, lead: Measure | None) -> list[Block]:
    result = course.result
    changes = [course.change(measure) for measure in result.measures if measure.interval]
    caption = (
        f"Only {lead.short_name} makes the finding. Among several measures, one may pass by chance."
        if lead
        else ""
    )
    blocks: list[Block] = [_changes_table("First sample against last", changes, caption)]
    if equal := course.changes_at_equal_length:
        caption = f"The first {counted(min(course.end_lengths), noun(result))} of each."
        blocks.append(_changes_table("At equal length", equal, caption))
    if lead and len(result.ids) > 2:
        steps = list(pairwise(range(len(result.ids))))
        names = [f"{result.ids[before]} to {result.ids[after]}" for before, after in steps]
        changes = [course.change(lead, *step) for step in steps]
        blocks.append(_changes_table(f"{lead.short_name} step by step", changes, steps=names))
    return blocks


def _changes_table(
    title: str, changes: Sequence[Change], caption: str = "", steps: Sequence[str] = ()
) -> Table:
    frame = pd.DataFrame(
        {
            "Before": number(change.measure, change.before),
            "After": number(change.measure, change.after),
            "Change": _signed(change),
            "Smallest visible change": number(change.measure, change.smallest_visible),
        }
        for change in changes
    )
    columns = {name: Column(name, 0) for name in frame.columns}
    frame.insert(
        0, "Step" if steps else "Measure", list(steps or (c.measure.label for c in changes))
    )
    return Table(title, frame.assign(Verdict=list(map(_verdict, changes))), columns, caption)


def _signed(change: Change) -> str:
    gap = change.after - change.before
    return MISSING if pd.isna(gap) else f"{gap:+z.{change.measure.digits}f}"


def _verdict(change: Change) -> str:
    if change.is_clear is None:
        return "Too few words or repeats to tell"
    return "Beyond sampling noise" if change.is_clear else "Within sampling noise"

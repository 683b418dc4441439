"""The report on one sample."""

from functools import partial

import numpy as np
import pandas as pd

from lexdash.diversity import Result, citations, cohort
from lexdash.diversity.cohort import Standing
from lexdash.diversity.measures import Measure, fewest_words_for_finding, headline
from lexdash.phrasing import counted, p_value, quoted
from lexdash.reports.groups import interval
from lexdash.reports.model import (
    Block,
    Chart,
    Column,
    KeyFigure,
    MainTable,
    Report,
    Section,
    Table,
    Text,
)
from lexdash.reports.transcripts import plots
from lexdash.reports.transcripts.common import (
    NOISE_NOTE,
    input_notes,
    noun,
    number,
    read_line,
)
from lexdash.reports.transcripts.counted import counted_blocks, frequency_table
from lexdash.reports.transcripts.methods import methods
from lexdash.stats import ALPHA
from lexdash.stats.single_case import FEWEST_PEOPLE

COUNTED_TAB = "What was counted"
_PLACING = (
    "The speaker was compared with each reference person's mean score by the single-case t test "
    f"({citations.CRAWFORD})."
)


def single_report(result: Result, reference: Result | None, table: MainTable) -> Report:
    row = result.scores_with_intervals.iloc[0]
    lead = headline(result.settings.parameters, row["tokens"])
    finding, overview = _finding(result, row, lead), _score_chart(result, row, lead)
    paragraph, cited = methods(result, lead)
    notes = [*input_notes(result), NOISE_NOTE]
    problems = list(result.samples.problems)
    if reference and lead:
        standing = cohort.standing(result, reference, lead)
        finding += " " + _place_in_words(standing)
        overview = [Chart("Among the reference group", partial(plots.standing, standing))]
        paragraph, cited = methods(result, lead, _PLACING, citations.CRAWFORD)
        notes += _reference_notes(reference, standing)
        problems += [p for p in reference.samples.problems if p not in problems]
    else:
        notes.append(
            "No verified norms exist for these measures. Compare with the same speaker's other "
            "samples, or with a reference group of your own."
        )
    return Report(
        title=f"Lexical diversity: {result.ids[0]}",
        read=read_line(result),
        finding=finding,
        key_figures=_key_figures(result, row, lead),
        overview=overview,
        sections=[
            Section(COUNTED_TAB, partial(counted_blocks, result)),
            Section("All scores", partial(_all_scores, result, row), on_terminal=True),
            Section("Along the transcript", partial(_along, result, row, lead)),
            Section("Vocabulary growth", partial(_growth, result, row)),
            Section("Word frequencies", partial(_frequencies, result)),
        ],
        notes=notes,
        problems=problems,
        table=table,
        methods=paragraph,
        citations=cited,
    )


def _finding(result: Result, row: pd.Series, lead: Measure | None) -> str:
    unit = noun(result)
    if lead is None:
        fewest = fewest_words_for_finding(result.settings.parameters)
        return (
            f"This sample has {counted(row['tokens'], unit)}, too few to say how varied the "
            f"vocabulary is. That takes at least {fewest}."
        )
    window = lead.fewest_words
    typical, low, high = (window * row[lead.key + end] for end in ("", "_low", "_high"))
    digits = 0 if window >= 25 else 1
    return (
        f"In a typical stretch of {window} {unit}s, this speaker used {typical:.{digits}f} "
        f"different ones. Allowing for sampling noise, the figure lies between {low:.{digits}f} "
        f"and {high:.{digits}f}."
    )


def _place_in_words(standing: Standing) -> str:
    people = counted(len(standing.others), "person", "people")
    if (placed := standing.placement) is None:
        return (
            f"The reference group has {people} with this score, and placing a speaker takes at "
            f"least {FEWEST_PEOPLE} whose scores differ."
        )
    side = "below" if standing.value < placed.mean else "above"
    share = f"about {placed.percent_below:.0f}%"
    if not 1 <= placed.percent_below <= 99:
        share = "under 1%" if side == "below" else "over 99%"
    return (
        f"That is {side if placed.p < ALPHA else 'within'} the range expected from the reference "
        f"group of {people}: {share} of such people would score lower ({p_value(placed.p)})."
    )


def _reference_notes(reference: Result, standing: Standing) -> list[str]:
    mean = number(standing.measure, standing.others.mean())
    matched = (
        f"in the same task, {quoted(standing.task)}"
        if standing.task
        else "and the comparison holds only if they did the same task"
    )
    return [
        f"The reference people, from {reference.corpus.origin}, average {mean} on "
        f"{standing.measure.short_name}, {matched}."
    ]


def _key_figures(result: Result, row: pd.Series, lead: Measure | None) -> list[KeyFigure]:
    unit = noun(result)
    counts = KeyFigure(
        f"{unit.capitalize()}s counted", f"{row['tokens']:,.0f}", f"{row['types']:,.0f} different"
    )
    shown = [m for m in result.measures if m.interval == "log"]
    figures = []
    for measure in [lead, *shown] if lead else shown:
        low, high = row[f"{measure.key}_low"], row[f"{measure.key}_high"]
        ends = "" if np.isnan(low) else f"95% interval {interval(low, high, measure.digits)}"
        remark = result.remarks[measure.key].iloc[0]
        detail = "; ".join(filter(None, [ends, remark]))
        label = measure.name if measure.window else f"{measure.short_name} score"
        figures.append(KeyFigure(label, number(measure, row[measure.key]), detail))
    return [counts, *figures]


def _score_chart(result: Result, row: pd.Series, lead: Measure | None) -> list[Block]:
    shown = [m for m in result.measures if m.interval and not np.isnan(row[m.key])]
    if not lead:
        return []
    draw = partial(plots.scores, row, shown, lead)
    return [Chart("Scores with their 95% intervals", draw)]


def _all_scores(result: Result, row: pd.Series) -> list[Block]:
    frame = pd.DataFrame(
        {
            "Measure": measure.label,
            "Score": number(measure, row[measure.key]),
            "95% interval": interval(
                row[f"{measure.key}_low"], row[f"{measure.key}_high"], measure.digits
            )
            if measure.interval
            else "",
            "Note": result.remarks[measure.key].iloc[0],
            "What it means": measure.meaning,
        }
        for measure in result.measures
    )
    return [Table("Scores", frame, {name: Column(name, 0) for name in ("Score", "95% interval")})]


def _along(result: Result, row: pd.Series, lead: Measure | None) -> list[Block]:
    if lead is None:
        return [Text("The sample is too short to follow along its length.")]
    draw = partial(plots.along, result.samples.word_lists[0], lead, row[lead.key])
    caption = (
        "A dip is a stretch where the same words come back. Point at it to see where it starts."
    )
    return [Chart("Diversity along the transcript", draw, caption)]


def _growth(result: Result, row: pd.Series) -> list[Block]:
    if not (words := result.samples.word_lists[0]):
        return [Text("There are no words to plot.")]
    caption = (
        "The line climbs at each new word. D is fitted to draws of up to 50 words, so in a long "
        "sample the two lines may part."
    )
    draw = partial(plots.growth, words, row["d"])
    return [Chart("New words as the sample goes on", draw, caption)]


def _frequencies(result: Result) -> list[Block]:
    sample = result.samples.items[0]
    chart = Chart("The commonest words", partial(plots.commonest, sample.words))
    return [chart, frequency_table(sample)] if sample.words else [Text("There are no words.")]

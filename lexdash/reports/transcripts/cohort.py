"""The report on a batch of samples, and on its groups."""

from functools import partial

import pandas as pd

from lexdash.diversity import Result, cohort
from lexdash.diversity.measures import Measure, fewest_words_for_finding
from lexdash.phrasing import counted, listed, p_value, quoted
from lexdash.reports import figures, groups
from lexdash.reports.model import Block, Chart, Column, KeyFigure, MainTable, Report, Section, Table
from lexdash.reports.transcripts import plots
from lexdash.reports.transcripts.common import (
    input_notes,
    noun,
    number,
    read_line,
    scores_table,
)
from lexdash.reports.transcripts.methods import methods
from lexdash.stats import ALPHA, Comparison

SAMPLE_CHOICE = "sample"


def cohort_report(result: Result, column: str | None, table: MainTable) -> Report:
    lead = cohort.cohort_headline(result)
    comparison = cohort.compare(result, column, lead.key) if column and lead else None
    about = list(dict.fromkeys(filter(None, [column, result.person_column])))
    caption = "On the page, choose a row to open that transcript."
    sections = [
        Section(
            "Samples",
            lambda: [scores_table(result, "Every sample", caption, SAMPLE_CHOICE, about)],
            on_terminal=True,
        ),
        Section("Distributions", partial(_distributions, result, column)),
    ]
    finding, overview = _summary(result, lead), []
    if lead:
        sections.append(Section("Length", partial(_length, result, column, lead)))
        overview = [_distribution(result, column, lead)]
    if column and lead and comparison:
        finding = _group_finding(result, column, lead, comparison) or finding
        sections.insert(
            1, Section("Groups", partial(_groups, result, column, lead), on_terminal=True)
        )
    paragraph, cited = methods(result, lead, groups.method(comparison) if comparison else "")
    return Report(
        title=f"Lexical diversity of {counted(len(result.ids), 'sample')}",
        read=read_line(result),
        finding=finding,
        key_figures=_key_figures(result, lead),
        overview=overview,
        sections=sections,
        notes=[*input_notes(result), *_notes(result, column, lead, comparison)],
        problems=result.samples.problems,
        table=table,
        methods=paragraph,
        citations=cited,
    )


def _summary(result: Result, lead: Measure | None) -> str:
    unit = noun(result)
    if lead is None:
        fewest = fewest_words_for_finding(result.settings.parameters)
        return (
            f"No sample has the {fewest} {unit}s that it takes to say how varied a vocabulary is."
        )
    window, scores = lead.fewest_words, result.scores[lead.key].dropna()
    low, middle, high = window * scores.quantile([0.25, 0.5, 0.75])
    return (
        f"The middle sample has {middle:.1f} different {unit}s in a typical stretch of {window}. "
        f"Half of the samples lie between {low:.1f} and {high:.1f}."
    )


def _group_finding(result: Result, column: str, lead: Measure, comparison: Comparison) -> str:
    which = groups.named(column)
    if comparison.untestable:
        reason = f"The {which} cannot be compared: {comparison.untestable}."
        return f"{_summary(result, lead)} {reason}"
    means = comparison.groups["mean"].sort_values() * lead.fewest_words
    lowest, highest = quoted(means.index[0]), quoted(means.index[-1])
    figures = (
        f"{highest} averages {means.iloc[-1]:.1f} different {noun(result)}s in a typical "
        f"{lead.fewest_words} and {lowest} {means.iloc[0]:.1f} ({p_value(comparison.p)})."
    )
    if comparison.p < ALPHA:
        return f"The {which} differ in how varied their vocabulary is. {figures}"
    if comparison.design.has_repeats and comparison.design.smallest_p >= ALPHA:
        return f"There are too few people to tell whether the {which} differ. {figures}"
    return f"There is no clear difference between the {which}. {figures}"


def _key_figures(result: Result, lead: Measure | None) -> list[KeyFigure]:
    tokens, people = result.scores["tokens"], result.people.nunique()
    from_people = f"from {counted(people, 'person', 'people')}" if people < len(tokens) else ""
    shown = [
        KeyFigure("Samples", f"{len(tokens):,}", from_people),
        KeyFigure(
            "Median length",
            counted(tokens.median(), noun(result)),
            f"from {tokens.min():,} to {tokens.max():,}",
        ),
    ]
    for measure in [m for m in result.measures if m == lead or m.key == "mtld"]:
        low, middle, high = result.scores[measure.key].quantile([0.25, 0.5, 0.75])
        detail = f"middle half {groups.interval(low, high, measure.digits)}"
        shown.append(KeyFigure(f"Median {measure.short_name}", number(measure, middle), detail))
    return shown


def _notes(
    result: Result, column: str | None, lead: Measure | None, comparison: Comparison | None
) -> list[str]:
    notes = []
    if lead and (short := int(result.scores[lead.key].isna().sum())):
        notes.append(
            f"Too short for {lead.short_name}, and not in the finding: {counted(short, 'sample')}."
        )
    if column and (ungrouped := int(cohort.groups(result, column).isna().sum())):
        notes.append(
            f"Blank in {quoted(column)}, and so in no group: {counted(ungrouped, 'sample')}."
        )
    if comparison and comparison.design.has_repeats:
        by = quoted(result.person_column) if result.person_column else "the samples' names"
        notes.append(f"People who gave several samples (going by {by}) count once in the tests.")
    if column and comparison and not comparison.untestable:
        lengths = result.scores["tokens"].groupby(cohort.groups(result, column)).mean()
        ends = lengths.sort_values().iloc[[0, -1]]
        means = listed(f"{mean:,.0f} words in {quoted(group)}" for group, mean in ends.items())
        notes.append(f"Mean length is {means}. Length moves TTR and D more than MATTR and MTLD.")
    if result.tasks.nunique() > 1 and (column or "").casefold() != "task":
        notes.append(
            "The samples come from several tasks. Choose one task to compare like with like."
        )
    return notes


def _colours(result: Result, column: str) -> dict[str, str]:
    return figures.colours(cohort.groups(result, column).dropna())


def _distribution(result: Result, column: str | None, measure: Measure) -> Chart:
    if column is None or cohort.groups(result, column).isna().all():
        return Chart(
            measure.label,
            partial(figures.histogram, result.scores[measure.key], measure.short_name, "Samples"),
        )
    draw = partial(
        groups.distribution_figure,
        cohort.compare(result, column, measure.key),
        measure.short_name,
        _colours(result, column),
        result.ids,
    )
    caption = "Dots are samples. A diamond is the group's mean, with its 95% interval."
    return Chart(measure.label, draw, caption)


def _distributions(result: Result, column: str | None) -> list[Block]:
    scored = [m for m in result.measures if result.scores[m.key].notna().any()]
    return [_distribution(result, column, m) for m in scored if m.interval or m.key == "ttr"]


def _length(result: Result, column: str | None, lead: Measure) -> list[Block]:
    labels = cohort.groups(result, column) if column else pd.Series("Samples", result.scores.index)
    draw = partial(
        plots.against_length, result.scores, groups=labels, colours=figures.colours(labels.dropna())
    )
    ttr = next(measure for measure in result.measures if measure.key == "ttr")
    return [
        Chart(f"{lead.short_name} against length", partial(draw, measure=lead)),
        Chart(
            "TTR against length", partial(draw, measure=ttr), "TTR falls with length by its nature."
        ),
    ]


def _groups(result: Result, column: str, lead: Measure) -> list[Block]:
    comparison = cohort.compare(result, column, lead.key)
    means = comparison.groups
    in_test = result.scores["tokens"].iloc[comparison.design.rows]
    frame = pd.DataFrame(
        {
            "Group": means.index,
            "Samples": means["rows"],
            "People": means["people"],
            "Mean length": in_test.groupby(comparison.design.group).mean().to_numpy(),
            "mean": means["mean"],
            "95% interval": groups.intervals(means["low"], means["high"], lead.digits),
            "SD": means["sd"],
        }
    )
    columns = {
        name: Column(name, 0) for name in ("Samples", "People", "Mean length", "95% interval")
    }
    columns |= {
        "mean": Column(f"Mean {lead.short_name}", lead.digits),
        "SD": Column("SD", lead.digits),
    }
    blocks: list[Block] = [Table("Each group", frame, columns)]
    if not comparison.untestable:
        blocks.append(
            groups.pairs_table(comparison, f"{lead.short_name} pair by pair", lead.digits)
        )
        blocks.append(_every_measure(result, column, lead))
    return blocks


def _every_measure(result: Result, column: str, lead: Measure) -> Table:
    names = {"tokens": "Length in words"} | {m.key: m.label for m in result.measures}
    tests = [cohort.compare(result, column, key) for key in names]
    frame = pd.DataFrame(
        {
            "Measure": list(names.values()),
            "Samples": [len(test.design.rows) for test in tests],
            "share": [100 * test.eta_squared for test in tests],
            "F": [test.f for test in tests],
            "p": [test.p for test in tests],
        }
    )
    columns = {
        "Samples": Column("Samples", 0),
        "share": Column("% of variance between groups", 0),
        "F": Column("F", 1),
        "p": Column("p", is_p=True),
    }
    caption = f"Only {lead.short_name} makes the finding. These p-values are not corrected."
    return Table("Every measure", frame, columns, caption)

"""How long should my test be?"""

from functools import partial

import numpy as np
import pandas as pd

from lexdash.phrasing import counted, listed
from lexdash.reports.model import Block, Chart, Column, KeyFigure, Report, Section, Table
from lexdash.reports.vocabulary import plots
from lexdash.reports.vocabulary.common import (
    GUESSING_NOTE,
    RANDOM_SAMPLE_NOTE,
    WITH_LEXDASH,
    Scale,
    confidence,
    percent,
)
from lexdash.vocabulary import Result, intervals, pass_chance
from lexdash.vocabulary.analysis import Plan
from lexdash.vocabulary.citations import GYLLSTAD

_SCORES_LISTED = 11
_POINTS_ON_A_CURVE = 201


def plan_report(result: Result) -> Report:
    plan, level = result.plan, result.settings.level
    mastery, scale = result.settings.mastery, Scale(result.plan.band)
    weaker, stronger = (round(plan.band * s) for s in (mastery.should_fail, mastery.should_pass))
    needed = KeyFigure("Items needed", f"{plan.shortest:,}", f"for ±{plan.margin:,g} words")
    compared = [
        KeyFigure(
            f"Margin with {counted(items, 'item')}",
            f"±{margin:,} words",
            f"off by {scale.error(error)} on average",
        )
        for items, margin, error in plan.candidates[plan.curve.columns].itertuples()
    ]
    caption = (
        "The margin holds for any learner. The average error is for one who knows half of the "
        "band, who is the hardest to place."
    )
    return Report(
        title="The length of a vocabulary test",
        read=f"Worked out exactly, for items drawn from a list, or band, of {plan.band:,} words.",
        finding=_finding(plan, level),
        key_figures=[needed, *compared[:3]],
        overview=[
            Chart(
                "The error falls as the test grows", partial(plots.margins, plan, level), caption
            ),
            _mistakes(plan, weaker, stronger),
        ],
        sections=[
            Section("Pass marks", partial(_pass_marks, plan, weaker, stronger)),
            Section("What a score would say", partial(_possible_scores, plan, level)),
            Section("Every length", partial(_every_length, plan, level), on_terminal=True),
        ],
        notes=[RANDOM_SAMPLE_NOTE, f"They leave out guessing. {GUESSING_NOTE}"],
        table=partial(_main_table, result),
        methods=(
            f"The test's length was planned {WITH_LEXDASH}. Items were taken to be drawn at random "
            f"without replacement from a band of {counted(plan.band, 'word')}, so that scores are "
            f"hypergeometric. From {counted(plan.shortest, 'item')} on, the estimate lies within "
            f"±{plan.margin:,g} words of the truth with a probability of at least "
            f"{confidence(level)}, whatever the learner's vocabulary. The chances of passing were "
            "summed from the same distribution."
        ),
        citations=[GYLLSTAD],
    )


def _finding(plan: Plan, level: float) -> str:
    margins = plan.candidates["margin_words"]
    given = listed(f"{counted(n, 'item')} give{'s' * (n == 1)} ±{m:,}" for n, m in margins.items())  # type: ignore[arg-type]
    enough = margins.index[margins <= plan.margin]
    if len(margins) == 1:
        verdict = "which is enough" if len(enough) else "which is not enough"
    elif len(enough):
        verdict = f"so {enough[0]:,} will do"
        verdict += ", although some slightly longer tests will not" * bool(
            enough[0] < plan.shortest
        )
    else:
        verdict = f"so {'neither' if len(margins) == 2 else 'none'} is enough"
    return (
        f"To place any learner within ±{plan.margin:,g} words in {confidence(level)} of tests, use "
        f"at least {counted(plan.shortest, 'item')}. By comparison, {given}, {verdict}."
    )


def _mistakes(plan: Plan, weaker: int, stronger: int) -> Table:
    rows = plan.candidates
    frame = pd.DataFrame(
        {
            "Pass mark": _marks(plan),
            f"Passes a learner who knows only {weaker:,} words": rows["wrong_pass"].map(percent),
            f"Fails a learner who knows {stronger:,} words": rows["wrong_fail"].map(percent),
        }
    )
    columns = {name: Column(name, 0) for name in frame.columns[1:]}
    return Table("How often a mastery cut gets it wrong", frame, columns)


def _marks(plan: Plan) -> list[str]:
    return [f"{mark:,} of {items:,}" for items, mark in plan.candidates["pass_mark"].items()]


def _pass_marks(plan: Plan, weaker: int, stronger: int) -> list[Block]:
    marks = plan.candidates["pass_mark"]

    def chances(start: float, count: int) -> pd.DataFrame:
        known = np.unique(np.linspace(start * plan.band, plan.band, count).round().astype(int))
        each = [pass_chance(known, marks[items], items, plan.band) for items in marks.index]
        return pd.DataFrame(np.column_stack(each), known, _marks(plan))

    start = np.floor(10 * max(min((marks / marks.index).min() - 0.3, weaker / plan.band), 0)) / 10
    chart = Chart(
        "Who passes",
        lambda: plots.passing(chances(start, _POINTS_ON_A_CURVE), [weaker, stronger]),
        "The steeper the line, the better the test tells the two dotted learners apart.",
    )
    frame = (100 * chances(start, _SCORES_LISTED)).rename_axis("Words known").reset_index()
    columns = {mark: Column(f"Passes {mark} (%)", 1) for mark in _marks(plan)}
    return [
        chart,
        Table("Chance of passing", frame, columns | {"Words known": Column("Words known", 0)}),
    ]


def _possible_scores(plan: Plan, level: float) -> list[Block]:
    scale, frame = Scale(plan.band), pd.DataFrame()
    for items in plan.candidates.index:
        scores = np.linspace(0, items, _SCORES_LISTED).round().astype(int)
        _, low, high = intervals.shares(scores, items, plan.band, level).in_words(plan.band)
        frame[f"Score of {items:,}"] = scores
        frame[f"Words known, by {items:,} items"] = list(map(scale.between, low, high))
    caption = f"The {confidence(level)} interval that you could report for each score."
    columns = {name: Column(name, 0) for name in frame.columns}
    return [Table("From a score to words", frame, columns, caption)]


def _every_length(plan: Plan, level: float) -> list[Block]:
    columns = {
        "items": Column("Items", 0),
        "margin_words": Column(f"Margin in {confidence(level)} of tests (± words)", 0),
        "mean_abs_error_words": Column("Average error (words)", Scale(plan.band).digits),
    }
    return [Table("Error by length", plan.curve.reset_index(), columns)]


def _main_table(result: Result) -> pd.DataFrame:
    plan = result.plan
    lengths = {*plan.curve.index, *plan.candidates.index, plan.shortest}
    table = result.planned(tuple(sorted(lengths)), plan.band)
    return table.assign(keeps_margin=table["margin_words"] <= plan.margin).reset_index()

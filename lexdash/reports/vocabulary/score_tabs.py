"""The tabs of the report on scores."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from lexdash.phrasing import counted
from lexdash.reports.model import MISSING, Block, Chart, Column, Section, Table
from lexdash.reports.vocabulary import plots
from lexdash.reports.vocabulary.common import Scale, confidence, percent
from lexdash.vocabulary import Result, coverage, interval
from lexdash.vocabulary.analysis import USUAL_BAND
from lexdash.vocabulary.intervals import METHOD_NAMES, Interval
from lexdash.vocabulary.scores import Scores

RELIABILITY = Column("Reliability (KR-20)", 3)
_AMOUNTS = ["estimate", "low", "high"]
_STEADY_LEARNERS = 30
_MOST_CASES_FOR_COVERAGE = 3_000_000


def sections(result: Result, scores: Scores) -> list[Section]:
    form, found = scores.form, []
    if len(form.learners) > 1:
        found.append(Section("Learners", partial(_learners, scores), on_terminal=True))
    if len(form.bands) > 1:
        found.append(Section("Bands", partial(_bands, result, scores), on_terminal=True))
    if form.marked.has_items and len(form.learners) > 1:
        found.append(Section("Items", partial(_items, result, scores)))
    if form.items[:, 0].any() and form.items.sum(axis=1).min() != scores.words:
        found.append(Section("Other intervals", partial(_other_intervals, result, scores)))
    return found


def every_test(result: Result, every: Sequence[Scores]) -> Table:
    scale = Scale(every[0].words)
    frame = pd.DataFrame(
        {
            "Test": scores.form.name,
            "Learners": len(scores.learners),
            **_mean_cells(scores.mean, Scale(scores.words)),
            "kr20": result.reliability(scores.form).kr20,
        }
        for scores in every
    )
    return Table("Every test", frame, _mean_columns(scale))


def band_chart(scores: Scores) -> Chart:
    """One learner's bands, or the class's means, as shares so that unequal bands compare."""
    is_one = len(scores.learners) == 1
    amounts = [rows[_AMOUNTS].iloc[0] for rows in scores.bands] if is_one else scores.band_means
    rows = pd.DataFrame(np.array(amounts, dtype=float), columns=_AMOUNTS)
    sizes = set(scores.sizes or [None])
    scale = Scale(sizes.pop() if len(sizes) == 1 else None)
    if scores.sizes and not scale.words:
        rows = rows.div(list(scores.sizes), axis="index")
    title = "Band by band" if is_one else "The class mean in each band"
    return Chart(title, partial(plots.ranges, rows, scores.form.bands, scale))


def _mean_cells(mean: Interval, scale: Scale) -> dict[str, object]:
    ends = MISSING if np.isnan(mean.low) else scale.between(mean.low, mean.high)
    return {"mean": scale.shown(mean.estimate), "Interval": ends}


def _mean_columns(scale: Scale) -> dict[str, Column]:
    return {"mean": scale.column("Mean"), "Interval": Column("Interval", 0), "kr20": RELIABILITY}


def _learner_table(title: str, rows: pd.DataFrame, scale: Scale) -> Table:
    frame = rows.assign(**{name: scale.shown(rows[name]) for name in _AMOUNTS})
    if "false_alarms" in frame:
        frame["false_alarms"] *= 100
    columns = {
        "id": Column("Learner"),
        "correct": Column("Correct", 0),
        "items": Column("Items", 0),
        "estimate": scale.column("Estimate"),
        "low": scale.column("From", "The low end of the interval."),
        "high": scale.column("To", "The high end of the interval."),
        "false_alarms": Column("Pseudowords claimed (%)", 0),
        "note": Column("Note"),
    }
    return Table(title, frame if frame["note"].any() else frame.drop(columns="note"), columns)


def _learners(scores: Scores) -> list[Block]:
    return [_learner_table("Every learner", scores.learners, Scale(scores.words))]


def _bands(result: Result, scores: Scores) -> list[Block]:
    form, scale = scores.form, Scale(scores.words)
    named = [rows.assign(Band=name) for name, rows in zip(form.bands, scores.bands, strict=True)]
    rows = pd.concat(named).sort_index(kind="stable")
    each = _learner_table(
        "Every learner in every band", rows[["id", "Band", *scores.learners.columns[1:]]], scale
    )
    if len(form.learners) == 1:
        return [each]
    means = pd.DataFrame(
        {
            "Band": name,
            "Items": form.items[:, band].max(),
            **_mean_cells(scores.band_means[band], scale),
            "kr20": result.reliability(form, band).kr20,
        }
        for band, name in enumerate(form.bands)
    )
    caption = "A total's interval is narrower than its bands' added up, as their errors offset."
    caption += " Its estimate is corrected as a whole, too." * scores.is_corrected
    return [band_chart(scores), Table("The bands", means, _mean_columns(scale), caption), each]


def _items(result: Result, scores: Scores) -> list[Block]:
    statistics = result.item_statistics(scores.form)
    doubtful = statistics["discrimination"] < 0
    frame = statistics.assign(
        share_right=100 * statistics["share_right"],
        note=statistics["note"].mask(doubtful, "Weaker learners did better: check it and its key"),
    )
    columns = {
        "item": Column("Item"),
        "band": Column("Band"),
        "share_right": Column("Right (%)", 0, "The item's difficulty: the lower, the harder."),
        "discrimination": Column("Discrimination", 2, "Its correlation with the other items."),
        "note": Column("Note"),
    }
    caption = "Hard items lie to the left. Those near the top tell strong learners from weak ones."
    if (learners := len(scores.learners)) < _STEADY_LEARNERS:
        caption += f" With {counted(learners, 'learner')} these figures are rough."
    table = Table(
        "Every item",
        frame if len(scores.bands) > 1 else frame.drop(columns="band"),
        columns,
        "Dropping items because they are easy or hard makes the test a worse sample of its band.",
    )
    chart = Chart(
        "Difficulty and discrimination", partial(plots.items, statistics, doubtful), caption
    )
    return [chart, table] if statistics["discrimination"].count() else [table]


def _other_intervals(result: Result, scores: Scores) -> list[Block]:
    rows, level = scores.bands[0].query("items > 0"), result.settings.level
    middle = rows.sort_values("correct").iloc[(len(rows) - 1) // 2]
    correct, items = int(middle["correct"]), int(middle["items"])
    band = scores.sizes[0] if scores.sizes else None
    scale, words = Scale(band), band or max(USUAL_BAND, 2 * items)
    frame = pd.DataFrame({"Method": list(METHOD_NAMES.values())})
    for score in dict.fromkeys([correct, 0, items]):
        found = (interval(score, items, band, level, method) for method in METHOD_NAMES)
        frame[f"{score:,} of {items:,}"] = [scale.between(low, high) for _, low, high in found]
    caption = "Wald's interval is the paper's. None here is corrected for guessing."
    if words * items <= _MOST_CASES_FOR_COVERAGE:
        held = [coverage(items, words, level, method) for method in METHOD_NAMES]
        frame["Holds the truth, on average"] = [percent(chances.mean()) for chances in held]
        frame["At worst"] = [percent(chances.min()) for chances in held]
        caption += (
            f" The last two columns run over every true vocabulary from 0 to {words:,} words."
        )
    columns = {name: Column(name, 0) for name in frame.columns[1:]}
    return [Table(f"Three {confidence(level)} intervals compared", frame, columns, caption)]

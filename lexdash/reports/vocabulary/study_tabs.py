"""The tabs of the report on tests of other lengths."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from lexdash.phrasing import counted
from lexdash.reports import figures
from lexdash.reports.model import Block, Chart, Column, Section, Table
from lexdash.reports.vocabulary import study_plots
from lexdash.reports.vocabulary.common import (
    Scale,
    View,
    confidence,
    position_of,
)
from lexdash.reports.vocabulary.score_tabs import RELIABILITY
from lexdash.vocabulary import items
from lexdash.vocabulary.study import Study

LEARNER_TAB = "One learner"
_MOST_HISTOGRAMS = 4


def sections(
    studies: Sequence[Study], view: View, candidates: Sequence[int], scale: Scale
) -> list[Section]:
    found = [
        Section("Every length", partial(_every_length, studies, scale), on_terminal=True),
        Section(
            LEARNER_TAB,
            partial(_one_learner, studies, shown_learner(studies, view.learner), candidates, scale),
        ),
        Section("Every learner", partial(_every_learner, studies, candidates, scale)),
    ]
    if len(studies) > 1:
        found.append(Section("The formats", partial(_formats, studies, scale)))
    return found


def everyone(studies: Sequence[Study]) -> list[str]:
    return list(dict.fromkeys(name for study in studies for name in study.form.learners))


def shown_learner(studies: Sequence[Study], name: str | None) -> str:
    """By default the learner in the middle of the class."""
    if name:
        return everyone(studies)[position_of(name, everyone(studies), "learner")]
    ranked = np.argsort(studies[0].pool.correct, kind="stable")
    return studies[0].form.learners[int(ranked[(len(ranked) - 1) // 2])]


def error_columns(scale: Scale) -> dict[str, Column]:
    return {
        "items": Column("Items", 0),
        "error": scale.column("Average error", digits=scale.digits),
        "relative": Column("As % of words known", 1, "The measure of the paper's Figure 5."),
    }


def errors(study: Study, scale: Scale) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "error": scale.shown(study.exact["mean_abs_error_words"]),
            "relative": study.exact["mean_abs_error_pct"],
        }
    )


def _every_length(studies: Sequence[Study], scale: Scale) -> list[Block]:
    tables: list[Block] = []
    for study in studies:
        curve, exact = study.simulated.curve, errors(study, scale)
        frame = pd.DataFrame(
            {
                "error": exact["error"],
                "simulated": _with_ends(
                    scale.shown(1), curve, "mean_abs_error_words", scale.digits
                ),
                "relative": exact["relative"],
                "simulated_relative": _with_ends(1, curve, "mean_abs_error_pct", 1),
                "sd": scale.shown(study.exact["mean_sd_words"]),
            }
        )
        simulated = Column(f"Simulated ({confidence(study.level)} interval)", 0)
        columns = error_columns(scale) | dict.fromkeys(
            ["simulated", "simulated_relative"], simulated
        )
        columns["sd"] = scale.column("SD of a learner's estimates", digits=scale.digits)
        tables.append(
            Table(_titled("Error by length", study, studies), frame.reset_index(), columns)
        )
    return tables


def _with_ends(factor: float, curve: pd.DataFrame, name: str, digits: int) -> list[str]:
    number, rows = Column("", digits).format, factor * curve[[name, f"{name}_low", f"{name}_high"]]
    return [
        number(mean) + ("" if np.isnan(low) else f" ({number(low)} to {number(high)})")
        for mean, low, high in rows.to_numpy()
    ]


def _one_learner(
    studies: Sequence[Study], name: str, candidates: Sequence[int], scale: Scale
) -> list[Block]:
    colours = figures.colours(study.form.name for study in studies)
    blocks: list[Block] = []
    for study in (study for study in studies if name in study.form.learners):
        learner, pool, simulated = study.form.learners.index(name), study.pool, study.simulated
        share = pool.shares[learner]
        lengths = sorted({*candidates[:2], *study.lengths[:1], *study.lengths[-1:]})
        estimates = {
            n: pool.estimates(simulated.scores[n][:, learner], n, share).clip(0, pool.unit)
            for n in lengths[:_MOST_HISTOGRAMS]
        }
        caption = (
            f"Each bar is the share of tests that gave that estimate. The dotted line is "
            f"{scale.number(pool.unit * share)}, the figure from all {counted(pool.items, 'item')}."
        )
        draw = partial(
            study_plots.histograms, estimates, pool.unit * share, scale, colours[study.form.name]
        )
        frame = scale.shown(simulated.learners.xs(learner, level="learner")).reset_index()
        tail = 100 * (1 - study.level) / 2
        columns = {
            "items": Column("Items", 0),
            "mean": scale.column("Mean estimate"),
            "mean_abs_error": scale.column("Average error", digits=scale.digits),
            "low": scale.column(f"{tail:.3g}% point"),
            "high": scale.column(f"{100 - tail:.4g}% point"),
        }
        blocks += [
            Chart(_titled(f"Estimates for {name}", study, studies), draw, caption),
            Table(_titled("This learner's tests", study, studies), frame, columns),
        ]
    return blocks


def _every_learner(studies: Sequence[Study], lengths: Sequence[int], scale: Scale) -> list[Block]:
    charts, frames, columns = [], [], {"all": scale.column("By all items")}
    for study in studies:
        frame = pd.DataFrame(
            {"Learner": study.form.learners, "all": scale.whole * study.pool.shares}
        )
        if len(studies) > 1:
            frame.insert(1, "Test", study.form.name)
        for length in lengths:
            for end, word in [("low", "from"), ("high", "to")]:
                frame[f"{end}{length}"] = scale.shown(study.simulated.learners.xs(length)[end])
                columns[f"{end}{length}"] = Column(f"{length:,} items: {word}", 0)
        caption = f"Each bar holds the middle {confidence(study.level)} of a learner's estimates."
        draw = partial(study_plots.spreads, study, lengths, scale)
        charts.append(Chart(_titled("The spread of estimates", study, studies), draw, caption))
        frames.append(frame)
    table = Table("Every learner", pd.concat(frames, ignore_index=True), columns, sortable=False)
    return [*charts, table]


def _formats(studies: Sequence[Study], scale: Scale) -> list[Block]:
    rows = []
    for study in studies:
        known = pd.Series(scale.whole * study.pool.shares).agg(["mean", "std", "min", "max"])
        sizes = {
            "Test": study.form.name,
            "Learners": len(study.pool.right),
            "items": study.pool.items,
        }
        rows.append(sizes | known.to_dict() | {"kr20": items.reliability(study.pool.right).kr20})
    labels = {"mean": "Mean", "std": "SD", "min": "Lowest", "max": "Highest"}
    columns = {name: scale.column(label) for name, label in labels.items()}
    columns |= {"items": Column("Items", 0), "kr20": RELIABILITY}
    caption = (
        "The same error is a larger percentage of a lower score, so a harder format looks less "
        "precise in percent than it is. Compare the errors in words too."
    )
    return [Table("Scores on all items", pd.DataFrame(rows), columns, caption)]


def _titled(title: str, study: Study, studies: Sequence[Study]) -> str:
    return f"{title}: {study.form.name}" if len(studies) > 1 else title

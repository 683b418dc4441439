"""Texts' features against the subjects' ranges, and along a long text."""

from functools import partial

import pandas as pd

from lexdash.reports.model import Block, Chart, Table
from lexdash.reports.russian import plots
from lexdash.reports.russian.common import COLUMNS, View, is_published
from lexdash.russian import FEATURES, Result, published_model
from lexdash.russian.features import FURTHER, GRAMMAR_COUNTS, PAPER, SIZE_COUNTS, WORD_CLASS_COUNTS
from lexdash.russian.paper import table_2

PASSAGES_TAB = "Passage by passage"
AVERAGED = "In a text of several passages, overlaps and diversity are the means of its passages."
FEATURE_GROUPS = {
    title: [feature.key for feature in group]
    for title, group in {
        "The paper's 14 features": PAPER,
        "Further measures": FURTHER,
        "Size and word length": SIZE_COUNTS,
        "Parts of speech": WORD_CLASS_COUNTS,
        "Cases and tenses": GRAMMAR_COUNTS,
    }.items()
}


def feature_charts(result: Result, rows: pd.DataFrame) -> list[Block]:
    """A row for each text. A trained profiler's own features come before the paper's."""
    names = published_model().names
    means, sds = (
        table_2()[[f"{name}_{part}" for name in names]].set_axis(names, axis=1).T
        for part in ("mean", "sd")
    )
    marks = "The line is this text." if len(rows) == 1 else "The marks below them are your texts."
    caption = f"Each bar is a subject's mean ± 2 standard deviations. {marks}"
    draw = partial(plots.ranges, rows, [feature.key for feature in PAPER], means, sds)
    charts: list[Block] = [
        Chart("The paper's 14 features, against grade-2 textbooks", draw, caption)
    ]
    if not is_published(model := result.settings.model):
        draw = partial(plots.ranges, rows, list(model.features), model.means, model.sds)
        charts.insert(0, Chart("Your profiler's features, against its subjects", draw, caption))
    return charts


def passage_blocks(result: Result, ids: list[str], view: View) -> list[Block]:
    shown = dict.fromkeys(
        ["words", view.feature, "fk_sis", "sentence_length", "syllables_per_word"]
    )
    rows = result.features[list(shown)].assign(subject=result.verdicts["subject"]).loc[ids]
    openings = result.sentences.groupby(["id", "passage"])["text"].first()
    rows["Starts with"] = openings.str.replace(r"(?<=^.{50})(\S*) .*", r"\1 …", regex=True)
    frame = rows.reset_index().drop(columns=["id"] * (len(ids) == 1))
    title = f"{FEATURES[view.feature].name}, passage by passage"
    draw = partial(plots.along, rows, view.feature, result.settings.model.names)
    return [Chart(title, draw), Table("Passages", frame, COLUMNS)]

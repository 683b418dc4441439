"""The tabs on which words and which coded ideas each group uses."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lexdash.ecology import Result
from lexdash.ecology.roles import idea_table
from lexdash.phrasing import quoted
from lexdash.reports import figures
from lexdash.reports.model import Block, Chart, Column, Table, Text
from lexdash.reports.responses.view import colours
from lexdash.reports.responses.wording import differs, shortened, telling
from lexdash.stats import ALPHA

PALE = "Pale marks: that word's difference could be chance."
# Twice the number of groups is about the chi-square of an uncorrected p = .05.
_NOTABLE = 2
_WORDS_IN_CHART = 12
_WORDS_IN_TABLE = 200
_MOST_LABELS = 8
_MOST_OTHER_COLUMNS = 4


def palette(result: Result) -> dict[str, str]:
    return colours(result, result.group or "") if result.has_groups else {"All": figures.PRIMARY}


class Leading(NamedTuple):
    title: str
    shares: pd.DataFrame
    """By word and group, the percentage of answers that use it."""
    doubtful: list[bool]
    """For each word, whether its difference could be chance."""


def leading_words(result: Result, most: int) -> Leading:
    """Where the groups differ, the most distinctive words of each in turn; else the commonest."""
    matrix, names = result.matrix, result.design.names
    if differs(result) and len(table := result.distinctive_words):
        ranked = table.sort_values("chi2", ascending=False, kind="stable")
        ranked = ranked[ranked["chi2"] >= min(_NOTABLE * len(names), ranked["chi2"].iloc[0] / 2)]
        order = names[::-1] if result.is_change else names
        lists = [telling(ranked.index[ranked["group"] == name]) for name in order]
        taken = [word for word in chain(*zip_longest(*lists)) if word][:most]
        words = [word for word in chain(*lists) if word in taken]
        title = f"Words that {'changed' if result.is_change else 'differ'} most"
        doubtful = (table["q"][words] >= ALPHA).tolist()
    else:
        words = telling(matrix.words[np.argsort(-matrix.uses, kind="stable")[:100]])[:most]
        title, doubtful = "The commonest words", [False] * len(words)
    used = matrix.presence.columns(matrix.words.get_indexer(pd.Index(words)))
    return Leading(title, _by_group(result, used.to_frame()), doubtful)


def words_tab(result: Result) -> list[Block]:
    title, shares, doubtful = leading_words(result, _WORDS_IN_CHART)
    if shares.empty:
        return [Text("No words are left to compare.")]
    is_tested = result.has_groups and len(result.distinctive_words)
    caption = PALE * any(doubtful)
    if is_tested and result.distinctive_words["q"].min() >= ALPHA:
        caption = "No one word sets a group apart by more than chance would."
    draw = partial(_bars, shares, palette(result), doubtful)
    blocks: list[Block] = [Chart(title, draw, caption)]
    if not is_tested:
        order = np.argsort(-result.words.uses, kind="stable")[:_WORDS_IN_TABLE]
        uses = pd.DataFrame(
            {"Word": result.words.words[order], "Answers": result.words.uses[order]}
        )
        return [
            *blocks,
            Table("Answers that use each word", uses, {"Answers": Column("Answers", 0)}),
        ]
    table = result.distinctive_words
    table = table[table["q"] < ALPHA].head(_WORDS_IN_TABLE)
    if table.empty:
        return blocks
    formats = {
        "group": Column("Used most in"),
        "share": Column("% of its answers", 0),
        "others": Column("% of the others", 0),
        "chi2": Column("χ²", 1),
        "v": Column("Cramér's V", 2, "The size of the effect, from 0 to 1"),
        "q": Column("Corrected p", is_p=True, help="Corrected for the number of words tested"),
    }
    frame = table.assign(share=100 * table["share"], others=100 * table["others"])
    caption = (
        f"Those of the {len(result.distinctive_words):,} words tested whose corrected p is "
        "below .05."
    )
    return [*blocks, Table("Distinctive words", frame.reset_index(names="Word"), formats, caption)]


def coded_columns(result: Result) -> list[str]:
    """The other columns of a few labels, whose make-up can be shown group by group."""
    roles, responses = result.roles, result.responses
    return [
        column
        for column in roles.groups
        if result.has_groups
        and column not in (result.group, *roles.ideas)
        and 1 < responses.labels(column).nunique() <= _MOST_LABELS
    ][:_MOST_OTHER_COLUMNS]


def ideas_tab(result: Result) -> list[Block]:
    blocks: list[Block] = []
    if ideas := [idea for idea in result.roles.ideas if idea != result.group]:
        shares = _by_group(result, idea_table(result.responses, ideas))
        caption = "From the columns of 0 and 1. Each can colour the map."
        blocks.append(Chart("Coded ideas", partial(_bars, shares, palette(result)), caption))
        blocks.append(_shares_table("Answers with each idea", "Idea", shares))
    for column in coded_columns(result):
        labels = result.responses.labels(column)
        order = list(colours(result, column))
        kinds = pd.get_dummies(labels, dtype=float)[order].mask(labels.isna(), axis=0)
        blocks.append(
            _shares_table(
                f"{quoted(result.responses.title(column))} in each group",
                "Label",
                _by_group(result, kinds),
            )
        )
    return blocks


def _by_group(result: Result, used: pd.DataFrame) -> pd.DataFrame:
    """From 0 or 1 for each response, a row for each column with a percentage for each group."""
    if not result.has_groups:
        return 100 * used[result.words.richness > 0].mean().to_frame("All")
    design = result.design
    return 100 * used.iloc[design.rows].groupby(design.group).mean().set_axis(design.names).T


def _shares_table(title: str, kind: str, shares: pd.DataFrame) -> Table:
    frame = shares.add_prefix("% of ")
    return Table(
        title, frame.reset_index(names=kind), {name: Column(name, 0) for name in frame.columns}
    )


def _bars(shares: pd.DataFrame, colour_of: dict[str, str], pale: Sequence[bool] = ()) -> go.Figure:
    places = list(range(len(shares)))
    opacity = [0.4 if is_pale else 1 for is_pale in pale] or 1
    as_bars = len(shares.columns) <= 4
    traces = [
        {
            **(
                {"type": "bar", "orientation": "h"}
                if as_bars
                else {"type": "scatter", "mode": "markers"}
            ),
            "x": shares[name].to_numpy(),
            "y": places,
            "name": figures.plain(shortened(name, 40)),
            "marker": {"color": colour_of[name], "opacity": opacity}
            | ({} if as_bars else {"size": 10}),
            "hovertemplate": "%{x:.0f}%",
        }
        for name in shares.columns
    ]
    ticks = [figures.plain(shortened(word, 30)) for word in shares.index]
    return figures.figure(
        traces,
        x="% of answers",
        height=110 + len(shares) * (10 + 12 * (len(shares.columns) if as_bars else 2)),
        yaxis={
            "tickvals": places,
            "ticktext": ticks,
            "range": [len(places) - 0.5, -0.5],
            "showgrid": not as_bars,
        },
        xaxis={"showgrid": True},
    )

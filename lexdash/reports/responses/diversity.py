"""The tab on diversity within answers and within groups."""

from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lexdash.ecology import Result, WordMatrix, accumulation
from lexdash.ecology.diversity import PER_GROUP, PER_RESPONSE, estimated_vocabulary
from lexdash.reports import figures, groups
from lexdash.reports.model import Block, Chart, Column, Table
from lexdash.reports.responses.view import colours
from lexdash.reports.responses.wording import shortened

_POINTS_ON_A_CURVE = 60
_MOST_GROUPS_IN_PAIRS = 8


def diversity_tab(result: Result, key: str) -> list[Block]:
    """`key` is the index that is plotted and compared pair by pair."""
    table = result.diversity.reset_index(names="Group")
    formats = {
        name: Column(index.name, index.digits, index.meaning)
        for name, index in (PER_RESPONSE | PER_GROUP).items()
    } | {"responses": Column("Responses", 0)}
    between = table[["Group", "responses", *PER_GROUP]].dropna(axis=1, how="all")
    caption = "γ and β grow with a group, so compare groups at equal size." * result.has_groups
    blocks: list[Block] = [
        Table("Within an answer, on average", table[["Group", *PER_RESPONSE]], formats),
        Table("Between the answers of a group", between, formats, caption),
    ]
    estimate = result.memo(estimated_vocabulary, result.words)
    caption = (
        "A curve that still climbs means that more answers would bring more words. Very many such "
        f"answers would use at least {estimate:,.0f} (Chao's estimate)."
    )
    blocks.append(Chart("Words found as answers are added", partial(_curves, result), caption))
    if result.has_groups:
        return blocks + _tests(result, key)
    index, values = PER_RESPONSE[key], result.indices[key][result.words.richness > 0]
    return [
        *blocks,
        Chart(index.name, partial(figures.histogram, values, index.name, "Answers"), index.meaning),
    ]


def _tests(result: Result, key: str) -> list[Block]:
    tests, index = result.index_tests, PER_RESPONSE[key]
    frame = pd.DataFrame(
        [(PER_RESPONSE[name].name, 100 * t.eta_squared, t.f, t.p) for name, t in tests.items()],
        columns=["Index", "share", "F", "p"],
    )
    formats = {"share": Column("% of variance between groups", 1), "F": Column("F", 2)}
    caption = "In short answers these indices mostly follow length. The p-values are not corrected."
    caption += "".join(
        f" {PER_RESPONSE[name].name} is not testable: {test.untestable}."
        for name, test in tests.items()
        if test.untestable
    )
    blocks: list[Block] = [
        Table("Do the groups differ?", frame, formats | {"p": Column("p", is_p=True)}, caption)
    ]
    if tests[key].design.names:
        palette, texts = colours(result, result.group or ""), result.responses.texts
        draw = partial(
            groups.distribution_figure, tests[key], index.name, palette, [t[:80] for t in texts]
        )
        caption = f"{index.meaning} A diamond is the group's mean, with its 95% interval."
        blocks.append(Chart(index.name, draw, caption))
    if not tests[key].untestable and len(result.design.names) <= _MOST_GROUPS_IN_PAIRS:
        blocks.append(groups.pairs_table(tests[key], f"{index.name} pair by pair", index.digits))
    return blocks


def _curves(result: Result) -> go.Figure:
    def curve(words: WordMatrix, name: str, colour: str) -> go.Scatter:
        sizes = np.unique(np.geomspace(1, len(words.ids), _POINTS_ON_A_CURVE).round())
        return go.Scatter(
            x=sizes,
            y=accumulation(words, sizes),
            name=figures.plain(shortened(name, 40)),
            mode="lines",
            line_color=colour,
            hovertemplate="%{y:,.0f} words in %{x:,} answers",
        )

    design, words = result.design, result.words
    if result.has_groups:
        palette = colours(result, result.group or "")
        traces = [
            curve(words.rows(design.rows[design.group == group]), name, palette[name])
            for group, name in enumerate(design.names)
        ]
    else:
        traces = [curve(words.rows(words.richness > 0), "All", figures.PRIMARY)]
    return figures.figure(traces, x="Answers", y="Different words", yaxis={"rangemode": "tozero"})

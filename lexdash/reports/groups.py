"""A comparison of groups as a plot, tables and a sentence of method, for any analysis."""

from __future__ import annotations  # so that a report with no picture does not load Plotly

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lexdash.files.columns import plain_name
from lexdash.phrasing import quoted
from lexdash.reports import figures
from lexdash.reports.model import MISSING, Column, Table
from lexdash.stats import Comparison


def interval(low: float, high: float, digits: int) -> str:
    number = Column("", digits).format
    return MISSING if np.isnan(low + high) else f"{number(low)} to {number(high)}"


def intervals(lows: Iterable[float], highs: Iterable[float], digits: int) -> list[str]:
    return [interval(low, high, digits) for low, high in zip(lows, highs, strict=True)]


def named(column: str) -> str:
    """Completes "the ... differ": '“Course” groups', or just 'groups' for a column called so."""
    return "groups" if plain_name(column) == "group" else f"{quoted(column)} groups"


def distribution_figure(
    comparison: Comparison, name: str, colours: Mapping[str, str], ids: Sequence[str]
) -> go.Figure:
    """Each group's values as dots, with its mean and the mean's 95% interval."""
    design, means = comparison.design, comparison.groups
    order = [label for label in colours if label in means.index]
    jitter = np.random.default_rng(0).uniform(-0.16, 0.16, len(design.rows))
    traces = []
    for place, label in enumerate(order):
        inside = np.flatnonzero(design.group == design.names.index(label))
        inside = inside[figures.thinned(len(inside), figures.MOST_POINTS // len(order))]
        rows, mean = design.rows[inside], means.loc[[label]]
        traces += [
            go.Scatter(
                x=place - 0.08 + jitter[inside],
                y=comparison.values[rows],
                mode="markers",
                marker={
                    "color": colours[label],
                    "size": 8 if len(rows) < 200 else 4,
                    "opacity": 0.6,
                },
                customdata=[figures.plain(ids[row]) for row in rows],
                hovertemplate="%{customdata}: %{y:.3~f}<extra></extra>",
            ),
            go.Scatter(
                x=[place + 0.2],
                y=mean["mean"],
                error_y=figures.error_bars(mean["mean"], mean["low"], mean["high"]),
                mode="markers",
                marker={"color": colours[label], "size": 12, "symbol": "diamond"},
                hovertemplate="Mean %{y:.3~f}<extra></extra>",
            ),
        ]
    ticks = {
        "tickvals": list(range(len(order))),
        "ticktext": [figures.plain(label, wrap=24) for label in order],
        "range": [-0.6, len(order) - 0.4],
        "showgrid": False,
    }
    return figures.figure(traces, y=name, showlegend=False, xaxis=ticks)


def pairs_table(comparison: Comparison, title: str, digits: int) -> Table:
    pairs = comparison.pairs
    frame = pd.DataFrame(
        {
            "Group": pairs["first"],
            "Against": pairs["second"],
            "difference": pairs["difference"],
            "difference_interval": intervals(
                pairs["difference_low"], pairs["difference_high"], digits
            ),
            "g": pairs["g"],
            "g_interval": intervals(pairs["g_low"], pairs["g_high"], 1),
            "p": pairs["p"],
        }
    )
    columns = {
        "difference": Column("Difference", digits),
        "difference_interval": Column("95% interval", digits),
        "g": Column("Hedges' g", 1, "The difference in standard deviations"),
        "g_interval": Column("95% interval of g", 1),
        "p": Column("p", is_p=True),
    }
    corrected = "Each p is corrected for the number of pairs; the intervals are not."
    return Table(title, frame, columns, corrected if len(pairs) > 1 else "")


def method(comparison: Comparison) -> str:
    """How the groups were compared, as a sentence for a methods paragraph."""
    if comparison.design.has_repeats:
        test = (
            f"by the one-way F statistic, with p from {comparison.permutations:,} permutations "
            "that keep each person's rows together and Holm's correction for pairs"
        )
    else:
        test = "by one-way ANOVA with Tukey's test for pairs"
    return (
        f"Groups were compared {test}. Intervals of means, differences and Hedges' g come from "
        "a jackknife that leaves out one person at a time."
    )

"""D against HD-D, and the samples for which CLAN would have given no D."""

import math
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lexdash.phrasing import counted, p_value
from lexdash.reports import figures, groups
from lexdash.reports.model import Block, Chart, Column, Table, Text
from lexdash.reports.validity import published
from lexdash.reports.validity.common import View
from lexdash.stats import ALPHA, compare_groups
from lexdash.validity import Result, names
from lexdash.validity.vocd import CLAN_NEEDS, Curves, MissingD, lacks_clan_d

_WITH, _WITHOUT = "D in CLAN", "No D in CLAN"
_COLOURS = {_WITH: figures.PRIMARY, _WITHOUT: figures.SECONDARY}
_INTERCHANGEABLE = 0.95
_CURVE_COLUMNS = {
    "n": Column("N", 0),
    "r2": Column("R²", 3),
    "f": Column("F", 1),
    "rss": Column("RSS", 1, "The residual sum of squares"),
    "residual_se": Column("Residual SE", 2),
    "a": Column("a", 3),
    "a_se": Column("SE of a", 3),
    "b": Column("b", 3),
    "b_se": Column("SE of b", 3),
}
_TEST_COLUMNS = {
    "n_with": Column("With D", 0),
    "mean_with": Column("Their mean", 2),
    "n_without": Column("Without", 0),
    "mean_without": Column("Their mean", 2),
    "f": Column("F", 2),
    "p": Column("p", is_p=True),
    "eta_squared": Column("η²", 2, "The share of the variance that lies between the two groups"),
    "cohens_d": Column("Cohen's d", 2, "The difference in standard deviations"),
    "levene_p": Column("Levene's p", is_p=True, help="Whether the two groups' spreads differ"),
}


def curves(result: Result, view: View) -> list[Block]:
    if isinstance(fitted := result.curves, str):
        return [Text(f"D cannot be set against HD-D here: {fitted}.")]
    linear, exponential = fitted.linear.r2, fitted.exponential.r2
    verdict = "So HD-D can stand in for D." * (max(linear, exponential) >= _INTERCHANGEABLE)
    text = (
        f"An exponential curve through HD-D explains {exponential:.1%} of the variance of D, and a "
        f"straight line {linear:.1%}. {verdict}"
    )
    rows = {
        "Linear": {"n": fitted.n, **fitted.linear._asdict()},
        "Exponential": {"n": fitted.n, **fitted.exponential._asdict()},
    }
    unit = f" times {fitted.scale:g}, the number of different words" * (fitted.scale != 1)
    caption = f"D = a + b·x, and D = a·exp(b·x), where x is HD-D{unit}."
    if view.published:
        rows["Paper's linear"] = {"n": published.CURVE_SAMPLES, **published.LINEAR}
        rows["Paper's exponential"] = {"n": published.CURVE_SAMPLES, **published.EXPONENTIAL}
        caption += (
            " The paper's HD-D starts from another zero, so the values of a cannot be compared."
        )
    frame = pd.DataFrame.from_dict(rows, orient="index")[list(_CURVE_COLUMNS)]
    return [
        Text(text.strip()),
        Chart(
            "D against HD-D",
            partial(_scatter, result, fitted),
            f"The curves are fitted to the samples of {CLAN_NEEDS} words or more, as in the paper.",
        ),
        Table("The two fits", frame.reset_index(names="Fit"), _CURVE_COLUMNS, caption),
    ]


def missing(result: Result, view: View) -> list[Block]:
    if isinstance(found := result.missing_d, str):
        return [Text(f"There is no telling who would have had no D: {found}.")]
    without = found.without
    if not without.any():
        known = "tokens" in result.chosen.scores
        why = f"Every sample has the {CLAN_NEEDS} words that CLAN needs for D."
        return [Text(why if known else "Every row has a D, and no column gives the word counts.")]
    blocks: list[Block] = [Text(_missing_text(found))]
    tests = found.tests[found.tests["p"].notna()].rename(index=names.label)
    if found.tests["n_without"]["d"] and found.tests["n_with"]["d"]:
        caption = "Dots are samples. A diamond is the group's mean, with its 95% interval."
        blocks.append(Chart("D in the two groups", partial(_groups, result, found), caption))
    if len(tests):
        if view.published:
            tests = pd.concat([tests, pd.DataFrame([published.MISSING_D], ["Paper's D"])])
        source = (
            "LexDash's short-sample estimate"
            if result.cohort.words is not None
            else "the table's or, where it has none, the one that HD-D implies"
        )
        caption = f"One-way ANOVA. Under {CLAN_NEEDS} words, D is {source}."
        if result.chosen.has_repeats:
            caption += " Each p comes from permutations that keep a person's samples together."
        frame = tests[list(_TEST_COLUMNS)].reset_index(names="Measure")
        blocks.append(Table("Whether the two groups differ", frame, _TEST_COLUMNS, caption))
    who = result.chosen.scores.filter(["tokens"]).assign(d=found.d)[without]
    columns = {"id": Column("Sample"), "tokens": Column("Words", 0), "d": Column("D", 1)}
    return [
        *blocks,
        Table("Who would have had no D", who.reset_index(names="id"), columns, sortable=False),
    ]


def _missing_text(found: MissingD) -> str:
    without, test = found.without, found.tests.to_dict("index")["d"]
    start = (
        f"CLAN needs {CLAN_NEEDS} words for D, and would give none for {without.sum():,} of "
        f"{counted(len(without), 'sample')} ({without.mean():.0%})."
    )
    if math.isnan(test["p"]):
        return f"{start} There are too few scores to compare their D with the others'."
    evidence = (
        f"{test['mean_without']:.1f} against {test['mean_with']:.1f}; "
        f"F(1, {test['df']:.0f}) = {test['f']:.2f}, {p_value(test['p'])}"
    )
    if test["p"] >= ALPHA:
        return f"{start} Their D does not clearly differ from the others' ({evidence})."
    side = "lower" if test["mean_without"] < test["mean_with"] else "higher"
    return (
        f"{start} Their D is {side} than the others' ({evidence}). Leaving them out would move "
        f"the cohort's mean from {test['mean']:.1f} to {test['mean_with']:.1f}."
    )


def _groups(result: Result, found: MissingD) -> go.Figure:
    labels = np.where(found.without, _WITHOUT, _WITH)
    comparison = compare_groups(found.d, labels, result.chosen.person)
    return groups.distribution_figure(comparison, "D", _COLOURS, found.d.index.tolist())


def _scatter(result: Result, fitted: Curves) -> go.Figure:
    scores = result.cohort.scores.dropna(subset=["hdd", "d"])
    shown = scores.iloc[figures.thinned(len(scores))]
    x = np.linspace(scores["hdd"].min(), scores["hdd"].max(), 60)
    points = [
        go.Scatter(
            x=rows["hdd"],
            y=rows["d"],
            mode="markers",
            name=f"Under {CLAN_NEEDS} words" if is_short else f"{CLAN_NEEDS} words or more",
            marker={"color": _COLOURS[_WITHOUT if is_short else _WITH], "size": 8, "opacity": 0.6},
            customdata=[figures.plain(name) for name in rows.index],
            hovertemplate="%{customdata}<extra></extra>",
        )
        for is_short, rows in shown.groupby(lacks_clan_d(shown))
    ]
    lines = [
        go.Scatter(x=x, y=y, mode="lines", name=name, line=line, hoverinfo="skip")
        for name, y, line in [
            ("Linear", fitted.line(x), {"color": figures.GREY, "dash": "dash"}),
            ("Exponential", fitted.curve(x), {"color": figures.PALETTE[2]}),
        ]
    ]
    return figures.figure([*points, *lines], x="HD-D", y="D", height=380)

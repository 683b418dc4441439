"""The cohort's scores: descriptives, distributions, outliers and correlations."""

from functools import partial

import pandas as pd
import plotly.graph_objects as go

from lexdash.reports import figures, groups
from lexdash.reports.model import Block, Chart, Column, Table, Text
from lexdash.reports.validity import published
from lexdash.reports.validity.common import View, colour, counts_and_scores, named
from lexdash.reports.validity.panels import panels
from lexdash.validity import Result, names
from lexdash.validity.screening import OUTLYING_Z
from lexdash.validity.vocd import CLAN_NEEDS

_COLUMNS = {
    "n": Column("N", 0),
    "mean": Column("Mean", 2),
    "sd": Column("SD", 2),
    "min": Column("Least", 2),
    "max": Column("Most", 2),
    "skewness": Column("Skewness", 2, "Above 0 for a long upper tail"),
    "kurtosis": Column("Kurtosis", 2, "Above 0 for tails heavier than a normal curve's"),
}
_PAPER = {
    "paper_mean": Column("Paper's mean", 2),
    "paper_sd": Column("Paper's SD", 2),
    "paper_range": Column("Paper's range", 2),
}
_PAPER_CAPTION = (
    "The paper's figures come from 101 people with aphasia, and are not norms. Its D is of the 74 "
    f"with {CLAN_NEEDS} words or more, and its HD-D is on another scale."
)


def blocks(result: Result, view: View) -> list[Block]:
    plotted = [
        key for key in counts_and_scores(result) if key != "types" and _has_scores(result, key)
    ]
    return [
        _descriptives(result, view),
        Chart("Distributions", partial(_histograms, result, plotted), "Bars count samples."),
        _outliers(result),
    ]


def correlations(result: Result, view: View) -> list[Block]:
    keys = [key for key in counts_and_scores(result) if key != "types"]
    frame = result.correlations.loc[keys, keys]
    caption = "Pearson's r, each over the samples that have both scores."
    if view.published:
        caption += (
            f" The paper gives one to compare: {published.D_WITH_HDD} between D and HD-D, in "
            f"samples of {CLAN_NEEDS} words or more."
        )
    columns = {key: Column(names.label(key), 2) for key in keys} | {"": Column("Measure")}
    frame.insert(0, "", [names.label(key) for key in keys])
    found: list[Block] = [Table("Among the measures, and with length", frame, columns, caption)]
    if "tokens" in keys:
        caption = (
            "A correlation with length is no proof of a fault, as richer speakers often say more. "
            "Cutting the same transcripts shorter separates the two."
        )
        found.append(
            Chart("Each measure against length", partial(_against_length, result), caption)
        )
    return found


def _has_scores(result: Result, key: str) -> bool:
    return bool(result.descriptives["n"][key])


def _descriptives(result: Result, view: View) -> Table:
    frame = result.descriptives.loc[counts_and_scores(result)]
    if view.published:
        rows = {
            key: (mean, sd, groups.interval(least, most, 0 if key in names.COUNTS else 2))
            for key, (mean, sd, least, most) in published.DESCRIPTIVES.items()
        }
        frame = frame.join(pd.DataFrame.from_dict(rows, orient="index", columns=list(_PAPER)))
    frame = frame.rename(index=names.label).reset_index(names="Measure")
    return Table("The scores", frame, _COLUMNS | _PAPER, _PAPER_CAPTION * view.published)


def _histograms(result: Result, keys: list[str]) -> go.Figure:
    traces = {
        names.label(key): figures.histogram(result.cohort.scores[key], "", "")
        .data[0]
        .update(marker_color=colour(result, key))
        for key in keys
    }
    return panels(traces)


def _outliers(result: Result) -> Block:
    rule = (
        f"more than {OUTLYING_Z} standard deviations from the mean of a measure, or far from the "
        f"others in its combination of {named(result.indicators)} (Mahalanobis distance, p < .001)"
    )
    if (found := result.outliers).empty:
        return Text(f"No sample lies {rule}.", "Outliers")
    frame = pd.DataFrame(
        {
            "Sample": found.index,
            "Most extreme in": found["measure"].map(names.label),
            "z": found["z"],
            "distance": found["distance"],
        }
    )
    columns = {"z": Column("Standard deviations", 1), "distance": Column("Squared distance", 1)}
    fate = "The models leave them out." if result.settings.drop_outliers else "They are kept."
    return Table("Outliers", frame, columns, f"Each lies {rule}. {fate}")


def _against_length(result: Result) -> go.Figure:
    scores = result.cohort.scores
    shown = scores.iloc[figures.thinned(len(scores), figures.MOST_POINTS // len(result.indicators))]
    traces = {
        names.label(key): go.Scatter(
            x=shown["tokens"],
            y=shown[key],
            mode="markers",
            marker={"color": colour(result, key), "size": 5, "opacity": 0.6},
            customdata=[figures.plain(name) for name in shown.index],
            hovertemplate="%{customdata}<extra></extra>",
        )
        for key in result.indicators
    }
    return panels(traces, x="Words")

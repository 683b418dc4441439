"""Each model's parameters, residuals and modification indices."""

from functools import partial
from itertools import combinations

import pandas as pd
import plotly.graph_objects as go

from lexdash.reports import figures
from lexdash.reports.model import Block, Chart, Column, Table
from lexdash.reports.validity.common import both, colour
from lexdash.reports.validity.models import all_indices
from lexdash.validity import Fit, Models, Result
from lexdash.validity.names import label
from lexdash.validity.verdicts import LEAST_LOADING

_KINDS = {"loading": "Loading of", "variance": "Residual variance of", "covariance": "Link of"}
_PARAMETERS = {
    "std": Column("Standardised", 3),
    "std_se": Column("Its SE", 3),
    "low": Column("95% from", 3),
    "high": Column("to", 3),
    "estimate": Column("In the scores' units", 4),
    "se": Column("Its SE", 4),
}
_STRAIN = {
    "residual": Column("Residual", 3, "The observed correlation less the model's"),
    "normalised": Column("Normalised", 2, "The residual over its standard error"),
    "mi": Column("Modification index", 2, "How far the plain χ² would fall with this link"),
    "epc_std": Column("Expected link", 2, "The expected correlation of the two residuals"),
}


def blocks(result: Result) -> list[Block]:
    if not isinstance(models := result.models, Models):
        return []
    fits = {name: fit for name, fit in both(models).items() if fit.converged}
    found: list[Block] = []
    for name, fit in fits.items():
        found += [_parameters(name, fit), _strain(name, fit, models)]
    return [*found, all_indices(models)]


def agreement(result: Result) -> Chart:
    caption = (
        "Each measure's correlation with what all have in common (its loading), with the 95% "
        f"interval. At the dotted line, {LEAST_LOADING}, diversity explains half of its variance."
    )
    return Chart("How closely each measure follows the others", partial(_loadings, result), caption)


def _parameters(name: str, fit: Fit) -> Table:
    table = fit.parameters
    described = [
        f"{_KINDS[kind]} {' and '.join(map(label, filter(None, keys)))}"
        for kind, *keys in table[["kind", "measure", "other"]].values
    ]
    frame = table.assign(Parameter=described)[["Parameter", *_PARAMETERS]]
    caption = "Standard errors are robust." + " The solution is inadmissible." * (
        not fit.admissible
    )
    return Table(f"{name}: estimates", frame, _PARAMETERS, caption)


def _strain(name: str, fit: Fit, models: Models) -> Table:
    pairs = list(combinations(models.columns, 2))
    frame = pd.DataFrame(
        {
            "measure": [first for first, _ in pairs],
            "other": [second for _, second in pairs],
            "Pair": [" and ".join(map(label, pair)) for pair in pairs],
            "residual": [fit.residuals.at[pair] for pair in pairs],
            "normalised": [fit.normalised_residuals.at[pair] for pair in pairs],
        }
    ).merge(fit.modification_indices.astype({"measure": str, "other": str}), how="left")
    caption = (
        "A normalised residual beyond ±2, or an index above 3.84, marks a pair that the model "
        "explains badly. A dash marks a link that is already free, or that could not be estimated."
    )
    if models.twin_pair:
        caption += " With four measures, pairs with no measure in common have the same index."
    if models.people < models.rows:
        caption += " The indices take every row for another person, and so run high."
    return Table(f"{name}: residuals", frame[["Pair", *_STRAIN]], _STRAIN, caption)


def _loadings(result: Result) -> go.Figure:
    fit = result.models.preferred if isinstance(result.models, Models) else None
    rows = [(key, fit.loadings.loc[[key]]) for key in result.indicators] if fit else []
    traces = [
        go.Scatter(
            x=row["std"].abs(),
            y=[place],
            error_x=figures.error_bars(row["std"], row["low"], row["high"]),
            mode="markers",
            marker={"color": colour(result, key), "size": 12},
            hovertemplate="%{x:.2f}<extra></extra>",
        )
        for place, (key, row) in enumerate(rows)
    ]
    ticks = {
        "tickvals": list(range(len(rows))),
        "ticktext": [figures.plain(label(key), wrap=24) for key, _ in rows],
        "range": [len(rows) - 0.5, -0.5],
    }
    bar = {
        "type": "line",
        "x0": LEAST_LOADING,
        "x1": LEAST_LOADING,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
    }
    return figures.figure(
        traces,
        x="Agreement with the other measures",
        height=90 + 42 * len(rows),
        showlegend=False,
        yaxis=ticks,
        shapes=[bar | {"line": {"color": figures.GREY, "dash": "dot", "width": 1.5}}],
    )

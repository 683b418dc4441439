"""The two models side by side: their diagrams, their fit and the test between them."""

import math
from functools import partial

import pandas as pd

from lexdash.diversity.citations import FERGADIOTIS
from lexdash.reports import groups
from lexdash.reports.model import MISSING, Block, Chart, Column, Table, Text
from lexdash.reports.validity import published
from lexdash.reports.validity.common import View, both, chi_square, named, sentence
from lexdash.reports.validity.diagram import path_diagram
from lexdash.stats import ALPHA
from lexdash.validity import Fit, Models, Result, Standing, names, verdicts
from lexdash.validity.fit import LEAST_CFI, MOST_RMSEA, MOST_SRMR
from lexdash.validity.indices import Indices

_KEY = (
    "Standardised estimates. On each arrow is the loading, with its 95% interval. In each circle "
    "is the share of variance left unexplained."
)
_ROWS = {
    "verdict": ("Verdict", ""),
    "chi2": ("Scaled χ²", ""),
    "df": ("Degrees of freedom", ""),
    "p": ("p", f"{ALPHA:.2f} or more".removeprefix("0")),
    "cfi": ("CFI", f"above {LEAST_CFI}"),
    "rmsea": ("RMSEA", f"below {MOST_RMSEA}"),
    "interval": ("90% interval of RMSEA", ""),
    "srmr": ("SRMR", f"below {MOST_SRMR}"),
}


def blocks(result: Result, view: View) -> list[Block]:
    models = result.models
    if not isinstance(models, Models):
        return []
    if {*models.columns} != {*names.INDICATORS} or {*models.pair} != {*names.PAIR}:
        view = View(published=False)  # the paper's figures are of other models
    titles = {
        "Model A": "Model A: the measures share diversity and nothing else",
        "Model B": f"Model B: {named(models.pair)} also share something else",
    }
    found: list[Block] = [Text(_comparison(result, models, view))]
    for name, fit in both(models).items():
        trouble = " ".join(map(sentence, fit.problems))
        link = " The curve is the correlation of those two residuals." * (name == "Model B")
        if fit.converged:
            caption = f"{_KEY}{link} {trouble}".strip()
            found.append(Chart(titles[name], partial(path_diagram, fit), caption))
        else:
            found.append(Text(trouble, titles[name]))
    return [*found, _fit_table(models, view)]


def all_indices(models: Models) -> Table:
    """Every version of the indices, as numbers."""
    rows = [
        {"Model": name, "Version": version, "df": fit.df, **indices._asdict()}
        for name, fit in both(models).items()
        for version, indices in {
            "Plain (ML)": fit.plain,
            "Scaled (MLR)": fit.scaled,
            "Robust (MLR)": fit.robust,
            "Satorra–Bentler (MLM)": fit.satorra_bentler,
        }.items()
    ]
    columns = {
        "chi2": Column("χ²", 2),
        "df": Column("df", 0),
        "p": Column("p", is_p=True),
        "scaling": Column("Scaling factor", 3),
        "cfi": Column("CFI", 3),
        "rmsea": Column("RMSEA", 3),
        "rmsea_low": Column("90% from", 3),
        "rmsea_high": Column("to", 3),
    }
    frame = pd.DataFrame(rows)[["Model", "Version", *columns]]
    caption = "The paper reports the scaled kind."
    if models.people < models.rows:
        caption += " The plain kind takes every row for another person: do not report it."
    return Table("Every version of the fit indices", frame[frame["df"] > 0], columns, caption)


def _comparison(result: Result, models: Models, view: View) -> str:
    a, b = models.model_a, models.model_b
    if not (a.converged and b.converged):
        return "The models cannot be compared, as they do not both have a solution."
    if math.isnan(models.difference.chi2):
        lines = [_without_scaled_test(models)]
    else:
        outcome = "fits" if models.difference.p < ALPHA else "does not fit clearly"
        lines = [
            f"Model B {outcome} better than Model A: scaled difference "
            f"{chi_square(models.difference)}."
        ]
    if view.published:
        lines.append(f"In the paper ({FERGADIOTIS}), {published.DIFFERENCE}.")
    if not (a.admissible and b.admissible):
        lines.append("With an inadmissible solution this test is only a rough guide.")
    if models.twin_pair:
        lines.append(
            f"Linking {named(models.twin_pair)} instead would fit exactly as well as Model B: with "
            "four measures the data cannot tell the two apart."
        )
    cleared = [key for key in models.pair if result.verdicts["standing"][key] is Standing.HOLDS]
    if cleared and verdicts.shares_residual(models):
        lines.append(
            f"Cutting the transcripts hardly moved {named(cleared)}, so the link is probably not "
            "length."
        )
    return " ".join(lines)


def _without_scaled_test(models: Models) -> str:
    line = "The scaled difference test is not available, as a scaling factor is negative."
    if not math.isnan((fallback := models.difference_satorra_bentler).chi2):
        return f"{line} With Satorra–Bentler (MLM) factors instead, {chi_square(fallback)}."
    if models.people < models.rows:
        return line
    return f"{line} The unscaled difference is {chi_square(models.difference_unscaled)}."


def _fit_table(models: Models, view: View) -> Table:
    cells = {name: _fit_cells(fit, fit.judged) for name, fit in both(models).items()}
    if view.published:
        cells |= {"Paper's A": published.MODEL_A, "Paper's B": published.MODEL_B}
    frame = pd.DataFrame(cells).reindex(list(_ROWS)).fillna("")
    frame.insert(0, "Index", [label for label, _ in _ROWS.values()])
    frame["Criterion"] = [criterion for _, criterion in _ROWS.values()]
    caption = "A fit is good if it meets all four criteria, and poor if it meets at most one."
    if view.published:
        caption += " The paper's RMSEA for Model A is as printed; its own χ² gives 0.28."
    if models.people < models.rows:
        caption += " CFI and RMSEA are the robust kind, which allows for repeated people."
    if any(fit.scaled.scaling <= 0 for fit in both(models).values()):
        caption += " Where the scaling factor is negative, other versions are under Estimates."
    return Table(
        "How well each model fits", frame, {name: Column(name, 0) for name in cells}, caption
    )


def _fit_cells(fit: Fit, indices: Indices) -> dict[str, str]:
    three = Column("", 3).format
    return {
        "verdict": fit.verdict.capitalize(),
        "chi2": Column("", 2).format(indices.chi2),
        "df": str(fit.df) if fit.df >= 0 else MISSING,
        "p": Column("", is_p=True).format(indices.p),
        "cfi": three(indices.cfi),
        "rmsea": three(indices.rmsea),
        "interval": groups.interval(indices.rmsea_low, indices.rmsea_high, 2),
        "srmr": three(fit.srmr if fit.df > 0 else math.nan),
    }

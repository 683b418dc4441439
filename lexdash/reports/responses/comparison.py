"""The tabs on whether the groups differ, and on what the map's axes stand for."""

import pandas as pd

from lexdash.ecology import Map, Result, space
from lexdash.phrasing import counted, p_value
from lexdash.reports.model import Block, Column, Table, Text
from lexdash.reports.responses.wording import shortened
from lexdash.stats import ALPHA

_P = Column("p", is_p=True)
_R2 = Column("% of variation (R²)", 1)


def groups_tab(result: Result) -> list[Block]:
    design, test, spread = result.design, result.permanova, result.dispersion
    length = result.index_tests["length"]
    groups = pd.DataFrame(
        {
            "Group": design.names,
            "Responses": design.sizes,
            "Students": design.people_in_group,
            "length": length.groups["mean"].to_numpy(),
            "spread": spread.means.reindex(design.names).to_numpy(),
        }
    )
    formats = {name: Column(name, 0) for name in ("Responses", "Students")} | {
        "length": Column("Mean length", 1),
        "spread": Column("Spread", 3, "The mean distance from an answer to its group's centre"),
    }
    tests = pd.DataFrame(
        [
            ("Do they use different words?", "PERMANOVA", 100 * max(test.r2, 0), test.f, test.p),
            ("Are some more spread out?", "Dispersion", None, spread.f, spread.p),
            ("Are some longer?", "ANOVA", 100 * length.eta_squared, length.f, length.p),
        ],
        columns=["Question", "Test", "r2", "F", "p"],
    ).astype({"r2": float})
    reasons = zip(
        tests["Test"], (test.untestable, spread.untestable, length.untestable), strict=True
    )
    caption = " ".join(f"{name} is not testable: {why}." for name, why in reasons if why)
    if not test.untestable:
        caption += (
            f" PERMANOVA is of the {counted(len(test.design.rows), 'response')} with mapped "
            "words, in all dimensions and not only the two drawn."
        )
    blocks: list[Block] = [
        Table("Tests", tests, {"r2": _R2, "F": Column("F", 2), "p": _P}, caption.strip()),
        Table("Each group", groups, formats),
    ]
    if not test.untestable and len(test.design.names) > 2:
        blocks.append(_pairs(result))
    if not test.untestable and result.settings.balanced_draws:
        blocks.append(_balanced(result))
    return blocks


def _pairs(result: Result) -> Table:
    pairs = result.pairs
    formats = {"first": Column("Group"), "second": Column("Against"), "f": Column("F", 2)}
    caption = "Each p is corrected for the number of pairs."
    if len(pairs) / (result.settings.permutations + 1) >= ALPHA:
        caption += " With so many pairs, it takes more permutations for any to fall below .05."
    frame = pairs.assign(r2=100 * pairs["r2"].clip(lower=0))
    return Table("PERMANOVA pair by pair", frame, formats | {"r2": _R2, "p": _P}, caption)


def _balanced(result: Result) -> Text:
    draws, title = result.balanced.dropna(subset="p"), "Balanced resampling"
    if draws.empty:
        return Text("The smallest group is too small for balanced samples to be tested.", title)
    return Text(
        f"In {counted(len(draws), 'random sample')} of {draws['size'].iloc[0]} responses from each "
        f"group, PERMANOVA gave p < .05 in {(draws['p'] < ALPHA).mean():.0%}. The median was "
        f"{p_value(draws['p'].median())}, with R² = {max(draws['r2'].median(), 0):.1%}.",
        title,
    )


def axes_tab(result: Result, chart: Map) -> list[Block]:
    ordination, texts = chart.ordination, result.responses.texts
    ends = pd.DataFrame(
        [
            (f"{axis + 1}, {side}", ", ".join(end.words), shortened(texts[end.typical], 300))
            for axis, pair in enumerate(result.axis_ends(chart))
            for side, end in zip(("low", "high"), pair, strict=True)
        ],
        columns=["Axis and end", "Words", "A typical answer"],
    )
    sizes = pd.DataFrame(
        {
            "Axis": [str(axis + 1) for axis in range(len(ordination.eigenvalues))],
            "eigenvalue": ordination.eigenvalues,
            "share": 100 * ordination.explained,
        }
    ).head(ordination.axes)
    is_dca = ordination.method == "DCA"
    formats = {
        "eigenvalue": Column("Eigenvalue", 3),
        "share": Column(f"% of the {'inertia' if is_dca else 'trace'}", 1),
        "length": Column("Length in SD", 2, "Answers 4 SD apart share almost no words"),
        "tested": Column("Decorana value" if is_dca else "Eigenvalue tested", 3),
        "chance": Column("By chance", 3),
        "p": _P,
    }
    caption = "Small shares are usual for text, in which every word is a dimension."
    if is_dca:
        sizes["length"] = ordination.details["length"]
    if shuffles := result.settings.axis_shuffles:
        sizes = sizes.join(result.axis_test(chart).rename(columns={"eigenvalue": "tested"}))
        caption += f" Each p is from {counted(shuffles, 'shuffle')} of each word among the answers."
    if not pd.isna(fit := result.memo(space.faithfulness, result.space, chart, (0, 1))):
        caption += (
            f" Distances on axes 1 and 2 correlate {fit:.2f} with distances in words (Mantel's r)."
        )
    return [
        Table("What lies at each end", ends),
        Table("How much each axis shows", sizes, formats, caption),
    ]

"""What would a shorter test have given?"""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.model import Block, Chart, Column, KeyFigure, Report, Section, Table
from lexdash.reports.vocabulary import plots
from lexdash.reports.vocabulary.common import (
    NO_BAND_NOTE,
    WITH_LEXDASH,
    Scale,
    View,
    confidence,
    input_notes,
    input_problems,
    percent,
    position_of,
    read_line,
)
from lexdash.reports.vocabulary.details import RELIABILITY
from lexdash.vocabulary import Result, items
from lexdash.vocabulary.citations import GYLLSTAD
from lexdash.vocabulary.simulation import RESAMPLES
from lexdash.vocabulary.study import Study

LEARNER_TAB = "One learner"
_SHORT_PILOT = 20
_MOST_HISTOGRAMS = 4


def study_report(result: Result, view: View) -> Report:
    studies = result.studies(view.band)
    first, forms = studies[0], [study.form for study in studies]
    scale, margin = Scale(first.pool.band), result.margin_share(first.pool.band)
    candidates = result.candidates(min(study.pool.longest_test for study in studies))
    label = "Projected error" if _projected(studies) else "Average error"
    caption = (
        f"Points are the means of {counted(first.draws, 'simulated test')} for each learner, with "
        f"{confidence(first.level)} bootstrap intervals over learners. Lines are exact."
    )
    sections = [
        Section("Every length", partial(_every_length, studies, scale), on_terminal=True),
        Section(LEARNER_TAB, partial(_one_learner, studies, view, candidates, scale)),
        Section("Every learner", partial(_every_learner, studies, candidates, scale)),
    ]
    if len(studies) > 1:
        sections.append(Section("The formats", partial(_formats, studies, scale)))
    return Report(
        title="Vocabulary tests of other lengths" + ": a projection" * _projected(studies),
        read=read_line(forms),
        finding=_finding(studies, candidates, margin, scale),
        key_figures=_key_figures(studies, candidates, label, scale),
        overview=[
            Chart(f"{label} by length", partial(plots.error_curves, studies, scale), caption),
            _side_by_side(studies, candidates, margin, scale),
        ],
        sections=sections,
        notes=[*input_notes(forms), *_notes(studies)],
        problems=input_problems(forms),
        table=partial(_main_table, studies, margin),
        methods=_methods(studies),
        citations=[GYLLSTAD],
    )


def middle_learner(study: Study) -> int:
    return int(np.argsort(study.pool.correct, kind="stable")[(len(study.pool.correct) - 1) // 2])


def _projected(studies: Sequence[Study]) -> bool:
    return any(study.pool.is_projection for study in studies)


def _titled(title: str, study: Study, studies: Sequence[Study]) -> str:
    return f"{title}: {study.form.name}" if len(studies) > 1 else title


def _finding(studies: Sequence[Study], lengths: Sequence[int], margin: float, scale: Scale) -> str:
    study = studies[0]
    errors, within = study.exact["mean_abs_error_words"], study.within(margin)
    places = [quoted(study.form.name)] * (len(studies) > 1)
    places += [f"band {quoted(study.band_name)}"] * bool(study.band_name)
    opening = [f"projected from {counted(study.pool.items, 'item')}"] * study.pool.is_projection
    opening += [f"in {', '.join(places)}"] * bool(places)
    first, *others = lengths
    clauses = [f"a test of {counted(first, 'item')} would be off by {scale.error(errors[first])}"]
    clauses += [f"one of {n:,} by {scale.shown(errors[n]):,.{scale.digits}f}" for n in others]
    clauses[0] += " on average"
    sentence = ", ".join([*opening, listed(clauses)])
    shares = listed(
        f"{percent(within[n])} of the time with {n:,}" + " items" * (n == first) for n in lengths
    )
    allowed = f"±{scale.whole * margin:,g} {'words' if scale.words else 'points'}"
    return f"{sentence[0].upper()}{sentence[1:]}. It would come within {allowed} {shares}."


def _key_figures(
    studies: Sequence[Study], lengths: Sequence[int], label: str, scale: Scale
) -> list[KeyFigure]:
    figures = []
    for study in studies[:2]:
        for length in lengths[:2]:
            error = study.exact["mean_abs_error_words"][length]
            relative = study.exact["mean_abs_error_pct"][length]
            figures.append(
                KeyFigure(
                    f"{study.form.name if len(studies) > 1 else label}, {counted(length, 'item')}",
                    "off by " * (len(studies) > 1) + scale.error(error).replace("percentage ", ""),
                    "" if np.isnan(relative) else f"{relative:.0f}% of the words known",
                )
            )
    if len(studies) == 1:
        pool = studies[0].pool
        mean = scale.number(pool.unit * pool.shares.mean())
        figures.append(KeyFigure("Class mean", mean, f"by all {counted(pool.items, 'item')}"))
    return figures


def _error_columns(scale: Scale) -> dict[str, Column]:
    return {
        "items": Column("Items", 0),
        "error": scale.column("Average error", digits=scale.digits),
        "relative": Column("As % of words known", 1, "The measure of the paper's Figure 5."),
    }


def _errors(study: Study, scale: Scale) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "error": scale.shown(study.exact["mean_abs_error_words"]),
            "relative": study.exact["mean_abs_error_pct"],
        }
    )


def _side_by_side(
    studies: Sequence[Study], lengths: Sequence[int], margin: float, scale: Scale
) -> Table:
    parts = {
        study.form.name: _errors(study, scale)
        .assign(
            within=study.within(margin).map(percent),
            mean=scale.shown(study.exact["class_mean_sd_shared_form"]),
            reliability=study.reliability,
        )
        .loc[list(lengths)]
        for study in studies
    }
    frame = pd.concat(parts, names=["Test"]).reset_index()
    columns = _error_columns(scale) | {
        "within": Column(f"Within ±{scale.whole * margin:,g}", 0),
        "mean": scale.column("SD of class mean", "Between forms that all sit.", scale.digits),
        "reliability": Column("Reliability", 2, "By Spearman and Brown's formula, from KR-20."),
    }
    title = f"{listed((f'{n:,}' for n in lengths), last='or')} items" + "?" * (len(lengths) > 1)
    return Table(title, frame if len(studies) > 1 else frame.drop(columns="Test"), columns)


def _every_length(studies: Sequence[Study], scale: Scale) -> list[Block]:
    tables: list[Block] = []
    for study in studies:
        curve, exact = study.simulated.curve, _errors(study, scale)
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
        columns = _error_columns(scale) | dict.fromkeys(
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
    studies: Sequence[Study], view: View, candidates: Sequence[int], scale: Scale
) -> list[Block]:
    everyone = list(dict.fromkeys(name for study in studies for name in study.form.learners))
    name = everyone[
        position_of(view.learner, everyone, "learner")
        if view.learner
        else middle_learner(studies[0])
    ]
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
        draw = partial(plots.histograms, estimates, pool.unit * share, scale)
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
    blocks: list[Block] = []
    for study in studies:
        frame = pd.DataFrame(
            {"Learner": study.form.learners, "all": scale.whole * study.pool.shares}
        )
        columns = {"all": scale.column(f"By all {study.pool.items:,} items")}
        for length in lengths:
            for end, word in [("low", "from"), ("high", "to")]:
                frame[f"{end}{length}"] = scale.shown(study.simulated.learners.xs(length)[end])
                columns[f"{end}{length}"] = Column(f"{length:,} items: {word}", 0)
        caption = f"Each bar holds the middle {confidence(study.level)} of a learner's estimates."
        draw = partial(plots.spreads, study, lengths, scale)
        blocks += [
            Chart(_titled("The spread of estimates", study, studies), draw, caption),
            Table(_titled("Every learner", study, studies), frame, columns),
        ]
    return blocks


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
        "The same error is a larger percentage of a lower score. So compare formats in words, "
        "where most of the gap between them closes."
    )
    return [Table("Scores on all items", pd.DataFrame(rows), columns, caption)]


def _notes(studies: Sequence[Study]) -> list[str]:
    pools, notes = [study.pool for study in studies], []
    if pools[0].band is None:
        notes.append(f"{NO_BAND_NOTE} If the items are the whole band, give their number.")
    if _projected(studies):
        fewest = min(pool.items for pool in pools if pool.is_projection)
        rough = ", and with so few it is rough" * (fewest < _SHORT_PILOT)
        notes.append(
            "This is a projection, as only part of the band was tested. It holds if the "
            f"{counted(fewest, 'item')} were drawn from the band at random{rough}."
        )
    if at_zero := max((pool.correct == 0).sum() for pool in pools):
        notes.append(
            f"The percentages leave out {counted(at_zero, 'learner')} with nothing right, as "
            "there is nothing to divide by."
        )
    return [*notes, "As in the paper, these scores are not corrected for guessing."]


def _methods(studies: Sequence[Study]) -> str:
    first = studies[0]
    band = f"a band of {counted(first.pool.band, 'word')}" if first.pool.band else "a large band"
    sentences = [
        f"The effect of test length was studied {WITH_LEXDASH}.",
        first.form.marked.how,
        f"For each length ({listed(first.lengths, most=30)} items), "
        f"{counted(first.draws, 'form')} were drawn at random from {band} with no word twice in a "
        f"form (seed {first.seed}), and every learner was scored on each.",
        "Error is the mean absolute difference from the learner's score on all items, as an amount "
        "and as a percentage of that score.",
        f"Its {confidence(first.level)} intervals are percentiles of {RESAMPLES:,} bootstrap "
        "samples of learners, and its exact value comes from the hypergeometric distribution.",
    ]
    if _projected(studies):
        sentences.append(
            "As only part of the band was tested, the results are a projection: the m items were "
            "copied to fill the band, and errors were scaled to the variance "
            "p(1 − p) · m/(m − 1) · (1 − n/N)/n, for a test of n items from N words."
        )
    return " ".join(filter(None, sentences))


def _main_table(studies: Sequence[Study], margin: float) -> pd.DataFrame:
    parts = {
        study.form.name: study.exact.assign(within_margin=study.within(margin)).join(
            study.simulated.curve.drop(columns="projection").add_prefix("simulated_")
        )
        for study in studies
    }
    table = pd.concat(parts, names=["test"]).reset_index()
    if studies[0].pool.band is None:
        table = table.rename(columns=lambda name: name.replace("_words", "_share"))
    return table if len(studies) > 1 else table.drop(columns="test")

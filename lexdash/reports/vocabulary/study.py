"""What would a shorter test have given?"""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.model import Chart, Column, KeyFigure, Report, Table
from lexdash.reports.vocabulary import study_plots, study_tabs
from lexdash.reports.vocabulary.common import (
    GUESSING_NOTE,
    NO_BAND_NOTE,
    WITH_LEXDASH,
    Scale,
    View,
    confidence,
    input_notes,
    input_problems,
    percent,
    read_line,
)
from lexdash.vocabulary import Result
from lexdash.vocabulary.citations import GYLLSTAD
from lexdash.vocabulary.simulation import RESAMPLES
from lexdash.vocabulary.study import Study

_SHORT_PILOT = 20


def study_report(result: Result, view: View) -> Report:
    studies = result.studies(view.band)
    first, forms = studies[0], [study.form for study in studies]
    scale, margin = Scale(first.pool.band), result.margin_share(first.pool.band)
    candidates = result.candidates(min(study.pool.longest_test for study in studies))
    caption = (
        f"Points are the means of {counted(first.draws, 'simulated test')} for each learner, with "
        f"{confidence(first.level)} bootstrap intervals. Lines are calculated."
    )
    return Report(
        title="Vocabulary tests of other lengths" + ": a projection" * _projected(studies),
        read=read_line(forms),
        finding=_finding(studies, candidates, margin, scale),
        key_figures=_key_figures(studies, candidates, margin, scale),
        overview=[
            Chart(
                f"{_error_name(studies)} by length",
                partial(study_plots.error_curves, studies, scale),
                caption,
            ),
            _side_by_side(studies, candidates, margin, scale),
        ],
        sections=study_tabs.sections(studies, view, candidates, scale),
        notes=[*input_notes(forms), *_notes(studies)],
        problems=input_problems(forms),
        table=partial(_main_table, studies, margin),
        methods=_methods(studies),
        citations=[GYLLSTAD],
    )


def _projected(studies: Sequence[Study]) -> bool:
    return any(study.pool.is_projection for study in studies)


def _error_name(studies: Sequence[Study]) -> str:
    return "Projected error" if _projected(studies) else "Average error"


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
    return (
        f"{sentence[0].upper()}{sentence[1:]}. It would come within {_allowed(margin, scale)} "
        f"{shares}. Reaching {confidence(study.level)} takes about "
        f"{counted(study.length_needed(margin), 'item')}."
    )


def _allowed(margin: float, scale: Scale) -> str:
    return f"±{scale.whole * margin:,g} {'words' if scale.words else 'points'}"


def _key_figures(
    studies: Sequence[Study], lengths: Sequence[int], margin: float, scale: Scale
) -> list[KeyFigure]:
    figures = []
    for study in studies[:2]:
        label = f"Error in {study.form.name}" if len(studies) > 1 else _error_name(studies)
        for length in lengths[:2]:
            error = study.exact["mean_abs_error_words"][length]
            relative = study.exact["mean_abs_error_pct"][length]
            figures.append(
                KeyFigure(
                    f"{label}, {counted(length, 'item')}",
                    scale.error(error).replace("percentage ", ""),
                    "" if np.isnan(relative) else f"{relative:.0f}% of the words known",
                )
            )
    if len(studies) == 1:
        needed = f"about {studies[0].length_needed(margin):,}"
        figures.append(KeyFigure("Items needed", needed, f"for {_allowed(margin, scale)}"))
    return figures


def _side_by_side(
    studies: Sequence[Study], lengths: Sequence[int], margin: float, scale: Scale
) -> Table:
    parts = {
        study.form.name: study_tabs.errors(study, scale)
        .assign(
            within=study.within(margin).map(percent),
            mean=scale.shown(study.exact["class_mean_sd_shared_form"]),
            reliability=study.reliability,
        )
        .loc[list(lengths)]
        for study in studies
    }
    frame = pd.concat(parts, names=["Test"]).reset_index()
    columns = study_tabs.error_columns(scale) | {
        "within": Column(f"Within {_allowed(margin, scale)}", 0),
        "mean": scale.column("SD of class mean", "Between forms that all sit.", scale.digits),
        "reliability": Column("Reliability", 2, "By Spearman and Brown's formula, from KR-20."),
    }
    title = f"{listed((f'{n:,}' for n in lengths), last='or')} items" + "?" * (len(lengths) > 1)
    return Table(title, frame if len(studies) > 1 else frame.drop(columns="Test"), columns)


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
    if at_ends := max(np.isin(p.correct, [0, p.items]).sum() * p.is_projection for p in pools):
        notes.append(
            f"The items show no error for {counted(at_ends, 'learner')} with all or none right, so "
            "the projection is on the low side. The plan's margins hold for any learner."
        )
    if at_zero := max((pool.correct == 0).sum() for pool in pools):
        notes.append(
            f"The percentages leave out {counted(at_zero, 'learner')} with nothing right, as "
            "there is nothing to divide by."
        )
    return [*notes, f"As in the paper, nothing is taken off for guessing. {GUESSING_NOTE}"]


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

"""What do these scores say?"""

from functools import partial

import numpy as np
import pandas as pd

from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.model import MISSING, Block, Chart, KeyFigure, Report
from lexdash.reports.vocabulary import plots, score_tabs
from lexdash.reports.vocabulary.common import (
    NO_BAND_NOTE,
    RANDOM_SAMPLE_NOTE,
    WITH_LEXDASH,
    Scale,
    View,
    confidence,
    input_notes,
    input_problems,
    position_of,
    read_line,
)
from lexdash.vocabulary import Result, interval
from lexdash.vocabulary.citations import GYLLSTAD
from lexdash.vocabulary.intervals import METHOD_NAMES
from lexdash.vocabulary.scores import Scores

_OTHER_LENGTHS = (10, 30, 60, 100, 200)


def scores_report(result: Result, view: View) -> Report:
    forms = result.forms
    if view.test:
        forms = [forms[position_of(view.test, [form.name for form in forms], "test")]]
    every = [result.scores_by(form, result.settings.method) for form in forms]
    scores, level = every[0], confidence(result.settings.level)
    is_one = len(scores.learners) == 1
    finding = (
        _one_finding(scores, scores.learners.iloc[0], level)
        if is_one
        else _class_finding(scores, level)
    )
    overview = _overview(result, scores, level)
    if len(every) > 1:
        finding = f"{quoted(scores.form.name)}: {finding}"
        overview.append(score_tabs.every_test(result, every))
    return Report(
        title=f"Vocabulary scores: {scores.form.name}",
        read=read_line(forms),
        finding=finding,
        key_figures=_one_figures(scores, level)
        if is_one
        else _class_figures(result, scores, level),
        overview=overview,
        sections=score_tabs.sections(result, scores),
        notes=[*input_notes(forms), *_notes(result, scores)],
        problems=input_problems(forms),
        table=partial(_main_table, every),
        methods=_methods(result, scores, level),
        citations=[GYLLSTAD],
    )


def _of_the_band(scores: Scores, amount: float) -> str:
    number = Scale(scores.words).number(amount)
    if scores.words:
        return f"{number} of the {scores.words:,} words"
    return f"{number} of the words that the test was drawn from"


def _one_finding(scores: Scores, row: pd.Series, level: str) -> str:
    scale = Scale(scores.words)
    score = f"A score of {row['correct']:,} out of {row['items']:,}"
    if np.isnan(row["estimate"]):
        return f"{score} gives no estimate here. {row['note']}."
    if row["low"] == row["high"]:
        return (
            f"{score} covers the whole band: the learner knows {_of_the_band(scores, row['low'])}."
        )
    return (
        f"{score}{', corrected for guessing,' * scores.is_corrected} suggests that the learner "
        f"knows {_of_the_band(scores, row['estimate'])}. With {level} confidence, the true figure "
        f"lies between {scale.number(row['low'])} and {scale.number(row['high'])}."
    )


def _class_finding(scores: Scores, level: str) -> str:
    rows, scale = scores.learners.dropna(subset="estimate"), Scale(scores.words)
    if rows.empty:
        return f"No learner has an estimate. {scores.learners['note'].iloc[0]}."
    if len(rows) == 1:
        only = _one_finding(scores, rows.iloc[0], level)
        return f"Only {quoted(rows['id'].iloc[0])} has an estimate. {only}"
    middle = rows.sort_values("estimate").iloc[(len(rows) - 1) // 2]
    average = (
        f"On average{', corrected for guessing,' * scores.is_corrected} these "
        f"{counted(len(rows), 'learner')} know {_of_the_band(scores, scores.mean.estimate)}."
    )
    if (rows["low"] == rows["high"]).all():
        return f"{average} Every word was tested, so the choice of words adds no error."
    return (
        f"{average} A learner placed at {scale.number(middle['estimate'])} may really know "
        f"anything from {scale.between(middle['low'], middle['high'])}."
    )


def _one_figures(scores: Scores, level: str) -> list[KeyFigure]:
    row, scale = scores.learners.iloc[0], Scale(scores.words)
    ends = MISSING if np.isnan(row["low"]) else scale.between(row["low"], row["high"])
    return [
        KeyFigure("Score", f"{row['correct']:,} of {row['items']:,}"),
        KeyFigure("Estimate", scale.number(row["estimate"]), _unit(scores)),
        KeyFigure(f"{level} interval", ends, _unit(scores)),
    ]


def _class_figures(result: Result, scores: Scores, level: str) -> list[KeyFigure]:
    rows, scale, mean = scores.learners, Scale(scores.words), scores.mean
    if mean.low == mean.high:
        ends = _unit(scores)
    elif not np.isnan(mean.low):
        ends = f"{level} interval {scale.between(mean.low, mean.high)}"
    elif scores.form.is_shared:
        ends = "no interval, as the items do not vary"
    else:
        ends = "an interval needs everybody's answer to each item"
    kr20, reason = result.reliability(scores.form)
    lowest, highest = rows["estimate"].min(), rows["estimate"].max()
    width = (rows["high"] - rows["low"]).median() if rows["low"].count() else np.nan
    return [
        KeyFigure("Class mean", scale.number(mean.estimate), ends),
        KeyFigure("Lowest to highest", scale.between(lowest, highest), _unit(scores)),
        *[KeyFigure("Width of a typical interval", scale.number(width), _unit(scores))]
        * bool(width),
        KeyFigure(
            "Reliability",
            MISSING if reason else score_tabs.RELIABILITY.format(kr20),
            reason or "KR-20; 1 is perfect",
        ),
    ]


def _unit(scores: Scores) -> str:
    return "words" if scores.words else "of the band"


def _overview(result: Result, scores: Scores, level: str) -> list[Block]:
    scale, rows = Scale(scores.words), scores.learners
    if not rows["estimate"].count():
        return []
    if len(rows) > 1:
        title = "Each learner" + f", with a {level} interval" * any(rows["low"] < rows["high"])
        return [Chart(title, partial(plots.learners, rows, scale))]
    if len(scores.bands) > 1:
        return [score_tabs.band_chart(scores)]
    if scores.form.pseudowords:
        return [Chart(f"The {level} interval", partial(plots.learners, rows, scale))]
    return _at_other_lengths(result, scores)


def _at_other_lengths(result: Result, scores: Scores) -> list[Block]:
    correct, items = map(int, scores.learners[["correct", "items"]].iloc[0])
    settings, band = result.settings, scores.words
    lengths = sorted({items, *(n for n in _OTHER_LENGTHS if n <= (band or n))})
    alike = [(round(correct / items * length), length) for length in lengths]
    rows = pd.DataFrame(
        interval(*score, band, settings.level, settings.method, settings.options) for score in alike
    )
    labels = [f"{right:,} of {length:,}" for right, length in alike]
    draw = partial(plots.ranges, rows, labels, Scale(band), lengths.index(items))
    return [Chart("Much the same score on tests of other lengths", draw)]


def _notes(result: Result, scores: Scores) -> list[str]:
    notes, rows = [] if scores.words else [NO_BAND_NOTE], scores.learners
    for note, group in rows[rows["note"] != ""].groupby("note", sort=False):
        notes.append(f"{note}: {listed(map(quoted, group['id']), 3)}.")
    if result.settings.method != "exact" and len(scores.bands) == 1:
        name = METHOD_NAMES[result.settings.method]
        notes.append(
            f"The {name} interval can miss more often than it claims. The exact one cannot."
        )
    is_whole = scores.words == rows["items"].max()
    if not scores.is_corrected:
        notes.append("Nothing is taken off for guessing. If the items had options, say how many.")
    elif scores.words and 5 * rows["items"].max() > scores.words:
        notes.append(
            "The intervals allow for the choice of words. With so much of the band tested, the "
            "luck of the guesses is a further error of like size, or larger."
        )
    return notes if is_whole else [*notes, RANDOM_SAMPLE_NOTE]


def _methods(result: Result, scores: Scores, level: str) -> str:
    settings, form = result.settings, scores.form
    method = METHOD_NAMES[settings.method]
    if settings.method == "exact":
        method = "exact hypergeometric" if scores.words else "exact binomial (Clopper–Pearson)"
    sizes = listed(dict.fromkeys(f"{size:,}" for size in scores.sizes or ()), last="or")
    sentences = [
        f"Vocabulary was estimated {WITH_LEXDASH}.",
        form.marked.how,
        "Each estimate is the share of items correct"
        + f" times the {sizes} words of the band" * bool(sizes)
        + f", with its {level} {method} interval.",
    ]
    if len(form.bands) > 1:
        sentences.append(
            f"The {len(form.bands)} bands were {'added up' if sizes else 'averaged'}, and that "
            "figure has an adjusted normal interval for a stratified sample."
        )
    if form.pseudowords:
        sentences.append(
            "Shares were corrected as (h − f)/(1 − f), with hit rate h and false-alarm rate f on "
            f"{counted(len(form.pseudowords), 'pseudoword')}; intervals allow for error in both."
        )
    elif options := settings.options:
        sentences.append(
            f"Estimates and limits were corrected for blind guessing among {options} options, as "
            f"(p − 1/{options})/(1 − 1/{options})."
        )
    if not np.isnan(scores.mean.low):
        sentences.append("The class mean has a t interval for the sampling of items.")
    if not result.reliability(form).reason:
        sentences.append("Reliability is KR-20, and discrimination the item–rest correlation.")
    return " ".join(filter(None, sentences))


def _main_table(every: list[Scores]) -> pd.DataFrame:
    tables = []
    for scores in every:
        parts = [scores.learners]
        if len(scores.bands) > 1:
            parts += [
                rows[["correct", "items", "estimate", "low", "high"]].add_suffix(f"_{name}")
                for name, rows in zip(scores.form.bands, scores.bands, strict=True)
            ]
        table = pd.concat(parts, axis="columns")
        tables.append(table.assign(test=scores.form.name) if len(every) > 1 else table)
    return pd.concat(tables, ignore_index=True)

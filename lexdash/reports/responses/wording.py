"""The finding, the key figures and the notes, in plain words."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from lexdash.ecology import Map, Result
from lexdash.phrasing import counted, listed, p_value, quoted
from lexdash.reports.groups import named
from lexdash.reports.model import KeyFigure
from lexdash.reports.responses.view import View
from lexdash.stats import ALPHA
from lexdash.words.lemmas import english_function_words

_MEANINGFUL = {"not", "no", "out", "off", "up", "down", "through", "between", "without"}
_AUXILIARY = {"have", "has", "had", "it's", "that's", "there's", "they're", "s", "t"}
_SMALL_SHARE = 0.03
_WORDS_IN_FINDING = 3


def shortened(text: object, most: int) -> str:
    return quoted(text, most)[1:-1]


def telling(words: Iterable[str]) -> list[str]:
    """The words less those, such as "is" and "it", that would say nothing as a label."""
    empty = english_function_words() - _MEANINGFUL | _AUXILIARY
    return [word for word in map(str, words) if word == "A" or word.lower() not in empty]


def read_line(result: Result) -> str:
    answered = int(np.count_nonzero(result.words.richness))
    line = counted(answered, "response")
    if result.question:
        line += f" to {quoted(result.question)}"
    line += f" from {result.responses.origin}"
    if empty := len(result.responses.texts) - answered:
        line += f"; {empty:,} empty, left out"
    if result.has_groups and result.design.has_repeats:
        by = (
            f" (by {quoted(result.responses.title(result.roles.person), 30)})"
            if result.roles.person
            else ""
        )
        line += f". Tests keep each student's answers together{by}"
    return f"{line}."


def differs(result: Result) -> bool:
    return result.has_groups and result.permanova.p < ALPHA


def verdict(result: Result) -> str:
    """What the test of the groups says, without its p."""
    test, names = result.permanova, result.design.names
    groups = f"the {named(result.responses.title(result.group or ''))}"
    if test.untestable:
        return f"{_capitalised(groups)} cannot be compared: {test.untestable}"
    if len(names) == 2:
        groups = f"{quoted(names[0])} and {quoted(names[1])}"
    if test.design.smallest_p >= ALPHA:
        return f"There are too few students to tell whether {groups} differ"
    if result.is_change:
        span = f"from {quoted(names[0])} to {quoted(names[-1])}"
        return (
            f"The answers changed {span}"
            if differs(result)
            else f"There is no clear change in the answers {span}"
        )
    if differs(result):
        return f"{_capitalised(groups)} word their answers differently"
    return f"There is no clear difference in wording between {groups}"


def finding(result: Result, chart: Map | None) -> str:
    if not result.group:
        return _summary(result, chart)
    test = result.permanova
    if test.untestable:
        return f"{_summary(result, chart)} {verdict(result)}."
    if test.design.smallest_p >= ALPHA:
        least = p_value(test.design.smallest_p)
        return f"{verdict(result)}: no answers at all could give less than {least}."
    sentences = [f"{verdict(result)} ({p_value(test.p)})."]
    if differs(result):
        sentences.append(_which_words(result))
        if test.r2 < _SMALL_SHARE:
            sentences.append("The difference is small beside that between one answer and another.")
    return " ".join(filter(None, sentences))


def marking_words(result: Result, group: str) -> list[str]:
    """The words that a group clearly uses more than the others do, the clearest first."""
    table = result.distinctive_words
    return telling(table.index[(table["q"] < ALPHA) & (table["group"] == group)])


def _which_words(result: Result) -> str:
    names = result.design.names
    own = {
        name: listed(map(quoted, words[:_WORDS_IN_FINDING]))
        for name in names
        if (words := marking_words(result, name))
    }
    if not own:
        table = result.distinctive_words.sort_values("chi2", ascending=False, kind="stable")
        largest = listed(map(quoted, telling(table.index)[:_WORDS_IN_FINDING]))
        return largest and f"The largest gaps are in {largest}, though none is sure on its own."
    if result.is_change and len(names) == 2:
        ways = [
            f"{way} often use {own[n]}"
            for way, n in zip(("more", "less"), names[::-1], strict=True)
            if n in own
        ]
        return f"Later answers {', and '.join(ways)}."
    return " ".join(f"{quoted(name)} more often uses {own[name]}." for name in list(own)[:3])


def _summary(result: Result, chart: Map | None) -> str:
    if chart is None:
        return f"There is no map to draw: {result.pcoa}."
    shared = 1 - result.diversity["bray_curtis"].iloc[0]
    summary = f"Two of these answers share {shared:.0%} of their words, on average."
    low, high = (telling(end.words)[:_WORDS_IN_FINDING] for end in result.axis_ends(chart)[0])
    if low and high:
        summary += (
            f" The main divide is between those that use {listed(map(quoted, low), last='or')} "
            f"and those that use {listed(map(quoted, high), last='or')}."
        )
    return summary


def key_figures(result: Result) -> list[KeyFigure]:
    answered = result.words.richness > 0
    people = len(np.unique(result.people[answered]))
    by = f"from {counted(people, 'student')}" if people < answered.sum() else ""
    shown = [KeyFigure("Responses", f"{answered.sum():,}", by)]
    if not result.has_groups or result.permanova.untestable:
        whole = result.diversity.iloc[0]
        return [
            *shown,
            KeyFigure("Mean length", counted(round(whole["length"]), "word")),
            KeyFigure(
                "Different words",
                f"{whole['gamma']:,.0f}",
                f"{len(result.matrix.words):,} on the map",
            ),
            KeyFigure(
                "Words shared", f"{1 - whole['bray_curtis']:.0%}", "by two answers, on average"
            ),
        ]
    test, spread, length = result.permanova, result.dispersion, result.index_tests["length"]
    between = "Variation that is change" if result.is_change else "Variation between groups"
    shown.append(KeyFigure(between, f"{max(test.r2, 0):.1%}", f"PERMANOVA, {p_value(test.p)}"))
    if not spread.untestable:
        value = "Differs" if spread.p < ALPHA else "Similar"
        shown.append(KeyFigure("Spread of answers", value, f"dispersion, {p_value(spread.p)}"))
    means = length.groups["mean"]
    low, high = means.iloc[[0, -1]] if result.is_change else (means.min(), means.max())
    joint = "→" if result.is_change else "to"
    detail = "words" + ("" if length.untestable else f", {p_value(length.p)}")
    return [*shown, KeyFigure("Mean length", f"{low:.1f} {joint} {high:.1f}", detail)]


def notes(result: Result, view: View, chart: Map | None) -> list[str]:
    lines = [*_cautions(result), *result.responses.notes, *_map_notes(result, view, chart)]
    if result.question and result.settings.question is None:
        lines.append(
            f"Column {quoted(result.roles.question)} names "
            f"{counted(len(result.questions), 'question')}, "
            "and each needs a map of its own. This is the first; choose another to see it."
        )
    if result.group:
        blank = int(
            (result.responses.labels(result.group).isna() & (result.words.richness > 0)).sum()
        )
        if blank:
            lines.append(
                f"Blank in {quoted(result.group)}, and in no test: {counted(blank, 'response')}."
            )
    return lines


def _cautions(result: Result) -> list[str]:
    """What else could lie behind a difference."""
    if not differs(result):
        return []
    lines = []
    if result.dispersion.p < ALPHA:
        means = result.dispersion.means
        lines.append(
            f"Answers in {quoted(means.idxmin())} are more alike than those in "
            f"{quoted(means.idxmax())}. That is part of the difference: see on the map whether "
            "the centres lie apart too."
        )
    if (length := result.index_tests["length"]).p < ALPHA:
        lines.append(
            f"Answers in {quoted(length.groups['mean'].idxmax())} are the longest. Length alone "
            "can set groups apart, so see the Words tab for what else does."
        )
    return lines


def _map_notes(result: Result, view: View, chart: Map | None) -> list[str]:
    lines = []
    if chart and isinstance(reason := result.map(view.method), str):
        lines.append(f"DCA cannot be drawn, as {reason}. This map is PCoA.")
    if chart and result.trimming.was_relaxed:
        lines.append("So few words recur that the map uses even those in only one or two answers.")
    if chart and (lost := int((~chart.placed & (result.words.richness > 0)).sum())):
        lines.append(
            f"Off the map, with only rare words or stop words: {counted(lost, 'response')}. "
            "The Answers tab lists them."
        )
    if chart and len(reasons := pd.Series(chart.set_aside[chart.placed & ~chart.fitted])):
        lines.append(
            "So that a few do not squeeze the rest, DCA set aside "
            f"{counted(len(reasons), 'response')} "
            "and placed them afterwards. The Answers tab names them."
        )
    if result.space.is_sampled:
        lines.append(
            "PCoA's axes, PERMANOVA and dispersion come from a random "
            f"{len(result.space.sample):,} "
            "responses, and the rest are placed on the same axes. All else uses every response."
        )
    return lines


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]

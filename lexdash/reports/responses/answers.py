"""The answers themselves: those chosen on the map, those found by a search, and all of them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import regex

from lexdash.arrays import Ints
from lexdash.ecology import Map, Result, indices
from lexdash.ecology.distinctive import words_of
from lexdash.ecology.diversity import PER_RESPONSE
from lexdash.ecology.maps import AXES
from lexdash.ecology.matrix import Mask, word_matrix
from lexdash.files import columns
from lexdash.files.metadata import with_one_spelling
from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.model import Block, Column, Line, Marked, Span, Table, Text
from lexdash.reports.responses.view import METHODS
from lexdash.reports.responses.wording import shortened, telling
from lexdash.words import split_words, stems
from lexdash.words.tokens import WORD, Lookup

MOST_ROWS_ON_A_PAGE = 5_000
_MOST_LINES = 500
_LONGEST_LINE = 3_000
_MOST_WORDS = 6
_AROUND_WORDS = regex.compile(f"({WORD})")


def found(result: Result, search: str) -> Mask | None:
    """The responses that use every word searched for, in any of its forms."""
    if not (wanted := split_words(search)):
        return None
    words = result.words
    return np.asarray(np.all([words.counts @ words.find([word]) > 0 for word in wanted], axis=0))


def search_blocks(result: Result, search: str, lit: Mask, column: str | None) -> list[Block]:
    wanted = split_words(search)
    what = listed(map(quoted, wanted))
    if not lit.any():
        return [Text(f"No answer uses {what}.")]
    caption = ""
    if column and result.responses.labels(column).nunique() <= 8:
        answered = result.words.richness > 0
        shares = (
            pd.Series(lit[answered])
            .groupby(result.responses.labels(column).to_numpy()[answered])
            .mean()
        )
        order = [name for name in result.order(column) if name in shares]
        caption = f"That is {listed(f'{shares[name]:.0%} of {quoted(name)}' for name in order)}."
    title = f"{counted(int(lit.sum()), 'answer')} with {what}"
    return [_marked(result, title, np.flatnonzero(lit), wanted, column, caption)]


def chosen_blocks(result: Result, rows: Sequence[int], column: str | None) -> list[Block]:
    chosen = np.isin(np.arange(len(result.people)), rows)
    answered = result.words.richness > 0
    table = words_of(result.matrix.rows(answered), chosen[answered])
    table = (
        table.loc[telling(table.index)[:_MOST_WORDS]] if not chosen[answered].all() else table[:0]
    )
    title = f"{counted(int(chosen.sum()), 'answer')} chosen"
    caption = "Double-click the map to let them go."
    blocks: list[Block] = [
        _marked(result, title, np.flatnonzero(chosen), list(table.index), column, caption)
    ]
    if len(table):
        shares = {
            "share": Column("% of the chosen answers", 0),
            "others": Column("% of the others", 0),
        }
        blocks.append(
            Table("Words that set them apart", (100 * table).reset_index(names="Word"), shares)
        )
    return blocks


def _marked(
    result: Result, title: str, rows: Ints, words: list[str], column: str | None, caption: str
) -> Marked:
    """The answers with these words marked. They carry their group, and no student's name."""
    key = Lookup(stems.reducer(result.words.unit, result.words.language))
    keys = {key[word] for word in words}
    shown = rows[:_MOST_LINES]
    labels = (
        result.responses.labels(column).iloc[shown].fillna("") if column else map(str, shown + 1)
    )
    lines = [
        Line(shortened(label, 30), _spans(result.responses.texts[row], key, keys))
        for row, label in zip(shown, labels, strict=True)
    ]
    if len(rows) > _MOST_LINES:
        caption = f"The first {_MOST_LINES} are listed. {caption}"
    return Marked(title, lines, caption=caption)


def remarks(result: Result, charts: Sequence[Map | str]) -> pd.Series:
    """For each response, why it is off a map or did not shape one, or ""."""
    notes = np.full(len(result.people), "", dtype=object)
    for chart in charts:
        if isinstance(chart, Map):
            method, reasons = chart.ordination.method, chart.set_aside.to_numpy()
            later = chart.placed & ~chart.fitted
            notes[later] = f"Placed on the {method} map afterwards, as " + reasons[later] + "."
            notes[~chart.placed] = f"Not on the {method} map, which was fitted without its words."
    notes[result.matrix.richness == 0] = "On no map: all its words are stop words or rare."
    notes[result.words.richness == 0] = "Empty."
    return pd.Series(notes, dtype=object)


def main_table(result: Result) -> pd.DataFrame:
    """A row per response. Unless a question was named, answers to the others keep theirs too."""
    maps = {method: result.map(method) for method in METHODS}
    names = [f"{method}_{axis + 1}" for method in METHODS for axis in range(AXES)]
    scores = [
        m.ordination.scores.iloc[:, : m.ordination.axes]
        for m in maps.values()
        if isinstance(m, Map)
    ]
    missing = " ".join(
        f"No {METHODS[k]} map: {why}." for k, why in maps.items() if isinstance(why, str)
    )
    notes = remarks(result, list(maps.values())).replace("", missing).to_numpy()
    ours = pd.concat([result.indices, *scores], axis=1).reindex(columns=[*PER_RESPONSE, *names])
    ours, responses = ours.assign(note=notes), result.responses
    if result.question and result.settings.question is None:
        responses, settings = result.everything, result.settings
        words = responses.counts or word_matrix(responses.texts, settings.unit, settings.language)
        ours = ours.reindex(responses.metadata.index).fillna({"note": "Answers another question."})
        ours[list(PER_RESPONSE)] = indices(words).set_axis(ours.index)

    about = with_one_spelling(responses.metadata)
    if "id" in about and about["id"].tolist() == responses.ids:
        about = about.drop(columns="id")
    text = responses.text_columns[0] if len(responses.text_columns) == 1 else "text"
    theirs = pd.concat(
        [about, pd.Series(responses.texts, about.index, dtype=object, name=text)], axis=1
    )
    # A user's own column named "length" gives way to ours, and is kept as "length (2)".
    theirs.columns = pd.Index(columns.distinct(["id", *ours, *theirs])[1 + len(ours.columns) :])
    return pd.concat([theirs, ours], axis=1).reset_index(names="id")


def answers_tab(result: Result, chart: Map | None) -> list[Block]:
    notes = remarks(result, [chart] if chart else [])
    frame = pd.DataFrame({"Id": result.responses.ids, "Answer": result.responses.texts})
    if result.group:
        frame.insert(1, "Group", result.responses.labels(result.group).to_numpy())
    blocks: list[Block] = []
    if notes.any():
        odd = frame.assign(Why=notes)[notes != ""].head(MOST_ROWS_ON_A_PAGE)
        blocks.append(Table("Left off the map, or placed afterwards", odd))
    shown = ["length", "richness", "shannon", "evenness", "simpson"]
    frame = frame.join(result.indices[shown].reset_index(drop=True))
    formats = {
        key: Column(index.name, index.digits, index.meaning) for key, index in PER_RESPONSE.items()
    }
    formats |= {"length": Column("Words", 0), "richness": Column("Richness", 0)}
    is_cut = len(frame) > MOST_ROWS_ON_A_PAGE
    caption = f"The first {MOST_ROWS_ON_A_PAGE:,}. The CSV file has them all." if is_cut else ""
    return [*blocks, Table("Every answer", frame.head(MOST_ROWS_ON_A_PAGE), formats, caption)]


def students_tab(result: Result) -> list[Block]:
    """Each student's earlier answer above the later one, the least changed first."""
    earlier, later = result.steps.T
    words, responses = result.words.presence, result.responses
    shared = (words.counts[earlier] * words.counts[later]).sum(axis=1)
    likeness = shared / (words.richness[earlier] + words.richness[later])
    shown = np.argsort(-likeness, kind="stable")[: _MOST_LINES // 2]
    names = (
        responses.labels(result.roles.person).fillna("").tolist()
        if result.roles.person
        else responses.ids
    )
    key = Lookup(stems.reducer(words.unit, words.language))
    lines = []
    for first, second in result.steps[shown]:
        before, after = responses.texts[first], responses.texts[second]
        new = {key[word] for word in split_words(after)} - {
            key[word] for word in split_words(before)
        }
        lines.append(Line(shortened(names[first], 30), [Span(before[:_LONGEST_LINE], "muted")]))
        lines.append(Line("", _spans(after, key, new)))
    caption = "Those whose wording changed least come first."
    if len(shown) < len(earlier):
        caption += f" These are {len(shown)} of {len(earlier):,}."
    legend = [Span("Earlier answer", "muted"), Span("New in the later answer", "orange")]
    return [Marked("Each student's answers", lines, legend, caption)]


def _spans(text: str, key: Lookup[str], marked: set[str]) -> list[Span]:
    pieces = enumerate(_AROUND_WORDS.split(text[:_LONGEST_LINE]))
    return [
        Span(piece, "orange" if at % 2 and key[piece] in marked else "") for at, piece in pieces
    ]

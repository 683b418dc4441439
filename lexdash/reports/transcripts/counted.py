"""The transcript itself, with everything that was not counted visibly set aside."""

from collections import Counter

import pandas as pd

from lexdash.diversity import Result
from lexdash.diversity.samples import OUTSIDE_TASKS, Sample
from lexdash.files.speech import UNLABELLED, Notation, Turn
from lexdash.phrasing import listed, quoted
from lexdash.reports.model import Block, Column, Line, Marked, Span, Table, Text
from lexdash.words import Aside, Mark, WordCounter
from lexdash.words.lemmas import LANGUAGES, Lemmatizer
from lexdash.words.tokens import fold

_MOST_CHARACTERS = 40_000
_MOST_WORDS_CHECKED = 5_000
_LEGEND = [
    Span("Counted"),
    Span("Filler, repetition or other word set aside", "struck"),
    Span("Other speakers, codes and notes", "muted"),
    Span("Counted as another word", "blue"),
    Span("Not in the dictionary", "underlined"),
]


def counted_blocks(result: Result) -> list[Block]:
    blocks: list[Block] = []
    for sample in result.samples.items:
        unknown = unknown_words(sample, result.settings.rules.language)
        title = sample.id if len(result.ids) > 1 else ""
        blocks.append(_marked(sample, WordCounter(result.settings.rules), set(unknown), title))
        if unknown:
            language = LANGUAGES[result.settings.rules.language]
            blocks.append(
                Text(
                    f"Not in the {language} dictionary, but counted: "
                    f"{listed(map(quoted, unknown), 30)}. These may be names, neologisms or "
                    "typing slips."
                )
            )
    return blocks


def unknown_words(sample: Sample, language: str) -> list[str]:
    dictionary = Lemmatizer(language)
    words = list(dict.fromkeys(sample.words))[:_MOST_WORDS_CHECKED]
    return [word for word in words if not dictionary.knows(fold(word.partition("@")[0]))]


def frequency_table(sample: Sample) -> Table:
    frame = pd.DataFrame(Counter(sample.words).most_common(), columns=["word", "count"])
    frame["percent"] = 100 * frame["count"] / max(len(sample.words), 1)
    columns = {
        "word": Column("Word"),
        "count": Column("Times used", 0),
        "percent": Column("% of all words", 1),
    }
    return Table("Every word", frame, columns, sortable=False)


def _marked(sample: Sample, counter: WordCounter, unknown: set[str], title: str) -> Marked:
    lines, room, speaker, caption = [], _MOST_CHARACTERS, "", ""
    for turn in sample.transcript.turns:
        if sample.task and sample.task not in (turn.tasks or [OUTSIDE_TASKS]):
            continue
        shown = turn._replace(text=turn.text[:room])
        if turn.speaker in sample.speakers:
            spans = _spans(shown, sample.transcript.notation, counter, unknown)
        else:
            spans = [Span(shown.text, "muted", "Not counted")]
        lines.append(Line(turn.speaker if turn.speaker not in (speaker, UNLABELLED) else "", spans))
        speaker, room = turn.speaker, room - len(turn.text) - 1
        if room < 0:
            caption = "Only the start of this long transcript is shown. All of it was counted."
            break
    styles = {span.style for line in lines for span in line.spans}
    return Marked(title, lines, [span for span in _LEGEND if span.style in styles], caption)


def _spans(turn: Turn, notation: Notation, counter: WordCounter, unknown: set[str]) -> list[Span]:
    spans, done = [], 0
    for mark in counter.mark(turn, notation):
        span = _span(turn.text[mark.start : mark.end], mark, unknown)
        if span.style:
            spans += [Span(turn.text[done : mark.start]), span]
            done = mark.end
    return [*spans, Span(turn.text[done:])]


def _span(token: str, mark: Mark, unknown: set[str]) -> Span:
    if isinstance(mark.verdict, Aside):
        is_unspoken = mark.verdict in (Aside.CODE, Aside.FUNCTION_WORD)
        return Span(token, "muted" if is_unspoken else "struck", mark.verdict.value.capitalize())
    if not unknown.isdisjoint(mark.verdict):
        return Span(token, "underlined", "Counted, but not in the dictionary")
    counted_as = " ".join(mark.verdict)
    if counted_as and fold(counted_as) != fold(token).strip('.,;!?"“”'):
        return Span(token, "blue", f"Counted as: {counted_as}")
    return Span(token)

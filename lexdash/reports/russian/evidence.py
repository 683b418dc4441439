"""The text itself, marked so that each number can be checked by eye."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import pandas as pd

from lexdash.phrasing import counted
from lexdash.reports.model import Block, Column, Line, Marked, Span, Style, Table, Text
from lexdash.reports.russian.common import COLUMNS, Excerpt
from lexdash.russian import Aside, Result
from lexdash.russian.grammar import ARGUMENTS, CASES, LONG_WORD_SYLLABLES, NOUNS, TENSES
from lexdash.russian.reading import Word, syllables
from lexdash.russian.sentences import TOKEN

LEFT_OUT_TAB = "Left out"

_MOST_WORDS = 3_000
_MOST_CHARACTERS = 30_000
_HARDEST = 5
_FEWEST_WORDS_TO_BE_HARD = 5
_PARTS: dict[str, tuple[Style, str]] = {
    "NOUN": ("blue", "noun"),
    "PROPN": ("blue", "proper noun"),
    "VERB": ("orange", "verb"),
    "ADJ": ("pink", "adjective"),
}
_GRAMMAR = {tag: name for name, (tag, _) in (CASES | TENSES).items()}

Marker = Callable[[Word, Sequence[Word]], tuple[Style, str]]
"""A word's style and tip, given the words of the sentences on either side."""


def parts_of_speech(excerpt: Excerpt) -> list[Block]:
    def mark(word: Word, _: Sequence[Word]) -> tuple[Style, str]:
        style, name = _PARTS.get(word.pos, ("", ""))
        details = filter(None, [name, _GRAMMAR.get(word.inflection)])
        return style, f"{word.lemma}: {', '.join(details)}"

    legend = [
        Span(counted(excerpt.features[f"{name}s"], name), style)
        for style, name in (_PARTS[pos] for pos in ("NOUN", "VERB", "ADJ"))
    ]
    caption = (
        "One line is one sentence. Point at a marked word for its dictionary form. Expect about "
        "one word in twenty to be tagged wrongly."
    )
    return [_marked("Sentences and parts of speech", excerpt, mark, legend, caption)]


def hard_sentences(excerpt: Excerpt) -> list[Block]:
    def mark(word: Word, _: Sequence[Word]) -> tuple[Style, str]:
        length = syllables(word.form)
        return "pink" if length >= LONG_WORD_SYLLABLES else "", f"{length} syllables"

    long_words = counted(excerpt.features["long_words"], "word")
    legend = [Span(f"{long_words} of {LONG_WORD_SYLLABLES} syllables or more", "pink")]
    hardest = _hardest(excerpt.sentences, _HARDEST, name_text=False)
    return [hardest, _marked("Long words", excerpt, mark, legend)]


def hardest_of_all(result: Result) -> list[Block]:
    return [_hardest(result.sentences, 2 * _HARDEST, name_text=True)]


def shared_nouns(excerpt: Excerpt) -> list[Block]:
    def mark(word: Word, beside: Sequence[Word]) -> tuple[Style, str]:
        if word.pos in NOUNS and any(w.form == word.form and w.pos in NOUNS for w in beside):
            return "blue", f"{word.form}: the same form is in a neighbouring sentence"
        is_shared = any(w.lemma == word.lemma and w.pos in ARGUMENTS for w in beside)
        style: Style = "orange" if is_shared and word.pos in ARGUMENTS else ""
        return style, f"{word.lemma}: also in a neighbouring sentence"

    legend = [
        Span("The same noun form in a neighbouring sentence", "blue"),
        Span("The same noun in another form, or the same pronoun", "orange"),
    ]
    caption = "Local noun overlap counts the first kind, and local argument overlap both."
    return [_marked("What neighbouring sentences share", excerpt, mark, legend, caption)]


def left_out(result: Result, ids: list[str]) -> list[Block]:
    rows = []
    for name in ids:
        found = defaultdict(list)
        for piece in result.texts.layouts[name].left_out:
            found[piece.aside].append(piece.text)
        rows += [
            (name, kind.capitalize(), len(found[kind]), _in_a_row(found[kind]))
            for kind in Aside
            if found[kind]
        ]
    if not rows:
        return [Text("Nothing was left out: every line counts as running text.")]
    frame = pd.DataFrame(rows, columns=["Text", "Kind", "Times", "Lines"])
    caption = "Counted as sentences, these would lower every per-sentence feature."
    shown = frame if len(ids) > 1 else frame.drop(columns="Text")
    return [Table("Not running text", shown, {"Times": Column("Times", 0)}, caption)]


def left_out_of_text(excerpt: Excerpt) -> list[Block]:
    layout, blocks = (
        excerpt.result.texts.layouts[excerpt.id],
        left_out(excerpt.result, [excerpt.id]),
    )
    first, last = excerpt.sentences["number"].iloc[[0, -1]]
    paragraphs: list[list[Span]] = [[]]
    number, room = 0, _MOST_CHARACTERS
    for text, aside in layout.pieces:
        number += not aside
        if first <= number + bool(aside) and number <= last and room > 0:
            if aside in (Aside.HEADING, Aside.EXERCISE_NUMBER):
                paragraphs.append([])
            span = Span(text[:room], "struck" if aside else "", aside or "")
            paragraphs[-1] += [span, Span(" ")]
            room -= len(text)
    caption = "" if room > 0 else "Only the start is shown. Choose a passage to see the rest."
    legend = [Span("Counted"), Span("Left out", "struck")]
    marked = Marked(
        "In the text", [Line("", spans) for spans in paragraphs if spans], legend, caption
    )
    return [*blocks, marked] if layout.left_out else blocks


def _in_a_row(lines: list[str]) -> str:
    different = list(dict.fromkeys(lines))
    more = f" · {len(different) - 60:,} more" if len(different) > 60 else ""
    return " · ".join(different[:60]) + more


def _hardest(sentences: pd.DataFrame, most: int, *, name_text: bool) -> Table:
    is_judged = sentences["sentence_length"] >= _FEWEST_WORDS_TO_BE_HARD
    rows = (sentences[is_judged] if is_judged.any() else sentences).nlargest(most, "fk_sis")
    rows = rows.assign(text=rows["text"].str.replace(r"(?<=^.{600}).+", " …", regex=True))
    shown = ["id"] * name_text + ["number", "text", "sentence_length", "long_words", "fk_sis"]
    columns = COLUMNS | {
        "number": Column("No.", 0),
        "text": Column("Sentence"),
        "sentence_length": Column("Words", 0),
        "fk_sis": Column("Grade", 1),
    }
    caption = "By the grade of a text made of such sentences. These are the first to simplify."
    return Table("The hardest sentences", rows[shown], columns, caption)


def _marked(
    title: str, excerpt: Excerpt, mark: Marker, legend: list[Span], caption: str = ""
) -> Marked:
    sentences = excerpt.sentences
    lengths = sentences["sentence_length"]
    shown = sentences[lengths.cumsum() - lengths < _MOST_WORDS]
    words = {at: excerpt.result.passages.words.of(at)[:_MOST_WORDS] for at in shown.index}
    passage = shown["passage"].to_dict()
    lines = []
    for at, number, text in shown[["number", "text"]].itertuples():
        neighbours = [i for i in (at - 1, at + 1) if passage.get(i) == passage[at]]
        beside = list({word for i in neighbours for word in words[i]})
        marks = [mark(word, beside) for word in words[at]]
        lines.append(Line(str(number), list(_spans(text, marks))))
    if sum(map(len, words.values())) < lengths.sum():
        caption += " Only the start is shown; all was counted. Choose a passage to see the rest."
    return Marked(title, lines, legend, caption.strip())


def _spans(sentence: str, marks: list[tuple[Style, str]]) -> Iterator[Span]:
    tokens = (token for token in TOKEN.finditer(sentence) if token[0][0].isalnum())
    done = 0
    for (style, tip), token in zip(marks, tokens, strict=False):
        if style:
            yield from (Span(sentence[done : token.start()]), Span(token[0], style, tip))
            done = token.end()
    yield Span(sentence[done : done + _MOST_CHARACTERS])

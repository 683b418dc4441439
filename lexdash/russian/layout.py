"""A text as it was saved to its sentences, with whatever is not running text set aside."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from lexdash.russian.furniture import EXERCISE_LABEL, LONGEST_TITLE, Aside, find_furniture
from lexdash.russian.lines import Line, Margins, mend_words, split_lines
from lexdash.russian.sentences import split_sentences
from lexdash.russian.spelling import normalise

_EXERCISE_NUMBER = re.compile(
    rf"""(?: {EXERCISE_LABEL.replace(" ", "[ ]")}(?:\.\d+)*\*?(?:[.:)]|$|(?=[ ][А-ЯЁ]))
           | \d{{1,3}}(?:\.\d{{1,3}})*\*?[.)](?=[ ]\D|[ ]\d+[ ])
           | [а-яa-z]\)(?=[ ])
           | \d{{1,3}}(?=[ ](?!Мая|Марта|Февраля|Сентября)[А-ЯЁ][а-яё\ ])
         )[ ]?""",
    re.X,
)
_HEADING_START = re.compile(r"[#*§«\"\d. ]*[А-ЯЁA-Z]")
_NAMED_HEADING = re.compile(
    r"#+ |§ ?\d|(?i:глава|урок|тема|раздел|часть) (?:\d+|[IVX]+)\b(?:[.:]|$)"
)
_LETTERS = re.compile(r"[^\W\d_]")
_LONGEST_VERSE_LINE = 50


class Piece(NamedTuple):
    """A sentence, or something that stood between sentences."""

    text: str
    aside: Aside | None = None


@dataclass(frozen=True, eq=False)
class Layout:
    pieces: list[Piece]
    is_wrapped: bool
    mended_words: int

    @cached_property
    def sentences(self) -> list[str]:
        return [piece.text for piece in self.pieces if not piece.aside]

    @cached_property
    def left_out(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.aside]


def lay_out(text: str, restore: Collection[str] = ()) -> Layout:
    """`restore` holds kinds of `Aside`, or the very lines, that are to count as running text."""
    lines = split_lines(normalise(text))
    margins = Margins.of(lines)
    blocks = list(_blocks(lines, margins))
    texts, mended_words = mend_words([block.text for block in blocks])
    blocks = [Piece(text, block.aside) for text, block in zip(texts, blocks, strict=True)]
    pieces: list[Piece] = []
    for block in _with_headings(blocks):
        if not block.aside:
            pieces += _sentences(block.text, restore)
        elif block.aside in restore or block.text in restore:
            pieces.append(Piece(block.text))
        else:
            pieces.append(block)
    return Layout(pieces, bool(margins.width), mended_words)


def _blocks(lines: Sequence[Line], margins: Margins) -> Iterator[Piece]:
    """Paragraphs, each followed by the page furniture that interrupted it."""
    furniture = find_furniture(lines, margins)
    paragraph: list[Line] = []
    asides: list[Piece] = []
    for at, line in enumerate(lines):
        if kind := furniture.get(at):
            if kind is furniture.get(at - 1) is Aside.CAPTION and line.starts_lower:
                asides[-1] = Piece(f"{asides[-1].text}\n{line.text}", kind)
            else:
                asides.append(Piece(line.text, kind))
            continue
        if paragraph and at - 1 in furniture:  # the gap belongs to the page, not to the text
            line = line._replace(after_blank=not paragraph[-1].is_open)
        if not (paragraph and margins.runs_on(paragraph[-1], line)):
            yield from _closed(paragraph, asides)
            paragraph, asides = [], []
        paragraph.append(line)
    yield from _closed(paragraph, asides)


def _closed(paragraph: list[Line], asides: list[Piece]) -> list[Piece]:
    # A heading under a line that happens to be full has been taken for the paragraph's end.
    has_tail = len(paragraph) > 1 and paragraph[-2].ends_sentence and paragraph[-1].is_open
    is_apart = has_tail and _looks_like_heading(paragraph[-1].text)
    parts = [paragraph[:-1], paragraph[-1:]] if is_apart else [paragraph]
    # And one that is itself nearly full, for the paragraph's start.
    if len(lines := parts[0]) > 1 and _NAMED_HEADING.match(lines[0].text) and lines[0].is_open:
        parts[:1] = [lines] if lines[1].starts_lower else [lines[:1], lines[1:]]
    return [Piece("\n".join(line.text for line in part)) for part in parts if part] + asides


def _with_headings(blocks: list[Piece]) -> list[Piece]:
    """Marks the short paragraphs with no closing stop, unless they are verse or half the text."""
    running = {at: block.text for at, block in enumerate(blocks) if not block.aside}
    headings = {at for at, text in running.items() if _looks_like_heading(text)} - _verse(running)
    lengths = {at: text.count(" ") + 1 for at, text in running.items()}
    if 2 * sum(lengths[at] for at in headings) >= sum(lengths.values()):
        return blocks
    return [Piece(b.text, Aside.HEADING) if at in headings else b for at, b in enumerate(blocks)]


def _looks_like_heading(text: str) -> bool:
    if text.count(" ") >= LONGEST_TITLE or re.fullmatch(rf"{EXERCISE_LABEL}\.?", text):
        return False
    if _NAMED_HEADING.match(text):
        return True
    has_no_stop = Line(text, 0, False).is_open and (text[-1].isalnum() or text[-1] in '»")*')
    is_in_capitals = text.isupper() and len(_LETTERS.findall(text)) > 5 and text[-1] in ".?"
    return bool(_HEADING_START.match(text)) and (has_no_stop or is_in_capitals)


def _verse(paragraphs: dict[int, str]) -> set[int]:
    """The lines in runs of short ones, of which some end in a comma or a dash."""
    verse: set[int] = set()
    for is_short, run in groupby(paragraphs, lambda at: len(paragraphs[at]) <= _LONGEST_VERSE_LINE):
        lines = list(run)
        breaks = [i for i, at in enumerate(lines) if paragraphs[at].endswith((",", "—", "–"))]
        if is_short and len(lines) >= 4:
            verse.update(at for i in breaks for at in lines[max(0, i - 3) : i + 4])
    return {at for at in verse if not _NAMED_HEADING.match(paragraphs[at])}


def _sentences(paragraph: str, restore: Collection[str]) -> Iterator[Piece]:
    def is_left_out(text: str, kind: Aside) -> bool:
        return kind not in restore and text not in restore

    def without_number(text: str) -> tuple[list[Piece], str]:
        numbers = []
        while number := _EXERCISE_NUMBER.match(text):
            if not is_left_out(number[0].strip(), Aside.EXERCISE_NUMBER):
                break
            numbers.append(Piece(number[0].strip(), Aside.EXERCISE_NUMBER))
            text = text[number.end() :]
        return numbers, text

    numbers, paragraph = without_number(paragraph)
    yield from numbers
    for found in split_sentences(paragraph):
        numbers, sentence = without_number(found)
        yield from numbers
        if _LETTERS.search(sentence):
            yield Piece(sentence)
        elif re.search(r"\d", sentence):
            yield Piece(sentence, Aside.FORMULA if is_left_out(sentence, Aside.FORMULA) else None)

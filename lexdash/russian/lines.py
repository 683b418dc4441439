"""Hard-wrapped lines, as PDFs and old text files have them, back to paragraphs."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from lexdash.russian.morphology import fold, is_known

_LOWER_CASE_START = re.compile(r"(?![а-яa-z][).] )(?:[«\"(]|[—–-] )?[а-яёa-z]")
_LIST_ITEM = re.compile(r"[а-яa-z]\) |\d{1,2}\) |[•▪●◦■□*·] ?")
_SENTENCE_END = re.compile(r"[.!?…][\"»”)\]*]{0,3}$")
_BROKEN_WORD = re.compile(r"(?<![\w-])([\w-]*\w)( ?)[-‐‑¬]\n(\w[\w-]*)")
_BROKEN_RANGE = re.compile(r"\n(?<=\d[–—]\n)(?=\d)")
_WRAPPED_SHARE = 0.25
_NARROWEST_PROSE = 30
_WIDEST_COLUMN = 260


class Line(NamedTuple):
    text: str
    """With single spaces, and none at either end."""
    indent: int
    after_blank: bool

    @property
    def starts_lower(self) -> bool:
        return bool(_LOWER_CASE_START.match(self.text))

    @property
    def ends_sentence(self) -> bool:
        return bool(_SENTENCE_END.search(self.text[-4:]))

    @property
    def is_open(self) -> bool:
        """Whether it stops in the middle of a clause."""
        return not (self.ends_sentence or self.text.endswith((";", ":")))


def split_lines(text: str) -> list[Line]:
    lines, after_blank = [], False
    for raw in text.expandtabs(4).split("\n"):
        if words := raw.split():
            lines.append(Line(" ".join(words), len(raw) - len(raw.lstrip()), after_blank))
        after_blank = not words
    return lines


class Margins(NamedTuple):
    """Where a text's lines start and stop. One that is not hard-wrapped has no width."""

    width: float = 0
    indent: int = 0
    is_double_spaced: bool = False

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "Margins":
        """Measured on the lines that surely run on: those followed by a lower-case letter."""
        pairs = list(pairwise(lines))
        running_on = [(a, b) for a, b in pairs if a.is_open and b.starts_lower]
        if not running_on:
            return cls()
        reaches = sorted(_reach(*pair) for pair in running_on)
        # A running head is followed by lower case too, but stops far short of the usual line.
        usual = [reach for reach in reaches if reach > 0.6 * reaches[(len(reaches) + 1) // 3]]
        width = 0.9 * usual[len(usual) // 10]
        # Exercises and dialogue are mostly too short to wrap, and say nothing either way.
        full = sum(_reach(*pair) >= width for pair in pairs)
        overlong = sum(len(line.text) > max(2 * reaches[-1], _WIDEST_COLUMN) for line in lines)
        is_wrapped = len(running_on) >= _WRAPPED_SHARE * full and overlong < len(running_on)
        if not is_wrapped or _is_word_list(reaches, lines):
            return cls()
        indent = mode(following.indent for _, following in running_on)
        return cls(width, indent, mode(following.after_blank for _, following in running_on))

    def is_full(self, line: Line, following: Line) -> bool:
        """Whether the next word would not have fitted on the line."""
        return 0 < self.width <= _reach(line, following)

    def runs_on(self, line: Line, following: Line) -> bool:
        """Whether the break between two lines is only the margin's doing."""
        if line.text.endswith(":") and following.text.startswith("«"):  # one sentence either way
            return True
        after_gap = following.after_blank and not self.is_double_spaced
        if following.starts_lower and line.is_open:
            # Beside a picture the margin moves in; a column of words or a list is narrower still.
            narrowest = min(_NARROWEST_PROSE, 0.7 * self.width or _NARROWEST_PROSE)
            is_prose = _reach(line, following) > narrowest and following.text[0].isalpha()
            is_broken = line.text.endswith("-") and line.text[-2:-1].isalpha()
            is_close = (is_prose or is_broken) and not after_gap
            return is_close or self.is_full(line, following)
        if after_gap or (following.indent > self.indent and not following.starts_lower):
            return False
        is_item = not line.is_open and _LIST_ITEM.match(following.text)
        return self.is_full(line, following) and not is_item


def _reach(line: Line, following: Line) -> int:
    """How long the line would be with the next word on it."""
    return len(line.text) + 1 + len(following.text[:40].partition(" ")[0])


def _is_word_list(reaches: Sequence[int], lines: Sequence[Line]) -> bool:
    """Whether the lower-case lines are a column of words inside text that is far wider."""
    typical = reaches[len(reaches) // 2]
    return typical <= _NARROWEST_PROSE and 2 * typical < max(len(line.text) for line in lines)


def mend_words(paragraphs: Sequence[str]) -> tuple[list[str], int]:
    """Paragraphs of several lines as one line each, and the number of broken words made whole."""
    text = _BROKEN_RANGE.sub("", "\0".join(paragraphs))
    breaks = _BROKEN_WORD.findall(text) if "\n" in text else []
    if not breaks:
        return text.replace("\n", " ").split("\0")[: len(paragraphs)], 0
    written = set(re.findall(r"\w[\w-]*", fold(text)))

    def exists(word: str) -> bool:
        return fold(word) in written or is_known(word)

    # Text that is only wrapped breaks at no hyphen but a word's own.
    is_hyphenated = any(exists(a + b) and not exists(f"{a}-{b}") for a, _, b in breaks)

    def mended(left: str, space: str, right: str) -> str:
        are_words = is_known(left) and is_known(right)
        if space:  # a dash, unless the PDF has merely set the hyphen apart
            is_broken = exists(left + right) and not are_words
            return left + right if is_broken else f"{left} - {right}"
        if exists(f"{left}-{right}") or left[-1].isdigit() or right[0].isdigit():
            return f"{left}-{right}"
        if exists(left + right):
            return left + right
        if right in ("и", "или"):  # двух- и трёхэтажные
            return f"{left}- {right}"
        is_compound = (
            not is_hyphenated
            or (right[0].isupper() and left[-1].islower())  # Порт-Филипп
            or (are_words and left.endswith("о") and min(len(left), len(right)) > 4)  # ярко-жёлтый
        )
        return f"{left}-{right}" if is_compound else left + right

    whole = {parts: mended(*parts) for parts in set(breaks)}
    text = _BROKEN_WORD.sub(lambda found: whole[found.groups()], text)
    count = sum(whole[left, space, right] == left + right for left, space, right in breaks)
    return text.replace("\n", " ").split("\0"), count

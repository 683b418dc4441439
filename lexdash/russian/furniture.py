"""What a printed page adds to a text: page numbers, running heads and captions.

These can land in the middle of a sentence, so they are found before lines are joined.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise

from lexdash.russian.lines import Line, Margins


class Aside(StrEnum):
    """The kinds of thing that are not running text."""

    PAGE_NUMBER = "page number"
    RUNNING_HEAD = "running head"
    HEADING = "heading"
    CAPTION = "caption"
    EXERCISE_NUMBER = "exercise number"
    FORMULA = "formula"
    """Or any other sentence without a word of letters."""


LONGEST_TITLE = 14
"""In words."""
EXERCISE_LABEL = r"(?:(?i:упражнение|упр\.|задание|задача|вопрос|пример) ?№?|№) ?\d{1,4}"

_PAGE_NUMBER = re.compile(
    r"[-–—\[(|•]? ?(?:(?:с|стр|страница|page)\.? ?)?\d{1,4}(?: ?(?:из|of) ?\d{1,4})? ?[-–—\])|•]?",
    re.I,
)
_CAPTION = re.compile(
    r"(?:Рис|Рисунок|Табл|Таблица|Схема|Фото|Илл|Ил|Иллюстрация|Диаграмма|График|Карта)"
    r"\.? ?№? ?\d+(?:\.\d+)*[а-я]?(?:[.:]?$|[.:]? (?:[—–-] )?[А-ЯЁA-Z«\"])"
)
_EDGE_NUMBER = re.compile(r"^(\d{1,4}) | (\d{1,4})$")
_NUMBERED_PART = re.compile(rf"{EXERCISE_LABEL}|(?:глава|урок|часть|тема|раздел|§) \d+", re.I)
_LONGEST_CAPTION = 4
"""In lines."""


def find_furniture(lines: Sequence[Line], margins: Margins) -> dict[int, Aside]:
    """The kind of each line that belongs to the page and not to the text, by its position."""
    numbers = {at for at, line in enumerate(lines) if _PAGE_NUMBER.fullmatch(line.text)}
    return (
        dict.fromkeys(_captions(lines, margins), Aside.CAPTION)
        | dict.fromkeys(_running_heads(lines, margins, numbers), Aside.RUNNING_HEAD)
        | dict.fromkeys(numbers, Aside.PAGE_NUMBER)
    )


def _captions(lines: Sequence[Line], margins: Margins) -> list[int]:
    found = []
    for start, line in enumerate(lines):
        if not _CAPTION.match(line.text):
            continue
        # "... как показано на" / "Рис. 3. Затем ..." is a reference that wrapped.
        if start and re.search(r"\b(?:на|в|см\.)$", lines[start - 1].text[-5:]):
            continue
        found.append(start)
        for at in range(start + 1, min(start + _LONGEST_CAPTION, len(lines))):
            before, after = lines[at - 1], lines[at]
            if not (before.is_open and after.starts_lower and margins.is_full(before, after)):
                break
            found.append(at)
    return found


def _running_heads(lines: Sequence[Line], margins: Margins, numbers: set[int]) -> list[int]:
    """Title-like lines that come back at page breaks, with or without the page's number."""
    places = defaultdict(list)
    for at, line in enumerate(lines):
        is_title = line.text.count(" ") < LONGEST_TITLE and not line.text.endswith((",", "-", ":"))
        if is_title and at not in numbers and not _NUMBERED_PART.fullmatch(line.text):
            places[_EDGE_NUMBER.sub("", line.text)].append(at)

    def is_by_number(at: int) -> bool:
        return at - 1 in numbers or at + 1 in numbers or (at == 0 and bool(numbers))

    def interrupts(at: int) -> bool:
        """Whether it is a short line between two halves of a sentence."""
        before = next((i for i in (at - 1, at - 2) if i >= 0 and i not in numbers), None)
        after = next((i for i in (at + 1, at + 2) if i < len(lines) and i not in numbers), None)
        if before is None or after is None or margins.is_full(lines[at], lines[after]):
            return False
        return lines[before].is_open and lines[after].starts_lower and bool(margins.width)

    heads = []
    for title, found in places.items():
        if not title[:1].isupper() and not re.match(r"[§\d«]", title):
            continue
        pages = [int(edge[0]) for at in found if (edge := _EDGE_NUMBER.search(lines[at].text))]
        steps = {after - before for before, after in pairwise(pages)}
        is_open, by_number = lines[found[0]].is_open, sum(map(is_by_number, found))
        is_paged = is_open and steps and steps <= {1, 2} and _are_pages_apart(found)
        recurs_at_breaks = by_number >= max(2, len(found) - 1) and is_open
        recurs_at_breaks |= by_number == len(found) > 2 and _are_pages_apart(found)
        is_suspect = is_open and (len(found) > 1 or pages or by_number)
        if is_paged or recurs_at_breaks or (is_suspect and any(map(interrupts, found))):
            heads += found
    return heads


def _are_pages_apart(places: Sequence[int]) -> bool:
    return all(after - before > 3 for before, after in pairwise(places))

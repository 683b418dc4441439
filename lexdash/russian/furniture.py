"""What a printed page adds to a text: page numbers, running heads and captions.

These can land in the middle of a sentence, so they are found before lines are joined.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from itertools import chain, pairwise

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
_EXERCISE = re.compile(rf"{EXERCISE_LABEL}\.?")
_NUMBERED_PART = re.compile(r"(?:глава|урок|часть|тема|раздел|§) \d+", re.I)
_TITLE_START = re.compile(r"[А-ЯЁA-Z§©«]|\d+\.? [А-ЯЁк]|https?:|www\.")
# In lines.
_LONGEST_CAPTION = _DEEPEST_MARGIN = 4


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


def _running_heads(lines: Sequence[Line], margins: Margins, numbers: set[int]) -> set[int]:
    """Title-like lines that come back at page breaks, with or without the page's number."""
    places = defaultdict(list)
    for at, line in enumerate(lines):
        if at not in numbers and _could_be_head(line):
            is_paged = not _NUMBERED_PART.fullmatch(line.text)
            places[_EDGE_NUMBER.sub("", line.text) if is_paged else line.text].append(at)
    titles = [found for title, found in places.items() if _TITLE_START.match(title)]
    # What stands beside one line of a page's margin may be another, so the search spreads inwards.
    known = set(numbers)
    for _ in range(_DEEPEST_MARGIN):
        heads = [found for found in titles if _is_running_head(found, lines, margins, known)]
        if known.issuperset(chain(*heads)):
            break
        known.update(chain(*heads))
    return known - numbers


def _could_be_head(line: Line) -> bool:
    is_short = line.text.count(" ") < LONGEST_TITLE
    return is_short and line.text[-1] not in ",-:;" and not _EXERCISE.fullmatch(line.text)


def _is_running_head(
    places: list[int], lines: Sequence[Line], margins: Margins, known: set[int]
) -> bool:
    """Whether a title found at these places is a running head, given the `known` ones."""
    at_breaks = sum(at - 1 in known or at + 1 in known or at == 0 for at in places)
    pages = [int(edge[0]) for at in places if (edge := _EDGE_NUMBER.search(lines[at].text))]
    is_open, recurs = lines[places[0]].is_open, len(places) > 1
    if recurs and all(after - before > 3 for before, after in pairwise(places)):
        # An instruction such as "Реши задачу." also recurs, but not only where pages break.
        if known and at_breaks >= max(2, len(places) - is_open):
            return True
        steps = {after - before for before, after in pairwise(pages)}
        if is_open and steps and steps <= {1, 2}:
            return True
    is_suspect = is_open and (recurs or pages or at_breaks)
    return bool(is_suspect) and any(_interrupts(at, lines, margins, known, recurs) for at in places)


def _interrupts(
    at: int, lines: Sequence[Line], margins: Margins, known: set[int], recurs: bool
) -> bool:
    """Whether a line stops short in the middle of a sentence that has run to the margin."""
    earlier, later = range(at - 1, -1, -1), range(at + 1, len(lines))
    before, after = (
        next((lines[i] for i in side[:_DEEPEST_MARGIN] if i not in known), None)
        for side in (earlier, later)
    )
    if before is None or after is None or not (before.is_open and margins.is_full(before, after)):
        return False
    # Lines vary, so one that never comes back must be well short of the margin.
    is_short = len(lines[at].text) < (1 if recurs else 0.8) * margins.width
    return is_short and not margins.is_full(lines[at], after)

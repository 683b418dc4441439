"""Scores as people type them: "24", "24/30", "Ana: 24 out of 30" or "24, 27, 19"."""

import re

import numpy as np

from lexdash.vocabulary.reading import names
from lexdash.vocabulary.reading.cells import OUT_OF, Cells
from lexdash.vocabulary.reading.sheet import Sheet

_SCORE = rf"-?\d+(?:\.\d+)?%?(?:{OUT_OF}\d+)?"
_ROW = re.compile(rf"{_SCORE}(?:(?:[,;] *| +){_SCORE})*[,;]?|{_SCORE}(?:\t{_SCORE}){{2,}}", re.I)
_LINE = re.compile(rf"(?:([^\t;,]*?[^\s;,:=-])[\s;,:=-]+)??({_SCORE})", re.I)
_TWO_NUMBERS = re.compile(r".*\d\s+\d+")
_LONGEST_LINE = 200


def read_typed(name: str, text: str) -> Sheet | None:
    """None if the text is anything else, such as a table with several columns of scores."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) == 1 and _ROW.fullmatch(lines[0]):
        lines = re.findall(_SCORE, lines[0], re.I)
        if len(lines) > 2 and set(lines) <= {"0", "1"}:
            return _one_learners_answers(name, lines)
    if not lines or max(map(len, lines)) > _LONGEST_LINE:
        return None
    entries = [_entry(line) for line in lines]
    title = "Score"
    if len(lines) > 1 and not re.search(r"[\t;,]", lines[0]) and _is_title(entries):
        title, entries = lines[0], entries[1:]
    is_table = any(re.search(r"[\t;,]", who) or _TWO_NUMBERS.fullmatch(who) for who, _ in entries)
    if is_table or 2 * sum(bool(score) for _, score in entries) < len(entries):
        return None
    entries = [(who, score) for who, score in entries if not names.summary(who)]
    return Sheet(
        name=name,
        learners=[who or f"Learner {place}" for place, (who, _) in enumerate(entries, 1)],
        items=[title],
        cells=Cells.of(np.array([score for _, score in entries], dtype=object)[:, None]),
        kind="totals",
    )


def _entry(line: str) -> tuple[str, str]:
    """A line's name and its score, either of which may be empty."""
    found = _LINE.fullmatch(line)
    return (" ".join((found[1] or "").split()), found[2]) if found else (line, "")


def _is_title(entries: list[tuple[str, str]]) -> bool:
    """As "Score /30" is, and "Week 3" above bare numbers."""
    (who, score), *below = entries
    is_only_name = bool(who) and not any(name for name, _ in below)
    return is_only_name or names.heading(who) or (not score and names.identifies(who.split()[0]))


def _one_learners_answers(name: str, marks: list[str]) -> Sheet:
    items = [f"Item {place + 1}" for place in range(len(marks))]
    cells = Cells.of(np.array([marks], dtype=object))
    return Sheet(name=name, learners=["Learner 1"], items=items, cells=cells, kind="marks")

"""Scores as people type them: "24", "24/30", "Ana: 24 out of 30" or "24, 27, 19"."""

import re

import numpy as np

from lexdash.vocabulary.reading import names
from lexdash.vocabulary.reading.cells import OUT_OF, Cells
from lexdash.vocabulary.reading.sheet import Sheet

_SCORE = rf"\d+(?:{OUT_OF}\d+)?"
_LIST = re.compile(rf"{_SCORE}(?:(?:[,;] *| +){_SCORE})*[,;]?", re.I)
_NAMED = re.compile(rf"([^\t;,]*?[^\s;,:=-])[\s;,:=-]+({_SCORE})", re.I)
_LONGEST_LINE = 200


def read_typed(name: str, text: str) -> Sheet | None:
    """None if the text is anything else, such as a table with several columns of scores."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) == 1 and _LIST.fullmatch(lines[0]):
        lines = re.findall(_SCORE, lines[0], re.I)
    scores: list[tuple[str, str]] = []
    for line in lines:
        if re.fullmatch(_SCORE, line, re.I):
            scores.append((f"Learner {len(scores) + 1}", line))
        elif len(line) <= _LONGEST_LINE and (named := _NAMED.fullmatch(line)):
            scores.append((" ".join(named[1].split()), named[2]))
        else:
            return None
    if not scores or any(_is_more_than_a_name(learner) for learner, _ in scores):
        return None
    cells = Cells.of(np.array([[score] for _, score in scores], dtype=object))
    learners = [learner for learner, _ in scores]
    return Sheet(name=name, learners=learners, items=["Score"], cells=cells, kind="totals")


def _is_more_than_a_name(text: str) -> bool:
    """A header such as "Score out of", a row of averages, or a name with further scores."""
    is_header = names.total(f"{text} 1") or names.LEARNERS[0](text) or "/" in text
    return is_header or names.summary(text) or bool(re.search(r"(^|\s)\d+\s+\d+$", text))

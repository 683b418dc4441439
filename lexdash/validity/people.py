"""Who gave each sample. Taking one person's samples for several people overstates the evidence."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from lexdash.diversity.batch import Ints
from lexdash.files import columns

_TASK_MARK = " · "
_BETWEEN_PARTS = re.compile(r"[-_ ./\\]+|(?<=\d)(?=[a-z]$)")
_CODE = re.compile(r"[^\W\d]+\d+")
_MOST_OCCASIONS = 12
_MOST_PARTS = 8


def in_table(frame: pd.DataFrame, ids: pd.Index, column: str | None = None) -> pd.Series:
    """By a column that is named or found, or else by the ids. A `column` of "" says: by neither."""
    frame = frame.rename(columns=str)
    if column is None:
        column = columns.person_column(frame)
    if column:
        return columns.labels(frame[columns.find(frame, column, "The table of scores")])
    if column == "" or ids.dtype.kind != "O":
        return pd.Series(None, frame.index, dtype=object)
    # LexDash's own tables name a transcript's tasks "file · task".
    files = [str(name).partition(_TASK_MARK)[0] for name in ids.tolist()]
    return pd.Series(from_names(files), frame.index, dtype=object)


def from_names(names: Sequence[str]) -> list[str]:
    """The person in names such as P01_pre, post/P01, anna/visit 2 or adler01b; else the names.

    A part of the names stands for people if it repeats, and the rest takes only a few values.
    That part is the names' start, or a code such as P01: control_01 is not aphasia_01.
    """
    parts = {name: _BETWEEN_PARTS.split(name, _MOST_PARTS) for name in names}
    longest = max(map(len, parts.values()), default=0)
    spans = [(0, stop) for stop in range(1, longest)] + [(i, i + 1) for i in range(1, longest)]
    readings = []
    for start, stop in spans:
        who = {name: " ".join(split[start:stop]) for name, split in parts.items()}
        people = set(who.values())
        occasions = {(*split[:start], *split[stop:]) for split in parts.values()}
        is_grid = len(occasions) <= _MOST_OCCASIONS and len(occasions) < len(people) < len(parts)
        if is_grid and (not start or all(map(_CODE.fullmatch, people))):
            readings.append((len(people), who))
    who = max(readings, key=lambda reading: reading[0])[1] if readings else {}
    return [who.get(name, name) for name in names]


def codes(people: pd.Series) -> Ints:
    """A number for each person. A row with none is a person of its own."""
    known, _ = pd.factorize(pd.Series(people, dtype=object).replace("", None))
    return np.where(known < 0, len(known) + np.arange(len(known)), known)

"""Which files are one person's, by their names."""

import re
from collections.abc import Sequence

_BETWEEN_PARTS = re.compile(r"[-_ ./\\]+|(?<=\d)(?=[a-z]$)")
_CODE = re.compile(r"[^\W\d]+\d+")
_MOST_OCCASIONS = 12
_MOST_PARTS = 8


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

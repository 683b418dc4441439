"""Where to write words on a map so that none covers another."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexdash.arrays import Floats

# In ems. The width is generous, so that it holds in whatever font stands in.
_LETTER_WIDTH, _WIDE_LETTER_WIDTH, _LINE_HEIGHT, _PADDING = 0.58, 1.0, 1.35, 0.7
_NUDGES = (0, 1, -1)


class Label(NamedTuple):
    text: str
    x: float
    y: float


def extent(text: str, em: float) -> tuple[float, float]:
    """The width and height of a line of text."""
    wide = sum(letter in "mw" or letter.isupper() or letter > "\u2e7f" for letter in text)
    width = _LETTER_WIDTH * (len(text) - wide) + _WIDE_LETTER_WIDTH * wide + _PADDING
    return width * em, _LINE_HEIGHT * em


def spread(
    wanted: Iterable[Label], em: float, bounds: Floats, most: int, taken: Iterable[Label] = ()
) -> list[Label]:
    """The first labels that fit, each at its place or a line above or below it.

    `em` is the font's size in the map's units, and `bounds` the map's lower and upper corner.
    """
    boxes = [(x, y, *extent(text, em)) for text, x, y in taken]
    placed: list[Label] = []
    for text, x, y in wanted:
        if len(placed) >= most:
            break
        width, height = extent(text, em)
        x = float(np.clip(x, bounds[0, 0] + width / 2, bounds[1, 0] - width / 2))
        for level in (y + nudge * height * 1.01 for nudge in _NUDGES):
            collides = any(
                2 * abs(x - at) < width + across and 2 * abs(level - up) < height + tall
                for at, up, across, tall in boxes
            )
            if not collides and bounds[0, 1] + height / 2 < level < bounds[1, 1] - height / 2:
                boxes.append((x, level, width, height))
                placed.append(Label(text, x, level))
                break
    return placed

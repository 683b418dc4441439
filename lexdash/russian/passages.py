"""Long texts cut at sentence ends into passages of about equal length."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lexdash.arrays import Ints
from lexdash.russian.reading import Texts, Words


@dataclass(frozen=True, eq=False)
class Passages:
    words: Words
    index: pd.MultiIndex
    """Each passage's text `id`, and its number as `passage`, from 1."""
    starts: Ints
    """Each passage's first sentence, and then the number of sentences."""

    def __len__(self) -> int:
        return len(self.index)

    @cached_property
    def of_sentence(self) -> Ints:
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    @cached_property
    def of_word(self) -> Ints:
        return self.of_sentence[self.words.sentence]

    @cached_property
    def word_starts(self) -> Ints:
        return self.words.starts[self.starts]


def cut_passages(texts: Texts, words: Words, length: int) -> Passages:
    """As many passages of a text as bring them nearest to `length` words, so none is a stub."""
    ids: list[str] = []
    numbers: list[int] = []
    starts: list[int] = []
    for name, first, stop in zip(texts.layouts, texts.starts, texts.starts[1:], strict=False):
        places = words.starts[first : stop + 1]
        count = max(1, round((places[-1] - places[0]) / length))
        ideal = np.linspace(places[0], places[-1], count, endpoint=False)
        nearest = np.interp(ideal, places, np.arange(first, stop + 1)).round().astype(int)
        cuts = np.unique(nearest[nearest < stop]).tolist()
        ids += [name] * len(cuts)
        numbers += range(1, len(cuts) + 1)
        starts += cuts
    index = pd.MultiIndex.from_arrays([ids, numbers], names=["id", "passage"])
    return Passages(words, index, np.array([*starts, texts.starts[-1]]))

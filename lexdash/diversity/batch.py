"""Many texts as flat arrays, from which every measure is a few array operations."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexdash.arrays import Flags, Ints


class Spectrum(NamedTuple):
    """In text `text`, `words` different words each occur `frequency` times. Sorted by text."""

    text: Ints
    frequency: Ints
    words: Ints


class Batch:
    """The words of several texts, end to end. Only which words are the same is kept."""

    def __init__(self, tokens: Ints, by_word: Ints, word: Ints) -> None:
        self.tokens = tokens
        """The length of each text."""
        self._by_word = by_word
        """The places of all tokens, each text's occurrences of a word together and in order."""
        self._word = word
        """For each of those, a number that stands for the word in its text."""

    @classmethod
    def of(cls, texts: Sequence[Sequence[str]]) -> "Batch":
        tokens = np.array([len(words) for words in texts], dtype=np.int64)
        codes, words = pd.factorize(np.fromiter(chain.from_iterable(texts), dtype=object))
        word = np.repeat(np.arange(len(texts)), tokens) * len(words) + codes
        by_word = np.argsort(word, kind="stable")
        return cls(tokens, by_word, word[by_word])

    def without(self, dropped: Flags) -> "Batch":
        """The same texts with some tokens taken out. They stay sorted, so this is quick."""
        kept = ~dropped[self._by_word]
        new_place = np.cumsum(~dropped) - 1
        tokens = self.total(~dropped)
        return Batch(tokens, new_place[self._by_word[kept]], self._word[kept])

    @cached_property
    def text(self) -> Ints:
        """For each token, the text that it is in."""
        return np.repeat(np.arange(len(self.tokens)), self.tokens)

    @cached_property
    def length(self) -> Ints:
        """For each token, the length of its text."""
        return np.repeat(self.tokens, self.tokens)

    @cached_property
    def position(self) -> Ints:
        """For each token, its place in its text, from 0."""
        return np.arange(len(self._word)) - np.repeat(self._starts, self.tokens)

    @cached_property
    def previous(self) -> Ints:
        """For each token, the position where its word last occurred in the text, or -1."""
        same = self._word[1:] == self._word[:-1]
        earlier, later = self._by_word[:-1][same], self._by_word[1:][same]
        previous = np.full(len(self._word), -1)
        previous[later] = self.position[earlier]
        return previous

    def reversed(self) -> "Batch":
        """The texts read backwards."""
        mirrored = np.arange(len(self._word)) + self.length - 1 - 2 * self.position
        return Batch(self.tokens, mirrored[self._by_word][::-1], self._word[::-1])

    @cached_property
    def types(self) -> Ints:
        """The number of different words in each text."""
        return self.total(self.previous < 0)

    @cached_property
    def spectrum(self) -> Spectrum:
        firsts = np.flatnonzero(np.diff(self._word, prepend=-1))
        frequency = np.diff(firsts, append=len(self._word))
        base = frequency.max(initial=0) + 1
        text = self.text[self._by_word[firsts]]
        pairs, words = np.unique(text * base + frequency, return_counts=True)
        return Spectrum(pairs // base, pairs % base, words)

    def total(self, per_token: Ints | Flags) -> Ints:
        """The sum over each text's tokens."""
        totals, filled = np.zeros_like(self.tokens), self.tokens > 0
        totals[filled] = np.add.reduceat(per_token, self._starts[filled], dtype=np.int64)
        return totals

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum(self.tokens) - self.tokens

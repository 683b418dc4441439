"""Texts to tagged words: every word of every text in one table."""

import os
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexdash.arrays import Ints
from lexdash.files import Corpus
from lexdash.progress import track
from lexdash.russian import morphology
from lexdash.russian.grammar import NOUNS
from lexdash.russian.layout import Layout, lay_out
from lexdash.russian.morphology import Tag, fold
from lexdash.russian.sentences import TOKEN

_CYRILLIC = re.compile("[\u0400-\u04ff]")
_ANY_WORD = re.compile(r"[^\W\d_]+")
_VOWEL = re.compile("[аеиоуыэюя]")
_SAMPLE_WORDS = 80
_SENTENCES_PER_BATCH = 50
_MOST_THREADS = 4


class Word(NamedTuple):
    """What is known of one word in its sentence."""

    form: str
    lemma: str
    pos: str
    """As in Universal Dependencies, except that digits have none and можно and надо are AUX."""
    inflection: str
    """A noun's case, or a verb's tense."""


@dataclass(frozen=True, eq=False)
class Texts:
    """The texts that can be measured, with their sentences numbered end to end."""

    layouts: dict[str, Layout]
    refused: dict[str, str]
    """Why each of the others cannot: "has no words"."""

    @cached_property
    def sentences(self) -> list[str]:
        return [sentence for layout in self.layouts.values() for sentence in layout.sentences]

    @cached_property
    def starts(self) -> Ints:
        """Each text's first sentence, and then the number of sentences."""
        return np.cumsum([0, *(len(layout.sentences) for layout in self.layouts.values())])


@dataclass(frozen=True, eq=False)
class Words:
    different: list[Word]
    entry: Ints
    """For each word of the texts, its place in `different`."""
    starts: Ints
    """Each sentence's first word, and then the number of words."""

    @cached_property
    def sentence(self) -> Ints:
        """For each word, the sentence that it is in."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    @cached_property
    def vocabulary(self) -> pd.DataFrame:
        """`different` as a table, with each word's `syllables` and `letters`."""
        forms = [word.form for word in self.different]
        return pd.DataFrame(self.different, columns=list(Word._fields), dtype=object).assign(
            syllables=np.array(list(map(syllables, forms)), dtype=int),
            letters=np.array([sum(map(str.isalpha, form)) for form in forms], dtype=int),
        )

    def of(self, sentence: int) -> list[Word]:
        entries = self.entry[self.starts[sentence] : self.starts[sentence + 1]]
        return [self.different[entry] for entry in entries]


def syllables(form: str) -> int:
    return len(_VOWEL.findall(form))


def read_texts(corpus: Corpus, restore: frozenset[str]) -> Texts:
    layouts, refused = {}, {}
    for name, text in track(list(zip(corpus.ids, corpus.texts, strict=True)), "Finding sentences"):
        layout = lay_out(text, restore)
        if reason := _refusal(layout):
            refused[name] = reason
        else:
            layouts[name] = layout
    return Texts(layouts, refused)


def tag_words(texts: Texts) -> Words:
    sentences, size = texts.sentences, _SENTENCES_PER_BATCH
    batches = [sentences[at : at + size] for at in range(0, len(sentences), size)]
    rows: dict[Word, int] = {}
    entries: list[int] = []
    starts = [0]
    # rumorph works without Python's lock, so threads do run side by side.
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        tagged = pool.map(_tag_batch, batches)
        for _ in track(batches, "Tagging words"):
            for words in next(tagged):
                entries += [rows.setdefault(word, len(rows)) for word in words]
                starts.append(len(entries))
    finally:  # a visitor who moves on should not wait for the rest
        pool.shutdown(cancel_futures=True)
    return Words(list(rows), np.array(entries, dtype=np.int64), np.array(starts))


def _tag_batch(sentences: Sequence[str]) -> list[list[Word]]:
    return [tag_sentence(sentence) for sentence in sentences]


def tag_sentence(sentence: str) -> list[Word]:
    tokens = TOKEN.findall(sentence)
    forms = fold(" ".join(tokens)).split()
    tags = zip(forms, morphology.tag(tokens), strict=True)
    return [_word(form, tag) for form, tag in tags if form[0].isalnum()]


def _word(form: str, tag: Tag) -> Word:
    if form[0].isdigit() and form[-1].isdigit():
        return Word(form, form, "", "")
    pos, inflection = tag.pos, ""
    if pos in NOUNS:
        form, inflection = form.removesuffix("."), tag.feats.get("Case", "")
    elif pos == "VERB":
        feats = tag.feats
        pos, inflection = "VERB" if "VerbForm" in feats else "AUX", feats.get("Tense", "")
    return Word(form, fold(tag.lemma), pos, inflection)


def _refusal(layout: Layout) -> str:
    """Why a text cannot be profiled, or ""."""
    if not layout.pieces:
        return "has no words"
    sentences = layout.sentences[:: max(1, len(layout.sentences) // _SAMPLE_WORDS)]
    words = _ANY_WORD.findall(" ".join(sentences))
    if not words:
        has_letters = any(_ANY_WORD.search(piece.text) for piece in layout.pieces)
        return "has no running text" if has_letters else "has only numbers, and no words"
    sample = words[:: max(1, len(words) // _SAMPLE_WORDS)]
    russian = list(filter(_CYRILLIC.match, sample))
    if 2 * len(russian) < len(sample):
        return "is not in Russian: most of its words are in another alphabet"
    if len(russian) >= 20 and sum(map(morphology.is_known, russian)) < 0.6 * len(russian):
        return (
            "does not seem to be in Russian: too few of its words are in the dictionary. If it "
            "is, check its encoding"
        )
    return ""

"""The features that are measured on the words themselves, for all passages at once."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from lexdash import diversity
from lexdash.arrays import Floats, Ints
from lexdash.russian import features, grammar
from lexdash.russian.features import FEATURES
from lexdash.russian.grammar import ARGUMENTS, NOUNS
from lexdash.russian.passages import Passages


def measure(passages: Passages) -> pd.DataFrame:
    """A row for each passage. Abstractness is apart, as it depends on a list."""
    vocabulary, entry = passages.words.vocabulary, passages.words.entry
    # No passage is empty, so each sum runs from its first word to the next passage's.
    table = {
        key: np.add.reduceat(weight.to_numpy(int)[entry], passages.word_starts[:-1])
        for key, weight in _weights(vocabulary)
    }
    table["sentences"] = np.diff(passages.starts)
    table["forms"] = different(passages, "form", passages.of_word)
    table["lemmas"] = different(passages, "lemma", passages.of_word)
    table["ttr_forms"] = table["forms"] / table["words"]
    table["ttr_lemmas"] = table["lemmas"] / table["words"]
    table["local_noun_overlap"], table["global_noun_overlap"] = _overlaps(passages, NOUNS, "form")
    table["local_noun_overlap_by_lemma"], _ = _overlaps(passages, NOUNS, "lemma")
    table["local_argument_overlap"], table["global_argument_overlap"] = _overlaps(
        passages, ARGUMENTS, "lemma"
    )
    forms = np.split(vocabulary["form"].to_numpy()[entry], passages.word_starts[1:-1])
    scores = diversity.score({str(at): forms[at] for at in range(len(passages))})
    table |= {key: scores[key].to_numpy() for key in ("mattr_50", "mtld")}
    return pd.DataFrame(table, passages.index)


def whole_texts(table: pd.DataFrame, passages: Passages) -> pd.DataFrame:
    """A row for each text, from a row for each passage.

    Counts add up, and ratios follow from the sums. What depends on length, as TTR and overlaps do,
    is the mean of the passages, so that a book can be compared with a page.
    """
    text, ids = pd.factorize(table.index.get_level_values("id"))
    measured = [feature for feature in FEATURES.values() if not feature.formula]
    whole = table.groupby(text).agg({feature.key: feature.over_passages for feature in measured})
    ratings = (table["abstractness"] * table["rated_nouns"]).groupby(text).sum(min_count=1)
    whole["abstractness"] = ratings / whole["rated_nouns"]
    whole["forms"] = different(passages, "form", text[passages.of_word])
    whole["lemmas"] = different(passages, "lemma", text[passages.of_word])
    return features.with_formulas(whole).set_axis(pd.Index(ids, name="id"))


def different(passages: Passages, unit: str, group: Ints) -> Ints:
    """How many different forms or lemmas each group of words has."""
    codes, items = pd.factorize(passages.words.vocabulary[unit])
    pairs = pd.unique(group * len(items) + codes[passages.words.entry])
    return np.bincount(pairs // max(len(items), 1))


def _weights(vocabulary: pd.DataFrame) -> Iterator[tuple[str, pd.Series]]:
    """For each count, what one use of a word adds to it."""
    pos, syllables = vocabulary["pos"], vocabulary["syllables"]
    yield "words", syllables >= 0
    yield "syllables", syllables
    yield "letters", vocabulary["letters"]
    yield "long_words", syllables >= grammar.LONG_WORD_SYLLABLES
    for length in grammar.WORD_LENGTHS:
        yield f"words_{length}_syllable", syllables == length
    for key, (tags, _, _) in grammar.PARTS_OF_SPEECH.items():
        yield key, pos.isin(tags)
    is_noun, is_verb = pos.isin(NOUNS), pos == "VERB"
    # The partitive (чаю) is a kind of genitive, and the vocative (мам) of nominative.
    case = vocabulary["inflection"].replace({"Par": "Gen", "Voc": "Nom"})
    for name, (tag, _) in grammar.CASES.items():
        yield f"{name}_nouns", is_noun & (case == tag)
    for name, (tag, _) in grammar.TENSES.items():
        yield f"{name}_verbs", is_verb & (vocabulary["inflection"] == tag)


def _overlaps(passages: Passages, tags: tuple[str, ...], unit: str) -> tuple[Floats, Floats]:
    """The share of neighbouring pairs, and of all pairs, of sentences with an item in common."""
    words = passages.words
    wanted = words.vocabulary["pos"].isin(tags).to_numpy()[words.entry]
    items = words.vocabulary[unit].to_numpy()[words.entry[wanted]].tolist()
    bounds = np.searchsorted(words.sentence[wanted], np.arange(len(words.starts))).tolist()
    sentences = [items[start:stop] for start, stop in pairwise(bounds)]
    pairs = [_linked_pairs(sentences[start:stop]) for start, stop in pairwise(passages.starts)]
    neighbours, anywhere = np.reshape(pairs, (-1, 2)).T
    count = np.diff(passages.starts)
    others = np.where(count > 1, count - 1, np.nan)
    return neighbours / others, anywhere / (count * others / 2)


def _linked_pairs(sentences: list[list[str]]) -> tuple[int, int]:
    """How many neighbouring pairs, and how many pairs in all, share an item."""
    # A set of sentences is the bits of an integer, which makes their union one operation.
    seen_in: dict[str, int] = {}
    neighbours = anywhere = 0
    for at, items in enumerate(sentences):
        this, linked = 1 << at, 0
        for item in items:
            earlier = seen_in.get(item, 0)
            linked |= earlier
            seen_in[item] = earlier | this
        neighbours += bool(linked & (this >> 1))
        anywhere += (linked & (this - 1)).bit_count()
    return neighbours, anywhere

"""The features that are measured on the words themselves, for all passages at once."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from lexdash import diversity
from lexdash.russian import features, grammar
from lexdash.russian.features import FEATURES
from lexdash.russian.grammar import ARGUMENTS, NOUNS
from lexdash.russian.passages import Passages
from lexdash.russian.reading import Ints

Floats = NDArray[np.float64]


def measure(passages: Passages) -> pd.DataFrame:
    """A row for each passage. Abstractness is apart, as it depends on a list."""
    vocabulary, entry = passages.words.vocabulary, passages.words.entry
    uses = _incidence(passages.of_word, entry, (len(passages), len(vocabulary)))
    table = {key: uses @ weight.to_numpy(int) for key, weight in _weights(vocabulary)}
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
    shape = (group.max(initial=-1) + 1, len(items))
    return np.diff(_incidence(group, codes[passages.words.entry], shape).indptr).astype(np.int64)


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
    case = vocabulary["case"].replace({"Par": "Gen", "Voc": "Nom"})
    for name, (tag, _) in grammar.CASES.items():
        yield f"{name}_nouns", is_noun & (case == tag)
    for name, (tag, _) in grammar.TENSES.items():
        yield f"{name}_verbs", is_verb & (vocabulary["tense"] == tag)


def _overlaps(passages: Passages, tags: tuple[str, ...], unit: str) -> tuple[Floats, Floats]:
    """The share of neighbouring pairs, and of all pairs, of sentences with an item in common."""
    words = passages.words
    codes, items = pd.factorize(words.vocabulary[unit])
    wanted = words.vocabulary["pos"].isin(tags).to_numpy()[words.entry]
    # An item is another item in each passage, so that only a passage's own sentences pair up.
    item, distinct = pd.factorize((passages.of_word * len(items) + codes[words.entry])[wanted])
    has = _incidence(words.sentence[wanted], item, (len(passages.of_sentence), len(distinct)))
    first, second = sparse.triu(has @ has.T, k=1).nonzero()
    passage = passages.of_sentence[first]
    neighbours = np.bincount(passage[second == first + 1], minlength=len(passages))
    anywhere = np.bincount(passage, minlength=len(passages))
    sentences = np.diff(passages.starts)
    others = np.where(sentences > 1, sentences - 1, np.nan)
    return neighbours / others, anywhere / (sentences * others / 2)


def _incidence(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each pair of row and column occurs."""
    return sparse.csr_array((np.ones(len(rows), dtype=np.int64), (rows, columns)), shape)

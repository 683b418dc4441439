"""The analysis of Russian texts: find the sentences, tag, cut into passages, measure, classify."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from lexdash.errors import InputError
from lexdash.files import Corpus
from lexdash.memo import Memo, compute
from lexdash.phrasing import listed, quoted
from lexdash.russian import abstractness, features, measuring
from lexdash.russian.abstractness import Ratings, bundled_ratings
from lexdash.russian.features import FEATURES
from lexdash.russian.grammar import LONG_WORD_SYLLABLES
from lexdash.russian.model import LONGEST_PASSAGE, SHORTEST_PASSAGE, Model
from lexdash.russian.paper import published_model
from lexdash.russian.passages import Passages, cut_passages
from lexdash.russian.reading import Texts, read_texts, tag_words


@dataclass(frozen=True)
class Settings:
    model: Model = field(default_factory=published_model)
    ratings: Ratings = field(default_factory=bundled_ratings)
    restore: frozenset[str] = frozenset()
    """Kinds of `Aside`, or the very lines, that are to count as running text."""
    passage_words: int | None = None
    """The length to which long texts are cut. By default it is the model's."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "restore", frozenset(self.restore))
        if not SHORTEST_PASSAGE <= self.passage_length <= LONGEST_PASSAGE:
            raise InputError(
                f"Passages must be {SHORTEST_PASSAGE} to {LONGEST_PASSAGE:,} words long."
            )

    @property
    def passage_length(self) -> int:
        return self.model.passage_words if self.passage_words is None else self.passage_words


@dataclass(frozen=True, eq=False)
class Result:
    """The texts and their features. Only `table` has rows for texts that cannot be measured."""

    corpus: Corpus
    settings: Settings
    texts: Texts
    memo: Memo = field(repr=False)

    @property
    def ids(self) -> list[str]:
        return list(self.texts.layouts)

    @property
    def problems(self) -> list[str]:
        """A message for each file or text that was left out."""
        refused = [f"{quoted(name)} {reason}." for name, reason in self.texts.refused.items()]
        return [*self.corpus.problems, *refused]

    def require_texts(self) -> None:
        if not self.ids:
            raise InputError("\n".join(self.problems[:10]) or "There are no texts to profile.")

    @cached_property
    def passages(self) -> Passages:
        words = self.memo(tag_words, self.texts)
        return self.memo(cut_passages, self.texts, words, self.settings.passage_length)

    @cached_property
    def features(self) -> pd.DataFrame:
        """Every feature, by `id` and `passage`."""
        measured = self.memo(measuring.measure, self.passages)
        return self.memo(_features, measured, self.passages, self.settings.ratings)

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """The columns of `Model.classify`, by `id` and `passage`."""
        return self.memo(Model.classify, self.settings.model, self.features)

    @cached_property
    def by_text(self) -> pd.DataFrame:
        """Every feature of each whole text, its `passages`, and the `subject` of most of them."""
        return self.memo(_by_text, self.features, self.verdicts, self.passages)

    @cached_property
    def sentences(self) -> pd.DataFrame:
        """Each sentence's `id`, `passage`, `number` in its text, `text`, and what makes it hard."""
        return self.memo(_sentences, self.texts, self.passages)

    @cached_property
    def table(self) -> pd.DataFrame:
        """The features and verdicts of all texts, with the reason for each gap in `note`."""
        return self.memo(_table, self.corpus, self.texts, self.features, self.verdicts)


def analyse(corpus: Corpus, settings: Settings | None = None, memo: Memo = compute) -> Result:
    """Profile a corpus of Russian texts. Nothing is tagged until a feature is asked for."""
    settings = settings or Settings()
    return Result(corpus, settings, memo(read_texts, corpus, settings.restore), memo)


def profile(texts: Mapping[str, str], settings: Settings | None = None) -> pd.DataFrame:
    """A row for each passage of each text, by `id` and `passage`: its features and its `subject`.

    A value that does not exist is missing, and `note` says why.
    """
    return analyse(Corpus.from_texts(texts), settings).table


def _features(measured: pd.DataFrame, passages: Passages, ratings: Ratings) -> pd.DataFrame:
    rated = abstractness.rate(passages, ratings)
    return features.with_formulas(pd.concat([measured, rated], axis=1))


def _by_text(table: pd.DataFrame, verdicts: pd.DataFrame, passages: Passages) -> pd.DataFrame:
    whole = measuring.whole_texts(table, passages)
    sizes = table.groupby("id").size()
    votes = verdicts.groupby(["id", "subject"]).size().rename("votes").reset_index("subject")
    majority = votes[2 * votes["votes"].to_numpy() > sizes[votes.index].to_numpy()]
    return whole.assign(passages=sizes, subject=majority["subject"])


def _sentences(texts: Texts, passages: Passages) -> pd.DataFrame:
    words = passages.words
    syllables = words.vocabulary["syllables"].to_numpy()[words.entry]
    is_long = syllables >= LONG_WORD_SYLLABLES
    table = passages.index[passages.of_sentence].to_frame(index=False)
    table["number"] = table.groupby("id").cumcount() + 1
    table["text"] = pd.Series(texts.sentences, dtype=object)
    table["sentence_length"] = np.diff(words.starts)
    table["long_words"] = np.bincount(words.sentence[is_long], minlength=len(table))
    table["syllables"] = np.bincount(words.sentence, syllables, len(table)).astype(int)
    table["syllables_per_word"] = table["syllables"] / table["sentence_length"]
    grade = FEATURES["fk_sis"].formula
    assert grade
    return table.assign(fk_sis=grade({str(key): cells.to_numpy() for key, cells in table.items()}))


def _table(
    corpus: Corpus, texts: Texts, table: pd.DataFrame, verdicts: pd.DataFrame
) -> pd.DataFrame:
    gaps = table.isna().to_numpy()
    notes = [
        _note(refusal, table.columns[row].tolist() if row.any() else [])
        for refusal, row in zip(verdicts["note"], gaps, strict=True)
    ]
    first = ["words", "sentences", "subject"]
    whole = pd.concat([table, verdicts.drop(columns="note")], axis=1).assign(note=notes)
    whole = whole[[*first, *whole.columns.drop(first)]]
    if not texts.refused:
        return whole
    counts = whole.groupby("id").size()
    rows = [(name, at + 1) for name in corpus.ids for at in range(counts.get(name, 1))]
    whole = whole.reindex(pd.MultiIndex.from_tuples(rows, names=whole.index.names))
    reasons = [f"The text {texts.refused.get(name)}." for name, _ in rows]
    return whole.assign(note=whole["note"].astype(object).where(whole["note"].notna(), reasons))


def _note(refusal: str, missing: list[str]) -> str:
    sentences = [f"No subject, because {refusal}."] if refusal else []
    for needs in dict.fromkeys(FEATURES[key].needs for key in missing):
        keys = [key for key in missing if FEATURES[key].needs == needs]
        sentences.append(f"Missing without {needs}: {listed(keys)}.")
    return " ".join(sentences)

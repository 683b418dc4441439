"""A Corpus of answers, with what a survey or a word matrix adds to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lexdash.arrays import Ints
from lexdash.ecology.matrix import WordMatrix
from lexdash.files import Corpus, columns
from lexdash.words.tokens import Lookup


@dataclass(frozen=True, eq=False)
class Responses(Corpus):
    counts: WordMatrix | None = None
    """If a ready matrix was given. Each text then lists its row's words."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """The question behind a column's name, where the file gives it."""
    form_rows: Ints | None = None
    """If columns were stacked, the row that each text came from."""
    prompt: str = ""
    """The question that was asked, if the file says."""

    @classmethod
    def of(cls, corpus: Corpus, **changes: Any) -> "Responses":
        return cls(**{f.name: getattr(corpus, f.name) for f in fields(corpus)} | changes)

    @classmethod
    def from_matrix(cls, counts: WordMatrix, metadata: pd.DataFrame, **about: Any) -> "Responses":
        words = np.array(list(map(str, counts.words)), dtype=object)[counts.counts.indices]
        texts = [" ".join(row) for row in np.split(words, counts.counts.indptr[1:-1])]
        return cls(texts, metadata, counts=replace(counts, ids=metadata.index), **about)

    def labels(self, column: str) -> pd.Series:
        """A column as group labels, missing where it is blank."""
        return self._labels[column]

    def title(self, column: str) -> str:
        return self.titles.get(column, column)

    def rows(self, which: Ints) -> "Responses":
        return replace(
            self,
            texts=[self.texts[row] for row in which],
            metadata=self.metadata.iloc[which],
            counts=self.counts and self.counts.rows(which),
            form_rows=None if self.form_rows is None else self.form_rows[which],
        )

    def with_column(self, name: str, cells: Any) -> "Responses":
        name = columns.distinct([*self.metadata.columns, name])[-1]
        return replace(self, metadata=self.metadata.assign(**{name: np.asarray(cells, object)}))

    @cached_property
    def _labels(self) -> Lookup[pd.Series]:
        metadata = self.metadata
        return Lookup(lambda column: columns.labels(metadata[column]))

"""The response-by-word table, in which a response is a habitat and its words are the species."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from lexdash.arrays import Flags, Floats, Ints
from lexdash.errors import InputError
from lexdash.progress import track
from lexdash.words import stems
from lexdash.words.tokens import Lookup, fold, split_words

Mask = Flags
Sparse = Any  # scipy.sparse.csr_array, whose stubs cannot follow its arithmetic


@dataclass(frozen=True, eq=False)
class WordMatrix:
    counts: Sparse
    """A row per response and a column per word."""
    ids: pd.Index
    words: pd.Index
    """Each word's commonest spelling: "energy", where its key is "energi"."""
    keys: pd.Index
    unit: stems.Unit = "forms"
    language: str = "en"

    @classmethod
    def of(cls, table: "Counts") -> "WordMatrix":
        """From a DataFrame, an array or a sparse matrix of counts."""
        if isinstance(table, WordMatrix):
            return table
        try:
            values: Any = table if sparse.issparse(table) else _sparse(np.asarray(table))
            counts = sparse.csr_array(values, dtype=float, copy=True)
        except (TypeError, ValueError) as error:
            raise InputError("The counts must be a table that holds only numbers.") from error
        if counts.ndim != 2 or not (np.isfinite(counts.data) & (counts.data >= 0)).all():
            raise InputError("The counts must be a table with no negative or missing numbers.")
        counts.sum_duplicates()
        counts.eliminate_zeros()
        ids, words = (
            table.axes if isinstance(table, pd.DataFrame) else map(pd.RangeIndex, counts.shape)
        )
        return cls(counts, ids, words, pd.Index([fold(str(word)) for word in words], dtype=object))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ids), len(self.words)

    @cached_property
    def lengths(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1), dtype=float)

    @cached_property
    def richness(self) -> Ints:
        """How many different words each response has."""
        return np.asarray(np.diff(self.counts.indptr), np.int64)

    @cached_property
    def uses(self) -> Ints:
        """How many responses use each word."""
        return np.bincount(self.counts.indices, minlength=len(self.words))

    @cached_property
    def presence(self) -> "WordMatrix":
        return replace(self, counts=with_values(self.counts, np.ones(self.counts.nnz)))

    def rows(self, which: Ints | Mask) -> "WordMatrix":
        return replace(self, counts=self.counts[which], ids=self.ids[which])

    def columns(self, which: Ints | Mask) -> "WordMatrix":
        counts = self.counts[:, which].sorted_indices()
        return replace(self, counts=counts, words=self.words[which], keys=self.keys[which])

    def find(self, words: Iterable[str]) -> Mask:
        """The columns under which these words are counted."""
        key = stems.reducer(self.unit, self.language)
        wanted = {key(word) for word in words}
        if "A" in words and stems.NAME_A in self.keys:
            wanted = {stems.NAME_A, *(key(word) for word in words if word != "A")}
        return np.asarray(self.keys.isin(wanted))

    def trimmed(self, stop_words: Sequence[str] = (), min_responses: int = 1) -> "WordMatrix":
        """Without the stop words, and the words that too few responses use."""
        return self.columns(~self.find(stop_words) & (self.uses >= max(min_responses, 1)))

    def to_frame(self) -> pd.DataFrame:
        counts = self.counts.astype(np.int32) if is_whole(self.counts) else self.counts
        return pd.DataFrame(counts.toarray(), self.ids, self.words)


Counts = WordMatrix | pd.DataFrame | ArrayLike | sparse.sparray | sparse.spmatrix


def word_matrix(
    texts: Mapping[Any, str] | Iterable[str],
    unit: stems.Unit = "stems",
    language: str = "en",
    stop_words: Sequence[str] = (),
    min_responses: int = 1,
    presence: bool = False,
) -> WordMatrix:
    """Count the words of each text, commonest word first. An empty text keeps its row."""
    if isinstance(texts, str):
        raise InputError("Give a list of texts, one for each response, and not one string.")
    given = pd.Series(
        texts if isinstance(texts, Mapping | pd.Series) else list(texts), dtype=object
    )
    key_of = stems.reducer(unit, language)

    # Only each distinct run of non-spaces is tokenised, and only each distinct spelling stemmed:
    # (texts × runs)(runs × spellings)(spellings × keys) then gives the counts.
    texts_to_read = track(given.fillna("").tolist(), "Counting words")
    by_run, runs = _tally(stems.mark_names(str(text), language).split() for text in texts_to_read)
    by_spelling, spellings = _tally(map(split_words, runs))
    by_key, keys = _tally([key_of(spelling)] for spelling in spellings)
    spelled = by_run @ by_spelling

    written = pd.Series(spelled.sum(axis=0), [by_key.indices, list(map(_as_shown, spellings))])
    commonest = written.groupby(level=[0, 1]).sum().sort_values(ascending=False, kind="stable")
    shown = commonest.rename_axis(["key", "word"]).reset_index().drop_duplicates("key")
    words = pd.Index(shown.set_index("key")["word"].sort_index().tolist(), dtype=object)

    matrix = WordMatrix(
        spelled @ by_key, given.index, words, pd.Index(keys, dtype=object), unit, language
    )
    matrix = matrix.columns(np.lexsort([words.to_numpy(), -matrix.uses]))
    if stop_words or min_responses > 1:
        matrix = matrix.trimmed(stop_words, min_responses)
    return matrix.presence if presence else matrix


def with_values(counts: Sparse, values: NDArray[Any]) -> Sparse:
    """The same filled cells, holding other values."""
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


def is_whole(counts: Sparse) -> bool:
    return bool((counts.data == np.rint(counts.data)).all() and counts.data.max(initial=0) < 2**31)


def weighted_averages(weights: Sparse, scores: Floats) -> Floats:
    """For each row of weights, the mean of the scores under it; missing where it has no weight."""
    totals = np.asarray(weights.sum(axis=1))[:, None]
    return np.asarray(weights @ scores / np.where(totals > 0, totals, np.nan))


def _sparse(dense: NDArray[Any]) -> Sparse:
    """Several times quicker than SciPy's own conversion, which searches cell by cell."""
    if dense.flags.f_contiguous and not dense.flags.c_contiguous:
        return _sparse(dense.T).T
    cells = (dense if dense.dtype.kind in "biuf" else dense.astype(float)).ravel()
    filled, (_, width) = np.flatnonzero(cells != 0), dense.shape
    return sparse.coo_array(
        (cells[filled].astype(float), divmod(filled, max(width, 1))), dense.shape
    )


def _tally(rows: Iterable[list[str]]) -> tuple[Sparse, list[str]]:
    """A table of how often each row holds each item, and the items."""
    column_of: Lookup[int] = Lookup(lambda _: len(column_of))
    coded = [list(map(column_of.__getitem__, row)) for row in rows]
    starts = np.cumsum([0, *map(len, coded)])
    columns = np.fromiter(chain.from_iterable(coded), np.int32, starts[-1])
    shape = len(coded), len(column_of)
    return sparse.csr_array((np.ones(len(columns)), columns, starts), shape), list(column_of)


def _as_shown(spelling: str) -> str:
    """Lower case, but for ATP, CO2, pH and the name A."""
    if spelling == stems.NAME_A:
        return "A"
    has_capitals = spelling[1:] != spelling[1:].lower() or spelling.isupper()
    return spelling if has_capitals and spelling != "A" else fold(spelling)

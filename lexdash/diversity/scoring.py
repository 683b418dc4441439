"""Texts to a table of scores, and each measure on its own as a plain function."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from lexdash.diversity import jackknife
from lexdash.diversity.batch import Batch
from lexdash.diversity.measures import Measure, Parameters, measures
from lexdash.errors import InputError
from lexdash.phrasing import counted, quoted
from lexdash.progress import track
from lexdash.words import Rules, WordCounter

Text = str | Iterable[str]
"""A transcript, whose counted words are used, or the words themselves."""

# Small enough for the processor's cache, large enough to spread numpy's overhead.
_WORDS_PER_BATCH = 100_000


def score(
    texts: Mapping[str, Text],
    intervals: bool = False,
    *,
    parameters: Parameters | None = None,
    rules: Rules | None = None,
    notes: bool = False,
) -> pd.DataFrame:
    """A row for each text and a column for each measure. A score that does not exist is NaN.

    `intervals` adds `<measure>_low` and `<measure>_high`. `notes` adds a column `note`, which
    says why a score is missing or calls for caution.
    """
    counter = WordCounter(rules or Rules())
    word_lists = []
    for name, text in texts.items():
        try:
            word_lists.append(counter.words_of(text) if isinstance(text, str) else list(text))
        except InputError as error:
            raise InputError(f"Text {quoted(name)}: {error}") from error
    parameters = parameters or Parameters()
    table = score_words(word_lists, parameters).set_axis(pd.Index(list(texts), name="id"))
    if intervals:
        errors = estimate_errors(word_lists, parameters).set_axis(table.index)
        table = with_intervals(table, errors, parameters)
    if notes:
        table["note"] = join_remarks(remarks(word_lists, parameters), parameters)
    return table


def ttr(words: Text) -> float:
    """The type-token ratio. Like every measure here, it is NaN where it does not exist."""
    return _one("ttr", words, Parameters())


def mattr(words: Text, window: int = 50) -> float:
    """The moving-average type-token ratio."""
    return _one(f"mattr_{window}", words, Parameters(windows=(window,)))


def msttr(words: Text, segment: int = 50) -> float:
    """The mean segmental type-token ratio."""
    return _one(f"msttr_{segment}", words, Parameters(segment=segment))


def mtld(words: Text, threshold: float = 0.72) -> float:
    """The measure of textual lexical diversity."""
    return _one("mtld", words, Parameters(threshold=threshold))


def hdd(words: Text, sample: int = 42) -> float:
    """The expected type-token ratio of a random sample of the words."""
    return _one("hdd", words, Parameters(hdd_sample=sample))


def d(words: Text) -> float:
    """VOCD's D, exactly and without sampling, from 20 words."""
    return _one("d", words, Parameters())


def maas(words: Text) -> float:
    """Maas's a², with natural logarithms. Lower is more diverse."""
    return _one("maas", words, Parameters())


def yule_k(words: Text) -> float:
    """Yule's K. Lower is more diverse."""
    return _one("yule_k", words, Parameters())


def score_words(word_lists: Sequence[Sequence[str]], parameters: Parameters) -> pd.DataFrame:
    return _stack(
        {"tokens": batch.tokens, "types": batch.types}
        | {measure.key: measure.score(batch) for measure in measures(parameters)}
        for batch in _batches(word_lists, "Scoring")
    )


def estimate_errors(word_lists: Sequence[Sequence[str]], parameters: Parameters) -> pd.DataFrame:
    """The standard error of each measure that has an interval."""
    wanted = [measure for measure in measures(parameters) if measure.interval]
    batches = _batches(word_lists, "Finding intervals")
    return _stack(jackknife.standard_errors(batch, wanted) for batch in batches)


def with_intervals(
    scores: pd.DataFrame, errors: pd.DataFrame, parameters: Parameters
) -> pd.DataFrame:
    ends = {}
    for measure in measures(parameters):
        if (key := measure.key) in errors:
            limits = jackknife.limits(measure, scores[key].to_numpy(), errors[key].to_numpy())
            ends[f"{key}_low"], ends[f"{key}_high"] = limits
    return scores.assign(**ends)


def remarks(word_lists: Sequence[Sequence[str]], parameters: Parameters) -> pd.DataFrame:
    """For each text and measure, why the score is missing or calls for caution; else ""."""
    return _stack(
        {measure.key: _remark(measure, batch) for measure in measures(parameters)}
        for batch in _batches(word_lists, "Checking scores")
    )


def join_remarks(table: pd.DataFrame, parameters: Parameters) -> list[str]:
    """Each text's remarks as one line."""
    names = [measure.short_name for measure in measures(parameters)]
    rows = list(zip(*(table[column].tolist() for column in table), strict=True))
    lines = {
        row: "; ".join(f"{name}: {said}" for name, said in zip(names, row, strict=True) if said)
        for row in set(rows)
    }
    return [lines[row] for row in rows]


def _remark(measure: Measure, batch: Batch) -> np.ndarray:
    remark = np.full(len(batch.tokens), "", dtype=object)
    if measure.caution:
        caution, applies = measure.caution
        remark[applies(batch)] = caution
    remark[measure.lacks_repeat(batch.tokens, batch.types)] = "needs a repeated word"
    remark[measure.too_short(batch.tokens)] = f"needs {counted(measure.fewest_words, 'word')}"
    return remark


def _one(key: str, text: Text, parameters: Parameters) -> float:
    words = WordCounter(Rules()).words_of(text) if isinstance(text, str) else list(text)
    measure = next(measure for measure in measures(parameters) if measure.key == key)
    return float(measure.score(Batch.of([words]))[0])


def _batches(word_lists: Sequence[Sequence[str]], label: str) -> Iterable[Batch]:
    """The texts a few at a time, so that memory does not grow with their number."""
    batch_of_text = np.cumsum([len(words) + 1 for words in word_lists]) // _WORDS_PER_BATCH
    starts = [0, *(np.flatnonzero(np.diff(batch_of_text)) + 1).tolist()]
    spans = list(zip(starts, [*starts[1:], len(word_lists)], strict=True))
    return (Batch.of(word_lists[start:stop]) for start, stop in track(spans, label))


def _stack(parts: Iterable[Mapping[str, np.ndarray]]) -> pd.DataFrame:
    parts = list(parts)
    return pd.DataFrame({key: np.concatenate([part[key] for part in parts]) for key in parts[0]})

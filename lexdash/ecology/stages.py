"""The steps of the analysis, each a pure function that a memo can remember."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lexdash.arrays import Ints
from lexdash.ecology.diversity import PER_RESPONSE, group_indices
from lexdash.ecology.maps import Map
from lexdash.ecology.matrix import WordMatrix, word_matrix
from lexdash.ecology.responses import Responses
from lexdash.ecology.roles import label_order
from lexdash.errors import InputError
from lexdash.files import Corpus
from lexdash.phrasing import counted, listed, quoted
from lexdash.stats import Comparison, Design
from lexdash.words import stems

MIN_RESPONSES = 3
_FEWEST_RESPONSES = 3
_FEWEST_TO_TRIM = 10


@dataclass(frozen=True, eq=False)
class Trimming:
    """The ordination matrix, and the settings that gave it once their defaults were settled."""

    matrix: WordMatrix
    stop_words: tuple[str, ...]
    min_responses: int
    presence: bool
    was_relaxed: bool


def as_responses(data: Corpus | Mapping[str, str] | Iterable[str]) -> Responses:
    if isinstance(data, str):
        data = data.splitlines()
    if isinstance(data, pd.Series) and data.index.is_unique:
        data = {str(name): text for name, text in data.items()}
    if not isinstance(data, Corpus | Mapping):
        data = {str(number): text for number, text in enumerate(data, 1)}
    if isinstance(data, Mapping):
        texts = {str(name): "" if pd.isna(text) else str(text) for name, text in data.items()}
        data = Corpus.from_texts(texts)
    return Responses.of(data)


def questions(responses: Responses, column: str | None) -> list[str]:
    return responses.labels(column).dropna().unique().tolist() if column else []


def select(
    responses: Responses, column: str | None, question: str | None
) -> tuple[str | None, Responses]:
    """The answers to one question: by default the first that has enough of them."""
    asked = questions(responses, column)
    if not (column and asked):
        if question:
            raise InputError("No column names the questions. Say which column does.")
        return None, responses
    labels = responses.labels(column)
    if question is None:
        sizes = labels[[bool(text) for text in responses.texts]].value_counts()
        question = next((q for q in asked if sizes.get(q, 0) >= _FEWEST_RESPONSES), asked[0])
    wanted = " ".join(question.split()).casefold()
    if not (found := [name for name in asked if name.casefold() == wanted]):
        choices = listed(map(quoted, asked), last="or")
        raise InputError(f"Column {quoted(column)} has no {quoted(question)}. Choose {choices}.")
    return found[0], responses.rows(np.flatnonzero(labels == found[0]))


def count(responses: Responses, unit: stems.Unit, language: str) -> WordMatrix:
    if responses.counts:
        return replace(responses.counts.trimmed(), language=language)
    texts = pd.Series(responses.texts, responses.metadata.index, dtype=object)
    return word_matrix(texts, unit, language)


def check_enough(responses: Responses, words: WordMatrix, question: str | None) -> None:
    if (found := int(np.count_nonzero(words.richness))) < _FEWEST_RESPONSES:
        where = f"to {quoted(question)} " if question else ""
        raise InputError(
            f"Found {counted(found, 'response')} with words {where}in {responses.origin}, and it "
            "takes at least three to compare them. Give one answer a line, a row or a file."
        )


def trim(
    words: WordMatrix,
    is_ready: bool,
    stop_words: tuple[str, ...] | None,
    min_responses: int | None,
    presence: bool | None,
) -> Trimming:
    """A ready matrix is used as it is, but for the settings that were given."""
    if stop_words is None:
        stop_words = () if is_ready else stems.stop_words(words.language)
    least = min_responses or (1 if is_ready else MIN_RESPONSES)
    matrix = words.trimmed(stop_words, least)
    before, after = np.count_nonzero(words.richness), np.count_nonzero(matrix.richness)
    is_too_little = before < _FEWEST_TO_TRIM or after < before / 2
    relax = bool(min_responses is None and least > 1 and is_too_little)
    if relax:
        least, matrix = 1, words.trimmed(stop_words)
    presence = not is_ready if presence is None else presence
    return Trimming(matrix.presence if presence else matrix, stop_words, least, presence, relax)


def people(responses: Responses, column: str | None) -> Ints:
    """A number for each person. Without a name, the answers in one row of a form are one's."""
    rows = np.arange(len(responses.texts)) if responses.form_rows is None else responses.form_rows
    if not column:
        return rows
    named, names = pd.factorize(responses.labels(column))
    return np.where(named < 0, len(names) + rows, named)


def design(responses: Responses, words: WordMatrix, group: str | None, person: Ints) -> Design:
    names = label_order(responses, group) if group else []
    codes = pd.Index(names).get_indexer(responses.labels(group)) if group else person * 0 - 1  # type: ignore[arg-type]
    everyone = Design(np.arange(len(person)), codes, person, names)
    return everyone.where((codes >= 0) & (words.richness > 0))


def steps(responses: Responses, words: WordMatrix, time: str | None, person: Ints) -> Ints:
    """Pairs of rows, from each person's answer to their next. Of several at one time, the last."""
    dated = design(responses, words, time, person)
    answers = pd.DataFrame({"person": dated.person, "time": dated.group}, dated.rows)
    answers = answers.drop_duplicates(keep="last").sort_values(["person", "time"])
    rows, owner = answers.index.to_numpy(), answers["person"].to_numpy()
    return np.asarray(np.column_stack([rows[:-1], rows[1:]])[owner[:-1] == owner[1:]])


def facing_forward(chart: Map | str, responses: Responses, time: str | None) -> Map | str:
    """A PCoA axis has no direction of its own, so time is made to run rightwards and upwards."""
    if isinstance(chart, str) or not time:
        return chart
    ranks = {label: rank for rank, label in enumerate(label_order(responses, time))}
    when = responses.labels(time).map(ranks).astype(float)
    ordination = chart.ordination
    signs = np.where(ordination.scores.mul(when - when.mean(), axis=0).sum() < 0, -1, 1)
    assert ordination.word_scores is not None
    turned = replace(
        ordination, scores=ordination.scores * signs, word_scores=ordination.word_scores * signs
    )
    return replace(chart, ordination=turned)


def index_tests(
    indices: pd.DataFrame, groups: Design, permutations: int, seed: int
) -> dict[str, Comparison]:
    return {key: Comparison.of(indices[key], groups, permutations, seed) for key in PER_RESPONSE}


def diversity(words: WordMatrix, groups: Design | None) -> pd.DataFrame:
    whole = group_indices(words).assign(gamma_rarefied=np.nan, beta_rarefied=np.nan)
    if groups is None:
        return whole
    labels = np.array(groups.names, dtype=object)[groups.group]
    return pd.concat([whole, group_indices(words.rows(groups.rows), labels).loc[groups.names]])

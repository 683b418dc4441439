"""A profiler of one's own, from labelled texts, with an accuracy that new texts should repeat."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lexdash.arrays import Ints
from lexdash.errors import InputError
from lexdash.files import Corpus, columns
from lexdash.phrasing import counted, listed, quoted
from lexdash.progress import track
from lexdash.russian.analysis import Result
from lexdash.russian.discriminant import Selection, select
from lexdash.russian.features import PAPER, TRAINABLE
from lexdash.russian.model import SHORTEST_PASSAGE, Model, Subject
from lexdash.russian.reading import Texts

MOST_FOLDS = 10
MOST_LABELS = 30
FEWEST_TEXTS = 3
"""For each label, so that two are left to show its spread when one is held out."""

_LABEL_NAMES = re.compile("label|subject|class|genre|category|folder|метка|предмет|класс|жанр")
_SOURCE_NAMES = re.compile("book|textbook|source|author|книга|учебник|источник|автор")


@dataclass(frozen=True)
class Plan:
    """How to train."""

    label: str | None = None
    """The column of labels. By default it is found."""
    source: str | None = None
    """A column, such as the book, whose texts are held out together. By default it is found;
    "" says that there is none."""
    features: Literal["paper", "all"] = "paper"
    level: float = 0.05
    """The p under which a feature passes screening, and stays."""
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 < self.level <= 1:
            raise InputError("The significance level must lie between 0 and 1. It is usually 0.05.")

    @property
    def candidates(self) -> list[str]:
        in_paper = {feature.key for feature in PAPER}
        return [key for key in TRAINABLE if self.features == "all" or key in in_paper]


@dataclass(frozen=True, eq=False)
class Validation:
    """What each passage was called by a profiler that had seen nothing of its text."""

    passages: pd.DataFrame
    """Each passage's `label`, `predicted` label, `fold`, and the `group` held out with it."""

    @property
    def accuracy(self) -> float:
        return float((self.passages["label"] == self.passages["predicted"]).mean())

    @property
    def chance(self) -> float:
        """The accuracy of always guessing the commonest label."""
        return float(self.passages["label"].value_counts(normalize=True).max())

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which counts texts, as one text's passages fail together."""
        sizes = self.passages["group"].value_counts()
        texts, z, share = sizes.sum() ** 2 / (sizes**2).sum(), 1.959964, self.accuracy
        centre = share + z**2 / (2 * texts)
        margin = z * np.sqrt(share * (1 - share) / texts + z**2 / (4 * texts**2))
        scale = 1 + z**2 / texts
        return float((centre - margin) / scale), float((centre + margin) / scale)

    @property
    def confusion(self) -> pd.DataFrame:
        """A row for each true label and a column for each predicted one."""
        counts = pd.crosstab(self.passages["label"], self.passages["predicted"])
        return counts.reindex(columns=counts.index, fill_value=0)


@dataclass(frozen=True, eq=False)
class Sample:
    """The passages that have a label and every candidate feature."""

    table: pd.DataFrame
    labels: NDArray[Any]
    groups: NDArray[Any]
    label_column: str
    source_column: str | None
    unused: dict[str, str]
    """Why each other text was left out."""


@dataclass(frozen=True, eq=False)
class Training:
    result: Result = field(repr=False)
    plan: Plan
    sample: Sample

    @cached_property
    def selection(self) -> Selection:
        return self.result.memo(select, self.sample.table, self.sample.labels, self.plan.level)

    @cached_property
    def validation(self) -> Validation:
        rows = self.sample
        return self.result.memo(cross_validate, rows.table, rows.labels, rows.groups, self.plan)

    @cached_property
    def model(self) -> Model:
        fit = self.selection.fit
        coefficients, constants = fit.functions
        by_label = fit.table.groupby(fit.labels)
        tables = (coefficients, by_label.mean(), by_label.std())
        subjects = tuple(
            Subject(name, float(constants[name]), *(tuple(t.T[name].tolist()) for t in tables))
            for name in fit.names
        )
        length = self.result.settings.passage_length
        typical = int(self.result.features["words"][fit.table.index].median())
        # TTR and overlaps change with length, so what learnt from short texts must see short ones.
        if typical < length * 2 / 3:
            length = max(typical, SHORTEST_PASSAGE)
        return Model(
            f"Profiler of {listed(fit.names, 4)}",
            counted(len(fit.table), "training passage"),
            tuple(fit.table.columns),
            subjects,
            length,
            # As with the paper's profiler, about half the length that it learnt from.
            fewest_words=min(typical, length) // 2,
        )


def train(result: Result, plan: Plan | None = None) -> Training:
    """The paper's procedure on texts whose labels are a column of their corpus's metadata."""
    plan = plan or Plan()
    result.require_texts()
    sample = result.memo(_sample, result.corpus, result.texts, result.features, plan)
    return Training(result, plan, sample)


def label_column(corpus: Corpus) -> str | None:
    """The column that most likely holds the labels."""
    found = columns.group_columns(corpus.metadata)
    named = [name for name in found if _LABEL_NAMES.fullmatch(columns.plain_name(name))]
    return next(iter([*named, *found]), None)


def source_column(corpus: Corpus, label: str) -> str | None:
    """The column that shows several texts to be parts of one: their book, or an id that repeats."""
    about = corpus.metadata.drop(columns=label)
    named = [str(name) for name in about if _SOURCE_NAMES.fullmatch(columns.plain_name(str(name)))]
    named += [name for name in about.columns if columns.plain_name(name) in ("id", "text id")]
    return next((n for n in named if columns.labels(about[n]).dropna().duplicated().any()), None)


def cross_validate(
    table: pd.DataFrame, labels: NDArray[Any], groups: NDArray[Any], plan: Plan
) -> Validation:
    """Each fold repeats the screening and the selection, and a group is never split."""
    fold = _folds(labels, groups, plan.seed)
    predicted = np.empty(len(table), dtype=object)
    for held_out in track([fold == number for number in np.unique(fold)], "Cross-validating"):
        fit = select(table[~held_out], labels[~held_out], plan.level).fit
        predicted[held_out] = fit.predict(table[held_out])
    outcome = {"label": labels, "predicted": predicted, "fold": fold + 1, "group": groups}
    return Validation(pd.DataFrame(outcome, table.index))


def _folds(labels: NDArray[Any], groups: NDArray[Any], seed: int) -> Ints:
    """Deals each label's groups round the folds, so that every fold trains on every label."""
    label_of = pd.Series(labels).groupby(groups, sort=False).first()
    dealt = label_of.sample(frac=1, random_state=seed).sort_values(kind="stable")
    folds = min(MOST_FOLDS, max(FEWEST_TEXTS, label_of.value_counts().min()))
    turn = pd.Series(np.arange(len(dealt)), dealt.index)[groups].to_numpy()
    # Groups that hold several labels can upset the deal, and are then held out one at a time.
    is_spread = pd.Series(turn % folds).groupby(labels).nunique().min() >= FEWEST_TEXTS
    return turn % folds if is_spread else turn


def _sample(corpus: Corpus, texts: Texts, features: pd.DataFrame, plan: Plan) -> Sample:
    label = columns.find(corpus.metadata, plan.label) if plan.label else label_column(corpus)
    if label is None:
        raise InputError(
            "The texts have no labels. Put each label's texts in a folder of that name, or give "
            "a table with a column of texts and a column of labels."
        )
    source = source_column(corpus, label) if plan.source is None else plan.source
    source = columns.find(corpus.metadata, source) if source else None
    labels = columns.labels(corpus.metadata[label])

    table = features[plan.candidates].dropna()
    table = table[labels[table.index.get_level_values("id")].notna().to_numpy()]
    ids = table.index.get_level_values("id")
    used = set(ids)
    unused = {
        name: "for want of a label" if pd.isna(labels[name]) else "as too short for some feature"
        for name in texts.layouts
        if name not in used
    }
    groups = _groups(corpus, texts, source)[ids].to_numpy()
    sample = Sample(table, labels[ids].to_numpy(), groups, label, source, unused)
    _check(sample)
    return sample


def _groups(corpus: Corpus, texts: Texts, source: str | None) -> pd.Series:
    """What each text is held out with: its source, and any copy of itself."""
    sources = columns.labels(corpus.metadata[source]).dropna().to_dict() if source else {}
    first_copy: dict[tuple[str, ...], str] = {}
    originals = [
        first_copy.setdefault(tuple(t.sentences), name) for name, t in texts.layouts.items()
    ]
    groups = [
        f"source {sources[name]}" if name in sources else f"text {name}" for name in originals
    ]
    return pd.Series(groups, list(texts.layouts), dtype=object)


def _check(sample: Sample) -> None:
    sizes = pd.Series(sample.groups).groupby(sample.labels).nunique()
    if not 2 <= len(sizes) <= MOST_LABELS:
        raise InputError(
            f"Training takes 2 to {MOST_LABELS} labels, and the usable texts have "
            f"{len(sizes):,} in {quoted(sample.label_column)}. Choose another column, or add texts."
        )
    means = sample.table.groupby(sample.labels).mean()
    if np.allclose(means, means.iloc[0], rtol=1e-9):
        raise InputError("The labels differ in no feature at all. Do they hold the same texts?")
    if (sizes < FEWEST_TEXTS).any():
        few = listed(f"{quoted(name)} has {n}" for name, n in sizes[sizes < FEWEST_TEXTS].items())
        units, remedy = "different texts", "Add texts, or give each chapter as a text of its own."
        if sample.source_column:
            units = f"different values of {quoted(sample.source_column)}"
            remedy = "Add texts from other sources, or hold out single texts instead."
        raise InputError(
            f"To be tested on texts that it has not seen, a profiler needs {FEWEST_TEXTS} {units} "
            f"for each label, and {few}. {remedy}"
        )

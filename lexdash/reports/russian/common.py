"""What the Russian reports share: the view, the words for a grade or a subject, and the notes."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.model import Column
from lexdash.russian import FEATURES, Aside, Model, Result, published_model

LAST_GRADE = 11
FEWEST_WORDS_FOR_GRADE = 100
_UNLIKELY_SENTENCE = 80
COLUMNS = {
    key: Column(feature.name, feature.digits, f"{feature.russian}. {feature.definition}")
    for key, feature in FEATURES.items()
} | {"id": Column("Text"), "passage": Column("Passage", 0), "subject": Column("Most like")}


@dataclass(frozen=True)
class View:
    text: str | None = None
    """The one text to report on, among several."""
    passage: int | None = None
    """The one passage of it, from 1."""
    feature: str = "fk_sis"
    """What is plotted from text to text, and from passage to passage."""
    metadata: bool = False
    """Whether the main table has the texts' metadata."""


@dataclass(frozen=True, eq=False)
class Excerpt:
    """One whole text, or one passage of it."""

    result: Result
    id: str
    passage: int | None = None

    @cached_property
    def passages(self) -> pd.DataFrame:
        """Its passages' features and verdicts, by their numbers."""
        rows = pd.concat([self.result.features, self.result.verdicts], axis=1)
        own = rows[rows.index.get_level_values("id") == self.id].droplevel("id")
        return own.loc[[self.passage]] if self.passage else own

    @cached_property
    def features(self) -> pd.Series:
        rows = self.passages if self.passage else self.result.by_text.loc[[self.id]]
        return rows[list(FEATURES)].iloc[0]

    @cached_property
    def sentences(self) -> pd.DataFrame:
        rows = self.result.sentences
        return rows[(rows["id"] == self.id) & rows["passage"].isin(self.passages.index)]


def is_published(model: Model) -> bool:
    return model == published_model()


def subject_name(model: Model, subject: str) -> str:
    """Completes "most like ..."."""
    return f"grade-2 {subject}" if is_published(model) else quoted(subject)


def level(grade: float) -> str:
    """Completes "reads at ..."."""
    if grade >= LAST_GRADE + 0.5:
        return f"adult level, above grade {LAST_GRADE}"
    return f"about grade {grade:.0f}" if grade >= 1 else "the level of grade 1 or below"


def number(key: str, value: float) -> str:
    return COLUMNS[key].format(value)


def read_line(result: Result, ids: list[str]) -> str:
    """'2,410 words in 3 texts, from 3 files. Left out: 12 page numbers and 9 headings.'"""
    layouts = [result.texts.layouts[name] for name in ids]
    line = counted(result.by_text["words"][ids].sum(), "word")
    if len(ids) > 1:
        line += f" in {counted(len(ids), 'text')}"
    elif len(result.ids) > 1:
        line += f" in {quoted(ids[0])}"
    line += f", from {result.corpus.origin}."
    if mended := sum(layout.mended_words for layout in layouts):
        line += f" Lines were re-joined and {counted(mended, 'hyphenated word')} mended."
    elif any(layout.is_wrapped for layout in layouts):
        line += " Wrapped lines were re-joined."
    kinds = Counter(piece.aside for layout in layouts for piece in layout.left_out)
    left_out = listed(counted(kinds[kind], kind) for kind in Aside if kinds[kind])
    return f"{line} Left out: {left_out}." if left_out else line


def notes(result: Result, rows: pd.DataFrame) -> list[str]:
    """What a reader must know before trusting the answer about these texts."""
    lines = list(result.corpus.notes)
    if rows["words"].min() < FEWEST_WORDS_FOR_GRADE:
        lines.append(
            f"Under {FEWEST_WORDS_FOR_GRADE} words, one sentence more or less can move the grade "
            "by a year or two. Use a longer sample if you can."
        )
    if rows["sentence_length"].max() > _UNLIKELY_SENTENCE:
        lines.append(
            f"Sentences average over {_UNLIKELY_SENTENCE} words. If full stops or capitals are "
            "missing, as in automatic captions, put them in: the grade depends on them."
        )
    lines.append(
        "The grade rests on sentence and word length alone. Real grade-2 textbooks score from "
        "about 2.5 (maths) to 4.8 (science)."
    )
    if is_published(result.settings.model):
        lines.append(
            "The paper's profiler knows only grade-2 science, maths and philology (Russian "
            "lessons). For other texts, train your own."
        )
    return lines


def abstractness_note(result: Result, row: pd.Series) -> str:
    """The rating never appears without its coverage and its source."""
    source = result.settings.ratings.name
    if not row["rated_nouns"]:
        return f"There is no abstractness: no noun here is in {source}."
    return (
        f"Abstractness rests on the {row['rated_nouns'] / row['nouns']:.0%} of nouns found in "
        f"{source}, not on the paper's list."
    )

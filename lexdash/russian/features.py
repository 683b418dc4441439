"""The one table of features. Columns, labels, help and the Methods page all follow it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from lexdash.arrays import Floats
from lexdash.phrasing import counted
from lexdash.russian.grammar import (
    CASES,
    LONG_WORD_SYLLABLES,
    PARTS_OF_SPEECH,
    TENSES,
    WORD_LENGTHS,
)

Formula = Callable[[Mapping[str, Floats]], Floats]


@dataclass(frozen=True)
class Feature:
    key: str
    name: str
    russian: str
    definition: str
    digits: int = 2
    formula: Formula | None = field(default=None, compare=False)
    """From the columns before it. A feature without one is measured on the words."""
    needs: str = ""
    """What a text lacks when the feature is missing."""
    over_passages: Literal["sum", "mean"] = "mean"
    """How a measured feature of a long text comes from its passages."""

    @property
    def in_sentence(self) -> str:
        is_name = self.name.startswith(("MTLD", "Oborneva"))
        return self.name if is_name else self.name[0].lower() + self.name[1:]


def _count(key: str, name: str, russian: str, definition: str) -> Feature:
    return Feature(key, name, russian, definition, digits=0, over_passages="sum")


def _ratio(key: str, name: str, russian: str, above: str, below: str) -> Feature:
    def formula(table: Mapping[str, Floats]) -> Floats:
        return table[above] / np.where(table[below] > 0, table[below], np.nan)

    definition = f"{above.replace('_', ' ').capitalize()} divided by {below}."
    return Feature(key, name, russian, definition, 2, formula, f"a {below.removesuffix('s')}")


def _readability(
    key: str, name: str, russian: str, meaning: str, weights: tuple[float, float, float]
) -> Feature:
    constant, per_word, per_syllable = weights

    def formula(table: Mapping[str, Floats]) -> Floats:
        sentences, words = table["sentence_length"], table["syllables_per_word"]
        return constant + per_word * sentences + per_syllable * words

    written = f"{constant} + {per_word} × words per sentence + {per_syllable} × syllables per word"
    written = written.replace("+ -", "− ").replace("-", "−")
    return Feature(key, name, russian, f"{meaning}: {written}.", 1, formula)


def _overlap(key: str, name: str, russian: str, shared: str) -> Feature:
    pairs = "neighbouring" if key.startswith("local") else "all"
    definition = f"The share of {pairs} pairs of sentences that have {shared} in common."
    return Feature(key, name, russian, definition, needs="two sentences")


_FORM, _ARGUMENT = "a noun form", "a noun or pronoun, in any form,"
PAPER = (
    _ratio(
        "sentence_length", "Words per sentence", "Средняя длина предложения", "words", "sentences"
    ),
    _ratio(
        "syllables_per_word",
        "Syllables per word",
        "Средняя длина слова в слогах",
        "syllables",
        "words",
    ),
    _ratio(
        "nouns_per_sentence",
        "Nouns per sentence",
        "Существительных на предложение",
        "nouns",
        "sentences",
    ),
    _ratio(
        "verbs_per_sentence", "Verbs per sentence", "Глаголов на предложение", "verbs", "sentences"
    ),
    _ratio(
        "adjectives_per_sentence",
        "Adjectives per sentence",
        "Прилагательных на предложение",
        "adjectives",
        "sentences",
    ),
    _ratio(
        "nominative_ratio",
        "Nominative ratio",
        "Отношение глаголов к существительным",
        "verbs",
        "nouns",
    ),
    _ratio(
        "descriptive_ratio",
        "Descriptive ratio",
        "Отношение прилагательных к существительным",
        "adjectives",
        "nouns",
    ),
    _readability(
        "fk_sis",
        "Reading grade",
        "Индекс Флеша — Кинкейда (SIS)",
        "FK(SIS), in years of school",
        (-11.97, 0.36, 5.76),
    ),
    Feature(
        "abstractness",
        "Abstractness",
        "Индекс абстрактности",
        "The mean rating of the rated nouns, from 1 (concrete) to 5 (abstract).",
        needs="a rated noun",
    ),
    _overlap("local_noun_overlap", "Local noun overlap", "Локальный повтор существительных", _FORM),
    _overlap(
        "global_noun_overlap", "Global noun overlap", "Глобальный повтор существительных", _FORM
    ),
    _overlap(
        "local_argument_overlap", "Local argument overlap", "Локальный повтор аргумента", _ARGUMENT
    ),
    _overlap(
        "global_argument_overlap",
        "Global argument overlap",
        "Глобальный повтор аргумента",
        _ARGUMENT,
    ),
    Feature(
        "ttr_forms",
        "Type-token ratio",
        "Лексическое разнообразие (TTR)",
        "Different word forms divided by words. It falls as a passage gets longer.",
    ),
)
FURTHER = (
    _readability(
        "fk_oborneva",
        "Oborneva's grade",
        "Индекс Флеша — Кинкейда (Оборнева)",
        "Fitted to fiction, and high for other texts",
        (-15.59, 0.5, 8.4),
    ),
    _readability(
        "reading_ease_sis",
        "Reading ease (SIS)",
        "Удобочитаемость (SIS)",
        "The paper's equation 1; higher is easier",
        (208.7, -2.6, -39.2),
    ),
    _readability(
        "reading_ease_oborneva",
        "Reading ease (Oborneva)",
        "Удобочитаемость (Оборнева)",
        "The paper's equation 2; higher is easier",
        (206.835, -1.3, -60.1),
    ),
    _ratio(
        "letters_per_word", "Letters per word", "Средняя длина слова в буквах", "letters", "words"
    ),
    _ratio("long_word_share", "Share of long words", "Доля длинных слов", "long_words", "words"),
    _ratio(
        "genitive_share",
        "Share of genitives",
        "Доля родительного падежа",
        "genitive_nouns",
        "nouns",
    ),
    _ratio(
        "abstractness_coverage",
        "Abstractness coverage",
        "Доля оценённых существительных",
        "rated_nouns",
        "nouns",
    ),
    _overlap(
        "local_noun_overlap_by_lemma",
        "Local noun overlap, by lemma",
        "Локальный повтор лемм существительных",
        "a noun, in any form,",
    ),
    Feature(
        "ttr_lemmas",
        "Type-token ratio, by lemma",
        "Лексическое разнообразие лемм",
        "Different lemmas divided by words.",
    ),
    Feature(
        "mattr_50",
        "Moving-average TTR, 50 words",
        "Скользящее среднее TTR (MATTR)",
        "The mean share of different forms in every stretch of 50 words.",
        needs="50 words",
    ),
    Feature(
        "mtld",
        "MTLD",
        "Мера лексического разнообразия (MTLD)",
        "How many words run before the share of different forms falls below 0.72.",
        1,
        needs="more words, some of them repeated",
    ),
)
SIZE_COUNTS = (
    _count("words", "Words", "Слова", "Tokens with a letter or a digit."),
    _count("sentences", "Sentences", "Предложения", "Sentences of running text."),
    _count("syllables", "Syllables", "Слоги", "Vowel letters."),
    _count("letters", "Letters", "Буквы", "Letters of any alphabet."),
    _count("forms", "Different forms", "Словоформы", "Ignoring case, and with е for ё."),
    _count("lemmas", "Different lemmas", "Леммы", "Different dictionary forms."),
    *(
        _count(
            f"words_{n}_syllable",
            f"{n}-syllable words",
            f"{russian} слова",
            f"Words with exactly {counted(n, 'vowel letter')}.",
        )
        for n, russian in WORD_LENGTHS.items()
    ),
    _count(
        "long_words",
        "Long words",
        "Длинные слова",
        f"Words of {LONG_WORD_SYLLABLES} syllables or more.",
    ),
    _count(
        "rated_nouns",
        "Rated nouns",
        "Оценённые существительные",
        "Nouns that are in the abstractness list.",
    ),
)
WORD_CLASS_COUNTS = tuple(
    _count(key, key.capitalize(), russian, definition)
    for key, (_, russian, definition) in PARTS_OF_SPEECH.items()
)
GRAMMAR_COUNTS = (
    *(
        _count(
            f"{case}_nouns",
            f"{case.capitalize()} nouns",
            f"Существительные в {russian} падеже",
            f"Nouns in the {case} case.",
        )
        for case, (_, russian) in CASES.items()
    ),
    *(
        _count(
            f"{tense}_verbs",
            f"{tense.capitalize()}-tense verbs",
            f"Глаголы в {russian} времени",
            f"Verb forms in the {tense} tense.",
        )
        for tense, (_, russian) in TENSES.items()
    ),
)
FEATURES = {
    feature.key: feature
    for feature in (*PAPER, *FURTHER, *SIZE_COUNTS, *WORD_CLASS_COUNTS, *GRAMMAR_COUNTS)
}

# Counts grow with a passage's length, and abstractness changes with the list in use, so neither
# would carry over from the texts that a profiler was trained on.
TRAINABLE = tuple(
    feature.key for feature in (*PAPER, *FURTHER) if not feature.key.startswith("abstractness")
)


def with_formulas(measured: pd.DataFrame) -> pd.DataFrame:
    """Every feature, in order, from those that are measured on the words."""
    table = {str(key): column.to_numpy() for key, column in measured.items()}
    for feature in FEATURES.values():
        if feature.formula:
            table[feature.key] = feature.formula(table)
    return pd.DataFrame({key: table[key] for key in FEATURES}, measured.index)

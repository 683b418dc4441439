"""The analysis of responses: choose a question, count words, map, then compare groups."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from lexdash.arrays import Ints
from lexdash.ecology import space, stages
from lexdash.ecology.describe import End, axis_ends
from lexdash.ecology.dissimilarity import Metric
from lexdash.ecology.distinctive import compare_words
from lexdash.ecology.diversity import indices
from lexdash.ecology.maps import Map, Method
from lexdash.ecology.matrix import WordMatrix
from lexdash.ecology.permutation import Dispersion, Permanova
from lexdash.ecology.responses import Responses
from lexdash.ecology.roles import Roles, default_group, find_roles, label_order
from lexdash.ecology.space import MOST_EXACT, Space
from lexdash.errors import InputError
from lexdash.files import Corpus, columns
from lexdash.memo import Memo, compute
from lexdash.stats import Comparison, Design
from lexdash.stats.groups import MOST_GROUPS
from lexdash.words.stems import Unit

_PERMUTATIONS_OF_VERY_MANY_ROWS = 199


@dataclass(frozen=True)
class Settings:
    """A column that is None is found, and "" says that there is none."""

    group: str | None = None
    subject: str | None = None
    time: str | None = None
    question_column: str | None = None
    question: str | None = None
    """Which of that column's questions. By default the first."""
    unit: Unit = "stems"
    language: str = "en"
    stop_words: tuple[str, ...] | None = None
    """By default the language's list, or none for a ready matrix."""
    min_responses: int | None = None
    """A word is mapped if so many responses use it. By default 3, or 1 for a ready matrix or
    where 3 would leave too little."""
    presence: bool | None = None
    """Map whether a word is used and not how often. By default yes, but for a ready matrix."""
    metric: Metric = "braycurtis"
    downweight: bool = True
    permutations: int = 999
    axis_shuffles: int = 0
    balanced_draws: int = 0
    most_exact: int = MOST_EXACT
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Result:
    """Tables and maps have a row for each of `responses`. Each part is computed when asked for."""

    everything: Responses
    responses: Responses
    """Those that answer the chosen question."""
    settings: Settings
    roles: Roles
    question: str | None
    group: str | None
    words: WordMatrix
    """Every word, for diversity."""
    trimming: stages.Trimming
    memo: Memo = field(repr=False)

    @property
    def matrix(self) -> WordMatrix:
        """The words that maps and group tests use."""
        return self.trimming.matrix

    @property
    def questions(self) -> list[str]:
        return self.memo(stages.questions, self.everything, self.roles.question)

    @cached_property
    def people(self) -> Ints:
        return self.memo(stages.people, self.responses, self.roles.person)

    @cached_property
    def space(self) -> Space:
        settings = self.settings
        return self.memo(
            Space.of, self.matrix, settings.metric, self.people, settings.most_exact, settings.seed
        )

    @cached_property
    def indices(self) -> pd.DataFrame:
        return self.memo(indices, self.words)

    @cached_property
    def pcoa(self) -> Map | str:
        """The map, or why there is none."""
        chart = self.memo(space.draw_map, self.space, "pcoa", False)
        return self.memo(stages.facing_forward, chart, self.responses, self.roles.time)

    @cached_property
    def dca(self) -> Map | str:
        return self.memo(space.draw_map, self.space, "dca", self.settings.downweight)

    @cached_property
    def steps(self) -> Ints:
        """Pairs of rows, each from a student's answer to the one that they gave next."""
        return self.memo(stages.steps, self.responses, self.words, self.roles.time, self.people)

    def axis_ends(self, chart: Map) -> list[tuple[End, End]]:
        return self.memo(axis_ends, chart, self.matrix)

    def axis_test(self, chart: Map) -> pd.DataFrame:
        settings = self.settings
        shuffling = settings.axis_shuffles, settings.seed
        return self.memo(space.axis_test, self.space, chart, settings.downweight, *shuffling)

    def map(self, method: Method) -> Map | str:
        return self.dca if method == "dca" else self.pcoa

    def order(self, column: str) -> list[str]:
        """A column's labels in the whole input, so that they are alike for every question."""
        return label_order(self.everything, column)

    @cached_property
    def design(self) -> Design:
        """The responses that have both words and a group, with the groups in order."""
        return self.memo(stages.design, self.responses, self.words, self.group, self.people)

    @property
    def has_groups(self) -> bool:
        return 2 <= len(self.design.names) <= MOST_GROUPS and bool(self.design.sizes.max() > 1)

    @property
    def is_change(self) -> bool:
        """Whether the groups are occasions."""
        return self.has_groups and self.group == self.roles.time

    @property
    def permanova(self) -> Permanova:
        return self._tests[0]

    @property
    def dispersion(self) -> Dispersion:
        return self._tests[1]

    @cached_property
    def pairs(self) -> pd.DataFrame:
        return self.memo(space.compare_pairs, self.space, self.design, *self._shuffling)

    @cached_property
    def balanced(self) -> pd.DataFrame:
        draws, seed = self.settings.balanced_draws, self.settings.seed
        return self.memo(space.compare_balanced, self.space, self.design, draws, seed)

    @cached_property
    def distinctive_words(self) -> pd.DataFrame:
        return self.memo(compare_words, self.matrix, self.design, *self.shuffling_of_all_rows)

    @cached_property
    def index_tests(self) -> dict[str, Comparison]:
        return self.memo(stages.index_tests, self.indices, self.design, *self.shuffling_of_all_rows)

    @cached_property
    def diversity(self) -> pd.DataFrame:
        """`group_indices` of all responses, then of each group."""
        return self.memo(stages.diversity, self.words, self.design if self.has_groups else None)

    @property
    def shuffling_of_all_rows(self) -> tuple[int, int]:
        """The permutations and seed of the tests that take no sample."""
        count, seed = self._shuffling
        is_huge = len(self.design.rows) > MOST_EXACT
        return min(count, _PERMUTATIONS_OF_VERY_MANY_ROWS) if is_huge else count, seed

    @property
    def _shuffling(self) -> tuple[int, int]:
        return self.settings.permutations, self.settings.seed

    @cached_property
    def _tests(self) -> tuple[Permanova, Dispersion]:
        if len(self.design.names) > MOST_GROUPS and self.design.sizes.max() > 1:
            reason = f"there are {len(self.design.names):,} groups, and the limit is {MOST_GROUPS}"
            nobody = self.design.where(self.design.rows < 0)
            return Permanova(self.design, 0, reason), Dispersion(nobody, np.empty(0), reason)
        return self.memo(space.compare, self.space, self.design, *self._shuffling)


def analyse(
    data: Corpus | Mapping[str, str] | Iterable[str],
    settings: Settings | None = None,
    memo: Memo = compute,
) -> Result:
    """Analyse what `read_responses` or `read_corpus` gives, or plain texts."""
    settings = settings or Settings()
    if settings.permutations < 1 or min(settings.axis_shuffles, settings.balanced_draws) < 0:
        raise InputError("Tests need at least one permutation, and no count can be negative.")
    everything = data if isinstance(data, Responses) else memo(stages.as_responses, data)
    roles = memo(find_roles, everything, settings.subject, settings.question_column, settings.time)
    question, responses = memo(stages.select, everything, roles.question, settings.question)
    if settings.group is None:
        group = memo(default_group, responses, roles)
    else:
        group = columns.find(responses.metadata, settings.group) if settings.group else None
    words = memo(stages.count, responses, settings.unit, settings.language)
    stages.check_enough(responses, words, question)
    trimming = memo(
        stages.trim,
        words,
        responses.counts is not None,
        settings.stop_words,
        settings.min_responses,
        settings.presence,
    )
    return Result(everything, responses, settings, roles, question, group, words, trimming, memo)

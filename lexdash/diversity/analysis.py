"""The analysis of transcripts: read, count, score, then compare."""

from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from lexdash.diversity import scoring
from lexdash.diversity.jackknife import Estimate
from lexdash.diversity.measures import Measure, Parameters, measures
from lexdash.diversity.samples import Samples, draw_samples, list_speakers, read_transcripts
from lexdash.errors import no_such
from lexdash.files import Corpus, columns
from lexdash.files.people import from_names
from lexdash.memo import Memo, compute
from lexdash.words import Rules


@dataclass(frozen=True)
class Settings:
    rules: Rules = field(default_factory=Rules)
    parameters: Parameters = field(default_factory=Parameters)
    speakers: tuple[str, ...] = ()
    """Whose words to count. By default the labels decide."""
    tasks_apart: bool | None = None
    """Score each of a file's tasks apart. By default yes, except under CLAN's rules."""
    person: str | None = None
    """The column that identifies people. By default it is found; "" says that there is none."""

    @property
    def scores_tasks_apart(self) -> bool:
        return not self.rules.as_clan if self.tasks_apart is None else self.tasks_apart


@dataclass(frozen=True, eq=False)
class Result:
    """The samples and their scores. Every table has a row for each sample, indexed by its id."""

    corpus: Corpus
    settings: Settings
    samples: Samples
    reference: "Result | None"
    memo: Memo = field(repr=False)

    @cached_property
    def ids(self) -> list[str]:
        return self.samples.metadata.index.tolist()

    @cached_property
    def measures(self) -> tuple[Measure, ...]:
        return measures(self.settings.parameters)

    @cached_property
    def scores(self) -> pd.DataFrame:
        """The columns of `diversity.score`, without intervals."""
        return self.memo(_scores, self.samples, self.settings.parameters)

    @cached_property
    def errors(self) -> pd.DataFrame:
        return self.memo(_errors, self.samples, self.settings.parameters)

    @cached_property
    def scores_with_intervals(self) -> pd.DataFrame:
        return scoring.with_intervals(self.scores, self.errors, self.settings.parameters)

    @cached_property
    def remarks(self) -> pd.DataFrame:
        """Why a score is missing or calls for caution."""
        return self.memo(_remarks, self.samples, self.settings.parameters)

    @cached_property
    def person_column(self) -> str | None:
        if self.settings.person is None:
            return self.memo(columns.person_column, self.samples.metadata)
        return (
            columns.find(self.samples.metadata, self.settings.person)
            if self.settings.person
            else None
        )

    @cached_property
    def people(self) -> pd.Series:
        """Who gave each sample. With no column that says so, the transcripts' names may."""
        return self.memo(_people, self.samples, self.person_column, self.settings.person is None)

    @cached_property
    def group_columns(self) -> list[str]:
        """The metadata columns by which groups could be compared."""
        found = self.memo(columns.group_columns, self.samples.metadata)
        return [column for column in found if column != self.person_column]

    @cached_property
    def tasks(self) -> pd.Series:
        return self.memo(columns.tasks, self.samples.metadata)

    def estimate(self, sample_id: str, measure: Measure) -> Estimate:
        return Estimate(self.scores[measure.key][sample_id], self.errors[measure.key][sample_id])

    def only(self, sample_ids: list[str]) -> "Result":
        """The result for some of the samples, which spares computing intervals for the rest."""
        if sample_ids == self.ids:
            return self
        samples = self.memo(_subset, self.samples, tuple(sample_ids))
        return Result(self.corpus, self.settings, samples, self.reference, self.memo)


def analyse(
    corpus: Corpus,
    settings: Settings | None = None,
    reference: Corpus | None = None,
    memo: Memo = compute,
) -> Result:
    """Score a corpus of transcripts. A `reference` group is scored in the same way."""
    settings = settings or Settings()
    transcripts = memo(read_transcripts, corpus)
    samples = memo(
        draw_samples, transcripts, settings.rules, settings.speakers, settings.scores_tasks_apart
    )
    # The reference group has its own speakers and columns.
    alike = Settings(settings.rules, settings.parameters, tasks_apart=settings.tasks_apart)
    scored_reference = analyse(reference, alike, memo=memo) if reference else None
    return Result(corpus, settings, samples, scored_reference, memo)


def speakers(corpus: Corpus, memo: Memo = compute) -> tuple[list[str], bool]:
    """Every speaker's label, and whether some transcript leaves unclear who the participant is."""
    return memo(list_speakers, memo(read_transcripts, corpus))


def _scores(samples: Samples, parameters: Parameters) -> pd.DataFrame:
    return scoring.score_words(samples.word_lists, parameters).set_axis(samples.metadata.index)


def _errors(samples: Samples, parameters: Parameters) -> pd.DataFrame:
    return scoring.estimate_errors(samples.word_lists, parameters).set_axis(samples.metadata.index)


def _remarks(samples: Samples, parameters: Parameters) -> pd.DataFrame:
    return scoring.remarks(samples.word_lists, parameters).set_axis(samples.metadata.index)


def _people(samples: Samples, column: str | None, by_name: bool) -> pd.Series:
    names = [sample.document for sample in samples.items]
    names = from_names(names) if by_name else names
    documents = pd.Series(names, samples.metadata.index, dtype=object)
    return (
        columns.labels(samples.metadata[column]).fillna("\0" + documents) if column else documents
    )


def _subset(samples: Samples, ids: tuple[str, ...]) -> Samples:
    by_id = {sample.id: sample for sample in samples.items}
    if unknown := [name for name in ids if name not in by_id]:
        raise no_such("sample", unknown[0], by_id)
    items = [by_id[name] for name in ids]
    metadata = samples.metadata.loc[list(ids)]
    return Samples(items, [sample.words for sample in items], metadata, samples.problems)

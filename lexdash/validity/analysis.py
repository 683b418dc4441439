"""The validity study: score a cohort, screen it, cut its transcripts and fit the two models."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import pandas as pd

from lexdash import diversity
from lexdash.errors import InputError
from lexdash.files import Corpus, Table
from lexdash.memo import Memo, compute
from lexdash.phrasing import listed, quoted
from lexdash.validity import cohort as cohorts
from lexdash.validity import drift, models, names, screening, verdicts, vocd
from lexdash.validity.cohort import Cohort
from lexdash.validity.drift import LONGEST_RANGE, Drift
from lexdash.validity.models import Models

Data = Corpus | Table | pd.DataFrame | Mapping[str, str]
"""Transcripts, as a Corpus or as texts by id, or a table of scores."""


@dataclass(frozen=True)
class Settings:
    transcripts: diversity.Settings = field(default_factory=diversity.Settings)
    """Whose words count and how, and who is who. Its parameters give way to the paper's."""
    indicators: tuple[str, ...] = ()
    """The models' measures. By default MTLD, MATTR, D and TTR."""
    pair: tuple[str, ...] = ()
    """The two whose residuals may correlate in Model B. By default D and TTR."""
    task: str | None = None
    logs: bool = False
    """Fit the models to the logarithms of MTLD and D."""
    drop_outliers: bool = False
    fill_d: bool = False
    """Give the models the D that HD-D implies, where a table has no D."""
    longest: int | None = None
    """The length from which transcripts are cut down. By default about the median."""
    id_column: str | None = None
    """Of a table of scores."""

    def __post_init__(self) -> None:
        least, most = LONGEST_RANGE
        if self.longest is not None and not least <= self.longest <= most:
            raise InputError(f"The length to cut from must be {least} to {most:,} words.")


@dataclass(frozen=True, eq=False)
class Result:
    """A part that this cohort cannot give is a string that says why."""

    settings: Settings
    source: diversity.Result | Table
    everyone: Cohort
    """Every sample that was read, of whatever task or length."""
    memo: Memo = field(repr=False)

    @cached_property
    def chosen(self) -> Cohort:
        """The samples of the chosen task."""
        return self.memo(cohorts.in_task, self.everyone, self.settings.task)

    @cached_property
    def cohort(self) -> Cohort:
        """Those of them that are long enough to score."""
        return self.memo(cohorts.long_enough, self.chosen)

    @cached_property
    def indicators(self) -> tuple[str, ...]:
        return self._choice[0]

    @cached_property
    def pair(self) -> tuple[str, str]:
        return self._choice[1]

    @cached_property
    def descriptives(self) -> pd.DataFrame:
        return self.memo(screening.describe, self.cohort.scores)

    @cached_property
    def correlations(self) -> pd.DataFrame:
        return self.memo(screening.correlations, self.cohort.scores)

    @cached_property
    def outliers(self) -> pd.DataFrame:
        return self.memo(screening.outliers, self.model_scores)

    @cached_property
    def curves(self) -> vocd.Curves | str:
        return self.memo(vocd.curves, self.cohort)

    @cached_property
    def missing_d(self) -> vocd.MissingD | str:
        others = tuple(key for key in ("mattr", "mtld") if key in self.chosen.scores)
        return self.memo(vocd.missing_d, self.chosen, self.curves, others)

    @cached_property
    def drift(self) -> Drift | str:
        return self.memo(drift.drift, self.cohort, self.settings.longest)

    @property
    def fills_d(self) -> bool:
        return self.settings.fill_d and "d" in self.indicators and not isinstance(self.curves, str)

    @cached_property
    def model_scores(self) -> pd.DataFrame:
        """The indicators as the models get them, outliers and incomplete rows still among them."""
        curves = self.curves if self.fills_d else ""
        return self.memo(_model_scores, self.cohort, self.indicators, self.settings.logs, curves)

    @cached_property
    def in_models(self) -> pd.Series:
        """For each sample of the cohort, whether the models use it."""
        outliers = self.outliers if self.settings.drop_outliers else None
        return self.memo(_in_models, self.model_scores, outliers)

    @cached_property
    def models(self) -> Models | str:
        return self.memo(_models, self.cohort, self.model_scores, self.in_models, self.pair)

    @cached_property
    def on_halving(self) -> pd.DataFrame | None:
        """Each measure's shift at half the length: by cutting if possible, else across people."""
        if isinstance(self.drift, Drift):
            return self.drift.on_halving
        return self.memo(drift.across_people, self.cohort, self.indicators)

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        is_cut = isinstance(self.drift, Drift)
        return verdicts.judge(self.indicators, self.models, self.on_halving, is_cut)

    @cached_property
    def _choice(self) -> tuple[tuple[str, ...], tuple[str, str]]:
        scores = self.everyone.scores
        indicators = self.settings.indicators or usual_indicators(scores)
        if not self.settings.indicators and len(indicators) < models.FEWEST_INDICATORS:
            found = listed(map(quoted, map(names.label, scores.columns)), 20) or "none"
            raise InputError(
                "The table should have columns of scores named MTLD, MATTR, D and TTR. Rename "
                f"them, or choose the measures among its columns of numbers: {found}."
            )
        if any(names.recognise(name) in names.COUNTS for name in indicators):
            raise InputError("Counts of words are not measures of diversity. Choose others.")
        windows = {re.sub(r"\D", "", n) for n in indicators if names.recognise(n) == "mattr"}
        if self.everyone.words is not None and windows - {"", str(names.SHORTEST)}:
            raise InputError(f"Here MATTR always has a window of {names.SHORTEST}. Choose “mattr”.")
        return models.choose(scores, indicators, self.settings.pair)


def analyse(data: Data, settings: Settings | None = None, memo: Memo = compute) -> Result:
    """Repeat the study of Fergadiotis et al. (2013) on a cohort."""
    settings = settings or Settings()
    if isinstance(data, pd.DataFrame):
        data = memo(_as_table, data)
    if isinstance(data, Table):
        everyone = memo(cohorts.from_table, data, settings.id_column, settings.transcripts.person)
        return Result(settings, data, everyone, memo)
    corpus = data if isinstance(data, Corpus) else memo(Corpus.from_texts, data)
    fixed = replace(settings.transcripts, parameters=names.PARAMETERS)
    scored = diversity.analyse(corpus, fixed, memo=memo)
    everyone = memo(cohorts.from_transcripts, scored.samples, scored.scores, scored.people)
    return Result(settings, scored, everyone, memo)


def usual_indicators(scores: pd.DataFrame) -> tuple[str, ...]:
    """The paper's four, with other known measures in place of any that a table lacks."""
    return tuple(key for key in names.MEASURES if key in scores)[: len(names.INDICATORS)]


def _as_table(frame: pd.DataFrame) -> Table:
    has_ids = frame.index.name is not None or frame.index.dtype.kind == "O"
    if has_ids and (name := str(frame.index.name or "id")) not in frame:
        frame = frame.rename_axis(name).reset_index()
    return Table("the table", frame.rename(columns=str).set_axis(range(1, len(frame) + 1)), 0)


def _model_scores(
    cohort: Cohort, indicators: tuple[str, ...], logs: bool, curves: vocd.Curves | str
) -> pd.DataFrame:
    scores = cohort.scores[list(indicators)]
    if "d" in indicators:
        scores = scores.assign(d=vocd.filled_d(cohort.scores, curves))
    return names.with_logs(scores) if logs else scores


def _in_models(scores: pd.DataFrame, outliers: pd.DataFrame | None) -> pd.Series:
    is_complete = scores.notna().all(axis=1)
    return is_complete if outliers is None else is_complete & ~scores.index.isin(outliers.index)


def _models(
    cohort: Cohort, scores: pd.DataFrame, used: pd.Series, pair: tuple[str, str]
) -> Models | str:
    try:
        return models.compare_models(
            scores.where(used, axis=0), list(scores.columns), pair, cohort.person
        )
    except InputError as error:
        return str(error)

"""Transcripts or a table of scores to one Cohort, and the part of it that a study uses."""

import posixpath
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lexdash.arrays import Ints
from lexdash.diversity.samples import Samples
from lexdash.errors import InputError
from lexdash.files import Table, columns
from lexdash.stats.design import number_people
from lexdash.validity import names, people
from lexdash.validity.score_tables import numeric_columns


@dataclass(frozen=True, eq=False)
class Cohort:
    """Every part has a row for each sample, indexed by its id."""

    scores: pd.DataFrame
    people: pd.Series
    """Who gave each sample. One with no name is a person of its own."""
    tasks: pd.Series
    words: pd.Series | None = None
    """Each sample's counted words. Scores made elsewhere have none."""

    @cached_property
    def person(self) -> Ints:
        return number_people(self.people)

    @cached_property
    def headcount(self) -> int:
        return len(np.unique(self.person))

    @property
    def has_repeats(self) -> bool:
        return self.headcount < len(self.scores)

    def where(self, keep: pd.Series) -> "Cohort":
        words = None if self.words is None else self.words[keep]
        return Cohort(self.scores[keep], self.people[keep], self.tasks[keep], words)


def from_transcripts(samples: Samples, scores: pd.DataFrame, speakers: pd.Series) -> Cohort:
    words = pd.Series(samples.word_lists, scores.index, dtype=object)
    return Cohort(names.own_names(scores), speakers, columns.tasks(samples.metadata), words)


def from_table(table: Table, id_column: str | None, person_column: str | None) -> Cohort:
    frame, where = table.frame, posixpath.basename(table.name)
    id_column = columns.find(frame, id_column, where) if id_column else _id_column(frame)
    cells = frame[id_column] if id_column else pd.Series("", frame.index)
    ids = pd.Index(columns.distinct(str(cell) or f"row {row}" for row, cell in cells.items()))
    speakers = people.in_table(frame, ids, person_column)
    scores = numeric_columns(frame.drop(columns=id_column or []), where)
    for count in names.COUNTS:
        if count in scores and ((scores[count] % 1 == 0) & (scores[count].abs() < 1e15)).all():
            scores[count] = scores[count].astype(int)
    return Cohort(scores.set_axis(ids), speakers.set_axis(ids), columns.tasks(frame).set_axis(ids))


def _id_column(frame: pd.DataFrame) -> str | None:
    """One that is named as such, or else a first column of text."""
    if named := columns.id_column(frame):
        return named
    first = frame.columns[0]
    is_text = not names.recognise(first) and columns.numbers(frame[first].astype(str)) is None
    return first if is_text else None


def in_task(cohort: Cohort, task: str | None) -> Cohort:
    return cohort.where(columns.in_task(cohort.tasks, task)) if task else cohort


def long_enough(cohort: Cohort) -> Cohort:
    """Without the transcripts that are too short for MATTR and D."""
    if cohort.words is None:
        return cohort
    kept = cohort.where(cohort.scores["tokens"] >= names.SHORTEST)
    if kept.scores.empty:
        raise InputError(
            f"No sample has the {names.SHORTEST} words that the measures need. If this is a table "
            "of scores, give it on its own, with columns named MTLD, MATTR, D and TTR."
        )
    return kept

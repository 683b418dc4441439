"""A profiler: one linear classification function for each subject, and the texts that it suits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from lexdash.phrasing import counted, listed
from lexdash.russian.features import FEATURES

SPREADS = 3
"""How many standard deviations from a subject's mean a feature may lie."""
SHORTEST_PASSAGE, LONGEST_PASSAGE = 50, 5_000


@dataclass(frozen=True)
class Subject:
    """The tuples have a value for each of the model's features."""

    name: str
    constant: float
    coefficients: tuple[float, ...]
    means: tuple[float, ...]
    sds: tuple[float, ...]


@dataclass(frozen=True)
class Model:
    """The published profiler and a trained one are both of this type."""

    name: str
    fitted_on: str
    """Completes "unlike the ..."."""
    features: tuple[str, ...]
    subjects: tuple[Subject, ...]
    passage_words: int
    """The length to which long texts are cut."""
    fewest_words: int
    """A shorter passage gets no subject."""

    @cached_property
    def names(self) -> list[str]:
        return [subject.name for subject in self.subjects]

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """A row for each subject and a column for each feature, as in `means` and `sds`."""
        return self._table("coefficients")

    @cached_property
    def means(self) -> pd.DataFrame:
        return self._table("means")

    @cached_property
    def sds(self) -> pd.DataFrame:
        return self._table("sds")

    @cached_property
    def constants(self) -> pd.Series:
        return pd.Series([subject.constant for subject in self.subjects], self.names)

    @cached_property
    def ranges(self) -> pd.DataFrame:
        """For each feature, the `low` and `high` beyond which a passage is like no subject."""
        # The slack keeps rounding error from deciding for a feature that never varied.
        reach = SPREADS * self.sds + 1e-9
        return pd.DataFrame({"low": (self.means - reach).min(), "high": (self.means + reach).max()})

    def scores(self, table: pd.DataFrame) -> pd.DataFrame:
        """Each subject's score for each row of features. The highest wins."""
        return table[list(self.features)] @ self.coefficients.T + self.constants

    def contributions(self, row: pd.Series) -> pd.DataFrame:
        """What each feature adds to each subject's score. With the constant they sum to it."""
        return self.coefficients * row[list(self.features)].astype(float)

    def pull(self, row: pd.Series, subject: str, rival: str) -> pd.Series:
        """How far each feature favours a subject, from the point midway between it and a rival."""
        midway = self.means.loc[[subject, rival]].mean()
        slopes = self.coefficients.T[subject] - self.coefficients.T[rival]
        return slopes * (row[list(self.features)].astype(float) - midway)

    def classify(self, table: pd.DataFrame) -> pd.DataFrame:
        """For each row of features, its `subject` or else the reason in `note`, and the scores.

        `top_class` has the highest score, deserved or not. `range_status` is `outside` where a
        feature is like no subject's, `atypical` where one is unlike the top class's, or `typical`.
        """
        values, scores = table[list(self.features)], self.scores(table)
        is_whole = values.notna().all(axis=1)
        top = scores.fillna(0).to_numpy().argmax(axis=1)
        is_outside = (values.lt(self.ranges["low"]) | values.gt(self.ranges["high"])).any(axis=1)
        is_far = np.abs(values - self.means.to_numpy()[top]) > SPREADS * self.sds.to_numpy()[top]
        status = np.select([is_outside, is_far.any(axis=1)], ["outside", "atypical"], "typical")
        top_class = pd.Series(np.array(self.names, dtype=object)[top], table.index).where(is_whole)
        is_placed = is_whole & ~is_outside & (table["words"] >= self.fewest_words)
        refused = table.loc[~is_placed, ["words", *self.features]].to_dict("records")
        notes = np.full(len(table), "", dtype=object)
        notes[~is_placed.to_numpy()] = [self._refusal(row) for row in refused]
        verdicts = {
            "subject": top_class.where(is_placed),
            "note": pd.Series(notes, table.index),
            "top_class": top_class,
            "range_status": pd.Series(status, table.index).where(is_whole),
        }
        return pd.concat([pd.DataFrame(verdicts), scores.add_prefix("score_")], axis=1)

    def beyond_range(self, row: Mapping[Any, float] | pd.Series) -> dict[str, float]:
        """The features in which a passage is like no subject, each with the limit passed."""
        return {
            key: low if row[key] < low else high
            for key, (low, high) in self._limits.items()
            if row[key] < low or row[key] > high
        }

    @cached_property
    def _limits(self) -> dict[str, tuple[float, float]]:
        return {key: (low, high) for key, low, high in self.ranges.itertuples()}

    def _refusal(self, row: Mapping[Any, float]) -> str:
        """Completes "It gets no subject, because ..."."""
        if (words := row["words"]) < self.fewest_words:
            return (
                f"it is too short, at {counted(words, 'word')} of the {self.fewest_words:,} needed"
            )
        for feature in (FEATURES[key] for key in self.features if np.isnan(row[key])):
            return f"{feature.in_sentence} cannot be measured without {feature.needs}"
        faults = [
            f"{FEATURES[key].in_sentence} ({row[key]:.2f}, "
            f"{'above' if row[key] > limit else 'below'} {limit:.2f})"
            for key, limit in self.beyond_range(row).items()
        ]
        return f"it is unlike the {self.fitted_on} in {listed(faults)}"

    def _table(self, field: str) -> pd.DataFrame:
        rows = [getattr(subject, field) for subject in self.subjects]
        return pd.DataFrame(rows, self.names, list(self.features), dtype=float)

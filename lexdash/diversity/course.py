"""One speaker's samples in order, and whether the first and the last differ."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from lexdash.diversity import jackknife, scoring
from lexdash.diversity.analysis import Result
from lexdash.diversity.jackknife import Change, Estimate
from lexdash.diversity.measures import Measure, headline
from lexdash.files import columns

_UNEQUAL_LENGTH_RATIO = 1.5


@dataclass(frozen=True, eq=False)
class Course:
    result: Result
    """The samples, earliest first."""
    dates: pd.Series | None
    """None unless every sample has a date that can be read."""
    is_by_date: bool
    has_unused_dates: bool

    @classmethod
    def of(cls, result: Result, reverse: bool = False) -> "Course":
        """Samples are ordered by date if that is clear, and otherwise as given or in `reverse`."""
        metadata = result.samples.metadata
        named = [name for name in metadata.columns if "date" in columns.plain_name(name).split()]
        named = [name for name in named if "birth" not in name.casefold()]
        found = columns.date_readings(metadata[named[0]]) if named else []
        readings = [dates.sort_values(kind="stable") for dates in found if dates.notna().all()]
        if readings and readings[0].index.equals(readings[-1].index) and readings[0].nunique() > 1:
            dates = readings[0] if len(readings) == 1 else None
            return cls(result.only(readings[0].index.tolist()), dates, True, False)
        ordered = result.only(result.ids[::-1]) if reverse else result
        return cls(ordered, None, False, bool(named and (metadata[named[0]] != "").any()))

    @property
    def end_lengths(self) -> tuple[int, int]:
        tokens = self.result.scores["tokens"]
        return int(tokens.iloc[0]), int(tokens.iloc[-1])

    @property
    def headline(self) -> Measure | None:
        """The shorter of the first and last samples decides."""
        return headline(self.result.settings.parameters, min(self.end_lengths))

    def change(self, measure: Measure, before: int = 0, after: int = -1) -> Change:
        ids, estimate = self.result.ids, self.result.estimate
        return jackknife.change(
            measure, estimate(ids[before], measure), estimate(ids[after], measure)
        )

    @cached_property
    def changes_at_equal_length(self) -> list[Change]:
        """First against last with the longer cut to the shorter, if their lengths differ much."""
        shorter, longer = sorted(self.end_lengths)
        if longer < _UNEQUAL_LENGTH_RATIO * shorter or not shorter:
            return []
        words, parameters = self.result.samples.word_lists, self.result.settings.parameters
        cut = [words[0][:shorter], words[-1][:shorter]]
        scores = scoring.score_words(cut, parameters)
        errors = scoring.estimate_errors(cut, parameters)
        return [
            jackknife.change(measure, *map(Estimate, scores[measure.key], errors[measure.key]))
            for measure in self.result.measures
            if measure.interval
        ]

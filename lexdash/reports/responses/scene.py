"""What is on a map and where, for the plot and the slide to draw."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexdash.arrays import Floats, Ints
from lexdash.ecology import Map, Result, describe
from lexdash.ecology.matrix import weighted_averages
from lexdash.files import columns
from lexdash.phrasing import quoted
from lexdash.reports import figures
from lexdash.reports.responses import lettering
from lexdash.reports.responses.lettering import Label
from lexdash.reports.responses.view import View, colours
from lexdash.reports.responses.wording import shortened, telling
from lexdash.stats.groups import MOST_GROUPS

MOST_DRAWN = 4_000
UNLABELLED = "(blank)"
_MOST_NUMBERS_AS_GROUPS = 7
_MOST_OUTLINES = 8
_MOST_WORDS_TRIED = 300
# How far, as a share of the fitted responses' range, the frame opens for what lies beyond them.
_OVERHANG, _MARGIN = 0.12, 0.04


class Series(NamedTuple):
    name: str
    colour: str
    rows: Ints
    is_group: bool = True


class Outline(NamedTuple):
    name: str
    colour: str
    centre: Floats
    ellipse: Floats | None


@dataclass(frozen=True, eq=False)
class Scene:
    result: Result
    chart: Map
    view: View

    @cached_property
    def axes(self) -> list[int]:
        """Counted from 0. Where one that was asked for does not exist, the first ones."""
        asked, exist = [axis - 1 for axis in self.view.axes], self.chart.ordination.axes
        are_valid = len(set(asked)) == len(asked) and min(asked) >= 0 and max(asked) < exist
        return asked if are_valid else list(range(max(2, min(len(asked), exist))))

    @cached_property
    def scores(self) -> Floats:
        return self.chart.ordination.scores.to_numpy()[:, self.axes]

    @cached_property
    def points(self) -> Floats:
        """The scores, but that one placed far beyond the fitted responses is drawn at the edge."""
        fitted = self.scores[self.chart.fitted]
        reach = _OVERHANG * np.ptp(fitted, axis=0)
        return np.asarray(self.scores.clip(fitted.min(axis=0) - reach, fitted.max(axis=0) + reach))

    @cached_property
    def drawn(self) -> Ints:
        rows = np.flatnonzero(self.chart.placed)
        if len(rows) > MOST_DRAWN:
            turn = np.random.default_rng(0).permutation(self.result.people.max() + 1)
            rows = np.sort(rows[np.argsort(turn[self.result.people[rows]])[:MOST_DRAWN]])
        return rows

    @cached_property
    def bounds(self) -> Floats:
        """The frame's lower and upper corner."""
        points = self.points[self.drawn, :2]
        low, high = points.min(axis=0), points.max(axis=0)
        span = (high - low).max()
        rims = [outline.ellipse for outline in self.outlines if outline.ellipse is not None]
        both = np.vstack([points, *rims]).clip(low - _OVERHANG * span, high + _OVERHANG * span)
        return np.array([both.min(axis=0) - _MARGIN * span, both.max(axis=0) + _MARGIN * span])

    @cached_property
    def colour(self) -> str | None:
        if self.view.colour is None:
            return self.result.group if self.result.has_groups else None
        return self.column(self.view.colour)

    @cached_property
    def gradient(self) -> Floats | None:
        """The numbers that colour the map, if its column holds more than a few."""
        numbers = self._numbers(self.colour) if self.colour else None
        return None if numbers is None else numbers.to_numpy()

    @cached_property
    def series(self) -> list[Series]:
        """The placed responses by colour."""
        if self.gradient is None:
            return self.split(self.colour)
        known = ~np.isnan(self.gradient)
        return [
            Series(name, figures.GREY, np.flatnonzero(self.chart.placed & among), False)
            for name, among in (("", known), (UNLABELLED, ~known))
        ]

    @cached_property
    def outlines(self) -> list[Outline]:
        groups = [series for series in self.series if series.is_group]
        if not self.view.ellipses or len(groups) > _MOST_OUTLINES:
            return []
        return [
            Outline(
                name,
                colour,
                self.points[rows].mean(axis=0),
                describe.ellipse(self.points[rows, :2]),
            )
            for name, colour, rows, _ in groups
            if len(rows) > 1
        ]

    @property
    def shows_change(self) -> bool:
        return self.colour is not None and self.colour == self.result.roles.time

    @cached_property
    def steps(self) -> Ints:
        """Pairs of drawn rows, each from a student's answer to their next."""
        steps = self.result.steps if self.view.lines else np.empty((0, 2), dtype=np.int64)
        return np.asarray(steps[np.isin(steps, self.drawn).all(axis=1)])

    def column(self, name: str) -> str | None:
        return columns.find(self.result.responses.metadata, name) if name else None

    def split(self, column: str | None) -> list[Series]:
        """The placed responses by label: by the commonest of too many, or by quartile."""
        if not column:
            return [Series("", figures.PRIMARY, np.flatnonzero(self.chart.placed), False)]
        labels = self.result.responses.labels(column)
        if (numbers := self._numbers(column)) is not None:
            quarters = numbers.groupby(pd.qcut(numbers, 4, labels=False, duplicates="drop"))
            labels = quarters.transform("min").map(
                "{:g} to ".format, na_action="ignore"
            ) + quarters.transform("max").map("{:g}".format, na_action="ignore")
        sizes = labels.value_counts()
        is_crowded = len(sizes) > MOST_GROUPS
        is_own = is_crowded or numbers is not None
        palette = figures.colours(sizes.index[:6]) if is_own else colours(self.result, column)
        codes = pd.Index(list(palette)).get_indexer(pd.Index(labels))
        names = [*palette.items(), ("(others)" if is_crowded else UNLABELLED, figures.GREY)]
        return [
            Series(name, colour, rows, code >= 0)
            for code, (name, colour) in zip([*range(len(palette)), -1], names, strict=True)
            if len(rows := np.flatnonzero(self.chart.placed & (codes == code)))
        ]

    def labels(self, em: float) -> list[Label]:
        """Words at the centre of the answers that use them, the most telling first."""
        rows = np.flatnonzero(self.chart.placed)
        matrix, points = self.result.matrix, self.points[:, :2]
        places = weighted_averages(matrix.counts.T, np.nan_to_num(points))
        pull = matrix.uses * ((places - points[rows].mean(axis=0)) ** 2).sum(axis=1)
        order = np.argsort(-pull, kind="stable")[:_MOST_WORDS_TRIED]
        place_of = dict(zip(map(str, matrix.words[order]), places[order], strict=True))
        wanted = (Label(shortened(word, 24), *place_of[word]) for word in telling(place_of))
        centres = [Label("oo", *outline.centre[:2]) for outline in self.outlines]
        return lettering.spread(wanted, em, self.bounds, self.view.words, centres)

    def axis_name(self, axis: int) -> str:
        ordination = self.chart.ordination
        name = f"{ordination.method} axis {axis + 1}"
        if axis >= ordination.axes:
            return f"There is no axis {axis + 1}"
        if ordination.method == "DCA":
            return f"{name}, in SD of word turnover"
        return f"{name}: {ordination.explained.iloc[axis]:.1%} of all variation (the trace)"

    def axis_words(self, axis: int) -> str:
        """'← soil, roots · carbon, air →'."""
        if axis >= self.chart.ordination.axes:
            return ""
        low, high = (
            ", ".join(shortened(word, 14) for word in telling(end.words)[:3])
            for end in self.result.axis_ends(self.chart)[axis]
        )
        return "   ·   ".join(filter(None, [low and f"← {low}", high and f"{high} →"]))

    def _numbers(self, column: str) -> pd.Series | None:
        if column == self.result.group and self.result.has_groups:
            return None
        numbers = columns.numbers(self.result.responses.metadata[column])
        return None if numbers is None or numbers.nunique() <= _MOST_NUMBERS_AS_GROUPS else numbers

    def caption(self) -> str:
        placed = self.chart.placed
        parts = ["Each dot is an answer, and answers that use similar words lie close together."]
        if any(outline.ellipse is not None for outline in self.outlines) and len(self.axes) == 2:
            parts.append("A large mark is a group's centre, and its ellipse holds about 95% of it.")
        if len(self.steps):
            order = self.result.order(self.result.roles.time or "")
            parts.append(
                f"Lines follow each student from {quoted(order[0])} to {quoted(order[-1])}."
            )
        if (placed & ~self.chart.fitted).any():
            parts.append("Hollow dots were placed afterwards, at the edge if they fall beyond it.")
        if len(self.drawn) < placed.sum():
            parts.append(f"A random {len(self.drawn):,} of the {placed.sum():,} are drawn.")
        if self.view.select and len(self.axes) == 2:
            parts.append("Point at a dot to read it, or draw a loop round several.")
        return " ".join(parts)

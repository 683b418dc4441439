"""The analysis of vocabulary tests: plan one, score one, or draw others from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexdash.errors import InputError
from lexdash.files import Table, columns
from lexdash.memo import Memo, compute
from lexdash.vocabulary import checks, items, planning, study
from lexdash.vocabulary.bands import Grouping
from lexdash.vocabulary.forms import Form, make_forms
from lexdash.vocabulary.intervals import Method
from lexdash.vocabulary.marking import Marking, mark_sheet
from lexdash.vocabulary.planning import Mastery
from lexdash.vocabulary.reading import Sheet
from lexdash.vocabulary.scores import Scores, score_form
from lexdash.vocabulary.study import PAPER_LENGTHS, Study

USUAL_BAND = 1000
USUAL_CANDIDATES = (30, 60)
_CURVE_LENGTHS = np.array([5, 7, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 125, 150, 200, 250])


@dataclass(frozen=True)
class Settings:
    band: int | tuple[int, ...] | None = None
    """The words in each band. Without it scores are shares, and a plan is for 1,000 words."""
    level: float = 0.95
    margin: float | None = None
    """The error that can be borne, in words; by default a tenth of the band."""
    candidates: tuple[int, ...] = ()
    """The lengths between which a designer is choosing; by default 30 and 60."""
    mastery: Mastery = field(default_factory=Mastery)
    marking: Marking = field(default_factory=Marking)
    grouping: Grouping = field(default_factory=Grouping)
    options: int | None = None
    """How many options each item had, which turns on the correction for guessing."""
    method: Method = "exact"
    lengths: tuple[int, ...] = ()
    """The lengths to simulate besides the candidates; by default the paper's."""
    draws: int = 1000
    seed: int = 0


class Plan(NamedTuple):
    band: int
    margin: float
    shortest: int
    candidates: pd.DataFrame
    """By length: the margin, the average error, and the pass mark with its two kinds of mistake."""
    curve: pd.DataFrame
    """The margin and the average error, for a range of lengths."""


@dataclass(frozen=True, eq=False)
class Result:
    """Each answer is worked out when first asked for. Only the plan needs no sheets."""

    sheets: Sequence[Sheet]
    settings: Settings
    item_sheet: Table | None
    memo: Memo = field(repr=False)

    @cached_property
    def plan(self) -> Plan:
        settings, level = self.settings, checks.level(self.settings.level)
        if isinstance(settings.band, tuple):
            raise InputError("A plan is for one band at a time. Give one band size.")
        band = checks.band(USUAL_BAND if settings.band is None else settings.band)
        margin = band / 10 if settings.margin is None else settings.margin
        shortest = self.memo(planning.shortest_test, margin, band, level)
        lengths = self.candidates(band)
        curve = self.memo(
            planning.errors_by_length, _curve_lengths(max(shortest, *lengths), band), band, level
        )
        return Plan(band, margin, shortest, self.planned(lengths, band), curve)

    def planned(self, lengths: tuple[int, ...], band: int) -> pd.DataFrame:
        errors = self.memo(planning.errors_by_length, lengths, band, self.settings.level)
        return errors.join(planning.mastery_by_length(lengths, band, self.settings.mastery))

    @cached_property
    def forms(self) -> list[Form]:
        if not self.sheets:
            raise InputError("This question needs scores or a file of answers.")
        marked = (self.memo(mark_sheet, sheet, self.settings.marking) for sheet in self.sheets)
        parts = (self.memo(make_forms, m, self.settings.grouping, self.item_sheet) for m in marked)
        return self.memo(_named_apart, *(form for part in parts for form in part))

    @cached_property
    def scores(self) -> list[Scores]:
        """One for each form."""
        return [self.scores_by(form, self.settings.method) for form in self.forms]

    def scores_by(self, form: Form, method: Method) -> Scores:
        settings = self.settings
        return self.memo(score_form, form, settings.band, settings.level, method, settings.options)

    def reliability(self, form: Form, band: int | None = None) -> items.Reliability:
        return self.memo(_reliability, form, band)

    def item_statistics(self, form: Form) -> pd.DataFrame:
        """`item`, `band`, `share_right`, `discrimination` and `note` for each real word."""
        return self.memo(_item_statistics, form)

    def studies(self, band_name: str | None = None) -> list[Study]:
        """One for each form, all at the same lengths. Of several bands, by default the first."""
        settings, forms = self.settings, self.forms
        positions = [study.band_position(form, band_name) for form in forms]
        pools = [
            self.memo(study.pool_of, form, settings.band, position)
            for form, position in zip(forms, positions, strict=True)
        ]
        longest = min(pool.longest_test for pool in pools)
        usual = [length for length in PAPER_LENGTHS if length <= longest]
        wanted = [*(settings.lengths or usual), *self.candidates(longest)]
        lengths = tuple(checks.lengths(wanted, longest))
        design = (lengths, settings.draws, settings.seed, settings.level, self.memo)
        return [
            Study(form, form.bands[position], pool, *design)
            for form, position, pool in zip(forms, positions, pools, strict=True)
        ]

    def candidates(self, band: int) -> tuple[int, ...]:
        """The usual two give way to shorter ones in a band too small for them."""
        usual = USUAL_CANDIDATES if band > USUAL_CANDIDATES[-1] else (-(-band // 4), -(-band // 2))
        return tuple(checks.lengths(self.settings.candidates or usual, band))

    def margin_share(self, band: int | None) -> float:
        """Until the band's size is known, a margin is read as one in 1,000 words."""
        margin, words = self.settings.margin, band or USUAL_BAND
        if margin is not None and not 0 < margin <= words:
            raise InputError(f"The margin must lie between 0 and {words:,} words.")
        return 0.1 if margin is None else margin / words


def analyse(
    sheets: Sequence[Sheet] = (),
    settings: Settings | None = None,
    item_sheet: Table | None = None,
    memo: Memo = compute,
) -> Result:
    """`sheets` come from `read_sheets`. `item_sheet` has a row for each item, with its band."""
    return Result(sheets, settings or Settings(), item_sheet, memo)


def _curve_lengths(longest: int, band: int) -> tuple[int, ...]:
    """Round lengths to a little past `longest`, in few enough sets that they can be remembered."""
    lengths = _CURVE_LENGTHS * max(1, 2 ** int(np.ceil(np.log2(longest / 200))))
    lengths = lengths[: max(np.searchsorted(lengths, longest) + 2, 12)]
    if band < _CURVE_LENGTHS[7]:
        lengths = np.arange(1, band + 1)
    return tuple(np.unique(np.minimum(lengths, band)).tolist())


def _named_apart(*forms: Form) -> list[Form]:
    names = columns.distinct(form.name for form in forms)
    return [
        f if f.name == name else replace(f, name=name) for f, name in zip(forms, names, strict=True)
    ]


def _reliability(form: Form, band: int | None) -> items.Reliability:
    if not form.marked.has_items:
        return items.Reliability(np.nan, "needs the answers to each item")
    if not form.is_shared:
        return items.Reliability(np.nan, "learners were asked different items")
    return items.reliability(form.right(band))


def _item_statistics(form: Form) -> pd.DataFrame:
    asked = np.asarray(form.marked.asked[:, form.is_word], dtype=bool)
    names = pd.DataFrame(
        {
            "item": np.array(form.marked.columns, dtype=object)[form.is_word],
            "band": np.array(form.bands, dtype=object)[form.band_of[form.is_word]],
        }
    )
    return names.join(items.item_statistics(form.right(), asked))

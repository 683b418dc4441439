"""A Sheet to right and wrong answers, or to totals."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from lexdash.arrays import Flags, Floats
from lexdash.errors import InputError
from lexdash.files.sources import natural_order
from lexdash.phrasing import counted, listed, quoted
from lexdash.vocabulary import checks
from lexdash.vocabulary.reading import Sheet, learners, names
from lexdash.vocabulary.reading.cells import OTHER, RIGHT, WRONG, mark, number, plain
from lexdash.vocabulary.sampling import Integers


@dataclass(frozen=True)
class Marking:
    """What the file does not say about its own cells."""

    key: str = ""
    """The right answers in the items' order: "B, A, D" or "BAD". "big|large" accepts either."""
    known_from: float | None = None
    known_up_to: float | None = None
    """The lowest and the highest rating that counts as knowing the word."""
    out_of: int | None = None
    """Says that the cells are totals, each out of this many items."""
    skip_blanks: bool | None = None
    """Whether a blank is an item not asked. By default it is wrong, unless the layout shows
    that learners were given different items."""

    @property
    def cuts_ratings(self) -> bool:
        return self.known_from is not None or self.known_up_to is not None


@dataclass(frozen=True, eq=False)
class Marked:
    """Learners × columns. A column is one item, or a total of several."""

    sheet: Sheet
    learners: list[str]
    columns: list[str]
    correct: Integers | Flags
    asked: Integers | Flags
    how: str = ""
    """How the cells were marked, for the methods paragraph."""
    notes: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()

    @property
    def has_items(self) -> bool:
        return self.correct.dtype == bool


def mark_sheet(sheet: Sheet, marking: Marking) -> Marked:
    if key := _key(sheet, marking):
        return _from_key(sheet, key, marking)
    # A 0 shows that 0 and 1 are marks, and not the bottom of a scale.
    if marking.cuts_ratings and not (sheet.kind == "marks" and (sheet.cells.marks == WRONG).any()):
        return _from_ratings(sheet, marking)
    if sheet.kind == "totals" or (marking.out_of is not None and len(sheet.items) == 1):
        return _from_totals(sheet, marking)
    if sheet.kind == "marks":
        return _from_marks(sheet, marking)
    if sheet.totals and has_only_usable_totals(sheet, marking):
        marked = _from_totals(
            replace(sheet, items=[sheet.totals_title], cells=sheet.totals), marking
        )
        note = "Only the file's totals were used. With the key, the items can be examined too."
        return replace(marked, notes=(*marked.notes, note))
    if sheet.kind == "numbers" and marking.out_of is not None:
        return _from_totals(sheet, marking)
    raise InputError(_what_is_needed(sheet))


def has_only_usable_totals(sheet: Sheet, marking: Marking) -> bool:
    """Whether unmarked answers come with totals whose maximum is known."""
    if sheet.totals is None or not (sheet.kind == "choices" or sheet.program):
        return False
    return bool(marking.out_of or (sheet.totals.maxima() == len(sheet.items)).all())


def split_key(key: str) -> list[str]:
    """One answer for each item, however they are set apart."""
    key = key.strip()
    for separator in (r"[\n\t]+", ";", ",", r"\s+"):
        if len(answers := re.split(separator, key)) > 1:
            answers = [re.sub(r"^\d+[.):]\s+", "", answer.strip()) for answer in answers]
            return [answer for answer in answers if answer]
    return list(key)


def _key(sheet: Sheet, marking: Marking) -> list[str]:
    typed = split_key(marking.key)
    is_marked = sheet.kind == "totals" or (
        sheet.kind == "marks" and sheet.program != "Qualtrics" and not _is_true_or_false(typed)
    )
    if not typed or is_marked:
        return sheet.facts.get("key", [])
    if len(typed) != len(sheet.items) and len(blocks := "".join(typed)) == len(sheet.items):
        return list(blocks)  # "BADCA CCABD"
    if len(typed) != len(sheet.items):
        raise InputError(
            f"The key has {counted(len(typed), 'answer')}, but {sheet.name} has "
            f"{counted(len(sheet.items), 'item')}: {listed(map(quoted, sheet.items), 6)}. Give one "
            "answer for each, or leave out the columns that are not items."
        )
    return typed


def _is_true_or_false(key: list[str]) -> bool:
    return all(mark(answer) != OTHER for answer in key)


def _from_marks(sheet: Sheet, marking: Marking) -> Marked:
    if (stray := sheet.cells.marks == OTHER).any():
        raise InputError(
            f"In {sheet.name}, {sheet.quote_first(stray)}, where 1 (right), 0 (wrong) or a blank "
            "was expected. Correct the cell, or leave that column out."
        )
    return _from_answers(sheet, sheet.cells.marks == RIGHT, marking)


def _from_key(sheet: Sheet, key: list[str], marking: Marking) -> Marked:
    how = "Answers were marked by a key."
    marked = _from_answers(sheet, _by_key(sheet, key), marking, how)
    if "code" in sheet.facts and _against_own_totals(marked):
        # Qualtrics keeps a question's number when it is moved, and a key may go by the numbers.
        codes = sheet.facts["code"]
        key_of = dict(zip(sorted(codes, key=natural_order), key, strict=True))
        other = _from_answers(sheet, _by_key(sheet, [key_of[c] for c in codes]), marking, how)
        return marked if _against_own_totals(other) else other
    return marked


def _by_key(sheet: Sheet, key: list[str]) -> Flags:
    answers = sheet.cells.map(plain, object)
    right = np.zeros(answers.shape, bool)
    for column, accepted in enumerate(key):
        for answer in filter(None, map(plain, accepted.split("|"))):
            right[:, column] |= answers[:, column] == answer
    if not right.any() and not sheet.cells.blank.all():
        raise InputError(
            f"No answer in {sheet.name} matches the key, which starts with {quoted(key[0])}: "
            f"{sheet.quote_first(~sheet.cells.blank)}. Write the key as the file writes answers."
        )
    return right


def _from_ratings(sheet: Sheet, marking: Marking) -> Marked:
    cells, lowest, highest = sheet.cells, marking.known_from, marking.known_up_to
    if (stray := cells.map(lambda cell: np.isnan(number(cell)), bool) & ~cells.blank).any():
        raise InputError(f"In {sheet.name}, {sheet.quote_first(stray)}, which is not a rating.")
    low, high = -np.inf if lowest is None else lowest, np.inf if highest is None else highest
    if low > high:
        raise InputError(f"No rating is both at least {low:g} and at most {high:g}.")
    ends = [f"at least {low:g}"] * (lowest is not None) + [f"at most {high:g}"] * (
        highest is not None
    )
    right = cells.map(lambda cell: low <= number(cell) <= high, bool)
    return _from_answers(sheet, right, marking, f"A word rated {listed(ends)} counted as known.")


def _from_answers(sheet: Sheet, right: Flags, marking: Marking, how: str = "") -> Marked:
    blank = sheet.cells.blank & ~right
    # Where only right answers are ticked, an empty row is a score of 0 and not an absence.
    only_ticks = not how and not (sheet.cells.marks == WRONG).any() and right.any()
    absent = blank.all(axis=1) & (not only_ticks)
    if absent.all():
        raise InputError(f"Every answer in {sheet.name} is blank.")
    who = np.array(sheet.learners, dtype=object)
    right, blank = right[~absent], blank[~absent]
    skips = sheet.blanks_unasked if marking.skip_blanks is None else marking.skip_blanks
    notes = []
    if blanks := blank.sum():
        fate = "taken as not asked" if skips else "counted as wrong"
        notes.append(f"{counted(blanks, 'blank answer was', 'blank answers were')} {fate}.")
        how = f"{how} Blank answers were {fate}.".strip()
    if len(blank) > 1 and not (skips or only_ticks) and (empty := blank.all(axis=0)).any():
        titles = listed(map(quoted, np.array(sheet.items)[empty]), 3)
        notes.append(f"Nobody answered {titles}. Leave out any column that is not an item.")
    asked = ~blank if skips else np.ones_like(blank)
    problems = learners.left_out(who[absent].tolist(), "with every answer blank")
    marked = Marked(sheet, who[~absent].tolist(), sheet.items, right, asked, how, tuple(notes))
    return replace(marked, problems=(*problems, *_against_own_totals(marked)))


def _against_own_totals(marked: Marked) -> tuple[str, ...]:
    """A slip in a typed key shows as totals that differ from the quiz program's."""
    sheet = marked.sheet
    if sheet.totals is None or sheet.program != "Qualtrics":
        return ()
    own = sheet.totals.numbers()[pd.Index(sheet.learners).isin(marked.learners), 0]
    ours = marked.correct.sum(axis=1)
    if not (differ := (own != ours) & ~np.isnan(own)).any():
        return ()
    first = differ.argmax()
    return (
        f"For {counted(differ.sum(), 'learner')} the total differs from the file's own in "
        f"{quoted(sheet.totals_title)}: {quoted(marked.learners[first])} has {ours[first]} here "
        f"and {own[first]:g} there. Check the key, unless some items are worth over one point.",
    )


def stated_maxima(sheet: Sheet) -> Floats:
    """What each total is out of, by its own cell, a column of maxima or its column's title."""
    maxima = sheet.cells.maxima()
    # "24/30" followed by bare scores gives the maximum for them all.
    stated = np.unique(maxima[~np.isnan(maxima)])
    fallbacks = [
        sheet.out_of,
        [names.maximum_in(title) for title in sheet.items],
        stated if len(stated) == 1 else None,
    ]
    for fallback in fallbacks:
        if fallback is not None:
            maxima = np.where(np.isnan(maxima), fallback, maxima)
    return maxima


def _from_totals(sheet: Sheet, marking: Marking) -> Marked:
    scores, maxima, filled = sheet.cells.numbers(), stated_maxima(sheet), ~sheet.cells.blank
    if marking.out_of is not None:
        out_of = checks.whole(marking.out_of, "The number of items", 1, checks.LARGEST_BAND)
        maxima = np.where(np.isnan(maxima), out_of, maxima)
    if (stray := filled & ~((scores >= 0) & (scores % 1 == 0))).any():
        raise InputError(
            f"In {sheet.name}, {sheet.quote_first(stray)}. A score must be a whole number of "
            "items correct, not a percentage or a part mark."
        )
    if (filled & np.isnan(maxima)).any():
        raise InputError(
            f"{sheet.name} holds totals, but not how many items they are out of. Give the number "
            "of items, or write each score as in 24/30."
        )
    if (odd := filled & ((maxima < 1) | (maxima % 1 > 0) | (maxima > checks.LARGEST_BAND))).any():
        checks.whole(maxima[odd][0], "The number of items", 1, checks.LARGEST_BAND)
    if (over := filled & (scores > maxima)).any():
        raise InputError(
            f"In {sheet.name}, {sheet.quote_first(over)}, which is more than the "
            f"{counted(maxima[over][0], 'item')} of the test. Check both numbers."
        )
    if not (present := filled.any(axis=1)).any():
        raise InputError(f"Every score in {sheet.name} is blank.")
    who = np.array(sheet.learners, dtype=object)
    correct, asked = (np.where(filled, grid, 0)[present].astype(int) for grid in (scores, maxima))
    problems = learners.left_out(who[~present].tolist(), "with no score")
    return Marked(sheet, who[present].tolist(), sheet.items, correct, asked, problems=problems)


def _what_is_needed(sheet: Sheet) -> str:
    items = counted(len(sheet.items), "item")
    if sheet.kind == "choices" or sheet.program:
        return (
            f"{sheet.name} holds the answers that learners chose, not marks: "
            f"{sheet.quote_first(~sheet.cells.blank)}. Give the key: the right answer to each of "
            f"its {items}, in order."
        )
    ratings = sheet.cells.numbers()
    return (
        f"{sheet.name} holds numbers from {np.nanmin(ratings):g} to {np.nanmax(ratings):g} where 0 "
        f"and 1 were expected: {sheet.quote_first(sheet.cells.marks == OTHER)}. If they are "
        "ratings, choose the level from which a word counts as known. If they are choices, give "
        "the key. If they are totals, give the number of items."
    )

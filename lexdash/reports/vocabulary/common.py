"""What the three reports share: the view, the unit, and the lines on what was read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

import lexdash
from lexdash.errors import no_such
from lexdash.phrasing import counted
from lexdash.reports.model import MISSING, Column
from lexdash.vocabulary.citations import GYLLSTAD
from lexdash.vocabulary.forms import Form

Question = Literal["plan", "scores", "study"]

WITH_LEXDASH = f"with LexDash {lexdash.__version__}, following {GYLLSTAD.narrative}"
RANDOM_SAMPLE_NOTE = "These figures hold if the items are drawn at random from the band."
GUESSING_NOTE = "Correcting for it makes errors larger: by a third, with four options."
NO_BAND_NOTE = "Say how many words the items stand for, and these shares become numbers of words."


@dataclass(frozen=True)
class View:
    question: Question | None = None
    """By default the scores, or the plan if there are none."""
    test: str | None = None
    """Of several tests, the one whose scores are shown."""
    band: str | None = None
    """Of several bands, the one from which other tests are drawn."""
    learner: str | None = None
    """Whose simulated tests are shown. By default a learner in the middle of the class."""


@dataclass(frozen=True)
class Scale:
    """Amounts read as words once the band's size is known, and until then as percentages of it."""

    words: int | None

    @property
    def whole(self) -> int:
        return self.words or 100

    @property
    def unit(self) -> str:
        return "words" if self.words else "% of the band"

    @property
    def digits(self) -> int:
        """For errors, which are small beside the whole."""
        return 0 if self.whole >= 500 else 1

    def shown(self, amounts: Any) -> Any:
        return amounts if self.words else 100 * amounts

    def number(self, amount: float) -> str:
        if np.isnan(amount):
            return MISSING
        return f"{amount:,.0f}" if self.words else f"{amount:.0%}"

    def between(self, low: float, high: float) -> str:
        return f"{self.number(low)} to {self.number(high)}"

    def error(self, amount: float) -> str:
        number = f"{self.shown(amount):,.{self.digits}f}"
        return f"{number} words" if self.words else f"{number} percentage points"

    def column(self, label: str, help: str = "", digits: int = 0) -> Column:
        return Column(f"{label} ({'words' if self.words else '%'})", digits, help)


def percent(share: float) -> str:
    """A chance, never rounded to a certainty that it is not."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return "under 1%" if share < 0.5 else "over 99%"
    return MISSING if np.isnan(share) else f"{share:.0%}"


def confidence(level: float) -> str:
    return f"{100 * level:g}%"


def position_of(name: str, names: Sequence[str], kind: str) -> int:
    folded = [other.casefold() for other in names]
    if name in names or name.casefold() in folded:
        return names.index(name) if name in names else folded.index(name.casefold())
    raise no_such(kind, name, names)


def read_line(forms: Iterable[Form]) -> str:
    return "; ".join(map(_read, forms)) + "."


def input_notes(forms: Sequence[Form]) -> list[str]:
    return _once((form, (*form.marked.sheet.notes, *form.marked.notes)) for form in forms)


def input_problems(forms: Sequence[Form]) -> list[str]:
    return _once((form, (*form.marked.sheet.problems, *form.marked.problems)) for form in forms)


def _once(lines_of: Iterable[tuple[Form, Sequence[str]]]) -> list[str]:
    """Each file's lines, under its name if there are several files."""
    by_sheet = {form.marked.sheet: lines for form, lines in lines_of}
    return [
        f"{sheet.name}: {line}" if len(by_sheet) > 1 else line
        for sheet, lines in by_sheet.items()
        for line in lines
    ]


def _read(form: Form) -> str:
    sheet, learners = form.marked.sheet, counted(len(form.learners), "learner")
    what = f"Totals of {learners}"
    if form.marked.has_items:
        what = f"{learners} and {counted(form.is_word.sum(), 'item')}"
    what += f" in {len(form.bands)} bands" * (len(form.bands) > 1)
    what += f", with {counted(len(form.pseudowords), 'pseudoword')}," * bool(form.pseudowords)
    return f"{what} from {sheet.name}" + f" ({sheet.program})" * bool(sheet.program)

"""Who each row is, and which rows are no finished attempt."""

import re

import pandas as pd

from lexdash.files import columns
from lexdash.phrasing import counted, listed, quoted
from lexdash.vocabulary.reading import names
from lexdash.vocabulary.reading.cells import plain

_DATE_OR_TIME = re.compile(r".*(\d[-/.]\d+[-/.]\d|\d:\d\d).*")
_UNFINISHED = {
    "state": {"in progress", "never submitted", "overdue", "abandoned"},
    "status": {"in progress", "never submitted", "overdue", "survey preview", "spam"},
    "finished": {"0", "false"},
    "distributionchannel": {"preview", "test"},
}


def identify(about: pd.DataFrame, chosen: str | None, where: str) -> list[str]:
    """A name for each row, from the columns that are not items. Names may repeat."""
    candidates = [about[columns.find(about, chosen, where)]] if chosen else _candidates(about)
    found = pd.Series("", about.index, dtype=object)
    for cells in candidates:
        found = found.where(found != "", cells)
        if found.all():
            break
    return [
        " ".join(name.split()) or f"Learner {position}" for position, name in enumerate(found, 1)
    ]


def unfinished(about: pd.DataFrame) -> pd.Series:
    """The rows that a quiz program marks as abandoned, still open, or a preview."""
    rows = pd.Series(False, about.index)
    for title in about.columns:
        if states := _UNFINISHED.get(columns.plain_name(title)):
            rows |= about[title].map(plain).isin(states)
    return rows


def left_out(learners: list[str], reason: str) -> tuple[str, ...]:
    if not learners:
        return ()
    count = counted(len(learners), "learner")
    return (f"Left out {count} {reason}: {listed(map(quoted, learners), 5)}.",)


def repeats(learners: list[str]) -> tuple[str, ...]:
    again = pd.Index(learners)[pd.Index(learners).duplicated()].unique()
    if again.empty:
        return ()
    return (
        f"More than one row bears the name {listed(map(quoted, again), 3)}. Each row is scored "
        "apart and counts in the class mean, so remove any repeated attempts.",
    )


def _candidates(about: pd.DataFrame) -> list[pd.Series]:
    def titled(kind: names.Names) -> list[pd.Series]:
        return [about[title] for title in about.columns if kind(title)]

    def could_be_names(cells: pd.Series) -> bool:
        return cells.is_unique and not cells.str.fullmatch(_DATE_OR_TIME).any()

    first, last = titled(names.first_name), titled(names.last_name)
    full = [(first[0] + " " + last[0]).str.strip()] if first and last else []
    named = [cells for kind in names.LEARNERS for cells in titled(kind)]
    unknown = [about[title] for title in about.columns if not names.is_about_learner(title)]
    others = [*last, *first, *filter(could_be_names, unknown)]
    # An anonymous survey fills its name columns with one word, or with stars.
    telling = [c for c in [*full, *named, *others] if len(c) == 1 or c.nunique() > 1]
    return telling or named

"""What a column of text cells holds: names, labels, numbers, dates, ids or running text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from lexdash.errors import InputError, no_such
from lexdash.phrasing import listed, quoted

_MISSING = {"", "-", "–", ".", "na", "n/a", "nan", "#n/a", "#div/0!", "#value!", "#ref!", "#num!"}
_PERSON_WORDS = (
    "participant|speaker|subject|patient|client|student|learner|person|respondent|child|pupil|user"
)
_PERSON = re.compile(rf"({_PERSON_WORDS})( ?(id|code|name|number|no))?|pid|e ?mail( address)?")
_ID = re.compile(
    r"((response|sample|transcript|text|case|record|file) ?)?(id|no|number)|file( ?name)?"
)
_NAME = re.compile(r"(full )?name|code")
_TEXT = re.compile(r"\b(text|answer|response|transcript|utterance|speech)s?$|\?")
_ADDRESS_OR_WORD = re.compile(r"^\S{1,64}@\S+$|https?://\S+|[^\W\d_]+")
_SAMPLE_ROWS = 500
_MOST_GROUPS = 30


def find(frame: pd.DataFrame, name: str, where: str = "The input") -> str:
    """The column that a user means by `name`, whatever its case and spacing."""
    if name in frame.columns:
        return name
    for column in frame.columns:
        if plain_name(column) == plain_name(name):
            return column
    choices = f"Its columns are {listed(map(quoted, frame.columns), 20)}." if frame.size else ""
    raise InputError(f"{where} has no column {quoted(name)}. {choices}".strip())


def plain_name(name: str) -> str:
    return " ".join(re.sub(r"[_.\-]", " ", name.casefold()).split())


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with ' (2)', ' (3)', ... added to those that repeat."""
    names = list(names)
    taken, seen = set(names), Counter[str]()
    for position, name in enumerate(names):
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            names[position] = f"{name} ({seen[name]})"
            taken.add(names[position])
    return names


def labels(cells: pd.Series) -> pd.Series:
    """Group labels. Those that differ in case, spacing or a full stop take the usual spelling.

    Blanks, "NA" and spreadsheet errors are missing; "None" is a label like any other.
    """
    spelling: dict[str, str] = {}
    label_of: dict[object, str | None] = {}
    for cell, _ in Counter(cells.dropna().tolist()).most_common():
        label = " ".join(str(cell).split())
        key = unicodedata.normalize("NFKC", label).casefold()
        label_of[cell] = (
            None if key in _MISSING else spelling.setdefault(key.removesuffix("."), label)
        )
    return cells.map(label_of).astype(object)


def numbers(cells: pd.Series) -> pd.Series | None:
    """The column as floats, or None if any filled cell is not a number.

    A comma is a decimal mark unless it comes before a point or marks thousands in every cell.
    """
    text = labels(cells)
    values = {
        cell: re.sub(r"[\s']", "", unicodedata.normalize("NFKC", cell)).replace("−", "-")
        for cell in text.dropna().unique()
    }
    with_commas = [value for value in values.values() if "," in value]
    thousands = all(re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", v) for v in with_commas)
    for cell, value in values.items():
        if "," in value:
            mark = "," if thousands else "."
            values[cell] = value.replace(mark, "").replace(",", ".")
    parsed = pd.to_numeric(text.map(values), errors="coerce").astype(float)
    return parsed if values and (np.isfinite(parsed) == text.notna()).all() else None


def dates(cells: pd.Series) -> pd.Series | None:
    """The column as dates, or None if a cell is no date or day and month could be either."""
    readings = date_readings(cells)
    return readings[0] if len(readings) == 1 else None


def date_readings(cells: pd.Series) -> list[pd.Series]:
    """The column as dates: no reading, one, or one with the day first and one with the month."""
    text = labels(cells)
    given = text.dropna()
    if given.empty or numbers(given) is not None or not given.str.contains(r"\d").all():
        return []
    # Dates with full stops always have the day first.
    text = text.str.replace(r"^(\d\d?)\.(\d\d?)\.(\d{4})$", r"\3-\2-\1", regex=True)
    text = text.str.replace(r"^(\d\d?)-(\d\d?)-(\d{4}|\d\d)$", r"\1/\2/\3", regex=True)
    is_worded = text.str.contains(r"[^\W\dT]{3}.*\d{4}|\d-[^\W\d]{3}-\d", na=False)

    def read(cells: pd.Series, layout: str) -> pd.Series:
        return pd.to_datetime(cells, format=layout, errors="coerce", utc=True).dt.tz_localize(None)

    plain = read(text, "ISO8601").fillna(read(text.where(is_worded), "mixed"))
    day_first, month_first = (
        plain.fillna(read(text, f"{order}/%Y")).fillna(read(text, f"{order}/%y"))
        for order in ("%d/%m", "%m/%d")
    )
    readings = [day_first] if day_first.equals(month_first) else [day_first, month_first]
    return [reading for reading in readings if reading.count() == len(given)]


def words_per_cell(cells: pd.Series) -> float:
    """How much running text a column holds. A question repeated down the column counts once."""
    sample = cells.iloc[:: max(1, len(cells) // _SAMPLE_ROWS)]
    words = sum(len(_ADDRESS_OR_WORD.findall(str(cell))) for cell in sample.unique())
    return words / max(len(sample), 1)


def text_column(frame: pd.DataFrame) -> str:
    """The column with the most running text. One named as an id comes last."""
    ids = _named(frame, _ID, _PERSON, _NAME)
    scores = {str(name): words_per_cell(cells) for name, cells in frame.items()}
    return max(scores, key=lambda name: (name not in ids or scores[name] >= 5, scores[name]))


def holds_text(frame: pd.DataFrame, column: str) -> bool:
    """Whether a column has words, and is more than one of a table's ids or short labels."""
    words = words_per_cell(frame[column])
    if frame.shape[1] == 1 or _TEXT.search(plain_name(column)):
        return words > 0
    return words > 1 or (words > 0 and frame.shape[1] == 2 and column != id_column(frame))


def id_column(frame: pd.DataFrame) -> str | None:
    """The column whose name says that it identifies the rows."""
    return next(iter(_named(frame, _ID, _PERSON, _NAME)), None)


def person_column(frame: pd.DataFrame) -> str | None:
    """The column that identifies people, if someone appears in it more than once."""
    for column in _named(frame, _PERSON, _ID, _NAME):
        people = labels(frame[column]).dropna()
        if people.duplicated().any():
            return column
    return None


def tasks(frame: pd.DataFrame) -> pd.Series:
    """Each row's label in the column named "task"; "" where there is none."""
    named = [column for column in frame.columns if plain_name(column) == "task"]
    return pd.Series(labels(frame[named[0]]) if named else None, frame.index, object).fillna("")


def in_task(tasks: pd.Series, task: str) -> pd.Series:
    """Which rows are in the task that a user names, in any case."""
    inside = tasks.str.casefold() == task.casefold()
    if not inside.any():
        raise no_such("task", task, filter(None, tasks.unique()))
    return inside


def group_columns(frame: pd.DataFrame) -> list[str]:
    """The columns that sort the rows into a few groups."""
    counts = {column: labels(frame[column]).value_counts() for column in frame.columns}
    return [
        column
        for column, sizes in counts.items()
        if 2 <= len(sizes) <= _MOST_GROUPS and sizes.max() > 1
    ]


def _named(frame: pd.DataFrame, *patterns: re.Pattern[str]) -> list[str]:
    return [
        column
        for pattern in patterns
        for column in frame.columns
        if pattern.fullmatch(plain_name(column)) and (frame[column] != "").any()
    ]

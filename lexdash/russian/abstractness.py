"""How abstract a text's nouns are, by the bundled list of ratings or by the user's own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path, PurePosixPath

import numpy as np
import pandas as pd

from lexdash.errors import InputError
from lexdash.files import Reading, Source, columns, gather, read_table
from lexdash.phrasing import quoted
from lexdash.russian.grammar import NOUNS
from lexdash.russian.morphology import fold
from lexdash.russian.passages import Passages
from lexdash.russian.spelling import normalise

LOWEST, HIGHEST = 1, 5
_RATING = r"[1-4]([.,]\d+)?|5([.,]0+)?"


@dataclass(frozen=True, eq=False)
class Ratings:
    name: str
    """Completes "rated by ..."."""
    of_lemma: Mapping[str, float]


@cache
def bundled_ratings() -> Ratings:
    """Common nouns, rated by a language model and not by people."""
    listing = files(__package__).joinpath("data", "abstractness.txt").read_text("utf-8")
    rows = [line.split() for line in listing.splitlines() if line[:1].isdigit()]
    ratings = {fold(noun): float(rating) for rating, *nouns in rows for noun in nouns}
    return Ratings(f"LexDash's model-labelled list of {len(ratings):,} nouns", ratings)


def load_ratings(path: str | Path) -> Ratings:
    if Path(path).is_dir():
        raise InputError(f"{path} is a folder. Name the file of ratings.")
    return read_ratings(gather([path])[0])


def read_ratings(source: Source) -> Ratings:
    """A table with a column of nouns and a column of ratings from 1 to 5."""
    frame = read_table(source).frame
    if any(re.fullmatch(_RATING, title) for title in frame.columns):
        frame = read_table(source, Reading(header_row=0)).frame
    russian = pd.Series({name: frame[name].str.contains("[А-я]").sum() for name in frame.columns})
    is_rating = {name: frame[name].str.fullmatch(_RATING) for name in frame.columns}
    if not (russian.any() and any(cells.any() for cells in is_rating.values())):
        raise InputError(
            f"{source.name} is not a list of ratings. It needs a column of Russian nouns and a "
            f"column of numbers from {LOWEST} (concrete) to {HIGHEST} (abstract)."
        )
    serial = [str(number + 1) for number in range(len(frame))]
    column = max(is_rating, key=lambda c: (list(frame[c]) != serial, sum(is_rating[c])))
    cells = columns.labels(frame[column]).dropna()
    for row in cells.index[~is_rating[column][cells.index]]:
        raise InputError(
            f"Row {row} of {source.name} has the rating {quoted(cells[row])}. Ratings must be "
            f"numbers from {LOWEST} (concrete) to {HIGHEST} (abstract)."
        )
    nouns = [fold(normalise(cell)) for cell in frame[str(russian.idxmax())][cells.index]]
    ratings = cells.str.replace(",", ".").astype(float).groupby(nouns).mean()
    of_lemma = dict(zip(ratings.index, ratings, strict=True))
    return Ratings(f"the {len(of_lemma):,} nouns of {PurePosixPath(source.name).name}", of_lemma)


def rate(passages: Passages, ratings: Ratings) -> pd.DataFrame:
    """For each passage, its `rated_nouns` and their mean rating, `abstractness`."""
    vocabulary = passages.words.vocabulary
    of_entry = vocabulary["lemma"].map(ratings.of_lemma).where(vocabulary["pos"].isin(NOUNS))
    rating = of_entry.to_numpy(float)[passages.words.entry]
    is_rated = ~np.isnan(rating)
    count = np.bincount(passages.of_word[is_rated], minlength=len(passages))
    total = np.bincount(passages.of_word[is_rated], rating[is_rated], len(passages))
    mean = total / np.where(count, count, np.nan)
    return pd.DataFrame({"rated_nouns": count, "abstractness": mean}, passages.index)

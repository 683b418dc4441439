"""The measures of a validity study, and the names that they go by in other programs' tables."""

import re

import numpy as np
import pandas as pd

from lexdash.diversity.measures import Measure, Parameters, measures
from lexdash.files import columns

SHORTEST = 17
"""The paper's shortest sample, and so its MATTR window."""
PARAMETERS = Parameters(windows=(SHORTEST,), d_from=SHORTEST)
"""Fixed, so that no text changes another's score."""

INDICATORS = ("mtld", "mattr", "d", "ttr")
PAIR = ("d", "ttr")
COUNTS = ("tokens", "types")

_SCORED = {measure.key.replace(f"_{SHORTEST}", ""): measure for measure in measures(PARAMETERS)}
MEASURES: dict[str, Measure] = {key: _SCORED[key] for key in (*INDICATORS, "hdd")} | _SCORED
"""By their columns here, where there is one MATTR and it is called `mattr`."""
SKEWED = tuple(key for key, measure in MEASURES.items() if measure.interval == "log")

_LABELS = {key: measure.short_name for key, measure in MEASURES.items()}
_LABELS |= {"mattr": "MATTR", "tokens": "Words", "types": "Different words"}

_NUMBER_OF = r"((total|n|no|num|number)( of)? ?)?"
_SPELLINGS = {
    "tokens": rf"{_NUMBER_OF}(tokens?|words)( count)?|word ?count|length|tnw|ntw",
    "types": rf"{_NUMBER_OF}(types?|(different|unique) words)|ndw|terms",
    "mtld": r"mtld( original)?|measure of textual lexical diversity",
    "mattr": r"mattr( ?w? ?\d+)?|moving average (ttr|type token ratio)",
    "d": r"(voc ?)?d( d)?( optimum( average)?| com)?",
    "ttr": r"ttr|type token( ratio)?",
    "hdd": r"hd ?d( ?42)?",
    "maas": r"maas( a[2²])?",
    "yule_k": r"yule(['’]?s)? ?k",
    "msttr_50": r"msttr ?50",
}


def label(key: str) -> str:
    """A column's name in a sentence. One that LexDash does not know keeps its own."""
    return _LABELS.get(key, key)


def full_name(key: str) -> str:
    """Without MATTR's window, which in a table made elsewhere may be any."""
    return MEASURES[key].name.partition(",")[0] if key in MEASURES else ""


def recognise(name: object) -> str | None:
    """The key of the measure or count that a column's name stands for."""
    plain = columns.plain_name(re.sub(r"[/()\[\]–]", " ", str(name)))
    plain = plain.removesuffix(" score")
    return next((key for key, known in _SPELLINGS.items() if re.fullmatch(known, plain)), None)


def find(frame: pd.DataFrame, name: str) -> str:
    """The column that a user means: by its own name, or else as the fullest of that measure."""
    if name in frame.columns:
        return name
    spelt = [c for c in frame.columns if columns.plain_name(str(c)) == columns.plain_name(name)]
    key = recognise(name)
    if found := spelt or [c for c in frame.columns if key and recognise(c) == key]:
        return max(found, key=lambda column: (frame[column].dropna() != "").sum())
    return columns.find(frame.rename(columns=str), name, "The table of scores")


def own_names(scores: pd.DataFrame) -> pd.DataFrame:
    """Scores made with `PARAMETERS`, under the names and in the order used here."""
    renamed = scores.rename(columns={measure.key: key for key, measure in MEASURES.items()})
    return renamed[[*COUNTS, *MEASURES]]


def with_logs(scores: pd.DataFrame) -> pd.DataFrame:
    """With the logarithms of MTLD and D, whose long upper tails otherwise rule every mean."""
    skewed = [key for key in SKEWED if key in scores]
    return scores.assign(**{key: np.log(scores[key].where(scores[key] > 0)) for key in skewed})

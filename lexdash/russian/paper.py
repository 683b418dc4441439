"""What Kupriyanov et al. (2022) published: their subjects' features, and their profiler."""

from functools import cache
from importlib.resources import files

import pandas as pd

from lexdash.files import Source
from lexdash.russian.model import Model
from lexdash.russian.model_file import read_model

_DATA = files(__package__) / "data"


@cache
def published_model() -> Model:
    """The paper's three classification functions, kept in the format of any saved profiler."""
    return read_model(Source("grade_2.json", (_DATA / "grade_2.json").read_bytes()))


@cache
def table_2() -> pd.DataFrame:
    """Each feature's `<subject>_mean` and `<subject>_sd` in the paper's 87 passages.

    Abstractness is not here: the paper rated it with another dictionary.
    """
    with (_DATA / "table_2.csv").open() as table:
        return pd.read_csv(table, index_col="feature")

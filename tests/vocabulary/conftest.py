import numpy as np
import pandas as pd
import pytest

from lexdash import vocabulary
from lexdash.files import Source


@pytest.fixture(scope="session")
def golden(data):
    """`golden("learner")` is what R 4.2's hypergeometric functions and prop.test gave."""
    return lambda name: pd.read_csv(data / "vocabulary" / f"{name}_golden.csv")


@pytest.fixture(scope="session")
def answers():
    """Forty learners of all abilities on 200 items of all difficulties."""
    random = np.random.default_rng(1)
    ease = random.normal(size=(40, 1)) + random.normal(size=200)
    return (ease + random.logistic(size=ease.shape) > 0).astype(int)


@pytest.fixture(scope="session")
def analysed():
    """`analysed(text, band=1000)` is the Result for a file that holds `text`."""

    def analysed(text, name="test.csv", layout=None, item_sheet=None, **settings):
        source = Source(name, text.encode()) if name else Source.from_text(text)
        sheets = vocabulary.read_sheets([source], layout=layout)
        return vocabulary.analyse(sheets, vocabulary.Settings(**settings), item_sheet)

    return analysed


@pytest.fixture(scope="session")
def totals(analysed):
    """`totals(text)` is {learner: (correct, items)}."""

    def totals(*args, **kwargs):
        rows = analysed(*args, **kwargs).scores[0].learners
        return {name: (right, items) for name, right, items in rows.iloc[:, :3].to_numpy()}

    return totals

import json

import pandas as pd
import pytest


@pytest.fixture
def scores(data):
    return pd.read_csv(data / "validity" / "cfa_simulated.csv")


@pytest.fixture
def visits(data):
    """70 simulated people with one to three samples each."""
    return pd.read_csv(data / "validity" / "visits.csv")


@pytest.fixture(scope="session")
def in_r(data):
    """What R 4.2 and lavaan 0.6-14 make of `visits`, by make_expected.R."""
    return json.loads((data / "validity" / "visits_r.json").read_text())

"""The paper's matrices, and what R 4.2.2 with vegan 2.6-4 computes from them."""

import json
from functools import cache

import pandas as pd
import pytest


@pytest.fixture(scope="session")
def gradient(data):
    return pd.read_csv(data / "responses/gradient_matrix.csv", index_col=0)


@pytest.fixture(scope="session")
def labels(reference):
    path = reference / "responses/shiroda/Categorical Information_FrontiersOrdination.csv"
    return pd.read_csv(path, index_col=0).rename(columns={"Pre/Post": "Timing"})


@pytest.fixture(scope="session")
def golden(request, data, gradient):
    """`golden(name)` is a table of counts and vegan's results. Only "gradient" is in the clone."""

    @cache
    def golden(name):
        if name == "gradient":
            return gradient, json.loads((data / "responses/gradient.json").read_text())
        folder = request.getfixturevalue("reference") / "responses"
        expected = json.loads((folder / f"golden/shiroda_{name}.json").read_text())
        rows = list(map(int, expected["row_ids"]))
        kind = "Raw" if name.startswith("raw") else "Primary"
        counts = pd.read_csv(next(folder.glob(f"shiroda/{kind}*")), index_col=0)
        if kind == "Raw":
            link = pd.read_csv(folder / "shiroda/raw_row_link.csv", index_col=0)["raw_CASENO"]
            counts = counts.loc[link].set_axis(link.index)
        return counts.loc[rows], expected

    return golden


@pytest.fixture(scope="session")
def beetle(reference):
    from lexdash.ecology import read_responses
    from lexdash.files import gather

    return read_responses(gather([reference / "responses/corpus/beetle_responses.csv"]))

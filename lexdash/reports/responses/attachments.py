"""The files that only this analysis offers: a slide, the word matrix, and files for QIIME 2."""

import io
from functools import partial
from typing import Any

import pandas as pd

from lexdash.ecology import Map, Result, WordMatrix
from lexdash.errors import InputError
from lexdash.files import columns
from lexdash.reports import spreadsheets
from lexdash.reports.model import Attachment

MOST_IN_DISTANCE_FILE = 3_000
_MOST_CELLS = 20_000_000


def attachments(
    result: Result, chart: Map | None, slide: Attachment | None
) -> dict[str, Attachment]:
    files = {"slide": slide} if slide else {}
    files["word matrix"] = Attachment(
        "Word matrix (CSV)", "matrix.csv", partial(_matrix, result.matrix)
    )
    if chart:
        method = chart.ordination.method
        files["ordination"] = Attachment(
            f"{method} (QIIME 2)", f"{method.lower()}.txt", partial(_ordination, chart)
        )
    if chart and len(result.space.sample) <= MOST_IN_DISTANCE_FILE:
        files["distances"] = Attachment(
            "Distances (QIIME 2)", "distances.txt", partial(_distances, result)
        )
    return files


def check_distances(result: Result) -> None:
    if (size := len(result.space.sample)) > MOST_IN_DISTANCE_FILE:
        raise InputError(
            f"A file of distances holds at most {MOST_IN_DISTANCE_FILE:,} responses, and there are "
            f"{size:,}. Write the word matrix instead."
        )


def _matrix(matrix: WordMatrix) -> bytes:
    """The matrix of the map. One too large to be written out lists its filled cells."""
    if len(matrix.ids) * len(matrix.words) > _MOST_CELLS:
        cells = matrix.counts.tocoo()
        table = {"id": matrix.ids[cells.row], "word": matrix.words[cells.col], "count": cells.data}
        frame = pd.DataFrame(table)
    else:
        names = columns.distinct(["id", *map(str, matrix.words)])[1:]
        frame = matrix.to_frame().set_axis(names, axis=1).reset_index(names="id")
    return spreadsheets.csv(frame).encode("utf-8-sig")


def _ordination(chart: Map) -> bytes:
    ordination = chart.ordination.to_skbio()
    ordination.samples.index = _names(ordination.samples.index)
    ordination.features.index = _names(ordination.features.index)
    return _written(ordination)


def _distances(result: Result) -> bytes:
    table = result.space.distances().to_skbio()
    table.ids = _names(table.ids)
    return _written(table)


def _names(ids: Any) -> list[str]:
    """Ids as a tab-separated file can hold them: on one line, and never a formula."""
    return columns.distinct(spreadsheets.as_text(" ".join(str(name).split())) for name in ids)


def _written(value: Any) -> bytes:
    text = io.StringIO()
    value.write(text)
    return text.getvalue().encode()

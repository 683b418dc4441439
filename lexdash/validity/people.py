"""Who gave each sample. Taking one person's samples for several people overstates the evidence."""

import pandas as pd

from lexdash.files import columns
from lexdash.files.people import from_names

_TASK_MARK = " · "


def in_table(frame: pd.DataFrame, ids: pd.Index, column: str | None = None) -> pd.Series:
    """By a column that is named or found, or else by the ids. A `column` of "" says: by neither."""
    frame = frame.rename(columns=str)
    if column is None:
        column = columns.person_column(frame)
    if column:
        return columns.labels(frame[columns.find(frame, column, "The table of scores")])
    if column == "" or ids.dtype.kind != "O":
        return pd.Series(None, frame.index, dtype=object)
    # LexDash's own tables name a transcript's tasks "file · task".
    files = [str(name).partition(_TASK_MARK)[0] for name in ids.tolist()]
    return pd.Series(from_names(files), frame.index, dtype=object)

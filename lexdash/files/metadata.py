"""Joining a sheet about the texts to the texts, by id and never by position."""

import re
from collections.abc import Iterable

import pandas as pd

from lexdash.errors import InputError
from lexdash.files import columns
from lexdash.files.people import from_names
from lexdash.files.sources import SUFFIXES
from lexdash.files.tables import Table
from lexdash.phrasing import counted, listed, quoted

_SUFFIX = re.compile(f"({'|'.join(map(re.escape, SUFFIXES))})$")


def shared_ids(ids: Iterable[str], sheet: Table) -> int:
    """How many of the ids the sheet's best column names."""
    keys = set(map(_key, ids))
    return max(len(keys.intersection(map(_key, sheet.frame[name]))) for name in sheet.frame)


def join(metadata: pd.DataFrame, names: pd.Series, sheet: Table) -> tuple[pd.DataFrame, list[str]]:
    """`metadata` with the sheet's columns added, and notes on the ids that found no partner.

    `names` are the texts' ids before repeats were told apart. A sheet may also describe people or
    folders, each standing for several texts.
    """
    ours = [metadata.index.to_series(), names]
    ours += [metadata[c] for c in (columns.person_column(metadata), "folder") if c in metadata]
    ours += [pd.Series(guess, metadata.index, dtype=object) for guess in _people(metadata.index)]
    named_id = columns.id_column(sheet.frame)
    theirs = sorted(sheet.frame.columns, key=lambda column: column != named_id)
    our_keys = [ids.map(_key) for ids in ours]
    their_keys = {column: sheet.frame[column].map(_key) for column in theirs}

    def agreement(pair: tuple[pd.Series, str]) -> tuple[bool, int]:
        keys, column = pair
        matched = (set(keys) & set(their_keys[column])) - {""}
        # Ages and scores can equal numeric ids by chance, so a column named as an id comes first.
        return bool(matched) and column == named_id, len(matched)

    keys, column = max(((keys, column) for keys in our_keys for column in theirs), key=agreement)
    if not agreement((keys, column))[1]:
        raise InputError(
            f"No column of {sheet.name} holds the texts' ids, such as "
            f"{listed(map(quoted, names[:3]))}. Add a column named “id” that does."
        )
    rows = sheet.frame.drop(columns=column).assign(**{column: their_keys[column]})
    rows = rows[rows[column] != ""].drop_duplicates().set_index(column)
    if clashes := list(rows.index[rows.index.duplicated()].intersection(pd.Index(keys))):
        raise InputError(
            f"{sheet.name} has several different rows for {listed(map(quoted, clashes))} in "
            f"column {quoted(column)}. Keep one row for each id."
        )
    added = rows[~rows.index.duplicated()].reindex(keys).set_axis(metadata.index)
    without_row = metadata.index[~keys.isin(rows.index).to_numpy()]
    without_text = sheet.frame[column][~their_keys[column].isin([*keys, ""])]
    notes = []
    if len(without_row):
        notes.append(
            f"{sheet.name} has no row for {counted(len(without_row), 'text')}: "
            f"{listed(without_row)}."
        )
    if len(without_text):
        notes.append(f"These ids in {sheet.name} match no text: {listed(without_text)}.")
    return overlay(metadata, added), notes


def overlay(under: pd.DataFrame, over: pd.DataFrame) -> pd.DataFrame:
    """The columns of both frames. Where they share a name, the filled cells of `over` win."""
    merged = under.copy()
    existing = {columns.plain_name(name): name for name in under.columns}
    for name in over.columns:
        cells = over[name].fillna("")
        if (twin := existing.get(columns.plain_name(name))) is not None:
            cells = cells.where(cells != "", merged.pop(twin))
        merged[name] = cells
    return merged


def with_one_spelling(metadata: pd.DataFrame) -> pd.DataFrame:
    """For an export, so that another program finds the same groups as the comparisons did."""
    groups = {name: metadata[name] for name in columns.group_columns(metadata)}
    return metadata.assign(
        **{n: columns.labels(cells).fillna(cells) for n, cells in groups.items()}
    )


def beside(table: pd.DataFrame, metadata: pd.DataFrame) -> pd.DataFrame:
    """A table whose first column is `id`, with each id's metadata after that column."""
    about = with_one_spelling(metadata).loc[table["id"]].set_axis(table.index)
    about = about.loc[:, [(about[name] != table["id"]).any() for name in about]]
    names = columns.distinct([*table.columns, *about.columns])[table.shape[1] :]
    return pd.concat([table[["id"]], about.set_axis(names, axis=1), table.iloc[:, 1:]], axis=1)


def _people(ids: pd.Index) -> list[list[str]]:
    """Ways in which ids such as ku05a or P01_pre may hold a person's code."""
    names = ids.tolist()
    stems = [re.sub(r"(?<=\d)([a-z]|[-_ ]\D.*|[-_ ]\d)$", "", n.rpartition("/")[2]) for n in names]
    return [stems, from_names(names)]


def _key(name: str) -> str:
    """An id as it survives a spreadsheet, which drops leading zeros, or a retyping."""
    key = _SUFFIX.sub("", name.strip().casefold().replace("\\", "/"))
    number = re.fullmatch(r"0*(\d+)(\.0)?", key) if len(key) < 20 else None
    return number[1] if number else key

"""A table to a Sheet, whether it has a row for each learner, each answer or each item."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lexdash.errors import InputError
from lexdash.files import columns, limits
from lexdash.phrasing import counted, listed, quoted
from lexdash.vocabulary.reading import learners, names
from lexdash.vocabulary.reading.cells import BLANK, OTHER, Cells, plain
from lexdash.vocabulary.reading.exports import Export
from lexdash.vocabulary.reading.items import find_items, kind_of
from lexdash.vocabulary.reading.sheet import Layout, Sheet

FACTS = {"key": names.key, "band": names.band, "type": names.item_type}
_POINTS_ROUNDING = 0.006
_MOST_ASKED_OF_A_BANK = 2 / 3


def from_export(name: str, frame: pd.DataFrame, export: Export, layout: Layout) -> Sheet:
    """Only full marks count as knowing the word."""
    items = np.array(columns.distinct(export.items), dtype=object)
    dropped = [columns.find(pd.DataFrame(columns=items), t, name) for t in layout.not_items]
    scored = (export.possible > 0) & ~np.isin(items, dropped)
    about = frame.drop(columns=export.used, errors="ignore")
    who = pd.Series(learners.identify(frame if layout.learner else about, layout.learner, name))
    unfinished, is_summary = (
        np.zeros(len(frame), bool) if rows is None else rows.to_numpy()
        for rows in (export.unfinished, export.is_summary)
    )
    unfinished = unfinished | learners.unfinished(about).to_numpy()
    kept = ~unfinished & ~is_summary
    earned = export.earned[kept][:, scored]
    is_full = earned >= export.possible[scored] - _POINTS_ROUNDING
    notes = []
    if partial := ((earned > 0) & ~is_full).sum():
        notes.append(f"{counted(partial, 'answer')} with part of the marks counted as wrong.")
    return Sheet(
        name=name,
        learners=who[kept].tolist(),
        items=items[scored].tolist(),
        cells=Cells(np.where(np.isnan(earned), 2, is_full), ["0", "1", ""]),
        kind="marks",
        program=export.program,
        blanks_unasked=export.blanks_unasked,
        notes=tuple(notes),
        problems=learners.left_out(who[unfinished].tolist(), "whose attempt was not finished"),
    )


def from_wide(name: str, frame: pd.DataFrame, layout: Layout) -> Sheet:
    """A row for each learner. Rows labelled "key", "band" or "type" describe the items."""
    frame, facts, notes = _without_labelled_rows(frame)
    if frame.empty:
        raise InputError(f"{name} has no learners below its header.")
    cells = Cells.of(frame)
    is_item, doubts = find_items(name, frame, cells, facts.get("key"), layout)
    about = frame.loc[:, ~is_item]
    who = pd.Series(learners.identify(about, layout.learner, name))
    kept = ~learners.unfinished(about).to_numpy()
    totals = sorted(filter(names.total, about.columns), key=names.verdict)
    maxima = [title for title in about.columns if names.maximum(title)]
    answers = cells[kept][:, is_item]
    return Sheet(
        name=name,
        learners=who[kept].tolist(),
        items=frame.columns[is_item].tolist(),
        cells=answers,
        kind="choices" if "key" in facts else kind_of(answers, frame.columns[is_item]),
        facts={fact: row[is_item].tolist() for fact, row in facts.items()},
        totals=Cells.of(about.loc[kept, totals[:1]]) if totals else None,
        totals_title=totals[0] if totals else "",
        out_of=Cells.of(about.loc[kept, maxima[:1]]).numbers() if maxima else None,
        other_columns=tuple(about.columns),
        notes=(*notes, *doubts),
        problems=learners.left_out(who[~kept].tolist(), "whose attempt was not finished"),
    )


def item_column(frame: pd.DataFrame) -> str | None:
    """The column that names items, in a table whose rows are items or single answers."""
    for title in filter(names.item, frame.columns):
        cells = frame[title]
        is_distinct = cells.nunique() > max(len(cells) / 2, 1)
        starts_rows = title in frame.columns[:3] and is_distinct and not learner_column(frame)
        if (starts_rows or _response_column(frame)) and (Cells.of(cells).marks == OTHER).any():
            return str(title)
    if frame.shape[1] == 3 and len(frame) > 3:
        # Under any titles: each learner and each item recurs, but no pair of them does.
        pairs = frame.iloc[:, :2]
        recurs = all(1 < pairs[title].nunique() <= len(frame) / 2 for title in pairs.columns)
        if recurs and not pairs.duplicated().any() and pairs.iloc[:, 1].nunique() > 2:
            return str(frame.columns[1])
    return None


def from_rows_of_items(name: str, frame: pd.DataFrame, item: str, layout: Layout) -> Sheet:
    facts = {
        fact: title for fact, named in FACTS.items() for title in frame.columns if named(title)
    }
    rest = frame.drop(columns=[item, *facts.values()])
    learner = columns.find(rest, layout.learner, name) if layout.learner else learner_column(rest)
    if learner is None and frame[item].duplicated().mean() >= 0.5 and rest.shape[1] > 1:
        learner = rest.columns[0]
    sheet = _long(name, frame, learner, item) if learner else _turned(name, frame[item], rest)
    first_rows = frame[~pd.Index(_alike(frame[item])[0]).duplicated()] if learner else frame
    described = {fact: first_rows[title].tolist() for fact, title in facts.items()}
    wanted = ~np.isin(sheet.items, layout.not_items)
    return replace(
        sheet,
        items=np.array(sheet.items, dtype=object)[wanted].tolist(),
        cells=sheet.cells[:, wanted],
        kind="choices" if "key" in facts else sheet.kind,
        facts={
            fact: np.array(row, dtype=object)[wanted].tolist() for fact, row in described.items()
        },
    )


def _turned(name: str, items: pd.Series, rest: pd.DataFrame) -> Sheet:
    """A row for each item and a column for each learner."""
    cells = Cells.of(rest.T)
    is_learner = np.array([not names.summary(title) for title in rest.columns], bool)
    if (kind := kind_of(cells[is_learner])) == "marks":
        is_learner &= (cells.marks == OTHER).mean(axis=1) <= 0.5
    others = listed(map(quoted, rest.columns[~is_learner]))
    return Sheet(
        name=name,
        learners=rest.columns[is_learner].tolist(),
        items=columns.distinct(items),
        cells=cells[is_learner],
        kind=kind,
        notes=(f"Columns not taken for learners: {others}.",) if others else (),
    )


def _long(name: str, frame: pd.DataFrame, learner: str, item: str) -> Sheet:
    """A row for each answer. An answer with no row is blank."""
    response = _response_column(frame) or frame.columns[-1]
    if (nameless := (frame[[learner, item]] == "").any(axis=1)).any():
        raise InputError(f"{name}, row {nameless.idxmax()}, lacks its learner or its item.")
    (rows, who), (places, items) = _alike(frame[learner]), _alike(frame[item])
    if (again := pd.Series(rows * len(items) + places).duplicated().to_numpy()).any():
        row = frame.iloc[again.argmax()]
        raise InputError(
            f"{name}, row {row.name}, is a second answer by {quoted(row[learner])} to "
            f"{quoted(row[item])}. Keep one, or tell the tests apart in a column named “format”."
        )
    limits.check_cells(name, len(who) * len(items))
    answers = Cells.of(frame[response])
    codes = np.full((len(who), len(items)), len(answers.values), answers.codes.dtype)
    codes[rows, places] = answers.codes
    cells = Cells(codes, [*answers.values, ""])
    return Sheet(
        name=name,
        learners=who,
        items=items,
        cells=cells,
        kind=kind_of(cells),
        blanks_unasked=bool(
            np.bincount(rows).max() <= _MOST_ASKED_OF_A_BANK * len(items)
            and len(np.unique(answers.marks[answers.marks != BLANK])) > 1
        ),
    )


def _alike(cells: pd.Series) -> tuple[np.ndarray, list[str]]:
    """A number for each name, whatever its case or spacing, and the first spelling of each."""
    codes, spellings = pd.factorize(cells)
    same, _ = pd.factorize(pd.Index([plain(name).removesuffix(".") for name in spellings]))
    return same[codes], spellings[~pd.Index(same).duplicated()].tolist()


def learner_column(frame: pd.DataFrame) -> str | None:
    """The column of learners in a table with a row for each answer, where they recur."""
    titled = (title for kind in names.LEARNERS for title in frame.columns if kind(title))
    return next((title for title in titled if frame[title].duplicated().any()), None)


def _response_column(frame: pd.DataFrame) -> str | None:
    if frame.shape[1] > 12 or not learner_column(frame):
        return None
    return next((title for kind in names.RESPONSES for title in frame.columns if kind(title)), None)


def _without_labelled_rows(
    frame: pd.DataFrame,
) -> tuple[pd.DataFrame, dict[str, pd.Series], list[str]]:
    """Takes out the rows at the top and the foot that describe the items or sum up the class."""
    facts, dropped, notes = {}, [], []
    about = frame.loc[
        :, [not at or names.is_about_learner(t) for at, t in enumerate(frame.columns)]
    ]
    for number in dict.fromkeys([*frame.index[:4], *frame.index[-4:]]):
        row = frame.loc[number]
        first = (row != "").idxmax()
        for title, label in about.loc[number].items():
            fact = next((fact for fact, named in FACTS.items() if named(label)), None)
            is_name = title == first or names.identifies(str(title))
            if (
                not (is_name and (fact or names.summary(label)))
                or (about[title] == label).sum() > 1
            ):
                continue
            if fact:
                facts[fact] = row.where(row.index != title, "")
            else:
                notes.append(f"The row {quoted(label)} is no learner, and was left out.")
            dropped.append(number)
            break
    return frame.drop(index=dropped) if dropped else frame, facts, notes

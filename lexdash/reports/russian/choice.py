"""Which report a result and a view call for."""

from functools import partial

import pandas as pd

from lexdash.errors import InputError
from lexdash.files.columns import distinct
from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.model import Report
from lexdash.reports.russian.common import Excerpt, View
from lexdash.reports.russian.several import several_report
from lexdash.reports.russian.single import single_report
from lexdash.russian import FEATURES, Result


def report(result: Result, view: View | None = None) -> Report:
    view = view or View()
    result.require_texts()
    if view.feature not in FEATURES:
        raise InputError(f"There is no feature {quoted(view.feature)}. The Methods page has all.")
    table = partial(_main_table, result, view)
    if view.text is None and len(result.ids) > 1:
        if view.passage:
            raise InputError("Say which text the passage is in.")
        return several_report(result, view, table)
    name = result.ids[0] if view.text is None else view.text
    if name not in result.texts.layouts:
        choices = listed(map(quoted, result.ids), last="or")
        raise InputError(f"There is no text {quoted(name)} to show. Choose {choices}.")
    passages = result.by_text["passages"][name]
    if view.passage and not 1 <= view.passage <= passages:
        raise InputError(f"{quoted(name)} has only {counted(passages, 'passage')}.")
    return single_report(Excerpt(result, name, view.passage if passages > 1 else None), view, table)


def _main_table(result: Result, view: View) -> pd.DataFrame:
    table = result.table.reset_index()
    if not view.metadata:
        return table
    about = result.corpus.metadata.loc[table["id"]].reset_index(drop=True)
    about = about.loc[:, (about != table[["id"]].to_numpy()).any()]
    about.columns = pd.Index(distinct([*table.columns, *about.columns])[table.shape[1] :])
    return pd.concat([table, about], axis=1)

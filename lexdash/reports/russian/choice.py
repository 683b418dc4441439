"""Which report a result and a view call for."""

from functools import partial

import pandas as pd

from lexdash.errors import InputError, no_such
from lexdash.files.metadata import beside
from lexdash.phrasing import counted, quoted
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
        raise no_such("text", name, result.ids)
    passages = result.by_text["passages"][name]
    if view.passage and not 1 <= view.passage <= passages:
        raise InputError(f"{quoted(name)} has only {counted(passages, 'passage')}.")
    return single_report(Excerpt(result, name, view.passage if passages > 1 else None), view, table)


def _main_table(result: Result, view: View) -> pd.DataFrame:
    table = result.table.reset_index()
    return beside(table, result.corpus.metadata) if view.metadata else table

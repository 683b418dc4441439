"""The input of the Validity page: a carried cohort, transcripts or a table of scores."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from lexdash import diversity
from lexdash.files import Corpus, Source, Table
from lexdash.ui import inputs
from lexdash.ui.inputs import Input
from lexdash.ui.state import kept
from lexdash.ui.transcripts.controls import ask_speaker, person
from lexdash.ui.transcripts.sidebar import counting
from lexdash.ui.validity import sidebar
from lexdash.validity import Settings
from lexdash.validity.cohort import Cohort
from lexdash.validity.score_tables import find_scores

_PREVIEW_ROWS = 8
_PLACEHOLDER = (
    "id\twords\tMTLD\tMATTR\tD\tTTR\nP01\t86\t24.8\t0.76\t31.2\t0.55\nP02\t41\t18.3\t0.71\t22.9\t0.61\n\n"
    "Cells from a spreadsheet, a row for each sample: its scores, or its transcript."
)


def paste() -> list[Source]:
    label = "A table of scores or of transcripts"
    return inputs.paste_box("validity.text", label, _PLACEHOLDER, "the pasted table")


def read(
    given: Input, carried: diversity.Result | None, panel: sidebar.Panel
) -> tuple[Corpus | Table, Settings]:
    """The data, and the settings with those that say how to take it."""
    settings = panel.settings
    if carried and given.mode == inputs.CARRIED:
        given.options.caption("Change how these are read and counted on the Transcripts page.")
        return carried.corpus, replace(settings, transcripts=carried.settings)
    how = inputs.reading(given)
    if table := given.memo(find_scores, given.sources, how):
        with given.options.container(width=640):
            st.dataframe(table.frame.head(_PREVIEW_ROWS), hide_index=True)
            inputs.overrides(given, table, ["None: these are scores"])
        # To the choice of the column of people, a table's columns are like a corpus's metadata.
        who = person(given, Corpus([], table.frame), diversity.Settings())
        return table, replace(settings, transcripts=who, id_column=how.id_column)
    corpus = inputs.corpus(given)
    if given.example:
        return corpus, settings
    with panel.last.expander("Counting words"):
        rules = counting(given.page)
    rules = person(given, corpus, ask_speaker(given, corpus, rules))
    return corpus, replace(settings, transcripts=rules)


def repeats(given: Input, everyone: Cohort, settings: Settings) -> Settings:
    """A way out where samples were wrongly taken to be one person's."""
    if not everyone.has_repeats or settings.transcripts.person is not None:
        return settings
    are_apart = given.options.toggle(
        "Each transcript or row is another person's",
        help="By default a column such as *participant*, or names such as *P01_pre* and "
        "*P01_post*, say who is who.",
        **kept(given.key("apart")),
    )
    who = replace(settings.transcripts, person="" if are_apart else None)
    return replace(settings, transcripts=who)


def task(given: Input, everyone: Cohort, settings: Settings) -> Settings:
    tasks = tuple(filter(None, pd.unique(everyone.tasks)))
    if len(tasks) < 2:
        return settings
    chosen = st.selectbox(
        "Task",
        ["", *tasks],
        format_func=lambda name: name or "All tasks",
        width=220,
        **kept(given.key(f"task.{hash(tasks)}")),
    )
    return replace(settings, task=chosen or None)

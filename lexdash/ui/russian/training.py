"""The choices for training a profiler: which labels, and what is held out together."""

from dataclasses import replace

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexdash import russian
from lexdash.errors import InputError
from lexdash.files import Corpus, columns
from lexdash.russian import Plan, Result, Training
from lexdash.russian.training import FEWEST_TEXTS, label_column, source_column
from lexdash.ui.inputs import Input
from lexdash.ui.russian import controls, sidebar
from lexdash.ui.state import kept

_MOST_TYPED = 500
_TYPED = ["Label", "Book"]


def train(given: Input, result: Result, plan: Plan, row: DeltaGenerator) -> Training:
    corpus = result.corpus
    if len(corpus.ids) < 2 * FEWEST_TEXTS:
        raise InputError(
            f"Training takes at least {FEWEST_TEXTS} texts for each of two labels, and better ten "
            "or more. Upload them as files, as a zip with a folder for each label, or as a table "
            "with a column of texts and a column of labels."
        )
    if found := given.memo(label_column, corpus):
        plan = _with_columns(given, corpus, replace(plan, label=found), row)
    elif len(corpus.ids) <= _MOST_TYPED:
        memo = given.for_visitor().memo
        labelled = memo(_with_labels, corpus, _typed_labels(given, corpus))
        result, plan = replace(result, corpus=labelled, memo=memo), replace(plan, label=_TYPED[0])
    training = russian.train(result, plan)

    def use() -> None:
        sidebar.use(training.model)
        st.session_state[controls.task_key(given)] = controls.PROFILE

    row.button(
        "Use this profiler",
        on_click=use,
        help="For whatever texts you give next. To keep it, download it at the foot of the page.",
    )
    return training


def _with_columns(given: Input, corpus: Corpus, plan: Plan, row: DeltaGenerator) -> Plan:
    choices = given.memo(columns.group_columns, corpus.metadata)
    label = row.selectbox(
        "Labels", choices, choices.index(str(plan.label)), width=170, **kept(given.key("label"))
    )
    others = ["", *corpus.metadata.columns.drop(label)]
    source = row.selectbox(
        "Hold out together",
        others,
        others.index(given.memo(source_column, corpus, label) or ""),
        format_func=lambda name: f"Texts of one {name}" if name else "Each text alone",
        help="Chapters of one book are alike. To test fairly, the whole book must be unseen.",
        width=200,
        **kept(given.key(f"source.{label}")),
    )
    return replace(plan, label=label, source=source)


def _typed_labels(given: Input, corpus: Corpus) -> tuple[tuple[str, ...], ...]:
    """A grid to type labels into. Its cells are kept apart from it, to outlast a change of page."""
    cells: dict[tuple[str, str], str] = st.session_state.setdefault(given.key("typed"), {})
    key = given.key("grid")

    def remember() -> None:
        for at, edits in st.session_state[key]["edited_rows"].items():
            cells.update({(corpus.ids[at], name): text or "" for name, text in edits.items()})

    typed = tuple(tuple(cells.get((text, name), "") for name in _TYPED) for text in corpus.ids)
    st.caption("Type or paste a label for each text. Name the book too, if texts share one.")
    st.data_editor(
        pd.DataFrame(list(typed), pd.Index(corpus.ids, name="Text"), _TYPED),
        key=key,
        on_change=remember,
        disabled=["_index"],
    )
    sizes = columns.labels(pd.Series([label for label, _ in typed])).value_counts()
    if (sizes >= FEWEST_TEXTS).sum() < 2:
        st.caption(f"Training starts when two labels have {FEWEST_TEXTS} texts each.")
        st.stop()
    return typed


def _with_labels(corpus: Corpus, typed: tuple[tuple[str, ...], ...]) -> Corpus:
    return replace(corpus, metadata=pd.DataFrame(list(typed), corpus.metadata.index, _TYPED))

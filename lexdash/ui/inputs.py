"""The input step that every page shares: paste, upload or example, and how it is to be read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar, overload

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexdash.errors import InputError
from lexdash.examples import Example, examples
from lexdash.files import Corpus, Reading, Source, Table, read_corpus, read_table
from lexdash.files.documents import ENCODINGS
from lexdash.files.sources import SUFFIXES, TABLE_SUFFIXES
from lexdash.memo import Memo
from lexdash.phrasing import listed
from lexdash.ui import cache
from lexdash.ui.state import kept
from lexdash.ui.uploads import upload

C = TypeVar("C", bound=Corpus)

PASTE, UPLOAD, EXAMPLE = MODES = ("Paste", "Upload", "Example")
CARRIED = "From Transcripts"
PASTE_HINT = "The answer appears when you click outside the box."
_PREVIEW_ROWS = 8
_PREVIEW_CHARACTERS = 300


@dataclass(frozen=True)
class Input:
    page: str
    mode: str
    sources: tuple[Source, ...]
    example: Example | None
    memo: Memo
    read_line: DeltaGenerator
    """The place for the line on what was read."""
    options: DeltaGenerator
    """The fold behind that line, for a preview and overrides."""

    def key(self, name: str) -> str:
        """A widget key for a choice that belongs to these files, such as one of their columns."""
        files = "" if self.mode == PASTE else hash(self.sources)
        return f"{self.page}.{name}.{files}"

    def for_visitor(self) -> "Input":
        """The same input with this visitor's own cache, for when their data joins an example."""
        if not self.example:
            return self
        return replace(self, memo=cache.for_visitor(self.page, self.sources))

    def preset(self, name: str, default: Any = None) -> Any:
        """One of the example's options."""
        return self.example.options.get(name, default) if self.example else default


def choose(
    page: str,
    paste: Callable[[], Sequence[Source]],
    suffixes: Sequence[str] = SUFFIXES,
    carried: Memo | None = None,
    file_by_file: bool = False,
) -> Input:
    """Draw the input step, and stop the page until there is input. `paste` draws the text boxes.

    `carried` is the memo of data loaded on the Transcripts page, which is then offered first.
    `file_by_file` says that the analysis takes each file apart.
    """
    if carried and not st.session_state.get(f"{page}.had_cohort"):
        st.session_state[f"{page}.mode"] = CARRIED
    st.session_state[f"{page}.had_cohort"] = bool(carried)
    catalogue = examples(page)
    if (linked := st.query_params.pop("example", None)) in catalogue:
        st.session_state[f"{page}.mode"], st.session_state[f"{page}.example"] = EXAMPLE, linked
    modes = [CARRIED, *MODES] if carried else list(MODES)
    if st.session_state.get(f"{page}.mode") not in modes:
        st.session_state[f"{page}.mode"] = modes[0]
    st.segmented_control(
        "Input", modes, required=True, label_visibility="collapsed", **kept(f"{page}.mode")
    )
    mode: str = st.session_state[f"{page}.mode"]
    sources: tuple[Source, ...] = ()
    example = None
    with st.container():
        if mode == PASTE:
            sources = tuple(paste())
        elif mode == UPLOAD:
            sources = upload(f"{page}.files", "Files, or a zip of a folder", suffixes)
        elif mode == EXAMPLE:
            example = _choose_example(page, catalogue)
            sources = cache.for_examples()(Example.sources, example, None)
    if carried and mode == CARRIED:
        memo = carried
    elif sources:
        parts = len(sources) if file_by_file else 1
        memo = cache.for_examples() if example else cache.for_visitor(page, sources, parts)
    else:
        st.stop()
    row = st.container(horizontal=True, vertical_alignment="center", wrap=False)
    read_line = row.container().empty()
    options = row.popover("Preview and options", icon=":material/tune:", type="tertiary")
    return Input(page, mode, sources, example, memo, read_line, options)


def paste_box(key: str, label: str, placeholder: str, name: str = "Pasted text") -> list[Source]:
    text = st.text_area(label, height=150, placeholder=placeholder, **kept(key))
    if not text.strip():
        st.caption(PASTE_HINT)
    return [Source.from_text(text, name)] if text.strip() else []


@overload
def corpus(given: Input) -> Corpus: ...
@overload
def corpus(given: Input, reader: Callable[..., C], *extra: object) -> C: ...
def corpus(given: Input, reader: Callable[..., Corpus] = read_corpus, *extra: object) -> Corpus:
    """Read the input as texts, with a preview and overrides behind the line on what was read.

    Another `reader` takes the arguments of `read_corpus`, and then `extra`.
    """
    with given.options:
        preview = st.container(width=640)
        sheet = None if given.example else _metadata_sheet(given)
    how = reading(given)
    try:
        read = given.memo(reader, given.sources, how, sheet, *extra)
    except InputError:
        with preview:
            table = given.memo(_first_table, given.sources, how)
            overrides(given, table, ["Choose the column"] if table else [])
        raise
    with preview:
        rows = read.metadata.head(_PREVIEW_ROWS)
        starts = [text[:_PREVIEW_CHARACTERS] for text in read.texts[:_PREVIEW_ROWS]]
        st.dataframe(
            pd.concat([pd.Series(starts, rows.index, name="Start of the text"), rows], axis=1)
        )
        overrides(given, next(iter(read.tables), None), read.text_columns)
    return read


def reading(given: Input) -> Reading:
    """The overrides as last set. They are drawn after the reading, which supplies their options."""
    chosen = {name: st.session_state.get(given.key(name)) for name in Reading.__annotations__}
    chosen["text_columns"] = tuple(chosen["text_columns"] or ())
    return Reading(**chosen)  # type: ignore[arg-type]


def overrides(given: Input, table: Table | None, text_columns: Sequence[str] = ()) -> None:
    """Widgets for `reading`. They stay on show when it fails, so that a choice can be undone."""
    how, automatic = reading(given), "Automatic"
    names = (
        list(table.frame.columns) if table else [*how.text_columns, *filter(None, [how.id_column])]
    )
    row = st.container(horizontal=True)
    if given.mode != PASTE:
        row.selectbox(
            "Encoding", ENCODINGS, None, placeholder=automatic, **kept(given.key("encoding"))
        )
    if how.sheet or (table and len(table.sheets) > 1):
        sheets = table.sheets if table else [how.sheet]
        found = table.sheet if table else automatic
        row.selectbox("Sheet", sheets, None, placeholder=found, **kept(given.key("sheet")))
    if table or how.header_row is not None:
        row.number_input(
            "Header row",
            min_value=0,
            value=None,
            placeholder=str(table.header_row) if table else automatic,
            help="0 says that there is no header.",
            **kept(given.key("header_row")),
        )
    if text_columns or how.text_columns or how.id_column:
        row = st.container(horizontal=True)
        row.multiselect(
            "Text columns",
            names,
            placeholder=listed(text_columns),
            help="Several are stacked, and their names become a column of metadata.",
            **kept(given.key("text_columns")),
        )
        row.selectbox(
            "Id column", names, None, placeholder=automatic, **kept(given.key("id_column"))
        )


def _first_table(sources: tuple[Source, ...], how: Reading) -> Table | None:
    try:
        is_table = sources[0].pasted or sources[0].suffix in TABLE_SUFFIXES
        return read_table(sources[0], how) if is_table else None
    except InputError:
        return None


def _metadata_sheet(given: Input) -> Source | None:
    help = "Groups, dates or other metadata, joined to the texts by id."
    label = "A sheet about the texts"
    files = upload(given.key("metadata"), label, TABLE_SUFFIXES, several=False, help=help)
    return files[0] if files else None


def _choose_example(page: str, catalogue: dict[str, Example]) -> Example:
    st.session_state.setdefault(f"{page}.example", next(iter(catalogue)))
    st.pills(
        "Example",
        list(catalogue),
        required=True,
        format_func=lambda key: catalogue[key].title,
        label_visibility="collapsed",
        **kept(f"{page}.example"),
    )
    example = catalogue[st.session_state[f"{page}.example"]]
    st.caption(example.description)
    return example

"""Any mix of documents, tables and zips to one Corpus: texts with ids and metadata."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import pandas as pd

from lexdash.errors import InputError
from lexdash.files import columns, limits, metadata
from lexdash.files.documents import read_text, tidy
from lexdash.files.sources import TABLE_SUFFIXES, Reading, Source, unpack
from lexdash.files.speech import conversations, is_table
from lexdash.files.tables import Table, read_table
from lexdash.phrasing import counted, listed, quoted
from lexdash.progress import track

_WORDS_IN_RUNNING_TEXT = 3


@dataclass(frozen=True, eq=False)
class Corpus:
    texts: list[str]
    metadata: pd.DataFrame
    """Text cells, a row per text, indexed by distinct ids."""
    origin: str = "the texts given"
    """Completes "418 texts from ...". """
    is_pasted: bool = False
    """Whether each text was pasted on its own."""
    tables: tuple[Table, ...] = ()
    """The tables that held texts, if any."""
    text_columns: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    problems: tuple[str, ...] = ()
    """A message for each file that could not be read."""

    @property
    def ids(self) -> list[str]:
        return self.metadata.index.tolist()

    @classmethod
    def from_texts(cls, texts: Mapping[str, str]) -> "Corpus":
        return cls([tidy(text) for text in texts.values()], pd.DataFrame(index=list(texts)))


@dataclass
class _Part:
    """The texts of the documents, or of one table's column, on their way into a Corpus."""

    names: list[str]
    texts: list[str]
    metadata: pd.DataFrame
    origin: str
    column: str | None = None
    ids: list[str] = field(default_factory=list)


def read_corpus(
    sources: Iterable[Source], reading: Reading | None = None, sheet: Source | None = None
) -> Corpus:
    """A text for each document and each table row. A file that fails is named; the rest go on.

    `sheet` is a table of metadata. One that lies among the sources is recognised by itself.
    """
    reading = reading or Reading()
    documents, tables, problems = _read_files(unpack(sources), reading)
    parts = [_document_part(documents)] if documents else []
    sheets = _metadata_sheets(tables, parts[0].names if parts else [], reading)
    tables = [table for table in tables if table not in sheets]
    for table in tables:
        try:
            parts += _table_parts(table, reading, name_file=len(tables) + bool(documents) > 1)
        except InputError as error:
            problems.append(str(error))
    if not parts:
        raise InputError("\n".join(problems[:10]) or "There are no files to read there.")

    names = pd.Series([name for part in parts for name in part.names], dtype=object)
    ids = columns.distinct(name for part in parts for name in part.ids or part.names)
    frame = pd.concat([part.metadata for part in parts]).set_axis(ids).fillna("").astype(object)
    origin = listed(dict.fromkeys(part.origin for part in parts), 3)
    notes = [note for table in tables for note in table.notes]
    for table in [*sheets, *([read_table(sheet)] if sheet else [])]:
        try:
            frame, unmatched = metadata.join(frame, names, table)
        except InputError as error:
            if table not in sheets:  # it was named as the metadata, and did not just lie there
                raise
            problems.append(str(error))
            continue
        origin += f", with metadata from {posixpath.basename(table.name)}"
        notes += unmatched
    return Corpus(
        texts=[text for part in parts for text in part.texts],
        metadata=frame,
        origin=origin,
        is_pasted=not tables and all(source.pasted for source, _ in documents),
        tables=tuple(tables),
        text_columns=tuple(dict.fromkeys(part.column for part in parts if part.column)),
        notes=tuple(notes),
        problems=tuple(problems),
    )


def _read_files(
    sources: list[Source], reading: Reading
) -> tuple[list[tuple[Source, str]], list[Table], list[str]]:
    documents, tables, problems = [], [], []
    for source in track(sources, "Reading files"):
        try:
            if source.suffix in TABLE_SUFFIXES:
                tables.append(read_table(source, reading))
                continue
            text = read_text(source, reading.encoding)
            if source.suffix in ("", ".txt") and is_table(text):
                tables.append(read_table(source, reading))
            else:
                limits.check_length(source.name, text)
                documents.append((source, text))
        except InputError as error:
            problems.append(str(error))
    return documents, tables, problems


def _document_part(documents: list[tuple[Source, str]]) -> _Part:
    """Documents are named without folder or suffix, unless two would then share a name."""
    sources = [source for source, _ in documents]
    paths = [PurePosixPath(source.name) for source in sources]
    stems = [s.name if s.pasted else path.stem for s, path in zip(sources, paths, strict=True)]
    parents = [
        () if s.pasted else path.parent.parts for s, path in zip(sources, paths, strict=True)
    ]
    shared = len(posixpath.commonprefix(parents))
    folders = ["/".join(parent[shared:]) for parent in parents]
    repeats = Counter(stems)
    ids = [
        posixpath.join(f, s) if repeats[s] > 1 else s for f, s in zip(folders, stems, strict=True)
    ]
    frame = pd.DataFrame([dict(source.details) for source in sources], index=range(len(sources)))
    if any(folders):
        frame["folder"] = folders
    if all(source.pasted for source in sources):
        origin = "pasted text"
    else:
        origin = paths[0].name if len(sources) == 1 else counted(len(sources), "file")
    return _Part(stems, [text for _, text in documents], frame, origin, ids=ids)


def _metadata_sheets(
    tables: list[Table], document_names: list[str], reading: Reading
) -> list[Table]:
    """The tables that describe other texts and hold none themselves."""

    def has_text(table: Table) -> bool:
        if reading.text_columns:
            wanted = set(map(columns.plain_name, reading.text_columns))
            return not wanted.isdisjoint(map(columns.plain_name, table.frame.columns))
        cells = table.frame[columns.text_column(table.frame)]
        return columns.words_per_cell(cells) >= _WORDS_IN_RUNNING_TEXT

    if document_names:
        most = len(set(document_names)) / 2
        return [
            t for t in tables if not has_text(t) or metadata.shared_ids(document_names, t) >= most
        ]
    without_text = [table for table in tables if not has_text(table)]
    return without_text if len(without_text) < len(tables) else []


def _table_parts(table: Table, reading: Reading, *, name_file: bool) -> list[_Part]:
    """A part for each text column. Stacked columns and files are named in the metadata."""
    frame, path = table.frame, PurePosixPath(table.name)
    chosen = [columns.find(frame, name, table.name) for name in reading.text_columns]
    if not chosen:
        chosen = [columns.text_column(frame)]
        if not columns.holds_text(frame, chosen[0]):
            raise InputError(
                f"{table.name} has no column of text, only ids, labels or numbers. If one of "
                f"{listed(map(quoted, frame.columns), last='or')} holds the texts, choose it."
            )
    frame = conversations(frame, chosen[0])
    about = frame.drop(columns=chosen)
    id_column = reading.id_column and columns.find(about, reading.id_column, table.name)
    id_column = id_column or columns.id_column(about)
    names = [str(number) for number in range(1, len(frame) + 1)]
    if id_column:
        names = [cell or f"row {row}" for row, cell in about[id_column].items()]
    if name_file:
        about = _with_column(about, "file", path.stem)
    place = f"sheet {quoted(table.sheet)} of {path.name}" if len(table.sheets) > 1 else path.name
    origin = f"column{'s' * (len(chosen) > 1)} {listed(map(quoted, chosen))} of {place}"
    parts = []
    for column in chosen:
        texts = frame[column].tolist()
        limits.check_length(f"A cell of {table.name}", max(texts, key=len))
        part = _Part(names, texts, about, origin, column)
        if len(chosen) > 1:
            part.ids = [f"{name} · {column}" for name in names]
            part.metadata = _with_column(about, "column", column)
            if not id_column:  # the texts of one row come from one person
                part.metadata = _with_column(part.metadata, "respondent", names)
        parts.append(part)
    return parts


def _with_column(frame: pd.DataFrame, name: str, cells: str | list[str]) -> pd.DataFrame:
    return frame.assign(**{columns.distinct([*frame.columns, name])[-1]: cells})

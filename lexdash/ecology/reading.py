"""Files to Responses: a table, a folder, one answer a line, a survey's export or a word matrix."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import PurePosixPath
from typing import Literal

import numpy as np
import pandas as pd

from lexdash.ecology import roles
from lexdash.ecology.occasions import occasion, occasions, repeated_questions, sittings
from lexdash.ecology.ready_matrix import is_matrix, read_matrix
from lexdash.ecology.responses import Responses
from lexdash.errors import InputError
from lexdash.files import Corpus, Reading, Source, Table, columns, read_corpus, read_table
from lexdash.files.sources import TABLE_SUFFIXES, natural_order, unpack
from lexdash.phrasing import counted, listed, quoted

Layout = Literal["lines", "files", "matrix"]

WHEN = "When"
_WORDS_IN_PROSE = 3
_FEWEST_FILES_AS_ANSWERS = 3
_MOST_FILES_OF_LINES, _FEWEST_LINES = 8, 10
_COLUMN_NAME = re.compile(r"(student )?(answer|response|text|comment)s?:?", re.I)
_BULLET = re.compile(r"^\s*(?:[-•*–]|\d{1,4}[.)])\s+")
_LABEL_OF_TITLE = re.compile(r"^\s*(?:[(\[][^)\]]{1,40}[)\]]|[^:?]{1,40}?(?::|\s[-–—]))\s*")
_LABEL_AFTER_TITLE = re.compile(r"\s*[(\[][^)\]]{1,40}[)\]]\s*$")


def read_responses(
    sources: Iterable[Source],
    reading: Reading | None = None,
    sheet: Source | None = None,
    layout: Layout | None = None,
) -> Responses:
    """The answers in the files, with a column that says when, if the files tell Pre from Post.

    `layout` overrides the guess of whether each of the `lines` or of the `files` is an answer, or
    the table is a `matrix` of counts. `sheet` is a table of metadata.
    """
    # The shuffles follow the rows, so the order of the upload must not be the order of the rows.
    sources = sorted(unpack(sources), key=lambda s: [] if s.pasted else natural_order(s.name))
    reading = reading or Reading()
    try:
        corpus = read_corpus(sources, reading, sheet)
    except InputError:
        # A table of nothing but numbers has no column of text.
        tables = [read_table(s, reading) for s in sources if s.suffix in TABLE_SUFFIXES or s.pasted]
        if matrix := _as_matrix(tables, reading, sheet, layout):
            return matrix
        raise
    if matrix := _as_matrix(list(corpus.tables), reading, sheet, layout):
        return matrix
    responses = Responses.of(corpus)
    if corpus.tables:
        responses = _survey(corpus, sources, reading, sheet)
    elif layout == "lines" or (not layout and _holds_lines(corpus)):
        responses = _lines(corpus)
    titles = {c: title for table in corpus.tables for c, title in table.descriptions.items()}
    asked = {_question(titles.get(column, column)) for column in corpus.text_columns}
    prompt = responses.prompt or (asked.pop() if len(asked) == 1 else "")
    is_a_question = len(prompt.split()) > 3 and "Question" not in responses.metadata
    responses = replace(responses, titles=titles, prompt=prompt if is_a_question else "")
    return _dated(_without_previews(responses))


def _as_matrix(
    tables: list[Table], reading: Reading, sheet: Source | None, layout: Layout | None
) -> Responses | None:
    if layout == "matrix" and not tables:
        raise InputError("A word matrix is a table: a row per response and a column per word.")
    if tables and (layout == "matrix" or not (layout or reading.text_columns)):
        widest = max(tables, key=lambda table: len(table.frame.columns))
        if layout or is_matrix(widest):
            sheets = [table for table in tables if table is not widest]
            return read_matrix(
                widest, sheets + [read_table(s) for s in [sheet] if s], reading.id_column
            )
    return None


def _holds_lines(corpus: Corpus) -> bool:
    """One or two files, or a few long lists, can only be meant as one answer a line."""
    return len(corpus.texts) < _FEWEST_FILES_AS_ANSWERS or (
        len(corpus.texts) <= _MOST_FILES_OF_LINES
        and all(text.strip().count("\n") + 1 >= _FEWEST_LINES for text in corpus.texts)
    )


def _lines(corpus: Corpus) -> Responses:
    lists = [[line.strip() for line in text.split("\n") if line.strip()] for text in corpus.texts]
    headings = [lines.pop(0) for lines in lists if lines and _is_heading(lines)]
    notes = [f"The first line, {quoted(line)}, was taken as a heading." for line in headings[:1]]
    lists = [
        [_BULLET.sub("", line) for line in lines] if all(map(_BULLET.match, lines)) else lines
        for lines in lists
    ]
    several = len(lists) > 1
    ids = [
        f"{name} · {number}" if several else str(number)
        for name, lines in zip(corpus.ids, lists, strict=True)
        for number in range(1, len(lines) + 1)
    ]
    source = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    responses = Responses.of(
        corpus,
        texts=[line for lines in lists for line in lines],
        metadata=corpus.metadata.iloc[source].set_axis(ids),
        origin=f"the lines of {corpus.origin}",
        notes=(*corpus.notes, *notes),
        prompt=next(iter(headings), ""),
    )
    name = "Set" if corpus.is_pasted else "file"
    return responses.with_column(name, np.array(corpus.ids)[source]) if several else responses


def _is_heading(lines: list[str]) -> bool:
    """Whether the first line is a column's name or the question, copied along with the answers."""
    questions = sum(line.endswith("?") for line in lines)
    asks = (
        lines[0].endswith("?") and len(lines[0].split()) > 3 and questions <= 1 + len(lines) // 10
    )
    return asks or bool(_COLUMN_NAME.fullmatch(lines[0]))


def _survey(
    corpus: Corpus, sources: list[Source], reading: Reading, sheet: Source | None
) -> Responses:
    """Tables, with their Pre and Post columns or sheets stacked."""
    table = corpus.tables[0]
    named = occasions(filter(occasion, table.sheets))
    if len(sources) == 1 and table.sheet in named and not reading.sheet:
        return _sheets({s: read_corpus(sources, replace(reading, sheet=s), sheet) for s in named})
    prose = corpus.text_columns if reading.text_columns else _prose_columns(table)
    titles = {
        column: table.descriptions.get(column, column)
        for column in prose
        if all(column in other.frame for other in corpus.tables)
    }
    questions = repeated_questions(titles)
    if questions and not reading.text_columns:
        reading = replace(reading, text_columns=tuple(chain(*questions)))
        corpus = read_corpus(sources, reading, sheet)
    unread = [
        quoted(title)
        for column, title in titles.items()
        if column not in corpus.text_columns
        and columns.words_per_cell(table.frame[column]) >= _WORDS_IN_PROSE
    ]
    if unread:
        note = f"Not analysed: the text in {listed(unread, 3)}. You can choose other text columns."
        corpus = replace(corpus, notes=(*corpus.notes, note))
    return (
        _stacked(corpus, questions, titles)
        if len(reading.text_columns) > 1
        else Responses.of(corpus)
    )


def _stacked(corpus: Corpus, questions: list[dict[str, str]], titles: dict[str, str]) -> Responses:
    """Tie together the texts of each row and, if their columns are occasions, say which."""
    metadata, table = corpus.metadata, corpus.tables[0]
    # The reader adds a column that names each text's column, and may add one that numbers rows.
    added = metadata.columns.difference(table.frame.columns)
    named_in = next(name for name in added if name.startswith("column"))
    source = metadata[named_in]
    rows = source.groupby(source.to_numpy()).cumcount().to_numpy()
    if "respondent" in added:
        metadata = metadata.assign(respondent=(rows + 1).astype(str).astype(object))
    responses = Responses.of(corpus, metadata=metadata, form_rows=rows)
    when = {column: label for asked in questions for column, label in asked.items()}
    if set(when) != set(source):
        return responses

    ids = [
        name.replace(f" · {c}", f" · {when[c]}") for name, c in zip(corpus.ids, source, strict=True)
    ]
    names = columns.distinct(_question(titles[next(iter(asked))]) for asked in questions)
    files = listed((PurePosixPath(each.name).name for each in corpus.tables), 3)
    responses = replace(
        responses,
        metadata=metadata.drop(columns=named_in).set_axis(columns.distinct(ids)),
        origin=f"the {listed(map(quoted, dict.fromkeys(when.values())))} columns of {files}",
        prompt=names[0],
    ).with_column(WHEN, source.map(when))
    question = {c: name for name, asked in zip(names, questions, strict=True) for c in asked}
    return responses.with_column("Question", source.map(question)) if len(names) > 1 else responses


def _sheets(corpora: dict[str, Corpus]) -> Responses:
    parts = list(corpora.values())
    ids = [f"{name} · {sheet}" for sheet, part in corpora.items() for name in part.ids]
    name = PurePosixPath(parts[0].tables[0].name).name
    responses = Responses.of(
        parts[0],
        texts=[text for part in parts for text in part.texts],
        metadata=pd.concat([part.metadata for part in parts]).fillna("").set_axis(ids),
        origin=f"sheets {listed(map(quoted, corpora))} of {name}",
    )
    return responses.with_column("sheet", np.repeat(list(corpora), [len(p.texts) for p in parts]))


def _prose_columns(table: Table) -> list[str]:
    words = {column: columns.words_per_cell(table.frame[column]) for column in table.frame.columns}
    least = np.clip(max(words.values()) / 4, 1, _WORDS_IN_PROSE)
    return [column for column, count in words.items() if count >= least]


def _question(title: str) -> str:
    """A column's title without a label such as "Before the lesson:" or "(post)"."""
    for pattern in (_LABEL_OF_TITLE, _LABEL_AFTER_TITLE):
        if (label := pattern.search(title)) and occasion(label[0]):
            return pattern.sub("", title, 1) or title
    return title


def _without_previews(responses: Responses) -> Responses:
    """Qualtrics exports the teacher's own trial runs along with the class's answers."""
    if "DistributionChannel" not in responses.metadata:
        return responses
    is_trial = responses.metadata["DistributionChannel"].isin(["preview", "test"]).to_numpy()
    if is_trial.all() or not is_trial.any():
        return responses
    note = f"Left out as previews or tests of the survey: {counted(is_trial.sum(), 'response')}."
    return replace(responses.rows(np.flatnonzero(~is_trial)), notes=(*responses.notes, note))


def _dated(responses: Responses) -> Responses:
    """Add when each answer was given, from the names of files or from timestamps."""
    metadata = responses.metadata
    for column in metadata.columns.intersection(["file", "sheet"]):
        named = occasions(metadata[column].unique()) if metadata[column].nunique() < 100 else {}
        if named:
            when = metadata[column].map(lambda name, named=named: named[name].label)
            if len(named) == when.nunique():
                responses = replace(responses, metadata=metadata.drop(columns=column))
            return responses.with_column(WHEN, when)
    stamps = [c for c in metadata.columns if roles.STAMP.fullmatch(columns.plain_name(c))]
    if stamps and responses.form_rows is None:
        found = roles.find_roles(responses, None, None, None)
        if found.person and not (found.time or found.question):
            split = sittings(metadata[stamps[0]], responses.labels(found.person))
            if split is not None:
                note = "The form was filled in twice. Its timestamps tell Earlier from Later."
                return replace(responses.with_column(WHEN, split), notes=(*responses.notes, note))
    return responses

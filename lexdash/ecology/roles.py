"""What each column of metadata is for: students, questions, occasions, groups or coded ideas."""

import re
from dataclasses import dataclass

import pandas as pd

from lexdash.ecology.occasions import occasions
from lexdash.ecology.responses import Responses
from lexdash.files import columns
from lexdash.files.sources import natural_order
from lexdash.stats.groups import MOST_GROUPS

_PERSON = re.compile(
    r"\b(e ?mail|user ?name|(student|candidate|participant|learner|pupil) ?(id|number|code|name)"
    r"|your (full |anonymous |personal |unique )?(name|id|code)|first and last name)\b"
    r"|^(net ?id|sid|author|writer|recipient ?email|external ?reference)$"
)
_MAY_NAME_A_GROUP = {"subject", "code", "name"}
_QUESTION = re.compile(r"(question|item|prompt|task)( ?(id|no|number|name|text|code))?( \(\d\))?")
_TIME = re.compile(r"time( ?point)?|timing|when|week|wave|occasion|visit|attempt|round|date|day")
_GROUP = re.compile(r"\b(group|condition|treatment|class|course|section|cohort|period|label)\b")
STAMP = re.compile(r"timestamp|(recorded|start|end) ?date|(completion|start) time|submitted.*")
# What survey tools record about a submission, and not about the student.
_HOUSEKEEPING = re.compile(
    r"status|ip ?address|progress|duration.*|finished|location.*|distribution ?channel"
    rf"|user ?language|recipient.*|response ?id|respondent|last modified time|{STAMP.pattern}"
)
_YES, _NO = {"1", "1.0", "true"}, {"0", "0.0", "false"}


@dataclass(frozen=True, eq=False)
class Roles:
    person: str | None
    question: str | None
    time: str | None
    groups: list[str]
    """The columns that sort the responses into a few groups, the likeliest choice first."""
    ideas: list[str]
    """The columns of 0 and 1."""
    others: list[str]
    """What else could colour a map."""


def find_roles(
    responses: Responses, person: str | None, question: str | None, time: str | None
) -> Roles:
    """Each of the three columns is found if None; "" says that there is none."""
    metadata = responses.metadata

    def named(name: str) -> str | None:
        return columns.find(metadata, name) if name else None

    person = person_column(responses) if person is None else named(person)
    question = _question_column(responses) if question is None else named(question)
    useful = {
        column: responses.labels(column).value_counts()
        for column in metadata.columns
        if column not in (person, question)
        and not _HOUSEKEEPING.fullmatch(columns.plain_name(column))
    }
    few = [c for c, n in useful.items() if 2 <= len(n) <= MOST_GROUPS and n.max() > 1]
    ideas = [c for c in few if {label.lower() for label in useful[c].index} <= _YES | _NO]
    time = next((c for c in few if _is_time(responses, c)), None) if time is None else named(time)

    def unlikeliness(column: str) -> tuple[bool, ...]:
        sizes, title = useful[column], columns.plain_name(responses.title(column))
        is_number = columns.numbers(sizes.index.to_series()) is not None
        is_time = column == time or (not time and title in ("timing", "when"))
        return not is_time, not _GROUP.search(title), column in ideas, is_number, len(sizes) > 8

    others = [c for c, sizes in useful.items() if c not in few and len(sizes) > 1]
    return Roles(person, question, time, sorted(few, key=unlikeliness), ideas, others)


def default_group(responses: Responses, roles: Roles) -> str | None:
    """The likeliest column whose groups are big enough to be worth comparing unasked."""
    for column in roles.groups:
        sizes = responses.labels(column).value_counts()
        if len(sizes) > 1 and sizes.median() > 1:
            return column
    return None


def person_column(responses: Responses) -> str | None:
    """The column that identifies people, if someone appears in it more than once."""

    def holds_people(column: str) -> bool:
        sizes = responses.labels(column).value_counts()
        if columns.plain_name(column).startswith("file"):  # a file of several answers is a class
            return False
        if columns.plain_name(column) in _MAY_NAME_A_GROUP and len(sizes) < 8:
            return bool(1 < sizes.max() <= 4)
        return len(sizes) > 1 and sizes.max() > 1

    metadata = responses.metadata
    asked = [c for c in metadata if _PERSON.search(columns.plain_name(responses.title(str(c))))]
    while column := columns.person_column(metadata):
        # A question that asks for a name says more than a number that the reader gave each row.
        if holds_people(column) and not _HOUSEKEEPING.fullmatch(columns.plain_name(column)):
            return column
        asked.append(column)
        metadata = metadata.drop(columns=column)
    return next(filter(holds_people, map(str, asked)), None)


def label_order(responses: Responses, column: str) -> list[str]:
    """A column's labels: occasions, dates and numbers in their order, others alphabetically."""
    labels = sorted(responses.labels(column).dropna().unique(), key=natural_order)
    if len(labels) > MOST_GROUPS:
        return labels
    if in_time := occasions(labels):
        return list(in_time)
    cells = pd.Series(labels, dtype=object)
    for values in (columns.numbers(cells), columns.dates(cells)):
        if values is not None:
            return [labels[at] for at in values.argsort()]
    return labels


def idea_table(responses: Responses, ideas: list[str]) -> pd.DataFrame:
    """1, 0 or missing for each response and coded idea."""
    codes = dict.fromkeys(_YES, 1.0) | dict.fromkeys(_NO, 0.0)
    table = {idea: responses.labels(idea).astype("str").str.lower().map(codes) for idea in ideas}
    return pd.DataFrame(table, responses.metadata.index, dtype=float)


def _question_column(responses: Responses) -> str | None:
    for column in responses.metadata.columns:
        if _QUESTION.fullmatch(columns.plain_name(column)):
            sizes = responses.labels(column).value_counts()
            if len(sizes) > 1 and sizes.max() >= 3:
                return column
    return None


def _is_time(responses: Responses, column: str) -> bool:
    labels = responses.labels(column).dropna().unique()
    if max(len(label.split()) for label in labels) <= 4 and occasions(labels):
        return True
    is_named = _TIME.fullmatch(columns.plain_name(column))
    return bool(is_named) and all(re.search(r"\d", label) for label in labels)

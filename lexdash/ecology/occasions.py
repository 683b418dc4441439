"""When an answer was given, as surveys say it: Pre and Post, Before and After, Week 1, ..."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexdash.files import columns

_RANKS = {
    "pre before baseline initial start beginning earlier prior first": 0,
    "mid during middle": 1,
    "post after final end later revised second": 2,
    "delayed followup retention third": 3,
}
_RANK = {word: rank for words, rank in _RANKS.items() for word in words.split()}
_SURE = re.compile(r"\b(pre|mid|post)(?:test|survey|quiz|lesson|assessment|term)?\d*\b")
_NUMBERED = re.compile(r"\b(time|week|day|wave|round|attempt|draft|t) ?(\d{1,2})\b")
_ORDINALS = {"first", "second", "third"}
_TRIES = {"answer", "attempt", "draft", "explanation", "response", "try"}
_LEAST_LIKENESS = 0.6
_DAY = re.compile(r"^(\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]*(?:\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?)?)")


class Occasion(NamedTuple):
    rank: int
    label: str
    rest: str
    """The title without the word that gave the occasion."""


def occasion(title: str) -> Occasion | None:
    """The occasion that a title names. An everyday word such as "after" counts only at either end,
    where it labels a question and is not part of it."""
    spaced = re.sub(r"(?<=[a-z\d])(?=[A-Z][a-zO])", " ", title).casefold()
    words = re.findall(r"[^\W_]+", re.sub(r"follow[ -]up", "followup", spaced))
    text = " ".join(words)
    if (found := _SURE.search(text)) and "delayed" not in words:
        return Occasion(_RANK[found[1]], found[1].title(), text.replace(found[0], "", 1))
    for at in dict.fromkeys([*range(len(words))[:3], *range(len(words))[:-4:-1]]):
        word = words[at]
        is_count = word in _ORDINALS and len(words) > 1 and _TRIES.isdisjoint(words[at + 1 :][:1])
        if word in _RANK and not is_count:
            label = word.title().replace("Followup", "Follow-up")
            return Occasion(_RANK[word], label, " ".join(words[:at] + words[at + 1 :]))
    if found := _NUMBERED.search(text):
        return Occasion(10 + int(found[2]), found[0].title(), text.replace(found[0], "", 1))
    return None


def occasions(titles: Iterable[str]) -> dict[str, Occasion]:
    """Each title's occasion, in order of time, if all name one and they are not all the same."""
    titles = list(titles)
    found = {title: when for title in titles if (when := occasion(title))}
    if len(found) < len(titles) or len({when.rank for when in found.values()}) < 2:
        return {}
    return dict(sorted(found.items(), key=lambda item: item[1].rank))


def repeated_questions(titles: Mapping[str, str]) -> list[dict[str, str]]:
    """For each question that was asked more than once, its columns and their occasions' labels.

    `titles` gives each column's full title. Two columns of one title are Earlier and Later.
    """
    by_rank: dict[int, dict[str, Occasion]] = defaultdict(dict)
    for column, title in titles.items():
        if when := occasion(column) or occasion(title):
            by_rank[when.rank][column] = when
    first, *later = [by_rank[rank] for rank in sorted(by_rank)] or [{}]
    alone = all(len(same_time) == 1 for same_time in by_rank.values())
    questions = []
    for column, when in first.items():
        asked = {column: when.label}
        for candidates in filter(None, later):
            likeness = {
                other: SequenceMatcher(None, when.rest, theirs.rest).ratio()
                for other, theirs in candidates.items()
            }
            closest = max(likeness, key=likeness.__getitem__)
            if alone or likeness[closest] >= _LEAST_LIKENESS:
                asked[closest] = candidates.pop(closest).label
        if len(asked) > 1:
            questions.append(asked)
    if questions:
        return questions
    twins = defaultdict(list)
    for column, title in titles.items():
        twins[re.sub(r" \(2\)$", "", title)].append(column)
    return [
        dict(zip(pair, ("Earlier", "Later"), strict=True))
        for title, pair in twins.items()
        if len(pair) == 2 and len(title.split()) > 3
    ]


def sittings(stamps: pd.Series, people: pd.Series) -> pd.Series | None:
    """Earlier or Later for a form that was filled in twice, by the longest pause between its
    timestamps. None unless at least half of the people answered on both sides of that pause."""
    text = columns.labels(stamps).astype("str").str.extract(_DAY)[0]
    readings = [
        pd.to_datetime(text, format="mixed", dayfirst=day_first, errors="coerce")
        for day_first in (False, True)
    ]
    # Read the wrong way round, days become months and the survey seems to last far longer.
    times = min(readings, key=lambda times: (-times.count(), times.max() - times.min()))
    known = times.dropna().sort_values()
    if known.nunique() < 2:
        return None
    is_later = times > known.iloc[int(np.diff(known.to_numpy()).argmax())]
    when = is_later.map({False: "Earlier", True: "Later"}).where(times.notna())
    on_both_sides = when.groupby(people.to_numpy()).nunique() == 2
    return when.fillna("").astype(object) if on_both_sides.mean() >= 0.5 else None

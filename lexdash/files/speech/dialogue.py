"""Speech as people type it: plain prose, or lines that start with a speaker's label."""

import re
from collections import Counter
from typing import NamedTuple

import pandas as pd

from lexdash.files import columns
from lexdash.files.speech.transcript import (
    EXAMINER_LABELS,
    PARTICIPANT_LABELS,
    UNLABELLED,
    Notation,
    Transcript,
    Turn,
    bare_label,
)

_ROLES = PARTICIPANT_LABELS | EXAMINER_LABELS
_EXAMINERS_BY_NAME = {label for label in EXAMINER_LABELS if len(label) > 1}
_HEADINGS = frozenset(
    "name date dob age sex gender id mrn diagnosis task stimulus prompt session visit "
    "title duration location note notes comment comments transcript transcriber".split()
) | {"date of birth", "patient name", "client name", "patient id", "participant id"}
_COLUMN_TITLES = frozenset("speaker who time line utterance speech text said".split())
# A colon after one of these belongs to the sentence.
_LEAD_INS = frozenset(
    "said says asked asks told goes thought is was are were this like so well and but "
    "then next first second third last finally step example".split()
)

_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?[\])]?"
_ROLE = "|".join(sorted((role for role in _ROLES if len(role) > 2), key=len, reverse=True))
_LABELLED = re.compile(
    rf"""(?:(?:{_TIME}|\d{{1,4}}[.)]?|[-•]+)[ \t]{{1,9}}){{0,2}}     # time, line number or bullet
    (?:  \[?(?P<role>(?i:{_ROLE}))(?:\]:?|[ ][-–—][ ])                # [Patient] or Patient -
       | \*{{0,2}}(?P<name>[^\s:][^:\t]{{0,39}}?)(?:[ ]{_TIME})?\*{{0,2}}[ ]?
         (?::(?!//|\d\d)\*{{0,2}}|\t)
    )""",
    re.X,
)
_INLINE_LABEL = re.compile(rf"(?<=[.?!…]) (?=(?=[A-Z])(?i:{_ROLE}|[pe]):)")
_CHAT_CODE = re.compile(r"\[/[/\-?]{0,2}\]|\[(?::|::|\*|\+) |(?<!\S)&[-+=]\w")
_WRAPPED_LINE_LENGTH = 50


class _Line(NamedTuple):
    label: str
    """What stands before a colon or tab, which may or may not name a speaker."""
    rest: str
    whole: str


def read_dialogue(text: str) -> Transcript:
    notation = Notation.CHAT if _has_chat_codes(text) else Notation.PLAIN
    if not ("\n" in text or ":" in text or "\t" in text or text.startswith("[")):
        return Transcript([Turn(UNLABELLED, text)], notation)
    lines = [_split_label(line.strip()) for line in _INLINE_LABEL.sub("\n", text).split("\n")]
    speakers = _find_speakers(lines)
    # Where only the examiner has a label, the lines without one are the participant's.
    sticky = any(bare_label(name) not in EXAMINER_LABELS for name in speakers)
    turns: list[tuple[str, list[str]]] = []
    details: dict[str, str] = {}
    speaker, wrapped = "" if sticky else UNLABELLED, False
    for label, rest, whole in lines:
        if label.casefold() in speakers:
            speaker = speakers[label.casefold()]
            turns.append((speaker, [rest]))
            speaker = speaker if sticky or not rest else UNLABELLED
        elif label.casefold() in _HEADINGS or _is_column_titles(whole):
            details.setdefault(label.casefold(), rest)
            turns.append(("", [whole]))
        elif wrapped and whole:
            turns[-1][1].append(whole)
        elif whole:
            turns.append((speaker, [whole]))
            speaker = speaker if sticky else UNLABELLED
        wrapped = bool(whole and turns[-1][0]) and _runs_on(whole)
    kept = {key: details[key] for key in ("date", "task") if details.get(key)}
    return Transcript([Turn(who, " ".join(said)) for who, said in turns], notation, {}, {"": kept})


def is_table(text: str) -> bool:
    """Whether text is cells copied from a spreadsheet, and not a transcript laid out with tabs."""
    lines = [line for line in text[:100_000].split("\n")[:50] if line.strip()]
    if len(lines) < 2 or text.lstrip().startswith(("*", "@", "$", "WEBVTT")):
        return False
    split = [line for line in lines if "\t" in line.strip()]
    labels = Counter(bare_label(_split_label(line.strip()).label) for line in split)
    colons = sum(line.partition("\t")[0].rstrip().endswith(":") for line in split)
    is_dialogue = 2 * colons > len(split) or _EXAMINERS_BY_NAME & labels.keys()
    starts_with_titles = bool(split) and _is_column_titles(split[0].strip())
    return len(split) > max(1, len(lines) / 2) and not is_dialogue and not starts_with_titles


def conversations(frame: pd.DataFrame, text_column: str) -> pd.DataFrame:
    """A table with a row per turn as one with a row per conversation; any other is unchanged."""
    others = frame.drop(columns=text_column)
    for column in others.columns:
        names = set(map(bare_label, others[column].iloc[:200].unique()))
        is_named = columns.plain_name(column) in ("speaker", "who", "column 1", "column 2")
        if is_named and 1 < len(names) <= 5 and names & _EXAMINERS_BY_NAME:
            lines = others[column].str.rstrip(":") + ": " + frame[text_column]
            id_column = columns.id_column(others.drop(columns=column))
            if id_column is None or others[id_column].is_unique:
                return pd.DataFrame({text_column: ["\n".join(lines)]})
            by_id = frame.drop(columns=column).assign(**{text_column: lines})
            rules = dict.fromkeys(by_id.columns.drop(id_column), "first") | {text_column: "\n".join}
            return by_id.groupby(id_column, sort=False, as_index=False).agg(rules)
    return frame


def _has_chat_codes(text: str) -> bool:
    return ("[" in text or "&" in text) and bool(_CHAT_CODE.search(text))


def _split_label(line: str) -> _Line:
    if match := _LABELLED.match(line):
        return _Line((match["role"] or match["name"]).strip(), line[match.end() :].strip(), line)
    return _Line("", line, line)


def _find_speakers(lines: list[_Line]) -> dict[str, str]:
    """The labels that name speakers, by their lower-case form. None do in prose with a colon."""
    uses = Counter(line.label.casefold() for line in lines if line.label)
    speakers: dict[str, str] = {}
    for label, _, whole in lines:
        key, words = label.casefold(), label.split()
        if not label or key in _HEADINGS or _is_column_titles(whole):
            continue
        is_name = not any(word[0].islower() for word in words) or uses[key] > 1
        is_clause = len(words) > 4 or bare_label(words[-1]) in _LEAD_INS or label.isdigit()
        if bare_label(label) in _ROLES or (is_name and not is_clause):
            speakers.setdefault(key, label)
    if any(bare_label(name) in _ROLES for name in speakers):
        return speakers
    labelled = sum(uses[key] for key in speakers)
    spoken = [line for line in lines if line.whole and line.label.casefold() not in _HEADINGS]
    opens_with_label = labelled > 1 and spoken[0].label.casefold() in speakers
    return speakers if opens_with_label or labelled > max(2, len(speakers)) else {}


def _is_column_titles(line: str) -> bool:
    return "\t" in line and _COLUMN_TITLES.issuperset(line.casefold().split())


def _runs_on(line: str) -> bool:
    """Whether the page's edge broke the line, so that its sentence goes on in the next."""
    return len(line) >= _WRAPPED_LINE_LENGTH and not line.endswith((".", "?", "!", "…", "]", ")"))

"""Speech as people type it: plain prose, or lines that start with a speaker's label."""

import re
from collections import Counter

import pandas as pd

from lexdash.files import columns
from lexdash.files.speech.lines import ROLES, Line, is_column_titles, read_lines, split_label
from lexdash.files.speech.transcript import (
    EXAMINER_LABELS,
    UNLABELLED,
    Notation,
    Transcript,
    Turn,
    bare_label,
)

_EXAMINERS_BY_NAME = {label for label in EXAMINER_LABELS if len(label) > 1}
# A colon after one of these belongs to the sentence.
_LEAD_INS = frozenset(
    "said says asked asks told goes thought is was are were this like so well and but "
    "then next first second third last finally step example".split()
)

_CHAT_CODE = re.compile(r"\[/[/\-?]{0,2}\]|\[(?::|::|\*|\+) |(?<!\S)&[-+=]\w")
_WRAPPED_LINE_LENGTH = 50
_PARTS = ("date", "task")


def read_dialogue(text: str) -> Transcript:
    notation = Notation.CHAT if _has_chat_codes(text) else Notation.PLAIN
    if not ("\n" in text or ":" in text or "\t" in text or text.startswith("[")):
        return Transcript([Turn(UNLABELLED, text)], notation)
    lines = read_lines(text)
    headings = [(line.label.casefold(), line.rest) for line in lines if line.is_heading]
    values = {key: {said for name, said in headings if name == key and said} for key in _PARTS}
    details = {key: min(found) for key, found in values.items() if len(found) == 1}
    varying = [key for key, found in values.items() if len(found) > 1]
    return Transcript(_turns(lines, varying), notation, {}, {"": details})


def _turns(lines: list[Line], part_headings: list[str]) -> list[Turn]:
    """A second task or date in one text starts a part of its own, as a gem does in CHAT."""
    speakers = _find_speakers(lines)
    # Where only the examiner has a label, the lines without one are the participant's.
    sticky = any(bare_label(name) not in EXAMINER_LABELS for name in speakers)
    turns: list[tuple[str, list[str], str]] = []
    part = dict.fromkeys(part_headings, "")
    speaker, wrapped = "" if sticky else UNLABELLED, False
    for label, rest, whole, is_heading in lines:
        key, task = label.casefold(), " ".join(filter(None, part.values()))
        if is_heading:
            if key in part:
                part[key] = rest
            turns.append(("", [whole], " ".join(filter(None, part.values()))))
            speaker = "" if sticky and not rest else speaker
        elif key in speakers:
            turns.append((speakers[key], [rest], task))
            speaker = speakers[key] if sticky or not rest else UNLABELLED
        elif wrapped and whole and (turns[-1][0] or whole[0].islower()):
            turns[-1][1].append(whole)
        elif whole:
            turns.append((speaker, [whole], task))
            speaker = speaker if sticky else UNLABELLED
        wrapped = _runs_on(whole)
    return [Turn(who, " ".join(said), (task,) if task else ()) for who, said, task in turns]


def is_table(text: str) -> bool:
    """Whether text is cells copied from a spreadsheet, and not a transcript laid out with tabs."""
    lines = [line for line in text[:100_000].split("\n")[:50] if line.strip()]
    if len(lines) < 2 or text.lstrip().startswith(("*", "@", "$", "WEBVTT")):
        return False
    split = [line for line in lines if "\t" in line.strip()]
    labels = Counter(bare_label(split_label(line.strip()).label) for line in split)
    colons = sum(line.partition("\t")[0].rstrip().endswith(":") for line in split)
    is_dialogue = 2 * colons > len(split) or _EXAMINERS_BY_NAME & labels.keys()
    starts_with_titles = bool(split) and is_column_titles(split[0].strip())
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


def _find_speakers(lines: list[Line]) -> dict[str, str]:
    """The labels that name speakers, by their lower-case form. None do in prose with a colon."""
    uses = Counter(line.label.casefold() for line in lines if line.label and not line.is_heading)
    speakers: dict[str, str] = {}
    for label, _, _, is_heading in lines:
        key, words = label.casefold(), label.split()
        if not label or is_heading:
            continue
        is_name = not any(word[0].islower() for word in words) or uses[key] > 1
        is_clause = len(words) > 4 or bare_label(words[-1]) in _LEAD_INS or label.isdigit()
        if bare_label(label) in ROLES or (is_name and not is_clause):
            speakers.setdefault(key, label)
    if any(bare_label(name) in ROLES for name in speakers):
        return speakers
    labelled = sum(uses[key] for key in speakers)
    spoken = [line for line in lines if line.whole and not line.is_heading]
    opens_with_label = labelled > 1 and spoken[0].label.casefold() in speakers
    return speakers if opens_with_label or labelled > max(2, len(speakers)) else {}


def _runs_on(line: str) -> bool:
    """Whether the page's edge broke the line, so that its sentence goes on in the next."""
    return len(line) >= _WRAPPED_LINE_LENGTH and not line.endswith((".", "?", "!", "…", "]", ")"))

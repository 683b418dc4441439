"""The lines of a typed transcript: each one's label, and whether it is a heading and not speech."""

import re
from typing import NamedTuple

from lexdash.files.speech.transcript import EXAMINER_LABELS, PARTICIPANT_LABELS, bare_label

ROLES = PARTICIPANT_LABELS | EXAMINER_LABELS

_HEADINGS = frozenset(
    "name date dob age sex gender id mrn diagnosis task stimulus prompt session visit title "
    "duration location note notes comment comments transcript transcriber impression plan "
    "summary observations".split()
) | {"date of birth", "patient name", "client name", "patient id", "participant id"}
_DETAILS = {"name", "date", "dob", "date of birth", "patient name", "client name"}
_SENTENCE_END = (".", "?", "!", "…")
_COLUMN_TITLES = frozenset("speaker who time line utterance speech text said".split())

_TIME = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?[\])]?"
_ROLE = "|".join(sorted((role for role in ROLES if len(role) > 2), key=len, reverse=True))
_LABELLED = re.compile(
    rf"""(?:(?:{_TIME}|\d{{1,4}}[.)]?|[-•]+)[ \t]{{1,9}}){{0,2}}     # time, line number or bullet
    (?:  \[?(?P<role>(?i:{_ROLE}))(?:\]:?|[ ][-–—][ ])
       | (?P<alone>(?=[A-Z])(?i:{_ROLE}))$
       | \*{{0,2}}(?P<name>[^\s:][^:\t]{{0,39}}?)(?:[ ]{_TIME})?\*{{0,2}}[ ]?
         (?::(?!//|\d\d)\*{{0,2}}|\t)
    )""",
    re.X,
)
_INLINE_LABEL = re.compile(rf"(?<=[.?!…]) (?=(?=[A-Z])(?i:{_ROLE}|[pe]):)")
_LINE_NUMBER = re.compile(r"(\d{1,4})[.)]?[ \t]+(?=\S)")
_PAGE_NUMBER = re.compile(r"page \d+( of \d+)?", re.I)


class Line(NamedTuple):
    label: str
    """What stands before a colon or tab, which may or may not name a speaker."""
    rest: str
    whole: str
    is_heading: bool = False


def read_lines(text: str) -> list[Line]:
    lines = _without_numbers([line.strip() for line in _INLINE_LABEL.sub("\n", text).split("\n")])
    split = [split_label(line) for line in lines if not _PAGE_NUMBER.fullmatch(line)]
    # "Doctor" alone on a line is speech, unless the participant is labelled in the same way.
    if not any(line.whole.casefold() in PARTICIPANT_LABELS - {"child"} for line in split):
        split = [
            Line("", line.whole, line.whole) if line.label == line.whole else line for line in split
        ]
    _mark_letterhead(split)
    return split


def split_label(line: str) -> Line:
    """'Patient: ...', '[Patient] ...', 'Patient - ...' or 'Patient' alone on its line."""
    if not (match := _LABELLED.match(line)):
        return Line("", line, line)
    label = (match["role"] or match["alone"] or match["name"]).strip()
    is_heading = label.casefold() in _HEADINGS or is_column_titles(line)
    return Line(label, line[match.end() :].strip(), line, is_heading)


def is_column_titles(line: str) -> bool:
    return "\t" in line and _COLUMN_TITLES.issuperset(line.casefold().split())


def _without_numbers(lines: list[str]) -> list[str]:
    """Numbers that count the lines, 1, 2, 3, are not words."""
    numbered = [(i, match) for i, line in enumerate(lines) if (match := _LINE_NUMBER.match(line))]
    if len(numbered) > 1 and all(int(m[1]) == n for n, (_, m) in enumerate(numbered, 1)):
        for i, match in numbered:
            lines[i] = lines[i][match.end() :]
    return lines


def _mark_letterhead(lines: list[Line]) -> None:
    """A title, and "Patient: Ann Lee" beside "Date: ...", stand above the speech."""
    spoken = (i for i, line in enumerate(lines) if _is_speech(line))
    end, second = next(spoken, 0), next(spoken, 0)
    # However it is capitalised, a short unfinished line above the details is their title.
    label, _, whole, _ = lines[end] if lines else Line("", "", "")
    is_unfinished = not label and len(whole.split()) <= 12 and not whole.endswith(_SENTENCE_END)
    below = [line.label.casefold() for line in lines[end:second] if line.is_heading]
    if is_unfinished and not any(line.label for line in lines[:end]) and _DETAILS & {*below}:
        end = second
    top = lines[:end]
    has_details = any(line.is_heading for line in top)
    for i, line in enumerate(top):
        is_set_apart = not lines[i + 1].whole and not (i and lines[i - 1].label)
        is_title = not line.label and " " in line.whole and is_set_apart
        if line.whole and (has_details or is_title or (line.label and not top[-1].whole)):
            lines[i] = line._replace(is_heading=True)


def _is_speech(line: Line) -> bool:
    """False for blank lines, headings, and what is capitalised like a name or a title."""
    if line.is_heading or not line.whole:
        return False
    words = [word for word in line.rest.split() if word[0].isalpha()]
    capitalised = sum(word[0].isupper() for word in words)
    is_name = 1 < len(line.rest.split()) <= 8 and 2 * capitalised > len(words)
    is_code = bool(re.fullmatch(r"[A-Z]{2,3}|\S{0,9}\d\S{0,9}", line.rest))
    is_whose = not line.label or bare_label(line.label) in ROLES
    return not (is_whose and (is_name or is_code)) or line.rest.endswith(_SENTENCE_END)

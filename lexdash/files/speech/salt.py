"""SALT's lines: a `$` line names the speakers, and each utterance starts with an initial."""

import re

from lexdash.files.speech.transcript import Notation, Transcript, Turn

_SPEAKER_LINE = re.compile(r"\s*\$ ?([^\W\d][^\n]{0,200})\n")
_DETAIL = re.compile(r"\+ ?(\w[\w ]{0,30}): *(\S.*)")
_DETAIL_NAMES = {"participantid": "participant", "doe": "date", "ca": "age"}


def is_salt(text: str) -> bool:
    return bool(_SPEAKER_LINE.match(text))


def read_salt(text: str) -> Transcript:
    header, *lines = text.strip().split("\n")
    names = filter(None, map(str.strip, header[1:].split(",")))
    roles = {name[0].upper(): name for name in names}
    utterances: list[tuple[str, list[str]]] = []
    details: dict[str, str] = {}
    in_utterance = False
    for line in filter(str.strip, lines):
        if line[0] in "+-:;=":
            in_utterance = False
            if not utterances and (detail := _DETAIL.match(line)):
                key = detail[1].strip().lower()
                details[_DETAIL_NAMES.get(key, key)] = detail[2].strip()
        elif line[0].upper() in roles and line[1:2] in ("", " ", "\t", ":"):
            in_utterance = True
            utterances.append((line[0].upper(), [line[2:].strip()]))
        elif in_utterance:
            utterances[-1][1].append(line.strip())
    turns = [Turn(speaker, " ".join(parts)) for speaker, parts in utterances]
    return Transcript(turns, Notation.SALT, roles, {"": details})

"""CHAT's lines: speakers, tasks (gems), headers and the %mor tier.

The reader is tolerant: headers are optional, and nothing in a file makes it refuse.
"""

import re

from lexdash.files.speech.transcript import Notation, Transcript, Turn

_MAIN_TIER = re.compile(r"^ *\*[^\s:*]{1,20}:(?!\*)|^@Begin\b", re.M)
# A tier runs on until the next one starts, whether or not the editor kept CHAT's tabs.
_TIER = re.compile(
    r"^ *(\*[^\s:]{1,20}(?=:)|%mor(?=:)|@[^:\n]{0,60}):?[ \t]*(.*(?:\n(?! *[*%@]).*)*)", re.M
)
_BULLET = re.compile(r"\x15[^\x15]*\x15|[•·] ?\d+_\d+ ?[•·]")
_ID_FIELDS = (
    "language",
    "corpus",
    "",
    "age",
    "sex",
    "group",
    "ses",
    "",
    "education",
    "custom",
)
_UNNAMED_TASK = "Unnamed task"


def is_chat(text: str) -> bool:
    return ("*" in text or "@Begin" in text) and bool(_MAIN_TIER.search(text))


def read_chat(text: str) -> Transcript:
    turns: list[Turn] = []
    roles: dict[str, str] = {}
    details: dict[str, dict[str, str]] = {}
    gems = _Gems()
    for name, content in _TIER.findall(text):
        if name[0] == "*":
            turns.append(Turn(name[1:], _BULLET.sub("", content).strip(), gems.current))
        elif name == "%mor":
            if turns:
                speaker, said, tasks, _ = turns[-1]
                turns[-1] = Turn(speaker, said, tasks, content)
        elif name == "@Participants":
            entries = filter(None, map(str.split, content.split(",")))
            roles.update({entry[0]: entry[-1] for entry in entries})
        elif name == "@ID" and len(fields := content.strip().split("|")) > 2:
            about = zip(_ID_FIELDS, map(str.strip, fields), strict=False)
            details[fields[2]] = {key: value for key, value in about if key and value}
            if len(fields) > 7 and fields[7]:
                roles[fields[2]] = fields[7]
        elif name == "@Date":
            details.setdefault("", {"date": content.strip()})
        else:
            gems.see(name.strip(), " ".join(content.split()))
    return Transcript(turns, Notation.CHAT, roles, details)


class _Gems:
    """The tasks under way. `@G` runs to the next `@G`; `@Bg` and `@Eg` pairs may overlap."""

    MOST_OPEN = 10

    def __init__(self) -> None:
        self.current: tuple[str, ...] = ()
        self._running: list[str] = []
        self._opened: list[str] = []

    def see(self, header: str, label: str) -> None:
        label = label or _UNNAMED_TASK
        if header == "@G":
            self._running = [label]
        elif header == "@Bg":
            self._running = []
            self._opened = [*self._opened, label][-self.MOST_OPEN :]
        elif header == "@Eg" and label in self._opened:
            self._opened.remove(label)
        elif header == "@Eg":
            self._running = []
            self._opened = self._opened[:-1]
        self.current = tuple(dict.fromkeys(self._running + self._opened))

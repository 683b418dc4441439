"""A transcript's turns, and which of its speakers is the participant."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from lexdash.errors import InputError
from lexdash.phrasing import listed, quoted

UNLABELLED = "(no label)"

PARTICIPANT_LABELS = frozenset(
    "par chi p pt pwa pat participant patient client child subject interviewee".split()
) | {"target child", "target adult", "person with aphasia"}
EXAMINER_LABELS = frozenset(
    "inv exa exm ex e t int cln clin slp slt examiner investigator clinician therapist "
    "interviewer researcher experimenter tester assessor doctor".split()
) | {"speech therapist", "student clinician"}


class Notation(Enum):
    """The codes that the turns are written in."""

    PLAIN = "plain"
    CHAT = "CHAT"
    SALT = "SALT"


class Turn(NamedTuple):
    speaker: str
    """Empty for a heading, which nobody said."""
    text: str
    tasks: tuple[str, ...] = ()
    mor: str = ""
    """CHAT's morphology tier."""


@dataclass(frozen=True, slots=True, eq=False)
class Transcript:
    turns: list[Turn]
    notation: Notation = Notation.PLAIN
    roles: dict[str, str] = field(default_factory=dict)
    details: dict[str, dict[str, str]] = field(default_factory=dict)
    """Metadata by speaker; under "" that of the whole recording."""
    from_captions: bool = False

    @property
    def speakers(self) -> list[str]:
        return [name for name in dict.fromkeys([turn.speaker for turn in self.turns]) if name]

    def participants(self, named: Collection[str] = ()) -> list[str]:
        """Whose words to count: the speakers `named`, else the one that the labels point to.

        Who talks most is never used: in non-fluent aphasia that is the clinician.
        """
        speakers = self.speakers
        if speakers in ([], [UNLABELLED]):
            return speakers
        choices = listed(map(quoted, speakers), last="or")
        if named:
            wanted = {name.casefold().strip("*: ") for name in named}
            if found := [
                name
                for name in speakers
                if wanted & {name.casefold().strip("*: "), self.roles.get(name, name).casefold()}
            ]:
                return found
            missing = listed(map(quoted, named), last="or")
            raise InputError(f"There is no speaker {missing}. Choose {choices}.")
        kinds = {name: bare_label(self.roles.get(name) or name) for name in speakers}
        for candidates in (
            [name for name in speakers if kinds[name] in PARTICIPANT_LABELS],
            [name for name in speakers if name in ("PAR", "CHI")],
            [name for name in speakers if not {kinds[name], bare_label(name)} & EXAMINER_LABELS],
        ):
            if len(candidates) == 1:
                return candidates
        raise InputError(f"It is not clear whose words to count. Choose the speaker: {choices}.")


def bare_label(label: str) -> str:
    """'Patient 2 (Mr A)' as 'patient'."""
    return re.sub(r"[\W\d_]+", " ", label.partition("(")[0]).strip().casefold()

"""The settings that decide which words count, and the reasons for setting one aside."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Literal

Convention = Literal["lexdash", "clan"]
Unit = Literal["forms", "lemmas", "content"]

FILLERS = ("um", "umm", "uh", "uhh", "uhm", "er", "erm", "ah", "eh", "hm", "hmm", "mm", "mmm")
# These are everyday words in German, Dutch, Portuguese or the Scandinavian languages.
_WORDS_ELSEWHERE = ("um", "er")
UNIT_NAMES: dict[Unit, str] = {
    "forms": "word forms",
    "lemmas": "lemmas",
    "content": "content lemmas",
}


@dataclass(frozen=True)
class Rules:
    convention: Convention = "lexdash"
    """"clan" counts exactly what CLAN's FREQ counts."""
    fillers: tuple[str, ...] | None = None
    """By default the usual ones of the language."""
    keep_repetitions: bool = False
    spoken_forms: bool = False
    """Count `tat`, and not its target, in CHAT's `tat [: cat]`."""
    complete_only: bool = False
    """Drop SALT utterances that are broken off or partly unintelligible."""
    edits: tuple[tuple[str, str], ...] = ()
    """Pairs of a word and what to count in its place; nothing leaves it out."""
    unit: Unit = "forms"
    language: str = "en"

    @property
    def as_clan(self) -> bool:
        return self.convention == "clan"

    @property
    def fillers_in_use(self) -> tuple[str, ...]:
        if self.as_clan:
            return ()
        return default_fillers(self.language) if self.fillers is None else self.fillers


def default_fillers(language: str) -> tuple[str, ...]:
    if language == "en":
        return FILLERS
    shared = (filler for filler in FILLERS if filler not in _WORDS_ELSEWHERE)
    return (*shared, "äh", "ähm", "euh", "ehm", "э", "ээ", "эм")


class Aside(Enum):
    """Why a token is not counted, as a singular noun."""

    FILLER = "filler"
    REPETITION = "repeated or revised word"
    FRAGMENT = "fragment"
    UNINTELLIGIBLE = "unintelligible word"
    NEOLOGISM = "neologism"
    EXCLUDED = "excluded word"
    REPLACED = "replaced word"
    FUNCTION_WORD = "function word"
    CODE = "code or note"

    def __iter__(self) -> Iterator[str]:
        """No words: so a run of verdicts can be chained without looking at their types."""
        return iter(())


Verdict = tuple[str, ...] | Aside
"""The words that a token counts as, or why it does not count. Punctuation counts as no words."""


def set_aside(
    verdicts: list[Verdict], reason: Aside, start: int = 0, stop: int | None = None
) -> None:
    """Strike the counted words in a stretch. Tokens already set aside keep their own reason."""
    verdicts[start:stop] = [reason if v and type(v) is tuple else v for v in verdicts[start:stop]]

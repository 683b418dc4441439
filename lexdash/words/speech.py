"""What the readers of plain speech, CHAT and SALT have in common."""

import re
from abc import ABC, abstractmethod

import regex

from lexdash.words.rules import Rules, Verdict
from lexdash.words.tokens import Lookup, fold


class Speech(ABC):
    """One notation: `pattern` finds a turn's tokens, and `judge` says what each counts as."""

    pattern: "re.Pattern[str] | regex.Pattern[str]"

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._fillers = set(map(fold, rules.fillers_in_use))
        self._verdicts = Lookup(self._judge_token)

    @abstractmethod
    def judge(self, tokens: list[str]) -> list[Verdict]:
        """A verdict for each token of one turn."""

    @abstractmethod
    def _judge_token(self, token: str) -> Verdict:
        """What the token counts as on its own."""

    def _is_filler(self, word: str) -> bool:
        """A filler is one however long it is drawn out: 'ummmm'."""
        return word in self._fillers or re.sub(r"(.)\1{2,}", r"\1", word) in self._fillers

"""Uncoded speech. What a CHAT transcriber would have marked is found and set aside."""

from itertools import compress, count
from operator import eq

import regex

from lexdash.words.rules import Aside, Verdict
from lexdash.words.speech import Speech
from lexdash.words.tokens import WORD, fold

_NOTE = r"\[[^\[\]]{0,200}\]|\(\(?[^()]{0,200}\)\)?(?!\p{L})|\{[^{}]{0,200}\}"
_EVENT = r"[*<](?i:laugh|sigh|cough|pause|point|gestur|nod|shrug|unintel|inaud)[\p{L} ]{0,40}[*>]"
_SENTENCE_END = (".", "?", "!")
_UNINTELLIGIBLE = regex.compile(r"x{3,}|yyy|www")
_LONGEST_REPEATED_PHRASE = 3
_PREFIXES = ("re", "de", "co")


class PlainSpeech(Speech):
    pattern = regex.compile(
        rf"{WORD}(?:\(\p{{L}}{{1,9}}\))?(?:-(?!-))?"  # word, goin(g), b-
        rf"|\(\p{{L}}{{1,9}}\){WORD}|{_NOTE}|{_EVENT}"  # (be)cause, [laughs]
        r"|\.{2,}|[.?!]"  # an ellipsis is a pause inside the sentence
    )

    def judge(self, tokens: list[str]) -> list[Verdict]:
        verdicts = list(map(self._verdicts.__getitem__, tokens))
        if not (self._rules.keep_repetitions or self._rules.as_clan):
            _set_aside_repetitions(verdicts)
        return verdicts

    def _judge_token(self, token: str) -> Verdict:
        if token.startswith(_SENTENCE_END):
            return () if len(token) == 1 else Aside.CODE
        if token[0] in "[{(*<" and token[-1] in "]})*>":
            return Aside.CODE
        token = token.replace("(", "").replace(")", "")
        word = fold(token)
        if _UNINTELLIGIBLE.fullmatch(word):
            return Aside.UNINTELLIGIBLE
        if self._rules.as_clan:
            return (token,)
        if self._is_filler(word.rstrip("-")):
            return Aside.FILLER
        return Aside.FRAGMENT if word.endswith("-") else (_without_stutter(word),)


def _without_stutter(word: str) -> str:
    """'b-b-boy' as 'boy', leaving 'bye-bye' and 're-read' alone."""
    *starts, last = word.split("-")
    is_stutter = all(
        last.startswith(s) and s not in _PREFIXES and (s != last or s == "i") for s in starts
    )
    return last if is_stutter and last.isalpha() else word


def _set_aside_repetitions(verdicts: list[Verdict]) -> None:
    """Of a word or short phrase said again at once within a sentence, keep the last saying."""
    # Fillers, fragments and notes may come between; a sentence end or a lost word may not.
    lost = Aside.UNINTELLIGIBLE
    in_play = [type(verdict) is tuple or verdict is lost for verdict in verdicts]
    said = list(compress(verdicts, in_play))
    for length in range(1, _LONGEST_REPEATED_PHRASE + 1):
        repeated: list[int] = []
        for start in compress(count(), map(eq, said, said[length:])):
            phrase = said[start : start + length]
            if (
                phrase == said[start + length : start + 2 * length]
                and not (repeated and start <= repeated[-1])
                and () not in phrase
                and lost not in phrase
            ):
                repeated += range(start, start + length)
        if repeated:
            places = list(compress(count(), in_play))
            for position in repeated:
                verdicts[places[position]], in_play[places[position]] = Aside.REPETITION, False
            said = list(compress(verdicts, in_play))

"""SALT's conventions. Words are counted by their roots, as SALT counts them."""

import re

from lexdash.words.rules import Aside, Verdict, set_aside
from lexdash.words.speech import Speech
from lexdash.words.tokens import fold, split_words


class SaltSpeech(Speech):
    pattern = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|[()<>^]|[^\s(){}\[\]<>^]+")

    def judge(self, tokens: list[str]) -> list[Verdict]:
        verdicts = list(map(self._verdicts.__getitem__, tokens))
        depth = start = 0
        for place, token in enumerate(tokens):
            if token == "(":
                start = start if depth else place
                depth += 1
            elif token == ")" and depth:
                depth -= 1
                is_aside_remark = tokens[start + 1] == "("
                if not depth and (is_aside_remark or not self._rules.keep_repetitions):
                    reason = Aside.EXCLUDED if is_aside_remark else Aside.REPETITION
                    set_aside(verdicts, reason, start, place)
        if self._rules.complete_only and (
            Aside.UNINTELLIGIBLE in verdicts or _is_broken_off(tokens)
        ):
            set_aside(verdicts, Aside.EXCLUDED)
        return verdicts

    def _judge_token(self, token: str) -> Verdict:
        token = token.strip('.,!?~"“”')
        if token.startswith(("{", "[", "*", "%", ":", ";")) or re.fullmatch(r"\d+:\d\d", token):
            return Aside.CODE
        if token.endswith("*"):
            return Aside.FRAGMENT
        if re.fullmatch("[xX]{1,3}", token):
            return Aside.UNINTELLIGIBLE
        spoken, _, root = token.partition("|")
        root = (spoken if self._rules.spoken_forms else root or spoken).partition("/")[0]
        words = tuple(map(fold, split_words(root)))
        return Aside.FILLER if len(words) == 1 and self._is_filler(words[0]) else words


def _is_broken_off(tokens: list[str]) -> bool:
    """A closing > ends an abandoned utterance, unless it closes an <overlap>."""
    last = next((token for token in reversed(tokens) if token[0] not in "[{"), "")
    return last == "^" or (last == ">" and tokens.count(">") > tokens.count("<"))

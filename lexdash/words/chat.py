"""CHAT's main tier: which tokens are words, and what the bracketed codes do to them."""

import re
from itertools import chain

import regex

from lexdash.words.rules import Aside, Verdict, set_aside
from lexdash.words.speech import Speech
from lexdash.words.tokens import fold

_RETRACINGS = ("[/]", "[//]", "[///]", "[/-]", "[/?]")
_NON_WORDS = {"&-": Aside.FILLER, "&+": Aside.FRAGMENT, "&~": Aside.FRAGMENT}
_REPEAT_COUNT = re.compile(r"\[x ?(\d\d?)\]")
_PAUSE = re.compile(r"\([\d:.]+\)")
_PUNCTUATION = re.compile(r"[,;!?.“”\"„‡…–—]+")
_REPEATED_SEGMENT = re.compile("↫[^↫]*↫")
# Lengthening, stress, overlap, pitch and voice marks, which may stand inside a word.
_DELIVERY = regex.compile(r"[⌈⌉⌊⌋]\d?|[():^ˈˌ/‹›〔〕⁎⁑⁇Ϋ∙Ἡ\p{Cc}]|(?![+=~])[\p{Sm}\p{So}]")
_WORD_AND_SUFFIX = re.compile(r"([^@$]*)(.*)")
_HAS_LETTER = regex.compile(r"[\p{L}\p{N}]")
_DEEPEST_GROUP = 8


class ChatSpeech(Speech):
    pattern = re.compile(r"[^\s<>\[\]+][^\s<>\[\]]*|\[[^\[\]]*\]|[<>]|\+<?[^\s<>\[\]]*")

    def judge(self, tokens: list[str]) -> list[Verdict]:
        verdicts = list(map(self._verdicts.__getitem__, tokens))
        if "[" in "".join(tokens):
            self._apply_codes(tokens, verdicts)
        return verdicts

    def _apply_codes(self, tokens: list[str], verdicts: list[Verdict]) -> None:
        """A code acts on the word or <group> before it, across any other codes."""
        groups: list[int] = []
        start = 0
        for place, token in enumerate(tokens):
            if token == "<":
                groups = [*groups[-_DEEPEST_GROUP:], place]
            elif token == ">":
                start = groups.pop() if groups else start
            elif token[0] == "[":
                start = self._apply_code(token, verdicts, start, place)
            elif verdicts[place] and not _PAUSE.fullmatch(token):
                start = place
        if "[+ exc]" in tokens and not self._rules.as_clan:
            set_aside(verdicts, Aside.EXCLUDED)

    def _apply_code(self, code: str, verdicts: list[Verdict], start: int, place: int) -> int:
        """Act on `verdicts[start:place]`, and return where a following code's scope starts."""
        rules = self._rules
        if code in _RETRACINGS and not rules.keep_repetitions:
            set_aside(verdicts, Aside.REPETITION, start, place)
        elif code == "[e]" and not rules.as_clan:
            set_aside(verdicts, Aside.EXCLUDED, start, place)
        elif code.startswith("[: "):
            targets = [self._verdicts[word] for word in code[3:-1].split()]
            if Aside.NEOLOGISM in targets:
                set_aside(verdicts, Aside.NEOLOGISM, start, place)
            elif rules.spoken_forms:
                return start
            else:
                verdicts[start:place] = [
                    Aside.REPLACED if v is Aside.NEOLOGISM else v for v in verdicts[start:place]
                ]
                set_aside(verdicts, Aside.REPLACED, start, place)
                verdicts[place] = tuple(chain.from_iterable(targets))
        elif rules.keep_repetitions and (times := _REPEAT_COUNT.fullmatch(code)):
            words = tuple(chain.from_iterable(verdicts[start:place]))
            if len(words) <= 20:  # nested counts would otherwise multiply without bound
                verdicts[place] = words * (int(times[1]) - 1)
        else:
            return start
        return place

    def _judge_token(self, token: str) -> Verdict:
        if token.startswith("[") or _PAUSE.fullmatch(token):
            return Aside.CODE
        token = token.lstrip('“"‹〔°')
        if token.startswith("&"):
            if token[1:2].isalpha():  # older files mark fillers and fragments alike
                return Aside.FILLER if token[1:] in self._fillers else Aside.FRAGMENT
            return _NON_WORDS.get(token[:2], Aside.CODE)
        if token.startswith(("0", "+")):
            return Aside.CODE
        verdicts = [self._judge_word(part) for part in _PUNCTUATION.split(token)]
        words = tuple(chain.from_iterable(verdicts))
        return words or next((verdict for verdict in verdicts if verdict), ())

    def _judge_word(self, token: str) -> Verdict:
        word, suffix = _WORD_AND_SUFFIX.findall(token)[0]
        word = _DELIVERY.sub("", _REPEATED_SEGMENT.sub("", word))
        if not _HAS_LETTER.search(word):
            return ()
        if word in ("xxx", "yyy", "www"):
            return Aside.UNINTELLIGIBLE
        if self._rules.as_clan:
            return (word + suffix,)
        word, form = fold(word), _DELIVERY.sub("", suffix.partition("$")[0])
        if word in ("xx", "yy", "xxx"):
            return Aside.UNINTELLIGIBLE
        if form == "@n":
            return Aside.NEOLOGISM
        if form == "@fp" or self._is_filler(word):
            return Aside.FILLER
        return Aside.FRAGMENT if word.endswith("-") else (word,) if word else ()

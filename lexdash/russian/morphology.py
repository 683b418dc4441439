"""The one door to rumorph. Its dictionary is opened when a word is first looked up."""

import re
from collections.abc import Sequence
from functools import cache
from types import SimpleNamespace
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from rumorph import Analyzer

_GAP = re.compile(r"\.{2,}|…|_+")
# What school exercises leave out, likeliest first. Some gaps are traps, and take nothing.
_FILLINGS = (*"оаеияьнтдсзбпвфгкжшлуыюъ", "")
# A text with no full stops is one sentence, and the tagger takes 2 kB for each of its tokens.
_LONGEST_CONTEXT = 1_000


class Tag(Protocol):
    """One reading of a word, in the terms of Universal Dependencies."""

    @property
    def lemma(self) -> str: ...
    @property
    def pos(self) -> str: ...
    @property
    def feats(self) -> dict[str, str]: ...


# rumorph has no reading for a token that is invisible, such as the joiner inside an emoji.
_UNREADABLE: Tag = SimpleNamespace(lemma="", pos="X", feats={})


def fold(word: str) -> str:
    """The spelling under which words are compared."""
    return word.lower().replace("ё", "е")


def tag(tokens: Sequence[str]) -> list[Tag]:
    """The likeliest reading of each token of a sentence. Threads can share the work."""
    sentence = without_yo(" ".join(tokens))
    plain = list(map(_filled, sentence.split())) if _GAP.search(sentence) else sentence.split()
    stretches = (plain[at : at + _LONGEST_CONTEXT] for at in range(0, len(plain), _LONGEST_CONTEXT))
    ranked = (readings for part in stretches for readings in _analyzer().analyze_sentence(part))
    return [readings[0] if readings else _UNREADABLE for readings in ranked]


def is_known(word: str) -> bool:
    return _analyzer().is_known(fold(word))


def likeliest_pos(word: str) -> str:
    """A word's commonest part of speech, whatever stands around it."""
    return _readings(word)[0].pos


def could_be_name(word: str) -> bool:
    """True for anything but a plain verb, pronoun, adverb or function word."""
    readings = _readings(word)
    return readings[0].pos in ("NOUN", "ADJ", "X") or any(r.pos == "PROPN" for r in readings[:2])


def _readings(word: str) -> Sequence[Tag]:
    return _analyzer().analyze(without_yo(word)) or [_UNREADABLE]


def without_yo(text: str) -> str:
    """Most Russian is printed with е for ё, and a text must measure the same either way."""
    return text.replace("ё", "е").replace("Ё", "Е")


def _filled(token: str) -> str:
    """A gap-fill word (м..локо) as the dictionary has it, if one letter makes it so."""
    if not (token[0].isalpha() and _GAP.search(token)):
        return token
    return next(filter(is_known, (_GAP.sub(letter, token) for letter in _FILLINGS)), token)


@cache
def _analyzer() -> "Analyzer":
    from rumorph import Analyzer

    return Analyzer()

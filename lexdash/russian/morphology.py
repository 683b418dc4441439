"""The one door to rumorph. Its dictionary is opened when a word is first looked up."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from rumorph import Analysis, Analyzer

_GAP = re.compile(r"\.{2,}|…|_+")
# What school exercises leave out, likeliest first. Some gaps are traps, and take nothing.
_FILLINGS = (*"оаеияьнтдсзбпвфгкжшлуыюъ", "")


class Tag(NamedTuple):
    lemma: str
    pos: str
    """A Universal Dependencies part of speech."""
    feats: dict[str, str]


def fold(word: str) -> str:
    """The spelling under which words are compared."""
    return word.lower().replace("ё", "е")


def tag(tokens: Sequence[str]) -> list[Tag]:
    """The likeliest reading of each token of a sentence. Threads can share the work."""
    # Most Russian is printed with е for ё, and a text must measure the same either way.
    plain = [token.replace("ё", "е").replace("Ё", "Е") for token in tokens]
    if _GAP.search(" ".join(plain)):
        plain = list(map(_filled, plain))
    readings = _analyzer().analyze_sentence(plain)
    return [Tag(best.lemma, best.pos, best.feats) for best, *_ in readings]


def is_known(word: str) -> bool:
    return _analyzer().is_known(fold(word))


def likeliest_pos(word: str) -> str:
    """A word's commonest part of speech, whatever stands around it."""
    return _readings(word)[0].pos


def could_be_name(word: str) -> bool:
    """True for anything but a plain verb, pronoun, adverb or function word."""
    readings = _readings(word)
    return readings[0].pos in ("NOUN", "ADJ", "X") or any(r.pos == "PROPN" for r in readings[:2])


def _readings(word: str) -> list["Analysis"]:
    return _analyzer().analyze(word.replace("ё", "е").replace("Ё", "Е"))


def _filled(token: str) -> str:
    """A gap-fill word (м..локо) as the dictionary has it, if one letter makes it so."""
    if not (token[0].isalpha() and _GAP.search(token)):
        return token
    return next(filter(is_known, (_GAP.sub(letter, token) for letter in _FILLINGS)), token)


@cache
def _analyzer() -> "Analyzer":
    from rumorph import Analyzer

    return Analyzer()

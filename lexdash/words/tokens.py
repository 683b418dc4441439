"""What a written word is, in any alphabet."""

import unicodedata
from collections.abc import Callable
from typing import Generic, TypeVar

import regex

T = TypeVar("T")

# Apostrophes, hyphens and underscores join letters; points, commas and colons join digits.
_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+"
WORD = rf"{_RUN}(?:(?:['’ʼ`´_‐‑-]|(?<=\d)[.,:](?=\d)){_RUN})*+"

_WORD = regex.compile(WORD)
_ONE_SPELLING = str.maketrans("’ʼ`´‐‑", "''''--")


def fold(word: str) -> str:
    """The spelling under which a word is counted: lower case, one apostrophe, one hyphen."""
    return unicodedata.normalize("NFKC", word.translate(_ONE_SPELLING)).lower()


def split_words(text: str) -> list[str]:
    """Every word of written text, as it is spelled there. Nothing is set aside."""
    return _WORD.findall(text)


class Lookup(dict[str, T], Generic[T]):
    """Applies a function once to each distinct token. It lives no longer than its batch."""

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, token: str) -> T:
        value = self[token] = self._function(token)
        return value

"""Lemmas by dictionary, from simplemma, with contractions and corrections for English."""

import csv
import re
from functools import cache
from importlib.resources import files

from lexdash.errors import InputError
from lexdash.phrasing import quoted

LANGUAGES = {
    "en": "English",
    "ca": "Catalan",
    "cs": "Czech",
    "cy": "Welsh",
    "da": "Danish",
    "de": "German",
    "el": "Greek",
    "es": "Spanish",
    "et": "Estonian",
    "fa": "Persian",
    "fi": "Finnish",
    "fr": "French",
    "ga": "Irish",
    "hi": "Hindi",
    "hu": "Hungarian",
    "id": "Indonesian",
    "is": "Icelandic",
    "it": "Italian",
    "lt": "Lithuanian",
    "lv": "Latvian",
    "nb": "Norwegian",
    "nl": "Dutch",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "ru": "Russian",
    "sk": "Slovak",
    "sl": "Slovene",
    "sv": "Swedish",
    "tr": "Turkish",
    "uk": "Ukrainian",
}

_CONTRACTION = re.compile(r"(.+?)(n't|'(?:s|re|ve|ll|d|m))")
_FUSED = {
    "cannot": ("can", "not"),
    "gonna": ("going", "to"),
    "wanna": ("want", "to"),
    "gotta": ("got", "to"),
    "let's": ("let", "us"),
    "ain't": ("is", "n't"),
}
# Closed classes, where a dictionary of spellings cannot know the grammar.
_GRAMMAR = {
    "n't": "not",
    "ca": "can",
    "wo": "will",
    "sha": "shall",
    "'s": "be",
    "'re": "be",
    "'m": "be",
    "'ve": "have",
    "'ll": "will",
    "'d": "would",
    "an": "a",
    "me": "i",
    "him": "he",
    "us": "we",
    "them": "they",
    "these": "this",
    "those": "that",
} | {word: word for word in "could would should might my your his her its our their".split()}
_TAKES_IS = {"he", "she", "it", "that", "there", "here", "what", "who", "where", "how", "when"}


class Lemmatizer:
    def __init__(self, language: str = "en") -> None:
        from simplemma import Lemmatizer as Dictionary
        from simplemma.strategies import DictionaryLookupStrategy

        if language not in LANGUAGES:
            raise InputError(
                f"There is no dictionary for the language {quoted(language)}. "
                f"Choose one of {', '.join(LANGUAGES)}."
            )
        self._language = language
        # simplemma's own cache would keep users' words for the life of the process.
        self._dictionary = Dictionary(cache_max_size=0)
        self._lookup = DictionaryLookupStrategy()

    def split(self, word: str) -> tuple[str, ...]:
        """A lower-case English contraction as its words. After a noun, 's is a possessive."""
        if self._language != "en":
            return (word,)
        if word in _FUSED:
            return _FUSED[word]
        if not (parts := _CONTRACTION.fullmatch(word)):
            return (word,)
        return (parts[1],) if parts[2] == "'s" and parts[1] not in _TAKES_IS else parts.groups()

    def lemma(self, word: str) -> str:
        if self._language == "en" and (known := _english_exceptions().get(word)):
            return known
        return self._dictionary.lemmatize(word, self._language).lower() if word else word

    def knows(self, word: str) -> bool:
        parts = [part for piece in re.split(r"[-+_]", word) for part in self.split(piece)]
        return all(
            not part
            or part[0].isdigit()
            or (self._language == "en" and part in english_function_words())
            or self._lookup.get_lemma(part, self._language) is not None
            for part in parts
        )


@cache
def english_function_words() -> frozenset[str]:
    return frozenset(_read_list("english_function_words.txt"))


@cache
def _english_exceptions() -> dict[str, str]:
    corrections = csv.DictReader(_read_list("english_lemma_corrections.csv"))
    return {row["word"]: row["better"] for row in corrections} | _GRAMMAR


def _read_list(name: str) -> list[str]:
    return files(__package__).joinpath("lists", name).read_text("utf-8").splitlines()

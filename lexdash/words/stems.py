"""Written answers to the units that are compared between them: stems, lemmas or plain forms."""

import re
from collections.abc import Callable
from typing import Literal

from lexdash.errors import InputError
from lexdash.phrasing import quoted
from lexdash.words import lemmas
from lexdash.words.tokens import fold

Unit = Literal["stems", "lemmas", "forms"]

_LEMMAS_ONLY = {"cy", "is", "lv", "sk", "sl", "uk"}
_STEMS_ONLY = {
    "ar": "Arabic",
    "eo": "Esperanto",
    "eu": "Basque",
    "hy": "Armenian",
    "ne": "Nepali",
    "sr": "Serbian",
    "st": "Sesotho",
    "ta": "Tamil",
    "yi": "Yiddish",
}
LANGUAGES = dict(
    sorted((lemmas.LANGUAGES | _STEMS_ONLY).items(), key=lambda item: (item[0] != "en", item[1]))
)

# Articles, conjunctions and prepositions. Negations stay, and so do in, out, on, off, through, up
# and down, which carry the science in answers such as "breathed out".
_STOP_WORDS = {
    "en": "a an the and or but so yet because although though while whereas if unless whether "
    "than that when since as about across after against along among around at before between by "
    "during for from into of onto over per to toward towards under until upon via with within",
    "de": "der die das den dem des ein eine einen einem einer eines und oder aber weil dass wenn "
    "als wie ob denn an am bei beim für mit nach von vom zu zum zur um über unter zwischen",
    "es": "el la los las un una unos unas y e o u pero porque que si cuando aunque a al con de "
    "del desde entre hacia hasta para por según sobre",
    "fr": "le la les un une des et ou mais donc car que si quand parce à au aux avec chez de du "
    "depuis entre par pendant pour vers",
    "it": "il lo la i gli le un uno una e ed o ma perché che se quando a al alla con da dal dalla "
    "di del della dei delle per tra fra",
    "nl": "de het een en of maar want omdat dat als dan terwijl aan bij met naar om over te tot "
    "tussen van voor",
    "pt": "o a os as um uma uns umas e ou mas porque que se quando ao à com de do da dos das "
    "desde entre para por pelo pela sobre",
    "ru": "и а но или что чтобы если когда потому как к ко о об от по при про с со у для до между",
}

# A small capital is a letter that folding leaves alone and that nobody types.
NAME_A = "ᴀ"
_LONE_A = re.compile(r"[Aa](?<![\w'’-].)(?![\w'’-])")
_NEVER_AFTER_AN_ARTICLE = re.compile(
    r" *(?:[,.;:!?)&\n]|$|(?:and|or|is|are|was|were|has|does|will|would|[bc])\b(?![-/]))", re.I
)
_INSIDE_A_SENTENCE = re.compile(r"[\w,;&][ (\"“/]+$")


def stop_words(language: str = "en") -> tuple[str, ...]:
    """The words that maps leave out by default. Most languages have no list."""
    return tuple(_STOP_WORDS.get(language, "").split())


def mark_names(text: str, language: str = "en") -> str:
    """The text with `NAME_A` for each A that is a name ("bulb A") and not an article."""
    shouted = text.isupper()

    def respell(letter: re.Match[str]) -> str:
        start, end = letter.span()
        is_name = (language == "en" and _NEVER_AFTER_AN_ARTICLE.match(text, end)) or (
            letter[0] == "A"
            and not shouted
            and _INSIDE_A_SENTENCE.search(text, max(0, start - 4), start)
        )
        return NAME_A if is_name else letter[0]

    return _LONE_A.sub(respell, text)


def reducer(unit: Unit = "stems", language: str = "en") -> Callable[[str], str]:
    """The function from a word as written to the key under which it is counted."""
    if language not in LANGUAGES:
        raise InputError(
            f"There is no language {quoted(language)}. Choose one of {', '.join(LANGUAGES)}."
        )
    if unit == "forms":
        return fold
    if unit not in ("stems", "lemmas"):
        raise InputError(f"Words are counted as stems, lemmas or forms, not as {quoted(unit)}.")
    if language in (_LEMMAS_ONLY if unit == "stems" else _STEMS_ONLY):
        other = "lemmas" if unit == "stems" else "stems"
        raise InputError(f"There are no {unit} for {LANGUAGES[language]}. Count {other} instead.")
    shorten: Callable[[str], str]
    if unit == "lemmas":
        shorten = lemmas.Lemmatizer(language).lemma
    else:
        from Stemmer import Stemmer

        shorten = Stemmer("no" if language == "nb" else language, 0).stemWord
    return lambda word: word if word == NAME_A else shorten(fold(word))

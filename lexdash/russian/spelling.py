"""One spelling for a text, however it was typed, typeset or scanned."""

import re

from lexdash.files.documents import tidy
from lexdash.russian.morphology import is_known

# NFC has already built й and ё, which stripping every combining mark would destroy. It has also
# built ѐ and ѝ, which in Russian are only stressed vowels. The invisible joiners and
# direction marks that web pages leave inside words go too.
_STRESS = re.compile("[\u0300\u0301\u200c-\u200fѐѝЀЍ]|(?<=[аеёиоуыэюя])´")
_UNSTRESSED = {"ѐ": "е", "ѝ": "и", "Ѐ": "Е", "Ѝ": "И"}

_LATIN_TWINS, _CYRILLIC_TWINS = "aeopcyxABEKMHOPCTXYëË", "аеорсухАВЕКМНОРСТХУёЁ"
# Typesetters without a stress mark borrow accented Latin vowels.
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS + "káéóýàèòÁÉÓ", _CYRILLIC_TWINS + "каеоуаеоАЕО")
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)

_LATIN, _CYRILLIC = "A-Za-zÀ-ÖØ-öø-ÿ", "А-Яа-яЁё"
_HAS_LATIN, _HAS_CYRILLIC = re.compile(f"[{_LATIN}]"), re.compile(f"[{_CYRILLIC}]")
_WORD_WITH_LATIN = re.compile(
    f"(?<![{_LATIN}{_CYRILLIC}])[{_CYRILLIC}]*+[{_LATIN}][{_LATIN}{_CYRILLIC}]*+"
)
_ROMAN_NUMERAL = re.compile("[IVX]+")
_CYRILLIC_TENS = re.compile(r"ХХХ?(?!\w)(?<!\wХХХ)")
_CONTEXT = 12


def normalise(text: str) -> str:
    """The text without stress marks, soft hyphens and Latin letters that stand for Russian ones."""
    text = _STRESS.sub(lambda mark: _UNSTRESSED.get(mark[0], ""), tidy(text))
    text = _CYRILLIC_TENS.sub(lambda tens: "X" * len(tens[0]), text)
    return _WORD_WITH_LATIN.sub(_in_one_script, text) if _HAS_LATIN.search(text) else text


def _in_one_script(found: re.Match[str]) -> str:
    word = found[0]
    russian, latin = word.translate(_TO_CYRILLIC), word.translate(_TO_LATIN)
    if _HAS_LATIN.search(russian) or _ROMAN_NUMERAL.fullmatch(latin):
        return word if _HAS_CYRILLIC.search(latin) else latin
    if _HAS_CYRILLIC.search(word):
        return russian
    # Every letter is a look-alike: "co" is Russian in "co мной", and "a" is not in "is a cat".
    around = found.string[max(0, found.start() - _CONTEXT) : found.end() + _CONTEXT]
    surely_latin = len(_HAS_LATIN.findall(around.translate(_TO_CYRILLIC)))
    is_among_russian = 2 * len(_HAS_CYRILLIC.findall(around)) > surely_latin
    return russian if is_among_russian and (len(word) == 1 or is_known(russian)) else word

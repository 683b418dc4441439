"""A paragraph to its sentences, and a sentence to its tokens.

razdel finds the sentence ends. It was tuned on news, where "р." is a river and "М." an initial, so
the ends that it misses in textbooks are added, and a few that it finds are taken back.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

import razdel

from lexdash.russian.morphology import could_be_name, likeliest_pos, without_yo

_LETTERS = r"[^\W\d_]+"
TOKEN = re.compile(
    rf"""[А-ЯЁ]\.(?=[ ]?[А-ЯЁ])                                    # an initial
       | {_LETTERS} (?: [-‐‑'’]{_LETTERS} | -\d+                   # кто-то, Ту-154
                      | (?:\.\.\.?|…|_+)[а-яё]+ )*                 # м..локо
       | \d+ (?:[-–.,:/]\d+)* (?:[-‐‑]{_LETTERS})*                 # 3,5  1/2  5-й
       | [.?!…]+ | --+ | \S""",
    re.X,
)

_MISSING_SPACE = re.compile(r"(?<=[а-яё\d»)][.!?…])(?=[А-ЯЁ])")
_DASH_WITHOUT_SPACE = re.compile(r"(?<=[.!?…:])(?=[—–] )")
_DOUBTFUL_STOP = re.compile(
    r"(?<![^\W\d])(?P<word>[^\W\d]{1,4})\.(?= [—–«\"-]{0,2} ?(?P<next>[А-ЯЁ][а-яё]*+\.?+))"
)
_SPEECH_AFTER_COLON = re.compile(r":(?= (?:[—–]|--?) ?[А-ЯЁ])")
# A quotation that follows no colon, and after which the sentence goes on, is a title.
_TITLE = re.compile(r"(?<=\w )«[^«»]{1,120}(?<![.!?…])»(?=[.,;]| [а-яё])")

_UNITS = frozenset(
    "р руб к коп долл мм см дм м км кг г т ц л мл га ч мин с сек шт тыс млн млрд стр кл".split()
)
_DATE = re.compile(r"(?:\b(?:\d{4}|[IVX]+)(?:-[а-я]+)? ?(?:гг?|вв?))$")
_AMOUNT = re.compile(r"\d ?$")
# Everyday words that razdel knows only as abbreviations.
_WHOLE_WORDS = frozenset("букв пол ум кит тел ком нем".split())
_LETTER_NAME = re.compile(
    r"\b(?:букв|звук|точк|точек|уг(?:ол|л)|вершин|луч|прям|отрез|сторон|фигур|центр|пункт|вариант"
    r"|витамин|класс|групп|множеств|союз|предлог)[а-яё]{0,3} (?:[А-ЯЁA-Z](?:,| и| или) )*$",
    re.I,
)
_CLAUSE = re.compile(r"[^,;:.!?]*$")
_LOOK_BACK = 120


def with_spaces(paragraph: str) -> str:
    """The paragraph with the space put back in "Мы гуляли.Шёл дождь"."""
    return _DASH_WITHOUT_SPACE.sub(" ", _MISSING_SPACE.sub(" ", paragraph))


def split_sentences(paragraph: str) -> list[str]:
    text = with_spaces(paragraph)
    plain = without_yo(text)
    ends = {found.stop for found in razdel.sentenize(plain) if not found.text.endswith(";")}
    ends.update(_missed_ends(plain))
    for title in _TITLE.finditer(plain):
        ends.difference_update(range(*title.span()))
    cuts = sorted({0, *ends, len(text)})
    pieces = (text[start:stop].strip() for start, stop in pairwise(cuts))
    return list(filter(None, pieces))


def _missed_ends(text: str) -> Iterator[int]:
    yield from (colon.end() for colon in _SPEECH_AFTER_COLON.finditer(text))
    for stop in _DOUBTFUL_STOP.finditer(text):
        before = text[max(0, stop.start() - _LOOK_BACK) : stop.start()]
        if _ends_sentence(before, stop["word"], stop["next"]):
            yield stop.end()


def _ends_sentence(before: str, word: str, following: str) -> bool:
    """Whether the full stop after a short word is an end, given that a capital follows."""
    if word in ("г", "гг", "в", "вв") and _DATE.search(before[-20:] + word):
        # "Он родился в 1799 г. Отец ..." has had its verb; "В 1857 г. Роулинсон ..." has not.
        clause = _CLAUSE.findall(before)[0].split()
        return _opens_sentence(following) or any(likeliest_pos(w) == "VERB" for w in clause)
    if word in _WHOLE_WORDS or (word in _UNITS and _AMOUNT.search(before[-2:])):
        return True
    if len(word) == 1:
        # At the start of a paragraph the letter numbers an item.
        return bool(before) and bool(_LETTER_NAME.search(before) or _opens_sentence(following))
    return (word == "им" or word in _UNITS) and _opens_sentence(following)


def _opens_sentence(word: str) -> bool:
    """True for a word that would have no capital inside a sentence."""
    is_initial = len(word) == 2 and word.endswith(".")
    return not is_initial and not could_be_name(word.removesuffix("."))

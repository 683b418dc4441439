"""What the title of a column or the label of a row says about it."""

import math
import re

from lexdash.files.columns import plain_name

_WHO = "learner|student|pupil|participant|person|subject|respondent|candidate|user|test ?taker"
_NAME_ABROAD = "nombre|nom|имя|фио|氏名"
_TOTAL = "totals?|sum|scores?|marks?|points|grade|result|(n |number )?correct"
_MAXIMUM = r"\(?(/|(out )?of|max) ?[\d ,]+\)?|\(\d+\)"
_STATED_MAXIMUM = re.compile(
    r"(?:/|\bof|\bmax\.?)\s*(\d+)(?:[.,]0+)?\)?$|(?<=[a-z] )\((\d\d+)\)$", re.I
)
_BAND = re.compile(r"(?<![^\W_])(\d+ ?k|k\d+|(?:band|level)[ _]?\d+|\d+,?000|awl)(?![^\W_])", re.I)


class Names:
    """Matches a whole title, whatever its case and punctuation."""

    def __init__(self, pattern: str) -> None:
        self._pattern = re.compile(rf"(?:{pattern})[:?]?( \(\d+\))?")

    def __call__(self, title: str) -> bool:
        return bool(self._pattern.fullmatch(plain_name(title)))


first_name = Names("(recipient ?)?(first|given) ?name|forename|vorname|prénom|nombre|имя")
last_name = Names(r"(recipient ?)?(last|family) ?name|surname|nachname|nom|apellido\S*|фамилия")
LEARNERS = (
    Names(rf"(?!user)(({_WHO})('s)? ?|full )?names?|(.* )?your (full )?name|{_NAME_ABROAD}"),
    Names(rf"({_WHO})s? ?(id|code|number|no)?|(.* )?your (student )?(id|number)"),
    Names("user ?name|(recipient ?)?e ?mail( address)?"),
    Names(r"id( number)?|pid|code|response ?id|no|nr|#|№"),
)
"""Titles that identify learners, the most readable kind first."""

total = Names(rf"((total|raw|test|quiz|final|overall) ?)?({_TOTAL}) ?({_MAXIMUM})?|sc\d+")
heading = Names("week|test|quiz|unit|class|(.* )?(totals?|scores?|marks|points|results?)( .*)?")
verdict = Names("grade|result")
"""A total only if nothing else is, as it may hold a school year or a letter."""
subtotal = Names(r".*\b(sub)?(total|sum)\b.*")
maximum = Names("(n |number of )?items|out of|max(imum)?( score)?|(points )?possible")
_background = Names(
    "age|year|school|teacher|course|section( .*)?|cohort|l1|language|country|level|date|time"
    "|timestamp|duration.*|time taken|started( on)?|completed|submitted|state|status|progress"
    r"|(start|end|recorded|completion) ?(date|time)|notes?|comments?|remarks?|feedback|percent\w*|%"
    "|average|mean|rank|sis ?id|ip ?address|external ?(data ?)?reference|location ?l.*tude"
    r"|distribution ?channel|user ?language|q (recaptcha|relevantid|url|total|ballot|dupl).*"
    r"|.* (first click|last click|page submit|click count|text|do( .+)?)"
)
_two_valued = Names(
    "gender|sex|female|male|group|class|condition|consent|finished|attempt|pass(ed)?|present"
)


_id = Names("id|pid")


def is_never_first_or_last_item(title: str) -> bool:
    """Titles that mark a fact about the learner even above a column of 0 and 1."""
    return any(names(title) for names in (_two_valued, total, LEARNERS[1], _id))


def is_about_learner(title: str) -> bool:
    """Titles that are not usually items. Any may be one, since items are named by their words."""
    kinds = (identifies, total, subtotal, maximum, item, _background, _two_valued)
    return any(names(title) for names in kinds)


def identifies(title: str) -> bool:
    return any(names(title) for names in (*LEARNERS, first_name, last_name))


def maximum_in(title: str) -> float:
    """As in "Score /30", "Total (out of 30)" or "Marks (30)"."""
    return float(found[1] or found[2]) if (found := _STATED_MAXIMUM.search(title)) else math.nan


def band_in(title: str) -> str | None:
    """As in "2K_arena", "k2-07" or "3000 level"."""
    return found[1] if (found := _BAND.search(title)) else None


item = Names("(test |target )?(item|word|question|target|stimulus|lemma)s? ?(id|name|number|no)?")
RESPONSES = (
    Names("(is )?correct|known|score|mark|points|acc(uracy)?|result"),
    Names("resp(onse)?|answer|rating|value"),
)
test_format = Names("(test |item )?format|modality")
occasion = Names("test|mode|condition|time|wave|session|occasion|attempt")

key = Names("(answer ?)?key|(correct|right) answers?|answers|solutions?")
band = Names("(frequency |word )?(band|level)s?")
item_type = Names("(item |word )?type|lexicality")
pseudoword = Names("(pseudo|non) ?(word)?|fake|foil|invented")
pseudoword_item = Names(r"(pseudo(word)?|nonword)( ?\d+| .+)|\*[^*]+")
summary = Names(
    r"((class|overall|group|item) )?(totals?|sum|average|mean|median)|maximum"
    r"|max (score|marks?|points)|points possible|(%|percent|proportion) correct|difficulty|facility"
)

"""Lemmas from CHAT's %mor tier, in the classic and the Universal Dependencies style."""

import re

_PUNCTUATION = {"cm", "punct", "beg", "end", "bq", "eq", "bq2", "eq2"}
_CONTENT = {"n", "v", "adj", "adv", "noun", "propn", "verb"}


def read_mor_item(item: str) -> list[tuple[str, bool]]:
    """Each word of one item: its lemma, and whether it is a content word.

    `pro|it~cop|be&3S` holds two words; the compound `n|+n|fire+n|man&PL` holds one, fire+man.
    """
    words = []
    for clitic in re.split(r"[~$]", item):
        tag, _, rest = clitic.partition("|")
        tag = tag.rpartition("#")[2].partition(":")[0]
        stems = [part.rpartition("|")[2] for part in rest.split("+")]
        lemma = "+".join(filter(None, (re.split(r"[-&=]", stem)[0] for stem in stems)))
        if lemma and tag not in _PUNCTUATION and not tag.startswith("0"):
            # Classic "part" is a participle, which has a suffix; in the new style it is a particle.
            is_content = tag in _CONTENT or (tag == "part" and rest.endswith(("PRESP", "PASTP")))
            words.append((lemma, is_content and lemma != "be"))
    return words

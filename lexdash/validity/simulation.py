"""Simulated speakers, whose words are nonsense but whose true diversity is known."""

from itertools import product

import numpy as np

from lexdash.validity.names import SHORTEST

_SYLLABLES = [consonant + vowel for consonant, vowel in product("bdfgklmnprstvz", "aeiou")]
_WORDS = np.array([first + second for second, first in product(_SYLLABLES, repeat=2)])
_VOCABULARY = 400
_WORDS_PER_SCENE = 45


def simulate_speakers(
    count: int = 101, *, scenes: bool = True, length: int | None = None, seed: int = 0
) -> dict[str, str]:
    """Texts by id. Each speaker draws words by Zipf's law, with a slope of their own.

    With `scenes`, all but the commonest word change every so often, as in a story, so a longer
    text has more of them. Without, diversity is constant from the first word to the last. Unless
    a `length` is given, lengths are like the paper's, and poorer speakers say less.
    """
    random = np.random.default_rng(seed)
    ability = random.normal(size=count)
    talkativeness = 0.3 * ability + 0.95 * random.normal(size=count)
    lengths = np.exp(4.25 + 0.6 * talkativeness).clip(SHORTEST, 300).astype(int)
    slopes = 1.35 + 0.2 * np.exp(-ability.clip(-2.5, 2.5) / 2)
    return {
        f"S{number:03}": " ".join(_speak(length or words, slope, scenes, random))
        for number, (words, slope) in enumerate(zip(lengths, slopes, strict=True), start=1)
    }


def _speak(length: int, slope: float, scenes: bool, random: np.random.Generator) -> list[str]:
    chances = (np.arange(_VOCABULARY) + 3.0) ** -slope
    ranks = random.choice(_VOCABULARY, 2 * length, p=chances / chances.sum())
    # A word said twice running would be set aside as a repetition.
    ranks = ranks[np.diff(ranks, prepend=-1) != 0][:length]
    if scenes:
        scene = np.cumsum(random.random(len(ranks)) < 1 / _WORDS_PER_SCENE)
        ranks = np.where(ranks == 0, ranks, ranks + scene * _VOCABULARY)
    return list(_WORDS[ranks % len(_WORDS)].tolist())

"""Whether any short pattern, repeated, makes a parser take more than linear time."""

import contextlib
import random
from functools import partial

from benchmarks.harness import heading, line, seconds
from lexdash import InputError
from lexdash.files import Source, read_corpus, read_table
from lexdash.words import Rules, tokenize
from tests.words.test_any_text import OPENINGS, PIECES

PATTERNS = 1_500
SHORT, LONG = 2_000, 20_000


def as_transcript(text: str) -> None:
    with contextlib.suppress(InputError):
        tokenize(text, Rules(keep_repetitions=len(text) % 2 == 0))


def as_table(text: str) -> None:
    with contextlib.suppress(InputError):
        read_table(Source.from_text(text))


def as_file(text: str) -> None:
    with contextlib.suppress(InputError):
        read_corpus([Source.from_text(text)])


def growth(parse, opening: str, unit: str, repeats: int = 1) -> float:
    short, long = (opening + unit * (size // len(unit)) + "a" for size in (SHORT, LONG))
    # Below a millisecond the clock's noise would swamp the ratio.
    floor = max(seconds(partial(parse, short), repeats), 0.001)
    return seconds(partial(parse, long), repeats) / floor


def main() -> None:
    heading("Parsers on ten times the text: linear is 10×, quadratic 100×")
    chance = random.Random(0)
    cases = [(opening, piece) for opening in OPENINGS for piece in PIECES]
    while len(cases) < PATTERNS:
        unit = "".join(chance.choices(PIECES, k=chance.randint(2, 4)))
        cases.append((chance.choice(OPENINGS), unit))
    for parse in (as_transcript, as_table, as_file):
        suspects = sorted(cases, key=lambda case: -growth(parse, *case))[:12]
        worst = sorted(((growth(parse, *case, 5), case) for case in suspects), reverse=True)
        line(
            f"Worst of {PATTERNS:,} patterns, {parse.__name__.replace('_', ' a ')}",
            f"{worst[0][0]:.0f}×",
        )


if __name__ == "__main__":
    main()

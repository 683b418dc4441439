"""Russian profiles against ruTS, a long book, and the command: `python -m benchmarks.russian`.

Sentences are drawn from the examples, the reference texts if they are there, and any folders of
Russian .txt files given as arguments. A small pool flatters ruTS, which remembers each word.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import against, heading, in_fresh_process, line, seconds
from lexdash import progress, russian
from lexdash.examples import APP_ROOT

FOLDERS = (APP_ROOT / "sample_data/russian", APP_ROOT.parent / "shared/reference/russian/texts")
RUTS_COMMAND = (
    "import sys; from benchmarks.russian import with_ruts; "
    "with_ruts({'text': open(sys.argv[1], encoding='utf-8').read()})"
)


def sentence_pool(folders: list[Path]) -> list[str]:
    texts = [
        file.read_text("utf-8") for folder in folders for file in sorted(folder.rglob("*.txt"))
    ]
    return [sentence for text in texts for sentence in russian.lay_out(text).sentences]


def text_of(pool: list[str], words: int, seed: int) -> str:
    """Sentences drawn at random, five to a paragraph. LexDash remembers none of them."""
    draw, parts = random.Random(seed), []
    while words > 0:
        parts.append(draw.choice(pool) + ("\n" if len(parts) % 5 == 4 else " "))
        words -= len(parts[-1].split())
    return "".join(parts)


def with_ruts(texts: dict[str, str]) -> None:
    import ruts

    for text in texts.values():
        basic = ruts.BasicStats(text)
        basic.get_stats()
        ruts.ReadabilityStats(basic).get_stats()  # handing on the counts is its quickest way
        for statistics in (ruts.MorphStats, ruts.CohesionStats, ruts.DiversityStats):
            statistics(text).get_stats()


def profile_book(pool: list[str], words: int) -> None:
    shown: list[float] = []
    with progress.listening(lambda _, done: shown.append(done)):
        russian.profile({"book": text_of(pool, words, seed=0)})
    assert shown or words < 300_000, "a long book must show progress"


@contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def run(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def main() -> None:
    pool = sentence_pool([*FOLDERS, *map(Path, sys.argv[1:])])
    texts = {str(seed): text_of(pool, 1_000, seed) for seed in range(100)}

    heading(f"Russian texts drawn from {len(pool):,} sentences, against ruTS")
    with_ruts({"to load its dictionaries": "Мама мыла раму. Рама чистая."})
    # ruTS remembers each word's analysis, so only its first pass is a pass over new texts.
    theirs, again = (seconds(lambda: with_ruts(texts), repeats=1) for _ in range(2))
    ours = seconds(lambda: russian.profile(texts), 3)
    against("100 texts of 1,000 words", ours, theirs)
    against("the same, once ruTS has every word in its cache", ours, again)
    if hasattr(os, "sched_setaffinity"):
        with one_core():
            against("the same, on one core", seconds(lambda: russian.profile(texts), 3), theirs)
    one = {"0": texts["0"]}
    ours = seconds(lambda: russian.profile(one))
    against("1 text, with its words in ruTS's cache", ours, seconds(lambda: with_ruts(one)))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "text.txt")
        file.write_text(texts["0"], "utf-8")
        ours = seconds(lambda: run("-m", "lexdash", "russian", file), 3)
        against(
            "1 text, from a cold start", ours, seconds(lambda: run("-c", RUTS_COMMAND, file), 3)
        )

    heading("One long book")
    for words in (75_000, 150_000, 300_000):
        taken, megabytes = in_fresh_process(profile_book, pool, words)
        pace = f"{1e6 * taken / words:.0f} µs a word"
        line(f"{words:,} words", f"{taken:.1f} s, {pace}, {megabytes:.0f} MB at peak")


if __name__ == "__main__":
    main()

"""Scoring and reading transcripts, beside lexicalrichness and pylangacq."""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.harness import against, heading, in_fresh_process, line, seconds
from lexdash import diversity, progress
from lexdash.diversity.samples import read_transcripts
from lexdash.files import gather, read_corpus
from lexdash.reports import export
from lexdash.reports.transcripts import report
from tests.speech import as_chat, speak

RANDOM = np.random.default_rng(0)


def lexicalrichness_scores(texts: dict[int, list[str]]) -> None:
    from lexicalrichness import LexicalRichness

    for words in texts.values():
        text = LexicalRichness(words, preprocessor=None, tokenizer=None)
        text.mattr(window_size=50), text.mtld(), text.hdd(), text.vocd()


def score_file(path: Path) -> None:
    """What the command does: read, count, score with intervals and write the table."""
    with progress.listening(lambda label, done: None):
        export(report(diversity.analyse(read_corpus(gather([path])))), ".csv")


def measures() -> None:
    heading("MATTR, MTLD, HD-D and D on 1,000 texts of about 300 words")
    texts = {i: speak(RANDOM, RANDOM.integers(250, 351)) for i in range(1_000)}
    theirs = seconds(lambda: lexicalrichness_scores(texts), repeats=1)
    against(
        "All nine measures, against lexicalrichness's four",
        seconds(lambda: diversity.score(texts)),
        theirs,
    )
    against("The same with intervals", seconds(lambda: diversity.score(texts, True)), theirs)


def write_chat(folder: Path, files: int) -> Path:
    folder.mkdir()
    for i in range(files):
        (folder / f"{i}.cha").write_text(as_chat(speak(RANDOM, 600)), "utf-8")
    return folder


def write_table(path: Path, rows: int) -> Path:
    words = speak(RANDOM, 60 * rows)
    lines = (f"{i},g{i % 3},{' '.join(words[60 * i : 60 * i + 60])}.\n" for i in range(rows))
    path.write_text("id,group,text\n" + "".join(lines), "utf-8")
    return path


def scale(scratch: Path) -> None:
    heading("From files to the table with intervals, in a fresh process")
    (scratch / "long.txt").write_text(" ".join(speak(RANDOM, 1_000_000, vocabulary=50_000)))
    line(
        "One text of a million words",
        "{:.1f} s, {:,.0f} MB".format(*in_fresh_process(score_file, scratch / "long.txt")),
    )
    for name, write, suffix, size in [
        ("CHAT files of 600 words", write_chat, "", 1_000),
        ("rows of 60 words", write_table, ".csv", 100_000),
    ]:
        small, large = (write(scratch / f"{n}{suffix}", n) for n in (size // 10, size))
        tenth = min(in_fresh_process(score_file, small)[0] for _ in range(3))
        taken, peak = min(in_fresh_process(score_file, large) for _ in range(2))
        line(
            f"{size:,} {name}",
            f"{taken:.1f} s, {peak:,.0f} MB; {taken / tenth:.1f}× a tenth's time",
        )


def reading_chat(folder: Path) -> None:
    import pylangacq

    heading("Reading 1,000 CHAT files")

    def their_words() -> None:
        pylangacq.read_chat(str(folder)).filter(participants="PAR").words(by_file=True)

    def our_words() -> None:
        diversity.analyse(read_corpus(gather([folder])))

    ours = seconds(lambda: read_transcripts(read_corpus(gather([folder]))))
    against("To turns, against pylangacq", ours, seconds(lambda: pylangacq.read_chat(str(folder))))
    against("To the participant's words", seconds(our_words), seconds(their_words))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        scale(Path(scratch))
        reading_chat(Path(scratch, "1000"))
    measures()


if __name__ == "__main__":
    main()

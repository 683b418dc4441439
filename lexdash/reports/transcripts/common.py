"""What the three transcript reports share: the line on what was read, notes and score tables."""

import pandas as pd

from lexdash.diversity import Result
from lexdash.diversity.measures import Measure
from lexdash.diversity.samples import describe_asides
from lexdash.files.speech import UNLABELLED, Notation
from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.model import Column, Table

NOISE_NOTE = (
    "The intervals cover word-sampling noise only. Scores also move with the task and from day "
    "to day."
)


def noun(result: Result) -> str:
    """What the counted units are called in a sentence."""
    return {"forms": "word", "lemmas": "lemma", "content": "content word"}[
        result.settings.rules.unit
    ]


def number(measure: Measure, value: float) -> str:
    return Column("", measure.digits).format(value)


def read_line(result: Result) -> str:
    """'312 words by “PAR”, from visit.cha. Set aside: 4 fillers and 2 fragments.'"""
    samples = result.samples.items
    line = counted(int(result.scores["tokens"].sum()), noun(result))
    if named := [quoted(name) for name in result.samples.speakers if name != UNLABELLED]:
        line += f" by {listed(named, 3)}"
    if len(samples) > 1:
        line += f" in {counted(len(samples), 'sample')}"
    if len(tasks := result.tasks.unique()) == 1 and tasks[0]:
        line += f" in the task {quoted(tasks[0])}"
    set_aside = describe_asides(result.samples.asides)
    return f"{line}, from {result.corpus.origin}." + (
        f" Set aside: {set_aside}." if set_aside else ""
    )


def input_notes(result: Result) -> list[str]:
    """What a reader must know about how the input was taken."""
    notes = list(result.corpus.notes)
    if any(sample.transcript.from_captions for sample in result.samples.items):
        notes.append(
            "Speech recognisers drop fillers and repetitions, which raises diversity. Check "
            "captions against the recording, and compare them only with other captions."
        )
    if result.settings.rules.unit == "forms" and Notation.SALT in result.samples.notations:
        notes.append(
            "SALT transcripts are counted by word roots (dog/s as dog). To compare them with "
            "other transcripts, count lemmas."
        )
    if edits := result.settings.rules.edits:
        notes.append(f"The counts include your changes to {counted(len(edits), 'word')}.")
    return notes


def scores_table(
    result: Result, title: str, caption: str = "", select: str = "", about: list[str] | None = None
) -> Table:
    """A row for each sample, with some metadata columns `about` it."""
    metadata = result.samples.metadata[about or []].add_prefix("about ")
    frame = pd.concat([metadata, result.scores], axis=1).reset_index()
    columns = {
        "id": Column("Sample"),
        "tokens": Column("Words", 0),
        "types": Column("Different", 0, "The number of different words"),
    }
    columns |= {f"about {name}": Column(name) for name in about or []}
    columns |= {
        m.key: Column(m.short_name, m.digits, f"{m.name}. {m.meaning}") for m in result.measures
    }
    if result.scores.isna().any(axis=None):
        caption += " A dash marks a sample too short for the measure, or one with no repeated word."
    return Table(title, frame, columns, caption.strip(), select)

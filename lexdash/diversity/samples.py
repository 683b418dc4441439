"""A corpus to samples: one participant's words in one task, with their metadata."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from lexdash.errors import InputError
from lexdash.files import Corpus, columns
from lexdash.files.metadata import overlay
from lexdash.files.speech import Notation, Transcript, Turn, read_transcript
from lexdash.phrasing import counted, listed, quoted
from lexdash.progress import track
from lexdash.words import Aside, Rules, WordCounter

OUTSIDE_TASKS = "Outside any task"


@dataclass(frozen=True, eq=False)
class Transcripts:
    corpus: Corpus
    by_id: dict[str, Transcript]
    problems: tuple[str, ...]


class Sample(NamedTuple):
    id: str
    document: str
    transcript: Transcript
    speakers: list[str]
    task: str
    """Empty where the transcript is scored whole."""
    words: list[str]
    asides: Counter[Aside]


@dataclass(frozen=True, eq=False)
class Samples:
    items: list[Sample]
    word_lists: list[list[str]]
    metadata: pd.DataFrame
    """A row for each sample, indexed by its id."""
    problems: tuple[str, ...]

    @cached_property
    def documents(self) -> int:
        return len({sample.document for sample in self.items})

    @cached_property
    def speakers(self) -> list[str]:
        return list(dict.fromkeys(name for sample in self.items for name in sample.speakers))

    @cached_property
    def asides(self) -> Counter[Aside]:
        total = Counter[Aside]()
        for sample in self.items:
            total.update(sample.asides)
        return total

    @cached_property
    def notations(self) -> set[Notation]:
        return {sample.transcript.notation for sample in self.items}


def read_transcripts(corpus: Corpus) -> Transcripts:
    by_id, problems = {}, list(corpus.problems)
    for name, text in zip(corpus.ids, track(corpus.texts, "Reading transcripts"), strict=True):
        try:
            by_id[name] = read_transcript(text)
        except InputError as error:
            problems.append(f"{name}: {error}")
    return Transcripts(corpus, by_id, tuple(problems))


def list_speakers(transcripts: Transcripts) -> tuple[list[str], bool]:
    labels: dict[str, None] = {}
    is_unclear = False
    for transcript in transcripts.by_id.values():
        labels |= dict.fromkeys(transcript.speakers)
        try:
            transcript.participants()
        except InputError:
            is_unclear = True
    return list(labels), is_unclear


def draw_samples(
    transcripts: Transcripts, rules: Rules, speakers: tuple[str, ...], tasks_apart: bool
) -> Samples:
    """A transcript whose participant is unclear is named among the problems; the others go on."""
    counter = WordCounter(rules)
    items: list[Sample] = []
    details: list[dict[str, str]] = []
    problems = list(transcripts.problems)
    for name, transcript in track(transcripts.by_id.items(), "Counting words"):
        try:
            who = transcript.participants(speakers)
            tasks = _by_task(
                [turn for turn in transcript.turns if turn.speaker in who], tasks_apart
            )
            for task, turns in tasks.items():
                is_part = len(tasks) > 1
                sample_id = f"{name} · {task}" if is_part else name
                words, asides = counter.count(turns, transcript.notation)
                items.append(
                    Sample(sample_id, name, transcript, who, task * is_part, words, asides)
                )
                about = transcript.details.get("", {}) | transcript.details.get("".join(who), {})
                details.append(about | {"task": task} if task else about)
        except InputError as error:
            problems.append(f"{name}: {error}")
    _require_words(items, problems)

    ids = columns.distinct(sample.id for sample in items)
    items = [sample._replace(id=name) for sample, name in zip(items, ids, strict=True)]
    given = transcripts.corpus.metadata.loc[[sample.document for sample in items]].set_axis(ids)
    metadata = overlay(pd.DataFrame(details, index=ids, dtype=object).fillna(""), given)
    word_lists = [sample.words for sample in items]
    return Samples(items, word_lists, metadata.rename_axis("id"), tuple(problems))


def describe_asides(asides: Counter[Aside]) -> str:
    """'4 fillers and 1 fragment'. Codes and notes are not speech, so go unmentioned."""
    unspoken = (Aside.CODE, Aside.REPLACED)
    return listed(counted(asides[r], r.value) for r in Aside if asides[r] and r not in unspoken)


def _by_task(turns: list[Turn], tasks_apart: bool) -> dict[str, list[Turn]]:
    if not (tasks_apart and any(turn.tasks for turn in turns)):
        return {"": turns}
    tasks: dict[str, list[Turn]] = {}
    for turn in turns:
        for task in turn.tasks or [OUTSIDE_TASKS]:
            tasks.setdefault(task, []).append(turn)
    return tasks


def _require_words(samples: list[Sample], problems: list[str]) -> None:
    if not samples:
        raise InputError("\n".join(problems[:10]) or "There are no texts to score.")
    if not any(sample.words for sample in samples):
        where = quoted(samples[0].document) if len(samples) == 1 else "any of the texts"
        found = describe_asides(sum((sample.asides for sample in samples), Counter[Aside]()))
        raise InputError(
            f"There are no words to count in {where}"
            + (f", only {found}." if found else ".")
            + " Add what the participant said."
        )

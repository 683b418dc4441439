"""Whatever is fed to a parser, it gives a result or our own error, and true positions."""

import contextlib
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdash import InputError
from lexdash.files import Source, read_corpus, read_table
from lexdash.files.documents import tidy
from lexdash.files.speech import Notation, Turn, read_transcript
from lexdash.words import Rules, WordCounter
from lexdash.words.mor import read_mor_item
from lexdash.words.tokens import fold

PIECES = [
    *"""*PAR: *INV: %mor: @Begin @G: @Bg: @Eg: @ID: @Participants: [/] [//] [: [x [+ [e] exc] &- &+
    P E Patient: Dana: WEBVTT --> 00:00:01.000 <v 0:02 sep= the cat um xxx b- don't я ß İ 3 @n +...
    """.split(),
    *" \t\n<>[](){}|~$*+/,;:.\"'^-_\x15",
    "\n*PAR:\t",
    "$ Patient, Examiner\n",
    "  ",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)
rules = st.builds(
    Rules,
    st.sampled_from(["lexdash", "clan"]),
    keep_repetitions=st.booleans(),
    spoken_forms=st.booleans(),
    complete_only=st.booleans(),
)
OPENINGS = [
    "",
    "*PAR:\t",
    "$ Patient, Examiner\nP ",
    "WEBVTT\n\n",
    "Speaker 1  0:02\n",
    "Patient: ",
]


@pytest.mark.parametrize("opening", OPENINGS)
@given(texts, rules)
def test_the_marks_are_the_counted_words(opening, text, rules):
    with contextlib.suppress(InputError):
        transcript, counter = read_transcript(tidy(opening + text)), WordCounter(rules)
        for turn in transcript.turns:
            marks = counter.mark(turn, transcript.notation)
            ends = [0, *chain.from_iterable(mark[:2] for mark in marks), len(turn.text)]
            assert ends == sorted(ends)
            words = [word for mark in marks for word in mark.verdict]
            assert words == counter.count([turn], transcript.notation)[0]


@pytest.mark.parametrize("notation", Notation)
@given(
    st.lists(
        st.sampled_from(["Cat", "élan", "Кот", "don’t", "um", "(.)", "[x]", "  ", ",", "<", ">"])
    )
)
def test_a_highlight_points_at_its_word(notation, pieces):
    turn = Turn("PAR", " ".join(pieces))
    for start, end, verdict in WordCounter(Rules()).mark(turn, notation):
        assert list(verdict) in ([], [fold(turn.text[start:end])])


@given(texts)
def test_mor_items_give_lemmas(text):
    assert all(lemma for lemma, _ in read_mor_item(text))


@given(texts)
def test_tables_are_rectangles_of_text(text):
    with contextlib.suppress(InputError):
        frame = read_table(Source.from_text(text)).frame
        assert frame.columns.is_unique
        assert all(isinstance(cell, str) for cell in frame.to_numpy().flat)


@pytest.mark.parametrize(
    "suffix", [".txt", ".csv", ".docx", ".pdf", ".rtf", ".xlsx", ".zip", ".vtt"]
)
@given(st.binary(max_size=60) | texts.map(lambda text: text.encode(errors="replace")))
def test_any_bytes_give_a_corpus_or_our_error(suffix, content):
    with contextlib.suppress(InputError):
        corpus = read_corpus([Source(f"file{suffix}", content)])
        assert len(corpus.texts) == len(set(corpus.ids)) > 0

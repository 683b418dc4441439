"""From written answers to the word matrix."""

import pytest

from lexdash import InputError
from lexdash.ecology import word_matrix
from lexdash.words import stems


def counts(text, **options):
    return word_matrix([text], **options).to_frame().iloc[0].to_dict()


def test_a_stem_is_shown_by_its_commonest_spelling():
    assert counts("Energy, energies and energy. ATP!") == {"energy": 3, "and": 1, "ATP": 1}


def test_subscripts_and_case_make_no_difference():
    assert counts("CO2 CO₂ co2 CO2") == {"CO2": 4}


@pytest.mark.parametrize(
    ("text", "names", "articles"),
    [
        ("A gap cuts bulb A off", 1, 1),
        ("It broke. A gap opened", 0, 1),
        ("A and B share a path", 1, 1),
        ("bulb a is on a path", 1, 1),
        ("THERE IS A GAP", 0, 1),
    ],
)
def test_a_is_a_name_or_an_article(text, names, articles):
    found = counts(text)
    assert (found.get("A", 0), found.get("a", 0)) == (names, articles)


def test_stop_words_spare_negations_directions_and_names():
    kept = counts(
        "The gas is not breathed out of a lung through tube A", stop_words=stems.stop_words()
    )
    assert set(kept) == {"gas", "is", "not", "breathed", "out", "lung", "through", "tube", "A"}


def test_rare_words_go_by_responses_and_empty_ones_keep_their_rows():
    texts = {"a": "fat fat fat sweat", "b": "sweating", "c": "", "d": None}
    frame = word_matrix(texts, min_responses=2, presence=True).to_frame()
    assert frame.to_dict() == {"sweat": {"a": 1, "b": 1, "c": 0, "d": 0}}


def test_units_and_languages():
    assert len(counts("mice mouse runs run", unit="forms")) == 4
    assert len(counts("mice mouse runs run", unit="stems")) == 3
    assert len(counts("mice mouse runs run", unit="lemmas")) == 2
    assert counts("клетка клетки клетка", language="ru") == {"клетка": 3}


def test_every_language_has_stems_or_says_that_it_has_lemmas():
    for language in stems.LANGUAGES:
        if language in ("cy", "is", "lv", "sk", "sl", "uk"):
            with pytest.raises(InputError, match="lemmas instead"):
                stems.reducer("stems", language)
        else:
            assert stems.reducer("stems", language)("X") == "x"


def test_no_words_at_all():
    assert word_matrix(["", "?!"]).shape == (2, 0)

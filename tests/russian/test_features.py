"""Features worked out by hand, against another computation, and for texts that lack them."""

import subprocess
import sys
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lexdash import InputError, diversity, progress, russian
from lexdash.files import Corpus, Source
from lexdash.russian import FEATURES, Settings
from lexdash.russian.abstractness import bundled_ratings

STORY = "Кошка ловит мышку. Серая кошка крепко спит. Она любит свою свободу. Мышка уже спит."


def test_features_of_a_story_counted_by_hand():
    row = russian.profile({"story": STORY}).iloc[0]
    words, syllables = 3 + 4 + 4 + 3, 6 + 8 + 9 + 5
    length, word = words / 4, syllables / words
    expected = {
        "sentence_length": length,
        "syllables_per_word": word,
        "nouns_per_sentence": 5 / 4,
        "verbs_per_sentence": 4 / 4,
        "adjectives_per_sentence": 1 / 4,
        "nominative_ratio": 4 / 5,
        "descriptive_ratio": 1 / 5,
        "fk_sis": 0.36 * length + 5.76 * word - 11.97,
        "fk_oborneva": 0.5 * length + 8.4 * word - 15.59,
        "reading_ease_sis": 208.7 - 2.6 * length - 39.2 * word,
        "reading_ease_oborneva": 206.835 - 1.3 * length - 60.1 * word,
        "local_noun_overlap": 1 / 3,  # кошка
        "global_noun_overlap": 1 / 6,
        "local_argument_overlap": 1 / 3,
        "global_argument_overlap": 2 / 6,  # and мышку, мышка
        "ttr_forms": 12 / 14,
        "ttr_lemmas": 11 / 14,
        "nominative_nouns": 3,
        "accusative_nouns": 2,
        "present_verbs": 4,
        "pronouns": 2,
        "words_1_syllable": 2,
        "words_3_syllable": 2,
        "abstractness": (1 + 1 + 5) / 3,  # кошка twice and свобода; мышка is not listed
        "abstractness_coverage": 3 / 5,
    }
    assert row[list(expected)].to_dict() == pytest.approx(expected)


def test_overlaps_and_diversity_agree_with_a_plain_computation(grade_2):
    sentences = [russian.tag_sentence(s) for s in russian.lay_out(grade_2["maths"]).sentences]
    row = russian.profile(grade_2).loc["maths", 1]
    for name, tags, unit in [("noun", "NOUN PROPN", 0), ("argument", "NOUN PROPN PRON", 1)]:
        sets = [{word[unit] for word in words if word.pos in tags.split()} for words in sentences]
        local = np.mean([bool(sets[at] & sets[at + 1]) for at in range(len(sets) - 1)])
        overall = np.mean([bool(first & second) for first, second in combinations(sets, 2)])
        assert row[f"local_{name}_overlap"] == pytest.approx(local)
        assert row[f"global_{name}_overlap"] == pytest.approx(overall)
    forms = [word.form for words in sentences for word in words]
    assert [row["mattr_50"], row["mtld"]] == pytest.approx(
        [diversity.mattr(forms), diversity.mtld(forms)]
    )


def test_every_feature_has_a_russian_name_and_a_definition():
    assert len(FEATURES) >= 45
    assert set(FEATURES) < set(russian.profile({"story": STORY}))
    for feature in FEATURES.values():
        assert "А" <= feature.russian[0] <= "Я"
        assert feature.definition.endswith(".")


def test_no_text_changes_anothers_features(grade_2):
    alone = russian.profile({"maths": grade_2["maths"]})
    pd.testing.assert_frame_equal(russian.profile(grade_2).loc[["maths"]], alone)


def test_a_long_text_is_cut_into_even_passages_that_add_up(grade_2):
    parts = russian.profile(grade_2)
    result = russian.analyse(Corpus.from_texts({"book": "\n\n".join(grade_2.values())}))
    words, whole = result.features["words"], result.by_text.loc["book"]
    assert words.index.tolist() == [("book", 1), ("book", 2), ("book", 3)]
    assert words.between(750, 1000).all()
    assert np.ptp(words) < 20
    assert whole["sentence_length"] == parts["words"].sum() / parts["sentences"].sum()
    assert whole["ttr_forms"] == pytest.approx(result.features["ttr_forms"].mean())
    assert whole["forms"] < result.features["forms"].sum()
    assert pd.isna(whole["subject"])  # one passage of each


def test_tagging_a_long_text_reports_progress(grade_2, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1)
    heard = []
    with progress.listening(lambda label, done: heard.append((label, done))):
        russian.profile(grade_2)
    shares = [done for label, done in heard if label == "Tagging words"]
    assert len(shares) > 3
    assert shares == sorted(shares)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "has no words"),
        (" ... !", "has no words"),
        ("The quick brown fox jumps over the dog.", "is not in Russian"),
        ("12 345\n6 + 7 = 13", "only numbers"),
        ("Рис. 1. Кот", "no running text"),
        ((STORY * 3).encode("koi8-r").decode("cp1251"), "check its encoding"),
    ],
)
def test_a_text_that_cannot_be_measured_has_a_row_of_gaps_and_the_reason(text, reason):
    table = russian.profile({"bad": text, "good": STORY})
    assert table.loc["bad", 1].drop("note").isna().all()
    assert reason in table["note"].iloc[0]
    assert table["words"].iloc[1] == 14
    assert reason in russian.profile({"bad": text})["note"].iloc[0]


@pytest.mark.parametrize(
    ("text", "missing", "reason"),
    [
        ("Мама мыла раму.", ["local_noun_overlap", "global_argument_overlap"], "two sentences"),
        ("Беги! Стой! Иди быстрее.", ["nominative_ratio", "descriptive_ratio"], "a noun"),
    ],
)
def test_a_feature_that_does_not_exist_is_missing_with_its_reason(text, missing, reason):
    row = russian.profile({"text": text}).iloc[0]
    assert row[[*missing, "subject"]].isna().all()
    assert f"Missing without {reason}: {missing[0]}" in row["note"]
    assert np.isfinite(row["fk_sis"])


@settings(max_examples=40)
@given(st.text(max_size=12))
@example("👩\u200d🎨 \ufe0f \u202e \u0336 ½ İ")
def test_any_characters_may_stand_among_russian_words(noise):
    row = russian.profile({"text": f"{STORY} Вот {noise} и конец."}).iloc[0]
    assert row["verbs"] >= 4
    assert not np.isinf(row[list(FEATURES)].astype(float)).any()


def reference_gaps(reference):
    """Each feature's relative gap from another computation with the same two libraries."""
    folder = reference / "russian" / "texts"
    expected = pd.read_csv(folder / "reference_values.csv", index_col="file")
    texts = {name: (folder / name).read_text("utf-8") for name in expected.index}
    found = russian.profile(texts, Settings(passage_words=5_000)).droplevel("passage")
    assert found["range_status"].tolist() == expected["range_status"].tolist()
    numbers = expected.select_dtypes("number")
    return (found[numbers.columns] / numbers - 1).abs()


def test_features_agree_with_the_reference_values(reference):
    gaps = reference_gaps(reference)
    assert gaps.mean().max() < 0.015
    # An overlap rests on a few dozen pairs, so one sentence end more or less moves it further.
    assert gaps.drop(columns=gaps.filter(like="overlap").columns).max(axis=None) < 0.05


def test_the_bundled_list_is_called_model_labelled():
    ratings = bundled_ratings()
    assert "model-labelled" in ratings.name
    assert 1_000 <= len(ratings.of_lemma) <= 1_200
    assert set(ratings.of_lemma.values()) == {1, 2, 3, 4, 5}


@pytest.mark.parametrize(
    "content",
    [
        "слово,оценка\nкошка,1.5\nсвобода,4.5\n",
        "слово;оценка\nкошка;1,500\nмышка;n/a\nсвобода;4,500\n",
        "Ко́шка;1,5\r\nСвобода;4,5\r\n",
        "№\tрейтинг\tлемма\n1\t1\tкошка\n2\t2\tкошка\n3\t4.5\tсвобода\n",
    ],
)
def test_a_users_own_ratings_replace_the_bundled_ones(content):
    ratings = russian.read_ratings(Source("mine.csv", content.encode()))
    row = russian.profile({"story": STORY}, Settings(ratings=ratings)).iloc[0]
    assert row[["abstractness", "abstractness_coverage"]].tolist() == [2.5, 0.6]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("слово,оценка\nкошка,1\nсвобода,450\n", "Row 3 of mine.csv has the rating “450”"),
        ("слово,оценка\nкошка,1\nдом,около 2\nёж,1\n", "Row 3 of mine.csv has the rating"),
        ("слово,перевод\nкошка,cat\nдом,house\n", "not a list of ratings"),
    ],
)
def test_a_bad_list_of_ratings_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        russian.read_ratings(Source("mine.csv", content.encode()))


def test_the_morphology_is_loaded_only_when_a_text_is_profiled():
    script = """
import sys
from streamlit.testing.v1 import AppTest
from lexdash.examples import APP_ROOT
from lexdash.reports.russian.guide import guide
from lexdash.ui.shell import ANALYSES

sys.path.insert(0, str(APP_ROOT))
app = AppTest.from_string("import app; app.main()", default_timeout=120).run()
for page in ["methods", *(analysis.key for analysis in ANALYSES)]:
    assert not app.switch_page(str(APP_ROOT / "pages" / f"{page}.py")).run().exception
guide()
print("rumorph" in sys.modules)
from lexdash import russian
russian.profile({"text": "Мама мыла раму."})
print("rumorph" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "True"], done.stderr

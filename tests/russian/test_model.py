"""The paper's profiler, and the file that any profiler is kept in."""

import json

import numpy as np
import pandas as pd
import pytest

from lexdash import InputError, russian
from lexdash.files import Source
from lexdash.russian import Settings, published_model

SUBJECTS = ["science", "maths", "philology"]


@pytest.fixture(scope="module")
def table_2(data):
    return pd.read_csv(data / "russian" / "table2_features.csv", index_col="feature")


@pytest.fixture(scope="module")
def version_1(data):
    return data / "russian" / "profiler_v1.json"


def at_means(table_2, subject, **changes):
    return table_2[f"{subject}_mean"].to_frame().T.assign(**{"words": 875} | changes)


def simulated_accuracy(table_2, subject):
    means, sds = table_2[f"{subject}_mean"], table_2[f"{subject}_sd"]
    rows = np.random.default_rng(0).normal(means, sds, (10_000, len(means)))
    verdicts = published_model().classify(pd.DataFrame(rows, columns=means.index).assign(words=875))
    return (verdicts["subject"] == subject).mean()


@pytest.mark.parametrize("subject", SUBJECTS)
def test_each_subjects_means_get_that_subject_and_the_derived_scores(data, table_2, subject):
    paper = json.loads((data / "russian" / "classification_functions.json").read_text("utf-8"))
    scores = paper["derived_not_published"]["scores_at_table2_means"][subject]
    row = at_means(table_2, subject)
    verdict = published_model().classify(row).iloc[0]
    assert verdict["subject"] == subject
    assert {name: verdict[f"score_{name}"] for name in SUBJECTS} == pytest.approx(scores)
    parts = published_model().contributions(row.iloc[0]).sum(axis=1) + published_model().constants
    assert parts.to_dict() == pytest.approx(scores)


def test_texts_simulated_from_table_2_are_nine_tenths_right(table_2):
    """In equal numbers, with independent features. A text given no subject counts as wrong."""
    assert np.mean([simulated_accuracy(table_2, subject) for subject in SUBJECTS]) >= 0.9


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"words": 399}, "too short, at 399 words of the 400 needed"),
        ({"verbs_per_sentence": 2.5}, "verbs per sentence (2.50, above 1.93)"),
        ({"sentence_length": 3}, "words per sentence (3.00, below 3.09)"),
        ({"local_noun_overlap": np.nan}, "cannot be measured without two sentences"),
    ],
)
def test_a_passage_that_it_cannot_judge_gets_no_subject_and_the_reason(table_2, changes, reason):
    verdict = published_model().classify(at_means(table_2, "science", **changes)).iloc[0]
    assert pd.isna(verdict["subject"])
    assert reason in verdict["note"]


def test_real_maths_is_recognised_and_adult_prose_is_not(reference):
    def subjects(*patterns):
        files = [f for pattern in patterns for f in (reference / "russian/texts").glob(pattern)]
        return russian.profile({file.name: file.read_text("utf-8") for file in files})["subject"]

    assert subjects("maths_problems/*").tolist() == ["maths"] * 6
    adult = subjects("encyclopedia/*", "graded/g17*")
    assert len(adult) >= 18
    assert adult.isna().mean() >= 0.9


def test_a_version_1_file_is_read_and_applied_by_its_documented_rule(version_1, grade_2):
    """The file is never rewritten: it stands for those that users have saved."""
    model = russian.load_model(version_1)
    table = russian.profile(grade_2, Settings(model))
    for subject in json.loads(version_1.read_text("utf-8"))["subjects"]:
        parts = (weight * table[key] for key, weight in subject["coefficients"].items())
        score = subject["constant"] + sum(parts)
        np.testing.assert_allclose(table[f"score_{subject['name']}"], score)
    assert table["words"].between(90, 140).all()
    assert (table["top_class"] == table.index.get_level_values("id")).mean() > 0.9


def test_a_file_survives_new_names_and_a_new_layout(version_1):
    document = json.loads(version_1.read_text("utf-8")) | {"name": "Мой", "comment": "ignored"}
    resaved = json.dumps(document, sort_keys=True, indent=1).replace("\n", "\r\n")
    model = russian.read_model(Source("mine.json", resaved.encode("utf-16")))
    assert model.name == "Мой"
    assert model.subjects == russian.load_model(version_1).subjects


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"checksum"', "", "damaged: it is cut short or broken at line"),
        ('"version": 1', '"version": 2', "newer LexDash, in format 2"),
        ('"version": 1', '"version": "1"', "“version” is missing, or is not a whole number"),
        ("lexdash-russian-profiler", "other", "not a LexDash profiler"),
        ("-104.18", "-194.18", "its numbers have changed"),
        ("-104.18152262025033", "NaN", "“constant” of “maths” is missing, or is not a number"),
        ("-104.18152262025033", "9" * 400, "is not a number"),
        ('"sentence_length",', '"rhyme",', "no feature “rhyme”"),
        ('"sentence_length",', "[],", "no feature"),
        ('"sentence_length": 30.7', '"length": 30.7', "in the coefficients of “maths” is missing"),
        ('"philology",', '"maths",', "two different subjects"),
        ('"subjects": [', '"subjects": [7, ', "“name” is missing"),
        ('"passage_words": 115', '"passage_words": 0', "lengths are impossible"),
    ],
)
def test_a_damaged_file_gets_a_clear_error(version_1, old, new, message):
    text = version_1.read_text("utf-8")
    assert old in text
    with pytest.raises(InputError, match=rf"mine\.json.*{message}"):
        russian.read_model(Source("mine.json", text.replace(old, new, 1).encode()))


@pytest.mark.parametrize("content", [b"", b"[1]", b"\x80\x04\x95\x00\x00pickle", b"[" * 50_000])
def test_other_files_are_refused(content):
    with pytest.raises(InputError, match=r"mine\.json"):
        russian.read_model(Source("mine.json", content))

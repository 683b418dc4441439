"""Training on labelled texts, and the honesty of its accuracy."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from lexdash import InputError, russian
from lexdash.files import gather, read_corpus
from lexdash.russian import Plan, Settings
from lexdash.russian.training import Validation, cross_validate


@pytest.fixture(scope="module")
def lessons(samples):
    return russian.analyse(read_corpus(gather([samples / "russian" / "lessons.csv"])))


def relabelled(result, **columns):
    metadata = result.corpus.metadata.assign(**columns)
    return replace(result, corpus=replace(result.corpus, metadata=metadata))


def shuffled_accuracy(seed, *, by_text):
    """Twelve texts of 15 passages, each text with a style of its own and a meaningless label."""
    rng = np.random.default_rng(seed)
    text = np.repeat(np.arange(12), 15)
    table = pd.DataFrame(rng.normal(size=(12, 13))[text] + 0.3 * rng.normal(size=(len(text), 13)))
    labels = rng.permutation(list("abc") * 4)[text]
    groups = text if by_text else np.arange(len(text))
    return cross_validate(table, labels, groups, Plan()).accuracy


def test_shuffled_labels_score_at_chance_although_each_text_has_many_passages():
    honest = [shuffled_accuracy(seed, by_text=True) for seed in range(25)]
    assert np.mean(honest) == pytest.approx(1 / 3, abs=0.08)
    assert shuffled_accuracy(0, by_text=False) > 0.8  # what splitting a text would claim


def test_selection_among_many_useless_features_does_not_inflate_accuracy():
    def accuracy(seed):
        table = pd.DataFrame(np.random.default_rng(seed).normal(size=(20, 100)))
        return cross_validate(table, np.repeat(["a", "b"], 10), np.arange(20), Plan()).accuracy

    assert np.mean([accuracy(seed) for seed in range(4)]) < 0.65


def test_a_texts_passages_share_a_fold(lessons):
    result = russian.analyse(lessons.corpus, Settings(passage_words=55))
    folds = russian.train(result).validation.passages.groupby("id")["fold"]
    assert folds.size().min() >= 2
    assert (folds.nunique() == 1).all()


def test_copies_and_texts_of_one_book_share_a_fold(lessons):
    books = [f"{label} {at % 3}" for at, label in enumerate(lessons.corpus.metadata["label"])]
    tested = russian.train(relabelled(lessons, Book=books)).validation.passages
    assert (tested.groupby(books)["fold"].nunique() == 1).all()

    texts = lessons.corpus.texts
    copied = russian.analyse(replace(lessons.corpus, texts=[texts[1], *texts[1:]]))
    assert russian.train(copied).validation.passages["fold"].iloc[:2].nunique() == 1


def test_an_author_may_write_under_several_labels(lessons):
    tested = russian.train(relabelled(lessons, author=list("abcdefg") * 3)).validation
    assert tested.confusion.sum(axis=1).tolist() == [7, 7, 7]
    assert (tested.passages.groupby("group")["fold"].nunique() == 1).all()


def test_the_interval_is_wilsons_over_texts():
    right = np.repeat(np.arange(20) < 15, 10)
    outcome = {"label": "a", "predicted": np.where(right, "a", "b"), "group": np.arange(200) // 10}
    expected = binomtest(15, 20).proportion_ci(method="wilson")
    assert Validation(pd.DataFrame(outcome)).interval == pytest.approx(tuple(expected))


@pytest.mark.parametrize("features", ["paper", "all"])
def test_a_saved_profiler_gives_the_same_results_when_loaded(lessons, grade_2, tmp_path, features):
    training = russian.train(lessons, Plan(features=features))
    russian.save_model(training.model, tmp_path / "mine.json")
    loaded = russian.load_model(tmp_path / "mine.json")
    assert loaded == training.model
    before, after = (russian.profile(grade_2, Settings(m)) for m in (training.model, loaded))
    pd.testing.assert_frame_equal(before, after, check_exact=True)
    fit = training.selection.fit
    assert loaded.classify(lessons.features)["subject"].tolist() == fit.predict(fit.table).tolist()


def test_the_same_texts_under_two_labels_are_refused(lessons):
    metadata = pd.DataFrame({"label": list("aaabbb")}, list("123456"))
    twice = replace(lessons.corpus, texts=lessons.corpus.texts[:3] * 2, metadata=metadata)
    with pytest.raises(InputError, match="same texts"):
        russian.train(russian.analyse(twice))


def test_unlabelled_texts_are_named_and_spellings_of_a_label_are_one(lessons):
    labels = ["", " Science", *lessons.corpus.metadata["label"][2:]]
    training = russian.train(relabelled(lessons, label=labels))
    assert training.sample.unused == {lessons.ids[0]: "for want of a label"}
    assert training.model.names == ["maths", "philology", "science"]


@pytest.mark.parametrize(
    ("columns", "plan", "message"),
    [
        ({"label": "same"}, Plan(), "have no labels"),
        ({"label": "same"}, Plan("label"), "2 to 30 labels"),
        ({}, Plan("genre"), "no column “genre”"),
        ({"label": ["rare"] * 2 + ["usual"] * 19}, Plan(), "“rare” has 2"),
        ({"book": np.repeat(list("abc"), 7)}, Plan(), "3 different values of “book”"),
    ],
)
def test_labels_that_cannot_be_learnt_are_refused(lessons, columns, plan, message):
    with pytest.raises(InputError, match=message):
        russian.train(relabelled(lessons, **columns), plan)

"""The whole analysis: its defaults, its false alarms and its samples."""

import numpy as np
import pytest

from lexdash import InputError, ecology, stats
from lexdash.ecology import Settings, maps
from lexdash.files import gather


@pytest.fixture(scope="module")
def oak(samples):
    return ecology.read_responses(gather([samples / "responses/oak.csv"]))


def test_students_who_answer_twice_are_kept_together_by_default(reference):
    folder = reference / "responses/shiroda"
    data = ecology.read_responses(gather([*folder.glob("Primary*"), *folder.glob("Categorical*")]))
    default = ecology.analyse(data, Settings(group="Type")).permanova
    by_rows = ecology.analyse(data, Settings(group="Type", subject="")).permanova
    assert default.f == by_rows.f == pytest.approx(1.492682449)
    assert default.p == pytest.approx(0.21, abs=0.04)
    assert by_rows.p == pytest.approx(0.04, abs=0.02)


@pytest.mark.parametrize(
    ("labelled", "share"), [("students", 0.5), ("students", 0.15), ("answers", 0.5)]
)
def test_false_alarms_stay_rare_with_repeated_students(labelled, share):
    """Each student has favourite words and a length, whatever their label."""
    random, runs, students = np.random.default_rng(0), 400, 24
    person, alarms = np.repeat(np.arange(students), 2), np.zeros(4)
    for seed in range(runs):
        habits = random.gamma(0.4, 6 / np.arange(3, 43), (students, 40))
        counts = random.poisson(habits[person] * random.uniform(0.5, 2, (students, 1))[person])
        counts[:, 0] += 1
        groups = person < share * students if labelled == "students" else random.random(48) < share
        distances, test = ecology.bray_curtis(counts > 0), (groups, person, 99, seed)
        p_values = [
            ecology.permanova(distances, *test).p,
            ecology.dispersion(distances, *test).p,
            stats.compare_groups((counts > 0).sum(axis=1), *test).p,
            ecology.distinctive_words(counts, *test)["q"].min(),
        ]
        alarms += np.less(p_values, 0.05)
    assert (alarms / runs <= 0.07).all(), alarms / runs


def test_real_differences_are_found():
    random = np.random.default_rng(0)
    tight = random.random((30, 40)) < np.where(np.arange(40) < 8, 0.9, 0.03)
    counts, groups = (
        np.vstack([tight, random.random((30, 40)) < 0.25]),
        ["tight"] * 30 + ["loose"] * 30,
    )
    distances = ecology.bray_curtis(counts)
    assert (
        ecology.permanova(distances, groups).p == ecology.dispersion(distances, groups).p == 0.001
    )
    words = ecology.distinctive_words(counts, groups).query("q < 0.05 and group == 'tight'")
    assert sorted(words.index) == list(range(8))


def test_every_beetle_question_has_two_readable_maps(beetle):
    first = ecology.analyse(beetle)
    assert (len(first.questions), first.roles.person, first.group) == (56, "student", "label")
    for question in first.questions:
        result = ecology.analyse(beetle, Settings("label", "student", "", "question_id", question))
        for chart in (result.pcoa, result.dca):
            assert maps.cover(chart.ordination.scores[chart.fitted].to_numpy()[:, :2]).min() >= 0.4
            assert (chart.fitted | (chart.set_aside != "") | (result.matrix.richness == 0)).all()
            assert (
                maps.cover(chart.ordination.scores[chart.fitted].to_numpy()[:, :2], 0.8).min()
                >= 0.2
            )
            assert chart.fitted.mean() > 0.8


def test_past_the_limit_whole_students_are_sampled_and_all_are_placed(oak):
    exact, sampled = ecology.analyse(oak), ecology.analyse(oak, Settings(most_exact=160))
    rows, mapped = sampled.space.sample, exact.pcoa.placed
    assert 150 < len(rows) == len(sampled.permanova.design.rows) <= 160
    assert np.isin(sampled.people, sampled.people[rows])[mapped].sum() == len(rows)
    assert (sampled.pcoa.placed == mapped).all()
    axes = [result.pcoa.ordination.scores["pcoa_1"] for result in (exact, sampled)]
    assert axes[0].corr(axes[1]) > 0.97


def test_the_axis_test_tells_a_gradient_from_noise(gradient):
    def first_axis(counts, method):
        data = ecology.Responses.from_matrix(ecology.WordMatrix.of(counts), gradient[[]])
        result = ecology.analyse(data, Settings(axis_shuffles=39))
        return result.axis_test(result.map(method))["p"].iloc[0]

    noise = np.random.default_rng(0).permuted(gradient.to_numpy(), axis=0)
    for method in ("pcoa", "dca"):
        assert first_axis(gradient, method) == 1 / 40
        assert first_axis(noise, method) > 0.05


def test_balanced_samples_and_corrected_pairs(oak):
    result = ecology.analyse(oak, Settings(group="Thinking", balanced_draws=5))
    smallest = result.permanova.design.sizes.min()
    assert result.balanced["size"].tolist() == [smallest] * 5
    assert (result.balanced["p"] < 0.05).all()
    assert result.pairs["p"].min() == pytest.approx(3 / 1000)


def test_the_order_of_the_rows_does_not_change_the_map(oak):
    forwards, backwards = ecology.analyse(oak), ecology.analyse(oak.rows(np.arange(244)[::-1]))
    for method in ("pcoa", "dca"):
        scores = [result.map(method).ordination.scores for result in (forwards, backwards)]
        np.testing.assert_allclose(scores[0], scores[1][::-1], atol=1e-6)


def test_two_answers_are_too_few():
    with pytest.raises(InputError, match="at least three"):
        ecology.analyse(["the soil", "", "the air"])

import pytest

from lexdash import diversity
from lexdash.files.people import from_names
from lexdash.validity import Settings, analyse, simulate_speakers


def grid(pattern, occasions):
    return [pattern.format(who=who, when=when) for who in range(1, 21) for when in occasions]


@pytest.mark.parametrize(
    ("pattern", "occasions"),
    [
        ("P{who:02}_{when}", ["pre", "post"]),
        ("{when}/P{who:02}", ["pre", "post"]),
        ("{who}/{when}", ["cinderella", "window", "sandwich"]),
        ("adler{who:02}{when}", "ab"),
        ("sub-{who:02}_ses-{when}", "123"),
        ("T{when} S{who}", "12"),
    ],
)
def test_names_that_show_one_persons_samples(pattern, occasions):
    people = from_names(grid(pattern, occasions))
    assert len(set(people)) == 20
    assert len(set(people[: len(occasions)])) == 1


@pytest.mark.parametrize(
    "names",
    [
        grid("{when}_{who:02}", ["control", "aphasia"]),
        grid("{when}/{who:02}", ["control", "aphasia"]),
        grid("2024-{when}-{who:02}", ["03", "04"]),
        grid("row {who}", [""]),
        grid("adler{who:02}a", [""]),
        [],
    ],
)
def test_names_of_different_people_stay_apart(names):
    assert from_names(names) == names


def test_transcripts_are_grouped_by_their_names_unless_the_user_says_otherwise():
    names = grid("P{who}_{when}", ["pre", "post"])
    texts = dict(zip(names, simulate_speakers(40).values(), strict=True))
    assert analyse(texts).everyone.headcount == 20
    assert analyse(texts, Settings(diversity.Settings(person=""))).everyone.headcount == 40

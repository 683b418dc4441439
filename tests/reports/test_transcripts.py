"""What the three transcript reports say."""

import pytest

from lexdash import InputError, diversity
from lexdash.examples import examples
from lexdash.files import Source, read_corpus
from lexdash.reports import export
from lexdash.reports.transcripts import View, report
from lexdash.words import Rules

MARKUP = "<img src=x onerror=alert(1)>"


def cycle(different, length=100):
    """Every window of 50 has exactly `different` different words."""
    return " ".join(f"w{i % different}" for i in range(length))


def report_on(*sources, settings=None, view=None, reference=None):
    others = read_corpus(reference) if reference else None
    return report(diversity.analyse(read_corpus(sources), settings, others), view)


def test_one_sample():
    made = report_on(Source.from_text("Um, " + cycle(25)))
    assert made.read == "100 words, from pasted text. Set aside: 1 filler."
    assert "In a typical stretch of 50 words, this speaker used 25 different" in made.finding


def test_change_follows_the_dates_and_not_the_order_given():
    later = Source.from_text(cycle(40), "June", date="2026-06-01")
    earlier = Source.from_text(cycle(10, 200), "March", date="2026-03-01")
    made = report_on(later, earlier)
    assert "more varied in “June” than in “March”: from 10.0 to 40.0" in made.finding
    assert "At equal length" in [table.title for table in made.tables()]


def test_no_change_says_what_could_have_been_seen(samples):
    text = (samples / "transcripts/fluent.txt").read_text("utf-8")
    finding = report_on(Source.from_text(text, "A"), Source.from_text(text, "B")).finding
    assert "no clear change" in finding
    assert "could only have revealed a change of more than" in finding


@pytest.mark.parametrize(
    ("dates", "reverse", "said"),
    [
        (("10/12/2026", "3rd September 2026"), False, "more varied in “A”"),
        (("01/02/2026", "02/01/2026"), False, "less varied in “B”"),
        (("01/02/2026", "02/01/2026"), True, "more varied in “A”"),
    ],
)
def test_unclear_dates_count_only_if_every_reading_gives_one_order(dates, reverse, said):
    first = Source.from_text(cycle(40), "A", date=dates[0])
    second = Source.from_text(cycle(10), "B", date=dates[1])
    assert said in report_on(first, second, view=View(reverse=reverse)).finding


def test_tasks_typed_under_headings_are_scored_apart():
    text = f"Date: 2026-03-02\nTask: Picnic\n{cycle(10)}.\n\nTask: Tea\n{cycle(20, 70)}."
    table = report_on(Source.from_text(text, "A"), view=View(metadata=True)).table()
    assert table[["id", "tokens", "date"]].to_numpy().tolist() == [
        ["A · Picnic", 100, "2026-03-02"],
        ["A · Tea", 70, "2026-03-02"],
    ]


def test_the_shorter_sample_decides():
    long = Source.from_text(cycle(30), "A")
    assert "typical 10" in report_on(long, Source.from_text(cycle(5, 30), "B")).finding
    assert "“B” has 8 words, too few" in report_on(long, Source.from_text(cycle(5, 8), "B")).finding


@pytest.mark.parametrize(
    ("stem", "title"), [("Visit ", "Change in"), ("p", "Lexical diversity of")]
)
def test_numbered_visits_are_a_course_and_other_files_a_cohort(stem, title):
    files = [Source(f"{stem}{i}.txt", cycle(10 * i).encode()) for i in (1, 2, 3)]
    assert report_on(*files).title.startswith(title)


def test_repeated_samples_of_four_people_are_not_forty_people():
    rows = [
        f"p{p},{'ab'[p // 2]},{cycle(10 + 10 * p + i % 2)}" for p in range(4) for i in range(10)
    ]
    table = Source("a.csv", "\n".join(["participant,group,text", *rows]).encode())
    assert "too few people" in report_on(table).finding
    assert "p < .001" in report_on(table, settings=diversity.Settings(person="")).finding


def test_files_named_for_one_person_are_one_person():
    files = [Source(f"P{p}_{when}.txt", cycle(20 + p).encode()) for p in range(5) for when in "ab"]
    assert report_on(*files).key_figures[0] == ("Samples", "10", "from 5 people")


def test_a_speaker_is_placed_in_a_reference_group():
    others = [Source(f"c{i}.txt", cycle(38 + i).encode()) for i in range(5)]
    assert "That is below" in report_on(Source.from_text(cycle(20)), reference=others).finding
    middle = report_on(Source.from_text(cycle(40)), reference=others).finding
    assert "within the range expected from the reference group of 5 people: about 50%" in middle


def test_an_unknown_sample_or_task_lists_the_choices():
    sources = examples("transcripts")["cohort"].sources()
    with pytest.raises(InputError, match="Choose “Sandwich” or “Holiday”"):
        report_on(*sources, view=View(task="Picnic"))
    with pytest.raises(InputError, match="no sample “x”"):
        report_on(*sources, view=View(sample="x"))


def test_the_methods_follow_the_settings():
    source = Source.from_text(cycle(30))
    rules = Rules(unit="lemmas", keep_repetitions=True, fillers=("well",))
    settings = diversity.Settings(rules, diversity.Parameters(windows=(25,), threshold=0.66))
    methods = report_on(source, settings=settings).methods_with_references
    for said in ("fillers (well)", "were kept", "lemma", "below 0.66", "MATTR-25 was the primary"):
        assert said in methods
    assert "Covington, M. A." in methods


def test_markup_stays_text_in_the_report():
    text = f"Clinician: {MARKUP}\nPatient {'<b>'}: {MARKUP} </script> {cycle(30)}"
    sources = [Source.from_text(text, name) for name in (MARKUP, "</script><b>")]
    for chosen in (sources, sources[:1]):
        page = export(report_on(*chosen), ".html").decode().rpartition("</head>")[2]
        assert "&lt;img src=x" in page
        assert "<img" not in page
        assert "<b>" not in page
        assert "\\u003cimg" not in page  # Plotly would read this as a tag


@pytest.mark.parametrize("name", examples("transcripts"))
def test_every_example_says_who_wrote_it_and_exports(name):
    example = examples("transcripts")[name]
    assert "model-written" in example.description.lower()
    made = report_on(*example.sources())
    assert export(made, ".xlsx").startswith(b"PK")
    assert b"Plotly.newPlot" in export(made, ".html")

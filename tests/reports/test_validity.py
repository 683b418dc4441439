"""What the validity report says, above all when the models fail."""

import io
import re

import numpy as np
import openpyxl
import pandas as pd
import pytest

from lexdash import diversity
from lexdash.files import gather
from lexdash.reports import Chart, Table, Text, export
from lexdash.reports.validity import View, report
from lexdash.reports.validity.guide import guide
from lexdash.validity import Settings, analyse, names, read, simulate_speakers
from tests.validity.tables import NO_MINIMUM, one_factor, with_correlations

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def scores(data):
    return pd.read_csv(data / "validity" / "cfa_simulated.csv")


@pytest.fixture(scope="module")
def example(samples):
    return analyse(read(gather([samples / "validity" / "simulated_speakers.csv"])))


def blocks_of(made):
    return [*made.overview, *(block for section in made.sections for block in section.blocks)]


def wording(made):
    """Everything that a reader sees, with every plot drawn."""
    parts = [made.read, made.finding, *made.notes, *map(" ".join, made.key_figures), made.methods]
    for block in blocks_of(made):
        parts += [block.title, getattr(block, "caption", "")]
        if isinstance(block, Chart):
            parts += [note.text for note in block.draw().layout.annotations]
        elif isinstance(block, Table):
            parts += map(" | ".join, block.text_rows(20))
        elif isinstance(block, Text):
            parts.append(block.text)
    assert len(made.table()) > 0
    return "\n".join(parts)


def chart(made, title):
    return next(block for block in blocks_of(made) if block.title.startswith(title)).draw()


def test_the_example_shows_what_it_was_built_to_show(example):
    made = report(example)
    assert made.finding.startswith("MTLD and MATTR hold up in this cohort")
    assert "a shorter sample scores lower on D and higher on TTR" in made.finding
    assert made.key_figures[0].value == "101"
    text = wording(made)
    for published in ("83.08", "17.74", "23.02", "14.45", "15,972.9"):
        assert published in text
    assert "the data cannot tell the two apart" in text


def test_the_papers_figures_can_be_left_out(example):
    assert "Paper's" not in wording(report(example, View(published=False)))


def test_the_drift_plot_shows_ttr_falling_and_mattr_level():
    made = report(analyse(simulate_speakers(scenes=False, length=160)))
    lines = {trace.name: trace for trace in made.overview[0].draw().data}
    assert list(lines["TTR"].x) == [20, 26, 40, 53, 80, 160]
    assert (np.diff(lines["TTR"].y) < -0.3).all()
    assert np.abs(lines["MATTR"].y).max() < 0.2


def test_the_diagram_carries_lavaans_estimates(scores):
    labels = [note.text for note in chart(report(analyse(scores)), "Model B").layout.annotations]
    assert "<b>.70</b> [.60, .79]" in labels  # TTR: .6957 ± 1.96 × .0492
    assert {".52", "<b>−.21</b>"} <= set(labels)


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda s, _: with_correlations(one_factor([0.8, 0.8, 1.05, 0.7])), "Heywood case"),
        (lambda s, d: pd.read_csv(d / "cfa_negative_scaling.csv"), "scaling factor is negative"),
        (lambda s, _: s.assign(MATTR=0.7), "MATTR is constant"),
        (lambda s, _: s.assign(D=2 * s.MTLD), "MTLD and D are perfectly correlated"),
        (lambda s, _: s.head(1), "too few rows"),
        (lambda s, _: s.head(4), "too few rows"),
        (lambda s, _: s.head(9), "too few"),
        (lambda s, _: with_correlations(NO_MINIMUM), "did not converge"),
        (lambda s, _: s.drop(columns="D"), "no test of fit"),
    ],
)
def test_a_failed_model_is_named_in_the_finding(scores, data, spoil, named):
    made = report(analyse(spoil(scores, data / "validity")))
    assert named in made.finding
    text = wording(made)
    assert "good fit" not in text.lower()
    assert not re.search(r"χ²\(\d\) = -|χ² \| -|\bnan\b|\binf\b", text)


@pytest.mark.parametrize(
    "texts",
    [
        simulate_speakers(1),
        simulate_speakers(40, length=30),
        simulate_speakers(40, length=60),
        dict.fromkeys("abcdefgh", simulate_speakers(1, length=120)["S001"]),
        {str(n): " ".join(f"w{i}" for i in range(n)) for n in range(15, 120, 5)},
        simulate_speakers(35) | {"empty": "", "unique": " ".join(f"w{i}" for i in range(200))},
    ],
    ids=["one", "all short", "all equal", "identical", "no repeats", "odd ones"],
)
def test_odd_cohorts_get_a_whole_report(texts):
    made = report(analyse(texts))
    assert not re.search(r"\bnan\b|\binf\b", wording(made))
    assert made.table()["id"].tolist() == list(texts)


def test_the_main_table_says_why_a_sample_is_not_in_the_models():
    unique = " ".join(f"w{i}" for i in range(30))
    made = report(analyse(simulate_speakers(40, length=60) | {"a": "too short", "b": unique}))
    table = made.table().set_index("id")
    assert table["in_models"].sum() == 40
    assert table["note"][["a", "b"]].tolist() == [
        "under 17 words",
        "no MTLD or D: needs a repeated word",
    ]
    assert "Under 17 words, and left out: 1 sample" in made.read


def test_any_measures_may_be_the_indicators(example):
    settings = Settings(indicators=tuple(names.MEASURES), pair=("mtld", "yule_k"))
    text = wording(report(analyse(example.source.corpus, settings)))
    assert "Model B: MTLD and Yule's K also share" in text
    assert "17.74" not in text  # the paper's figure is of another model


def test_the_script_follows_the_settings(data):
    visits = pd.read_csv(data / "validity" / "visits.csv")
    result = analyse(visits, Settings(pair=("mattr", "ttr"), logs=True, fill_d=True))
    script = report(result).attachments["script"].make().decode()
    assert script.count("diversity =~ mtld + mattr + d + ttr") == 2
    for part in ("mattr ~~ ttr", "log(results$d_filled)", 'cluster = "person"'):
        assert part in script
    alone = Settings(diversity.Settings(person=""))
    assert b"cluster" not in report(analyse(visits, alone)).attachments["script"].make()


def test_users_column_names_stay_text(scores):
    odd = ["=1+1", "<img src=x>", "'); stop('", "note"]
    table = scores.set_axis(["id", "tokens", *odd], axis=1)
    made = report(analyse(table, Settings(indicators=tuple(odd))))
    assert made.table().shape == (101, 8)
    assert "<img src=x>" not in export(made, ".html").decode()
    assert "stop(" not in made.attachments["script"].make().decode()
    book = openpyxl.load_workbook(io.BytesIO(export(made, ".xlsx")))
    assert not [c for sheet in book for row in sheet.rows for c in row if c.data_type == "f"]


def test_the_methods_cite_only_what_was_used(scores, example):
    assert "Covington" in report(example).methods_with_references
    assert "Covington" not in report(analyse(scores)).methods_with_references
    assert "Satorra" not in report(analyse(scores.head(3))).methods_with_references


def test_the_guide_states_the_defaults():
    assert "window of 17" in guide()

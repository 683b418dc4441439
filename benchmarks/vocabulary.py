"""The paper's design against a numpy loop and scipy's bootstrap, and the largest class.

`python -m benchmarks.vocabulary`; the loop alone takes most of a minute.
"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import against, heading, in_fresh_process, line, seconds
from lexdash import vocabulary
from lexdash.examples import examples
from lexdash.files import gather
from lexdash.reports.vocabulary import View, report
from lexdash.vocabulary.study import PAPER_LENGTHS

DRAWS = 1000


def with_lexdash(formats):
    curves = [vocabulary.simulate(answers, PAPER_LENGTHS, draws=DRAWS).curve for answers in formats]
    return [curve["mean_abs_error_words"].to_numpy() for curve in curves]


def with_a_loop(formats):
    """The study as the paper describes it: each learner, each length, each draw."""
    random = np.random.default_rng(0)

    def error(row, length):
        scores = [random.choice(row, length, replace=False).sum() for _ in range(DRAWS)]
        return np.abs(np.array(scores) * len(row) / length - row.sum()).mean()

    return [
        [np.mean([error(row, length) for row in answers]) for length in PAPER_LENGTHS]
        for answers in formats
    ]


def with_scipy(formats):
    """scipy resamples whole rows with replacement, so the statistic takes each one's first items.

    One call serves every learner and length, which is the quickest way to use it.
    """
    from scipy.stats import bootstrap

    def estimates(items, axis):
        return np.stack([items[..., :length].mean(axis=axis) for length in PAPER_LENGTHS])

    curves = []
    for answers in formats:
        found = bootstrap(
            [answers], estimates, n_resamples=DRAWS, batch=100, axis=-1, method="percentile", rng=0
        )
        errors = np.abs(found.bootstrap_distribution - answers.mean(axis=1)[:, None])
        curves.append(answers.shape[1] * errors.mean(axis=(1, 2)))
    return curves


def timed(work, formats, repeats):
    curves = []
    return seconds(lambda: curves.append(work(formats)), repeats), np.array(curves[0])


def papers_design():
    heading("The paper's design: 103 learners, 1,000 words, 9 lengths, 1,000 draws, 2 formats")
    example = examples("vocabulary")["class"]
    tables = (pd.read_csv(example.folder / name, index_col=0) for name in example.files)
    formats = [np.ascontiguousarray(table, dtype=np.int8) for table in tables]

    def exactly(formats):
        return [vocabulary.error_curve(a, PAPER_LENGTHS)["mean_abs_error_words"] for a in formats]

    exact_time, exact = timed(exactly, formats, 5)
    ours, our_curve = timed(with_lexdash, formats, 5)
    loop, loop_curve = timed(with_a_loop, formats, 1)
    scipy, scipy_curve = timed(with_scipy, formats, 2)
    against("Simulation, against a numpy loop", ours, loop)
    against("Simulation, against scipy.stats.bootstrap", ours, scipy)
    against("Exact curve, against the loop", exact_time, loop)
    for name, curve in [("LexDash", our_curve), ("loop", loop_curve), ("scipy", scipy_curve)]:
        line(f"Largest gap from the exact curve: {name}", f"{np.abs(curve / exact - 1).max():.1%}")


def answer_both_questions(path):
    result = vocabulary.analyse(vocabulary.read_sheets(gather([path])), vocabulary.Settings(1000))
    for question in ("scores", "study"):
        list(report(result, View(question)).tables())


def largest_class():
    heading("10,000 learners by 1,000 items, from the file to every table of both reports")
    random = np.random.default_rng(0)
    right = random.random((10_000, 1_000)) < random.random((10_000, 1))
    header = ",".join(["learner", *(f"word {n}" for n in range(1_000))])
    for words in (["0", "1"], ["FALSE", "TRUE"]):
        cells = np.array(words, dtype=object)
        rows = (f"L{n}," + ",".join(cells[row.view(np.uint8)]) for n, row in enumerate(right))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "answers.csv")
            path.write_text("\n".join([header, *rows]))
            taken, peak = in_fresh_process(answer_both_questions, path)
            label = f"Cells of {' and '.join(words)}, {path.stat().st_size / 1e6:.0f} MB"
        line(label, f"{taken:.1f} s, peak {peak:,.0f} MB")


def planning():
    heading("The planner")
    for band, margin in [(1000, 100), (1000, 20), (20_000, 400)]:
        settings = vocabulary.Settings(band, margin=margin)
        taken = seconds(lambda settings=settings: report(vocabulary.analyse(settings=settings)))
        line(f"±{margin} words in a band of {band:,}, with nothing cached", f"{taken:.3f} s")


if __name__ == "__main__":
    papers_design()
    largest_class()
    planning()

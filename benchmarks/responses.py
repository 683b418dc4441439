"""Responses against scikit-bio and vegan, and 100,000 answers from file to map and table.

`python -m benchmarks.responses [PART...]` runs the parts `distances`, `few_words`, `dca`,
`false_alarms`, `large` and `page`, or all of them. `dca` needs R with vegan, and `page` Chromium.
"""

import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.harness import against, heading, in_fresh_process, line, seconds
from lexdash import ecology, stats
from lexdash.files import gather

_DECORANA = """
suppressMessages(library(vegan))
paths <- commandArgs(TRUE)
counts <- as.matrix(read.csv(paths[1], row.names = 1))
times <- sapply(1:3, function(run) system.time(fit <<- decorana(counts, iweigh = 1))[["elapsed"]])
write.csv(fit$rproj, paths[2], row.names = FALSE)
cat(min(times))
"""


def answers(count: int, seed: int = 0) -> pd.DataFrame:
    """Two answers a student, of about 22 words with Zipf's frequencies. Each mixes four topics."""
    random = np.random.default_rng(seed)
    size = int(35 * count**0.5)  # Heaps' law, through the paper's 694 words in 418 answers
    words = np.array(["".join(random.choice(list("bcfhkmnoprtuvw"), 7)) for _ in range(size)])
    topics = np.array(
        [np.argsort(np.arange(1, size + 1) * random.lognormal(0, 1.5, size)) for _ in range(4)]
    )
    zipf = 1 / np.arange(2, size + 2) ** 1.15
    lengths = 1 + random.negative_binomial(3, 0.125, count)
    student, is_post = np.arange(count) // 2, np.arange(count) % 2
    mixes = random.dirichlet([0.5] * 4, count) + np.outer(is_post, [0.1, 0, 0, 0])
    limits = np.repeat(mixes.cumsum(axis=1) / mixes.sum(axis=1, keepdims=True), lengths, axis=0)
    topic = (random.random((len(limits), 1)) > limits[:, :3]).sum(axis=1)
    tokens = words[topics[topic, random.choice(size, len(topic), p=zipf / zipf.sum())]]
    return pd.DataFrame(
        {
            "Student": student,
            "Course": np.array(["Biology", "Chemistry", "Ecology"])[student % 3],
            "Timing": np.where(is_post, "Post", "Pre"),
            "Answer": [" ".join(row) for row in np.split(tokens, lengths.cumsum()[:-1])],
        }
    )


def ordination_matrix(table: pd.DataFrame, words: int | None = None) -> pd.DataFrame:
    counts = ecology.word_matrix(table["Answer"], min_responses=3, presence=True).to_frame()
    counts = counts.iloc[:, :words]
    return counts[counts.sum(axis=1) > 1]


def distances(sizes: tuple[int, ...] = (3_000, 5_000), words: int | None = None) -> None:
    heading("Bray-Curtis, PCoA and PERMANOVA (three groups, 999 permutations) against scikit-bio")
    for size in sizes:
        table = answers(size + 200)
        counts = ordination_matrix(table, words).head(size)
        _against_scikit_bio(counts.to_numpy(), table["Course"][counts.index].to_numpy(object))


def few_words() -> None:
    """As narrow as the paper's matrix, which suits scikit-bio's dense Bray-Curtis best."""
    distances(words=254)


def _against_scikit_bio(counts: np.ndarray, groups: np.ndarray) -> None:
    from skbio.diversity import beta_diversity
    from skbio.stats.distance import permanova
    from skbio.stats.ordination import pcoa

    made, taken = {}, {}

    def timed(name, work, repeats=1):
        taken[name] = seconds(lambda: made.update({name: work()}), repeats)

    timed("d", lambda: ecology.bray_curtis(counts), 3)
    timed("map", lambda: ecology.pcoa(made["d"]), 3)
    timed("test", lambda: ecology.permanova(made["d"], groups), 3)
    with warnings.catch_warnings(action="ignore"):
        timed("their d", lambda: beta_diversity("braycurtis", counts))
        timed("their map", lambda: pcoa(made["their d"]))
        timed("their test", lambda: permanova(made["their d"], groups, seed=0))
        # On a table of presence Dice's distance is Bray-Curtis, and fsvd approximates PCoA.
        timed("quick d", lambda: beta_diversity("dice", counts > 0, validate=False))
        timed("quick map", lambda: pcoa(made["their d"], "fsvd", 3, seed=0))
        # This is Numba's engine where that is installed. The second run leaves out its compiling.
        timed("quick test", lambda: permanova(made["their d"], groups, seed=0, engine="fast"), 2)
        timed("three axes", lambda: pcoa(made["their d"], "eigh", 3))

    np.testing.assert_allclose(made["d"], made["their d"].data, atol=1e-12)
    np.testing.assert_allclose(made["map"].eigenvalues, made["their map"].eigvals[:3], rtol=1e-9)
    np.testing.assert_allclose(
        made["map"].scores.abs(), made["their map"].samples.iloc[:, :3].abs(), atol=1e-7
    )
    np.testing.assert_allclose(made["test"].f, made["their test"]["test statistic"], rtol=1e-9)

    size = f"{counts.shape[0]:,} × {counts.shape[1]:,}"
    for step, name in {"d": "Bray-Curtis", "map": "PCoA", "test": "PERMANOVA"}.items():
        against(f"{size}: {name}", taken[step], taken[f"their {step}"])
    ours = taken["d"] + taken["map"] + taken["test"]
    against(
        f"{size}: all, its defaults", ours, sum(taken[f"their {s}"] for s in ("d", "map", "test"))
    )
    fastest = min(taken["quick d"], taken["their d"]) + min(taken["quick map"], taken["three axes"])
    against(
        f"{size}: all, its fastest settings",
        ours,
        fastest + min(taken["their test"], taken["quick test"]),
    )
    line(
        f"{size}: p, ours and theirs",
        f"{made['test'].p:.3f} and {made['their test']['p-value']:.3f}",
    )


def dca(size: int = 5_000) -> None:
    heading("DCA against vegan's decorana")
    if not shutil.which("Rscript"):
        return line("Not run", "it needs R with vegan")
    counts = ordination_matrix(answers(size + 200)).head(size)
    with tempfile.TemporaryDirectory() as folder:
        script, given, scores = (Path(folder, name) for name in ("dca.R", "in.csv", "out.csv"))
        script.write_text(_DECORANA)
        counts.to_csv(given)
        theirs = float(subprocess.check_output(["Rscript", script, given, scores]))
        gap = np.abs(ecology.dca(counts).scores.to_numpy() - pd.read_csv(scores).to_numpy())
    label = f"{counts.shape[0]:,} × {counts.shape[1]:,}"
    against(f"{label}, from a dense table", seconds(lambda: ecology.dca(counts)), theirs)
    matrix = ecology.WordMatrix.of(counts)
    against(f"{label}, from a word matrix", seconds(lambda: ecology.dca(matrix)), theirs)
    return line(
        "Largest gap in scores, axes 1 to 4", ", ".join(f"{g:.0e}" for g in gap.max(axis=0))
    )


def false_alarms(runs: int = 1_000, students: int = 40) -> None:
    """Students have favourite words and lengths of their own, and labels that mean nothing."""
    heading(
        f"Share of {runs:,} true nulls rejected at p < .05, {students} students answering twice"
    )
    random, person = np.random.default_rng(0), np.repeat(np.arange(students), 2)
    designs = {
        "two equal classes": lambda: person < students / 2,
        "a class of 6 and one of 34": lambda: person < 6,
        "a label for each answer": lambda: random.random(len(person)) < 0.5,
    }
    for name, labels in designs.items():
        alarms = np.zeros(5)
        for seed in range(runs):
            habits = random.gamma(0.4, 8 / np.arange(3, 103), (students, 100))
            counts = random.poisson((habits * random.uniform(0.5, 2, (students, 1)))[person]) > 0
            counts[:, 0] = True
            unlike, groups = ecology.bray_curtis(counts), labels()
            p_values = [
                ecology.permanova(unlike, groups, person, 199, seed).p,
                ecology.dispersion(unlike, groups, person, 199, seed).p,
                stats.compare_groups(counts.sum(axis=1), groups, person, 199, seed).p,
                ecology.distinctive_words(counts, groups, person, 199, seed)["q"].min(),
                ecology.permanova(unlike, groups, None, 199, seed).p,
            ]
            alarms += np.less(p_values, 0.05)
        tests = "PERMANOVA", "dispersion", "richness", "any word", "PERMANOVA, students ignored"
        for test, count in zip(tests, alarms, strict=True):
            line(f"{name}: {test}", f"{count / runs:.1%}")


def _file_to_map_and_table(path: Path) -> None:
    from lexdash.reports import export
    from lexdash.reports.responses import report

    shown = report(ecology.analyse(ecology.read_responses(gather([path]))))
    shown.overview[0].draw().to_json()
    export(shown, ".csv")


def large() -> None:
    heading("From a CSV file to the finding, the map and the table, in a new process")
    with tempfile.TemporaryDirectory() as folder:
        for size in (400, 5_000, 100_000):
            answers(size).to_csv(path := Path(folder, "answers.csv"), index=False)
            taken, megabytes = in_fresh_process(_file_to_map_and_table, path)
            line(f"{size:,} answers", f"{taken:.1f} s, {megabytes:,.0f} MB")


def page() -> None:
    from tests.browser import driver

    heading("The page in Chromium, each time with 0.4 s of waiting for it to settle")
    with tempfile.TemporaryDirectory() as folder, driver.chromium() as browser:
        for size in (400, 100_000):
            answers(size).to_csv(path := Path(folder, "answers.csv"), index=False)
            with driver.serving() as server:
                _visit(driver.Visitor(browser, server.url, height=2_000), path, size)
                status = Path(f"/proc/{server.pid}/status").read_text()
                peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
                line(f"{size:,} answers: the server's peak memory", f"{peak:,.0f} MB")


def _visit(visitor, path: Path, size: int) -> None:
    visitor.open("responses")
    visitor.press("Upload")
    steps = {
        "upload to map": lambda: visitor.upload(path),
        "another colour": lambda: visitor.select("Colour by", "Course"),
        "DCA": lambda: visitor.press("DCA"),
        "other groups": lambda: visitor.select("Compare groups by", "Course"),
        "the Diversity tab": lambda: visitor.tab("Diversity"),
    }
    for name, step in steps.items():
        start = time.perf_counter()
        step()
        visitor.page.locator(".js-plotly-plot").first.wait_for()
        line(f"{size:,} answers: {name}", f"{time.perf_counter() - start:.1f} s")
    visitor.context.close()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (distances, few_words, dca, false_alarms, large, page)}
    for name in sys.argv[1:] or parts:
        parts[name]()

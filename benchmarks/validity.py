"""The two factor models against lavaan, and the whole study on small and large cohorts.

Needs Rscript with lavaan (Debian: r-cran-lavaan). Starting R and loading lavaan are not timed.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import harness
from lexdash import validity
from lexdash.reports.validity import report
from lexdash.validity import names

_PRELUDE = """
suppressMessages(library(lavaan))
keys <- c("mtld", "mattr", "d", "ttr")
a <- "f =~ mtld + mattr + d + ttr"
fit_both <- function(scores) lapply(c(a, paste(a, "\\n d ~~ ttr")), cfa,
  data = data.frame(scale(scores[keys])), estimator = "MLR", std.lv = TRUE)
scores <- read.csv(commandArgs(TRUE)[1])
"""
# lavaan only fits and compares; LexDash also makes every index, estimate and residual table.
_TIME = """
work <- function() { fits <- fit_both(scores); lavTestLRT(fits[[1]], fits[[2]]) }
cat(min(replicate(7, system.time(work())[["elapsed"]])))
"""
_CHI_SQUARES = """
for (cohort in split(scores, scores$cohort)) for (fit in suppressWarnings(fit_both(cohort)))
  cat(if (lavInspect(fit, "converged")) sapply(fit@test, `[[`, "stat") else c(NA, NA), "")
"""


def in_r(script: str, scores: pd.DataFrame) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "run.R").write_text(_PRELUDE + script)
        scores.to_csv(Path(folder, "scores.csv"), index=False)
        command = ["Rscript", "run.R", "scores.csv"]
        printed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return np.array(printed.stdout.replace("NA", "nan").split(), dtype=float)


def simulated_scores(count: int, seed: int = 0) -> pd.DataFrame:
    scores = validity.analyse(validity.simulate_speakers(count, seed=seed)).cohort.scores
    return scores[list(names.INDICATORS)].dropna().reset_index(drop=True)


def against_lavaan() -> None:
    harness.heading("Fitting and comparing Models A and B, against lavaan")
    for count in (101, 1_000, 10_000):
        scores = simulated_scores(count, seed=1)
        ours = harness.seconds(lambda s=scores: validity.compare_models(s).difference, repeats=7)
        harness.against(f"{count:,} speakers", ours, in_r(_TIME, scores)[0])


def agreement(cohorts: int = 200) -> None:
    harness.heading(f"Agreement with lavaan over {cohorts} simulated cohorts of 15 to 101")
    tables = [simulated_scores((15, 30, 60, 101)[seed % 4], seed) for seed in range(cohorts)]
    fits = [f for m in map(validity.compare_models, tables) for f in (m.model_a, m.model_b)]
    ours = np.array([(fit.chi2, fit.chi2_scaled) for fit in fits])
    stacked = pd.concat(table.assign(cohort=number) for number, table in enumerate(tables))
    theirs = in_r(_CHI_SQUARES, stacked).reshape(-1, 2)
    gaps = np.abs(ours - theirs) / np.maximum(theirs, 1)
    for name, column in (("plain", 0), ("scaled", 1)):
        counts = [np.isfinite(values[:, column]).sum() for values in (ours, theirs, gaps)]
        harness.line(f"Fits with a {name} χ²: ours, lavaan's, both", ", ".join(map(str, counts)))
        harness.line("  of those, within 1e-3", str((gaps[:, column] < 1e-3).sum()))


def whole_study() -> None:
    harness.heading("From transcripts to the finding, and to every tab")
    for count, length in ((101, None), (1_000, 300), (10_000, 300)):
        texts = validity.simulate_speakers(count, length=length)

        def every_tab(texts: dict[str, str] = texts) -> None:
            list(report(validity.analyse(texts)).tables())

        first = harness.seconds(lambda t=texts: report(validity.analyse(t)), repeats=2)
        words = sum(text.count(" ") + 1 for text in texts.values())
        figure = f"{first:.2f} s, {harness.seconds(every_tab, repeats=2):.2f} s"
        harness.line(f"{count:,} transcripts, {words:,} words", figure)


if __name__ == "__main__":
    against_lavaan()
    whole_study()
    if "--agreement" in sys.argv:
        agreement()

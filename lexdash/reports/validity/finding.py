"""The answer in plain words: the finding, the key figures, the verdicts and the notes."""

import pandas as pd

from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.model import MISSING, Column, KeyFigure, Table
from lexdash.reports.validity.common import both, chi_square, named, sentence
from lexdash.validity import Fit, Models, Result, Standing, names, verdicts
from lexdash.validity.drift import Drift
from lexdash.validity.fit import FEWEST_PEOPLE
from lexdash.validity.indices import ChiSquare
from lexdash.validity.vocd import CLAN_NEEDS, lacks_clan_d

_PAPER_SIZE = 100

# For one measure and for several.
_CLAIMS = {
    Standing.HOLDS: (
        "holds up in this cohort: it agrees with the other measures, and length hardly moves it",
        "hold up in this cohort: they agree with the other measures, and length hardly moves them",
    ),
    Standing.LEVEL: (
        "stays level when the samples are cut shorter",
        "stay level when the samples are cut shorter",
    ),
    Standing.AGREES: ("agrees with the other measures", "agree on who has the richer vocabulary"),
    Standing.LENGTH: ("also measures length", "also measure length"),
    Standing.SHARES: (
        "seems to measure something besides diversity",
        "seem to measure something besides diversity",
    ),
    Standing.WEAK: ("agrees poorly with the other measures", "agree poorly with the others"),
    Standing.UNKNOWN: ("cannot be judged from this cohort", "cannot be judged from this cohort"),
}


def finding(result: Result) -> str:
    standings = result.verdicts["standing"]
    sentences = []
    for standing, (one, several) in _CLAIMS.items():
        if keys := standings.index[standings == standing].tolist():
            claim = one if len(keys) == 1 else several
            sentences.append(f"{named(keys)} {claim}{_qualifier(result, standing, keys)}.")
    return " ".join(filter(None, [*sentences, _without_models(result.models)]))


def key_figures(result: Result) -> list[KeyFigure]:
    cohort, models = result.cohort, result.models
    detail = counted(len(cohort.scores), "sample") if cohort.has_repeats else "one sample each"
    if "tokens" in cohort.scores and cohort.scores["tokens"].notna().any():
        least, most = cohort.scores["tokens"].agg(["min", "max"])
        detail = f"{detail}, {least:,.0f}–{most:,.0f} words"
    shown = [KeyFigure("People", f"{cohort.headcount:,}", detail)]
    if isinstance(models, Models):
        shown += [
            _fit_figure("Model A: diversity alone", models.model_a),
            _fit_figure(
                f"Model B: {'–'.join(map(names.label, models.pair))} linked", models.model_b
            ),
        ]
    if {"d", "tokens"} <= {*cohort.scores}:
        without = lacks_clan_d(result.chosen.scores)
        detail = f"it needs {CLAN_NEEDS} words"
        shown.append(KeyFigure("No D in CLAN", f"{without.sum():,} of {len(without):,}", detail))
    return shown


def verdict_table(result: Result) -> Table:
    table = result.verdicts
    frame = pd.DataFrame(
        {
            "Measure": [names.label(key) for key in table.index],
            "In full": [names.full_name(key) for key in table.index],
            "Verdict": [standing.value for standing in table["standing"]],
            "loading": table["loading"].abs(),
            "shift": table["shift"],
        }
    )
    columns = {
        "loading": Column("Agreement", 2, "The size of the standardised loading"),
        "shift": Column("Shift at half length", 2, "In standard deviations of the scores"),
    }
    caption = (
        "Agreement is the correlation with what the measures have in common, and should reach "
        f"{verdicts.LEAST_LOADING}. The shift is counted in typical differences between speakers "
        f"(standard deviations), and should stay within ±{verdicts.NOTABLE_SHIFT}."
    )
    return Table("Measure by measure", frame, columns, caption)


def notes(result: Result) -> list[str]:
    cohort, models = result.cohort, result.models
    found = []
    if not isinstance(result.drift, Drift):
        found.append(_length_note(result))
    if isinstance(models, Models):
        found += _model_notes(result, models)
    if cohort.has_repeats:
        repeated = cohort.people[cohort.people.duplicated() & cohort.people.notna()].iloc[0]
        example = listed(map(quoted, cohort.people.index[cohort.people == repeated][:2]))
        found.append(
            f"Some people gave several samples, such as {example}. All are used, and the tests "
            "and intervals allow for one person's samples being alike."
        )
    if len(tasks := [quoted(task) for task in cohort.tasks.unique() if task]) > 1:
        found.append(
            f"The samples come from several tasks ({listed(tasks, 3)}), and the task moves both "
            "length and diversity. Choose one to compare like with like."
        )
    return found


def _qualifier(result: Result, standing: Standing, keys: list[str]) -> str:
    if standing is Standing.LENGTH:
        shifts = result.verdicts["shift"][keys]
        sides = {"lower": shifts.index[shifts < 0], "higher": shifts.index[shifts > 0]}
        moved = [f"{side} on {named(keys)}" for side, keys in sides.items() if len(keys)]
        how = moved[0].split()[0] if len(moved) == 1 else " and ".join(moved)
        return f": a shorter sample scores {how}"
    if standing is Standing.AGREES:
        return ", but an effect of length cannot be ruled out"
    if standing is Standing.SHARES and "ttr" in result.pair:
        return ", which the paper takes to be length"
    return ""


def _without_models(models: Models | str) -> str:
    if isinstance(models, str):
        return f"The factor models could not be fitted. {models}"
    a, b = models.model_a, models.model_b
    if a.problems and b.problems:
        return f"The factor models give no verdict on fit: {a.problems[0]}."
    if models.preferred and models.preferred.verdict == "poor fit":
        return "One factor describes the measures poorly, so their agreement is only a rough guide."
    return ""


def _fit_figure(label: str, fit: Fit) -> KeyFigure:
    if not fit.problems:
        detail = chi_square(ChiSquare(fit.scaled.chi2, fit.df))
    elif fit.converged:
        detail = "see the notes" if fit.admissible else "inadmissible: a Heywood case"
    else:
        detail = "did not converge" if fit.df >= 0 else "needs four measures"
    return KeyFigure(label, fit.verdict.capitalize() if fit.converged else MISSING, detail)


def _length_note(result: Result) -> str:
    start = f"No transcripts were cut, as {result.drift}."
    if result.on_halving is not None:
        return (
            f"{start} The shifts compare longer with shorter samples of equal MATTR, which is "
            "taken to be free of length. Cutting transcripts is the stronger test."
        )
    needs = (
        "longer transcripts"
        if result.cohort.words is not None
        else ("the transcripts, or columns of MATTR and of word counts for 20 people or more")
    )
    by_nature = " TTR always falls with length." * ("ttr" in result.indicators)
    return f"{start} Checking for effects of length takes {needs}.{by_nature}"


def _model_notes(result: Result, models: Models) -> list[str]:
    by_problem: dict[str, list[str]] = {}
    for name, fit in both(models).items():
        for problem in fit.problems:
            by_problem.setdefault(problem, []).append(name)
    found = [f"{listed(which)}: {problem}." for problem, which in by_problem.items()]
    is_strained = any(fit.verdict == "poor fit" or fit.problems for fit in both(models).values())
    skewed = [key for key in result.indicators if key in names.SKEWED]
    if is_strained and skewed and not result.settings.logs and models.people >= FEWEST_PEOPLE:
        found.append(
            f"A few very high scores of {named(skewed)} often strain the models. Try them with "
            "logarithms, or without the outliers."
        )
    if FEWEST_PEOPLE <= models.people < _PAPER_SIZE:
        found.append(f"With {models.people} people the tests of fit are rough. The paper had 101.")
    if models.dropped:
        lacking = int(result.model_scores.isna().any(axis=1).sum())
        parts = {"for lack of a score": lacking, "as outliers": models.dropped - lacking}
        left_out = listed(f"{counted(n, 'row')} {why}" for why, n in parts.items() if n)
        found.append(sentence(f"the models leave out {left_out}"))
    if _could_fill_d(result):
        found.append(
            "Leaving out those with no D can bias the models. As the paper did, you can fill in "
            "their D from HD-D."
        )
    return found


def _could_fill_d(result: Result) -> bool:
    scores = result.cohort.scores
    if result.fills_d or "d" not in result.indicators or result.cohort.words is not None:
        return False
    if isinstance(result.curves, str):
        return False
    return bool((scores["d"].isna() & scores["hdd"].notna()).any())

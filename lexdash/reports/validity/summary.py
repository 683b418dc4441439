"""The parts of the validity report, put in order."""

import posixpath
from functools import partial
from itertools import compress

import pandas as pd

from lexdash import diversity
from lexdash.files import columns
from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.model import Attachment, Block, Column, Report, Section, Table
from lexdash.reports.transcripts.common import input_notes, read_line
from lexdash.reports.validity import descriptives, estimates, finding, lavaan, length, models, vocd
from lexdash.reports.validity.common import View, counts_and_scores, score_column
from lexdash.reports.validity.methods import methods
from lexdash.validity import Models, Result, names
from lexdash.validity.drift import Drift
from lexdash.validity.vocd import filled_d


def report(result: Result, view: View | None = None) -> Report:
    view = view or View()
    source, is_fitted = result.source, isinstance(result.models, Models)
    is_cut = isinstance(result.drift, Drift)
    script = lavaan.script(result, _headers(result)) if is_fitted else ""
    sections = [
        (is_fitted, Section("Models", partial(models.blocks, result, view), on_terminal=True)),
        (is_fitted, Section("Estimates", partial(estimates.blocks, result))),
        (is_cut, Section("Length drift", partial(length.blocks, result))),
        (True, Section("Descriptives", partial(descriptives.blocks, result, view))),
        (True, Section("Correlations", partial(descriptives.correlations, result, view))),
        (True, Section("D and HD-D", partial(vocd.curves, result, view))),
        (True, Section("Missing D", partial(vocd.missing, result, view))),
        (True, Section("Samples", partial(_samples, result))),
        (is_fitted, Section("lavaan", partial(lavaan.blocks, script))),
    ]
    download = Attachment("lavaan syntax (R)", "lavaan.R", script.encode)
    paragraph, cited = methods(result)
    return Report(
        title="Which measures of lexical diversity hold up",
        read=_read(result),
        finding=finding.finding(result),
        key_figures=finding.key_figures(result),
        overview=_overview(result),
        sections=[section for is_possible, section in sections if is_possible],
        notes=[
            *(input_notes(source) if isinstance(source, diversity.Result) else source.notes),
            *finding.notes(result),
        ],
        problems=source.samples.problems if isinstance(source, diversity.Result) else (),
        table=partial(main_table, result),
        methods=paragraph,
        citations=cited,
        attachments={"script": download} if is_fitted else {},
    )


def main_table(result: Result) -> pd.DataFrame:
    """A row for each sample: who gave it, its scores, and whether the models use it."""
    cohort = result.chosen
    ids = cohort.scores.index.to_series()
    about = {
        "id": ids,
        "person": cohort.people.fillna(ids).astype(str).str.removeprefix("\0"),
        "task": cohort.tasks,
    }
    parts = [about[name] for name in _about(result)]
    parts += [cohort.scores[key] for key in counts_and_scores(result)]
    if result.fills_d:
        parts.append(filled_d(cohort.scores, result.curves))
    parts += [result.in_models.reindex(ids.index, fill_value=False), _row_notes(result)]
    return pd.concat(parts, axis=1).set_axis(_headers(result), axis=1).reset_index(drop=True)


def _about(result: Result) -> list[str]:
    cohort = result.chosen
    return ["id", *["person"] * cohort.has_repeats, *["task"] * bool(cohort.tasks.any())]


def _headers(result: Result) -> list[str]:
    closing = [*["d_filled"] * result.fills_d, "in_models", "note"]
    return columns.distinct([*_about(result), *counts_and_scores(result), *closing])


def _row_notes(result: Result) -> pd.Series:
    notes = pd.Series(f"under {names.SHORTEST} words", result.chosen.scores.index, dtype=object)
    lacking = result.model_scores.isna()
    notes[lacking.index] = ""
    notes[result.outliers.index] = "outlier"
    why = ": needs a repeated word" * (result.cohort.words is not None)
    lacking, labels = lacking[lacking.any(axis=1)], list(map(names.label, result.indicators))
    gaps = (listed(compress(labels, row), last="or") for row in lacking.to_numpy())
    notes[lacking.index] = pd.Series([f"no {gap}{why}" for gap in gaps], lacking.index, object)
    return notes


def _read(result: Result) -> str:
    source, chosen = result.source, result.chosen
    if isinstance(source, diversity.Result):
        line = read_line(source)
    else:
        name = posixpath.basename(source.name)
        place = f"sheet {quoted(source.sheet)} of {name}" if len(source.sheets) > 1 else name
        used = [str(names.find(source.frame, key)) for key in result.indicators]
        line = (
            f"{counted(len(source.frame), 'row')} of scores from {place}, in the columns "
            f"{listed(map(quoted, used))}."
        )
    if result.settings.task:
        line += (
            f" In the task {quoted(chosen.tasks.iloc[0])}: {counted(len(chosen.scores), 'sample')}."
        )
    if short := len(chosen.scores) - len(result.cohort.scores):
        line += f" Under {names.SHORTEST} words, and left out: {counted(short, 'sample')}."
    return line


def _overview(result: Result) -> list[Block]:
    blocks: list[Block] = []
    if isinstance(result.drift, Drift):
        blocks.append(length.overview(result, result.drift))
    elif result.verdicts["loading"].notna().all():
        blocks.append(estimates.agreement(result))
    return [*blocks, finding.verdict_table(result)]


def _samples(result: Result) -> list[Block]:
    shown = {key: score_column(result, key) for key in counts_and_scores(result)}
    shown |= {key: Column(key.capitalize()) for key in ("person", "task", "note")}
    shown |= {"id": Column("Sample"), "d_filled": Column("D, filled in", 1)}
    table = main_table(result).drop(columns="in_models")
    return [Table("Every sample", table, shown)]

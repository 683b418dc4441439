"""Which question a set of samples answers, and so which report it gets."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import pandas as pd

from lexdash.diversity import Result, cohort
from lexdash.diversity.scoring import join_remarks
from lexdash.errors import InputError
from lexdash.files import columns
from lexdash.files.metadata import beside
from lexdash.phrasing import quoted
from lexdash.reports.model import Report
from lexdash.reports.transcripts.change import change_report
from lexdash.reports.transcripts.cohort import cohort_report
from lexdash.reports.transcripts.common import scores_table
from lexdash.reports.transcripts.single import single_report

Question = Literal["one", "change", "cohort"]
MOST_SAMPLES_IN_COURSE = 100
_OCCASION = re.compile("visit|session|week|month|day|time")


@dataclass(frozen=True)
class View:
    question: Question | None = None
    """By default the samples decide."""
    sample: str | None = None
    """The id of one sample to report on."""
    task: str | None = None
    group: str | None = None
    """The column to compare by. By default one named "group"; "" compares nothing."""
    reference_group: str | None = None
    """A group of that column, against whose people `sample` is placed."""
    intervals: bool = True
    metadata: bool = False
    """Whether the main table has the intervals, and the metadata."""
    reverse: bool = False
    """Whether samples that have no dates were given latest first."""


def question_for(result: Result, view: View) -> Question:
    documents = result.samples.documents
    if view.sample or documents == 1:
        return "one"
    if view.question or view.group:
        return view.question or "cohort"
    are_visits = not result.corpus.tables and (documents == 2 or _are_numbered_visits(result))
    is_series = result.corpus.is_pasted or are_visits or result.people.nunique() == 1
    return "change" if is_series and documents <= MOST_SAMPLES_IN_COURSE else "cohort"


def group_for(result: Result, view: View) -> str | None:
    if view.group is None:
        return next((c for c in result.group_columns if columns.plain_name(c) == "group"), None)
    return columns.find(result.samples.metadata, view.group) if view.group else None


def report(result: Result, view: View | None = None) -> Report:
    view = view or View()
    question, shown = question_for(result, view), samples_shown(result, view)
    table = partial(_main_table, _asked_for(result, view), view)
    if question == "cohort":
        return cohort_report(shown, group_for(result, view), table)
    if question == "change":
        return change_report(shown, table, view.reverse)
    single = single_report(shown, _reference(result, view, shown.ids[0]), table)
    if view.sample or len(result.ids) == 1:
        return single
    caption = "Tasks are scored apart, because the task moves the score."
    return replace(single, overview=[*single.overview, scores_table(result, "Every task", caption)])


def samples_shown(result: Result, view: View) -> Result:
    """The samples that the finding speaks of. Of one transcript's tasks, that is the longest."""
    question, asked = question_for(result, view), _asked_for(result, view)
    if question == "one":
        return asked.only([str(asked.scores["tokens"].idxmax())])
    if question == "change" and len(asked.ids) > MOST_SAMPLES_IN_COURSE:
        raise InputError(
            f"A course over time can have at most {MOST_SAMPLES_IN_COURSE} samples. "
            "Give fewer, or treat them as several speakers."
        )
    return _like_with_like(asked) if question == "change" else asked


def _are_numbered_visits(result: Result) -> bool:
    """Whether the files' names differ only in their numbers, which count visits or weeks."""
    names = {re.sub(r"[\W\d_]", "", name.lower()) for name in result.corpus.ids}
    return len(names) == 1 and bool(_OCCASION.search(min(names)))


def _asked_for(result: Result, view: View) -> Result:
    if view.sample:
        return result.only([view.sample])
    if not view.task:
        return result
    return result.only(result.tasks.index[columns.in_task(result.tasks, view.task)].tolist())


def _like_with_like(result: Result) -> Result:
    """One sample of each transcript: in the task that most share, or else its longest."""
    samples = pd.DataFrame({"task": result.tasks, "tokens": result.scores["tokens"]})
    samples["document"] = [sample.document for sample in result.samples.items]
    if samples["document"].is_unique:
        return result
    tasks = samples.groupby("task")["tokens"].agg(["size", "min"]).sort_values(["size", "min"])
    if tasks["size"].iloc[-1] > 1:
        return result.only(samples.index[samples["task"] == tasks.index[-1]].tolist())
    return result.only(samples.groupby("document", sort=False)["tokens"].idxmax().tolist())


def _reference(result: Result, view: View, sample_id: str) -> Result | None:
    """The reference group, which never includes the speaker who is placed in it."""
    if not view.reference_group:
        return result.reference
    source = result.reference or result
    column = group_for(source, view)
    if column is None:
        raise InputError("Say which column holds the groups, so that the reference can be found.")
    inside = cohort.groups(source, column).str.casefold() == view.reference_group.casefold()
    if source is result:
        inside &= result.people != result.people[sample_id]
    if not inside.any():
        raise InputError(f"Nobody else is in the group {quoted(view.reference_group)}.")
    return source.only(inside.index[inside].tolist())


def _main_table(result: Result, view: View) -> pd.DataFrame:
    scores = result.scores_with_intervals if view.intervals else result.scores
    table = scores.assign(note=join_remarks(result.remarks, result.settings.parameters))
    table = table.reset_index()
    return beside(table, result.samples.metadata) if view.metadata else table

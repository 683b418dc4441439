"""The report that compares several texts."""

from functools import partial

import pandas as pd

from lexdash.phrasing import counted, listed, quoted
from lexdash.reports.model import Block, Chart, Column, KeyFigure, MainTable, Report, Section, Table
from lexdash.reports.russian import common, evidence, plots, profiles, subjects
from lexdash.reports.russian.common import COLUMNS, View, number, subject_name
from lexdash.reports.russian.methods import methods
from lexdash.russian import FEATURES, Result

_MOST_SIDE_BY_SIDE = 6
_MOST_NAMED = 4
_COMPARED = ["words", "fk_sis", "sentence_length", "syllables_per_word", "ttr_forms"]


def several_report(result: Result, view: View, table: MainTable) -> Report:
    texts = result.by_text
    sections = [
        Section("Features", partial(profiles.feature_charts, result, texts)),
        Section("Subjects", partial(subjects.subjects_table, result, result.ids)),
        Section("Hard sentences", partial(evidence.hardest_of_all, result)),
        Section(evidence.LEFT_OUT_TAB, partial(evidence.left_out, result, result.ids)),
        Section("All features", partial(_all_features, result)),
    ]
    if len(result.features) > len(texts):
        along = partial(profiles.passage_blocks, result, result.ids, view)
        sections.insert(1, Section(profiles.PASSAGES_TAB, along))
    paragraph, cited = methods(result)
    return Report(
        title=f"Russian text profiles: {counted(len(texts), 'text')}",
        read=common.read_line(result, result.ids),
        finding=f"{_grades_in_words(texts['fk_sis'])} {_subjects_in_words(result)}",
        key_figures=_key_figures(result),
        overview=[_chart(result, view), _comparison(result)],
        sections=sections,
        notes=[
            *common.notes(result, texts),
            common.abstractness_note(result, texts[["nouns", "rated_nouns"]].sum()),
        ],
        problems=result.problems,
        table=table,
        methods=paragraph,
        citations=cited,
    )


def _grades_in_words(grades: pd.Series) -> str:
    low, high = (number("fk_sis", grade) for grade in (grades.min(), grades.max()))
    if grades.max() - grades.min() < 0.5:
        return (
            f"These {len(grades):,} texts all read at {common.level(grades.mean())}: they are "
            "within half a grade of each other."
        )
    return (
        f"The reading grade runs from {low} in {quoted(grades.idxmin())}, the easiest text, to "
        f"{high} in {quoted(grades.idxmax())}, the hardest."
    )


def _subjects_in_words(result: Result) -> str:
    model, subject = result.settings.model, result.by_text["subject"]
    if subject.isna().all():
        return "No text gets a subject: the Subjects tab says why."

    def who(names: pd.Index, one: str, many: str) -> str:
        is_named = len(subject) <= _MOST_NAMED
        said = listed(map(quoted, names)) if is_named else counted(len(names), "text")
        return f"{said} {one if len(names) == 1 else many}"

    parts = [
        f"{who(subject.index[subject == name], 'is', 'are')} most like {subject_name(model, name)}"
        for name in subject.value_counts().index
    ]
    if subject.isna().any():
        parts.append(f"{who(subject.index[subject.isna()], 'gets', 'get')} no subject")
    return "; ".join(parts) + "."


def _key_figures(result: Result) -> list[KeyFigure]:
    texts = result.by_text
    figures = [KeyFigure("Texts", f"{len(texts):,}", counted(len(result.features), "passage"))]
    for key in ("fk_sis", "sentence_length", "syllables_per_word"):
        low, middle, high = (number(key, v) for v in texts[key].agg(["min", "median", "max"]))
        figures.append(KeyFigure(FEATURES[key].name, f"{low} to {high}", f"median {middle}"))
    return figures


def _chart(result: Result, view: View) -> Chart:
    has_passages = len(result.features) > len(result.ids)
    return Chart(
        f"{FEATURES[view.feature].name} of each text",
        partial(plots.texts, result, view.feature),
        "Small marks are a long text's passages." if has_passages else "",
    )


def _comparison(result: Result) -> Table:
    shown = [*_COMPARED, "abstractness", "abstractness_coverage", "subject"]
    frame = result.by_text[shown].reset_index()
    frame["abstractness_coverage"] *= 100
    columns = COLUMNS | {"abstractness_coverage": Column("% of nouns rated", 0)}
    columns |= {"fk_sis": Column("Grade", 1), "ttr_forms": Column("TTR", 2)}
    caption = "TTR, the share of different words, falls with length: compare like with like."
    return Table("The texts side by side", frame, columns, caption)


def _all_features(result: Result) -> list[Block]:
    texts = result.by_text
    caption = profiles.AVERAGED if len(result.features) > len(texts) else ""
    if len(texts) > _MOST_SIDE_BY_SIDE:
        return [Table("All features", texts[list(FEATURES)].reset_index(), COLUMNS, caption)]
    columns = {f"text {name}": Column(name, 0) for name in texts.index}
    blocks: list[Block] = []
    for title, keys in profiles.FEATURE_GROUPS.items():
        frame = pd.DataFrame(
            {"Feature": FEATURES[key].name}
            | {f"text {name}": number(key, value) for name, value in texts[key].items()}
            | {"In Russian": FEATURES[key].russian, "Definition": FEATURES[key].definition}
            for key in keys
        )
        blocks.append(Table(title, frame, columns, "" if blocks else caption))
    return blocks

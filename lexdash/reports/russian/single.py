"""The report on one text, or on one passage of it."""

from functools import partial

import pandas as pd

from lexdash.phrasing import counted, listed
from lexdash.reports.model import Block, Column, KeyFigure, MainTable, Report, Section, Table
from lexdash.reports.russian import common, evidence, profiles, subjects
from lexdash.reports.russian.common import Excerpt, View, number, subject_name
from lexdash.reports.russian.methods import methods
from lexdash.russian import FEATURES


def single_report(excerpt: Excerpt, view: View, table: MainTable) -> Report:
    result, row = excerpt.result, excerpt.features
    rows = row.to_frame(excerpt.id).T
    sections = [
        Section("Subject", partial(subjects.subject_blocks, excerpt), on_terminal=True),
        Section("Parts of speech", partial(evidence.parts_of_speech, excerpt)),
        Section("Hard sentences", partial(evidence.hard_sentences, excerpt)),
        Section("Shared nouns", partial(evidence.shared_nouns, excerpt)),
        Section(evidence.LEFT_OUT_TAB, partial(evidence.left_out_of_text, excerpt)),
        Section("All features", partial(_all_features, excerpt), on_terminal=True),
    ]
    if len(excerpt.passages) > 1:
        along = partial(profiles.passage_blocks, result, [excerpt.id], view)
        sections.insert(0, Section(profiles.PASSAGES_TAB, along, on_terminal=True))
    paragraph, cited = methods(result)
    part = f", passage {excerpt.passage}" if excerpt.passage else ""
    return Report(
        title=f"Russian text profile: {excerpt.id}{part}",
        read=common.read_line(result, [excerpt.id]),
        finding=f"{_grade_in_words(excerpt)} {_subject_in_words(excerpt)}",
        key_figures=_key_figures(row),
        overview=profiles.feature_charts(result, rows)[:1],
        sections=sections,
        notes=[*common.notes(result, rows), common.abstractness_note(result, row)],
        problems=result.problems,
        table=table,
        methods=paragraph,
        citations=cited,
    )


def _grade_in_words(excerpt: Excerpt) -> str:
    name = f"Passage {excerpt.passage}" if excerpt.passage else "This text"
    sentence = f"{name} reads at {common.level(excerpt.features['fk_sis'])}"
    if len(grades := excerpt.passages["fk_sis"]) == 1:
        return sentence + "."
    low, high = (number("fk_sis", grade) for grade in (grades.min(), grades.max()))
    return f"{sentence}; its {len(grades):,} passages range from {low} to {high}."


def _subject_in_words(excerpt: Excerpt) -> str:
    model, passages = excerpt.result.settings.model, excerpt.passages
    votes = passages["subject"].value_counts()
    if len(passages) == 1:
        if votes.empty:
            return subjects.refusal_in_brief(model, passages.iloc[0])
        return f"It is most like {subject_name(model, votes.index[0])}."
    if votes.empty:
        return "No passage gets a subject: the Subject tab says why."
    parts = [
        f"{n:,} {'is' if n == 1 else 'are'} most like {subject_name(model, str(name))}"
        for name, n in votes.items()
    ]
    if without := len(passages) - votes.sum():
        parts.append(f"{without:,} {'gets' if without == 1 else 'get'} no subject")
    return f"Of these, {listed(parts)}."


def _key_figures(row: pd.Series) -> list[KeyFigure]:
    coverage = row["abstractness_coverage"]
    details = {
        "fk_sis": "years of school",
        "sentence_length": f"in {counted(row['sentences'], 'sentence')}",
        "syllables_per_word": f"{row['long_word_share']:.0%} of words are long",
        "abstractness": f"of 5; {coverage:.0%} of nouns rated" if row["nouns"] else "no nouns",
    }
    return [KeyFigure(FEATURES[k].name, number(k, row[k]), said) for k, said in details.items()]


def _all_features(excerpt: Excerpt) -> list[Block]:
    def table(title: str, keys: list[str], caption: str = "") -> Table:
        frame = pd.DataFrame(
            {
                "Feature": FEATURES[key].name,
                "Value": number(key, excerpt.features[key]),
                "In Russian": FEATURES[key].russian,
                "Definition": FEATURES[key].definition
                + (f" Needs {FEATURES[key].needs}." if pd.isna(excerpt.features[key]) else ""),
            }
            for key in keys
        )
        return Table(title, frame, {"Value": Column("Value", 0)}, caption)

    rows = excerpt.features.to_frame(excerpt.id).T
    caption = profiles.AVERAGED if len(excerpt.passages) > 1 else ""
    first, *others = profiles.FEATURE_GROUPS.items()
    tables = [table(*first, caption), *(table(*group) for group in others)]
    return [*profiles.feature_charts(excerpt.result, rows)[1:], *tables]

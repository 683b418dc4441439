"""Why a passage got its subject, or none: the scores, and what each feature adds to them."""

from functools import partial

import pandas as pd

from lexdash.phrasing import listed
from lexdash.reports.model import Block, Chart, Column, Table, Text
from lexdash.reports.russian import plots
from lexdash.reports.russian.common import COLUMNS, Excerpt, is_published, subject_name
from lexdash.russian import FEATURES, Model, Result

_NOT_PROBABILITIES = "The highest score wins. Scores are not probabilities: only their gaps count."


def refusal_in_brief(model: Model, row: pd.Series) -> str:
    """For the finding, which has no room for each feature's figures."""
    beyond = model.beyond_range(row)
    if row["words"] < model.fewest_words or not beyond:
        return f"It gets no subject, because {row['note']}."
    known = "grade-2 textbooks" if is_published(model) else "the training texts"
    names = listed(FEATURES[key].in_sentence for key in beyond)
    return f"It gets no subject, because it is unlike {known} in {names}."


def subject_blocks(excerpt: Excerpt) -> list[Block]:
    if len(excerpt.passages) > 1:
        hint = Text("Each passage is classified on its own. Choose one to see what decided it.")
        return [hint, *subjects_table(excerpt.result, [excerpt.id])]
    model, row = excerpt.result.settings.model, excerpt.passages.iloc[0]
    if pd.isna(row["subject"]):
        blocks: list[Block] = [Text(f"It gets no subject, because {row['note']}.")]
        blocks.append(_ranges(model, row))
        caption = "For the record only: the functions give scores to any text, however unsuitable."
        return blocks if pd.isna(row["top_class"]) else [*blocks, _scores(model, row, caption)]
    first, second = sorted(model.names, key=lambda name: -row[f"score_{name}"])[:2]
    pull = model.pull(row, first, second)
    gap = row[f"score_{first}"] - row[f"score_{second}"]
    said = (
        f"It is most like {subject_name(model, first)}, {gap:.1f} points ahead of "
        f"{subject_name(model, second)}. What favours it most is "
        f"{FEATURES[str(pull.idxmax())].in_sentence}."
    )
    if gap < 1:
        said += " That is a close call."
    if row["range_status"] == "atypical":
        said += " It is not typical, though: some feature is far from that subject's mean."
    caption = "Each feature's points, counted from midway between the two subjects' means."
    chart = Chart("What decided it", partial(plots.pull, pull, first, second, model.names), caption)
    return [Text(said), chart, _scores(model, row, _NOT_PROBABILITIES)]


def subjects_table(result: Result, ids: list[str]) -> list[Block]:
    scores = {f"score_{name}": Column(f"Score: {name}", 1) for name in result.settings.model.names}
    rows = result.verdicts.loc[ids, ["subject", *scores, "note"]].reset_index()
    hidden = {
        "id": len(ids) == 1,
        "passage": len(rows) == len(ids),
        "note": not rows["note"].astype(bool).any(),
    }
    rows = rows.drop(columns=[name for name, is_hidden in hidden.items() if is_hidden])
    columns = COLUMNS | scores | {"note": Column("No subject, because")}
    return [Table("Subjects and scores", rows, columns, _NOT_PROBABILITIES)]


def _scores(model: Model, row: pd.Series, caption: str) -> Table:
    parts = model.contributions(row).T.rename(index=lambda key: FEATURES[key].name)
    parts.loc["Constant"] = model.constants
    parts.loc["Score"] = parts.sum()
    frame = parts.add_prefix("to ").rename_axis("Feature").reset_index()
    values = [COLUMNS[key].format(row[key]) for key in model.features]
    frame.insert(1, "Value", [*values, "", ""])
    columns = {f"to {name}": Column(f"Adds to {name}", 1) for name in model.names}
    return Table("The scores", frame, columns | {"Value": Column("Value", 2)}, caption)


def _ranges(model: Model, row: pd.Series) -> Table:
    beyond = model.beyond_range(row)
    frame = pd.DataFrame(
        {
            "Feature": FEATURES[key].name,
            "Value": row[key],
            "From": max(low, 0) if row[key] >= 0 else low,
            "To": high,
            "Within range": "No" if key in beyond else "Yes" if pd.notna(row[key]) else None,
        }
        for key, low, high in model.ranges.itertuples()
    )
    caption = "A range runs three standard deviations beyond the subjects' means."
    columns = {name: Column(name, 2) for name in ("Value", "From", "To")}
    return Table("What the profiler can judge", frame, columns, caption)

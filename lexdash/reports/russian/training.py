"""The report on a trained profiler: its accuracy, and the paper's tables for it."""

from functools import partial

import pandas as pd

from lexdash.phrasing import counted, listed, p_value, quoted
from lexdash.reports.model import (
    Attachment,
    Block,
    Chart,
    Column,
    KeyFigure,
    Report,
    Section,
    Table,
    Text,
)
from lexdash.reports.russian import common, plots
from lexdash.reports.russian.common import COLUMNS, number
from lexdash.reports.russian.methods import methods
from lexdash.russian import FEATURES, Training, to_json

_FEW_TEXTS = 10
_P = Column("p", is_p=True)


def training_report(training: Training) -> Report:
    result, sample, fit = training.result, training.sample, training.selection.fit
    paragraph, cited = methods(result, _procedure(training))
    caption = (
        "Each mark is a passage. The axes are chosen to part these very passages, so the picture "
        "flatters: trust the accuracy above."
    )
    draw = partial(plots.canonical, fit.canonical_scores, fit.labels, fit.explained)
    unused = [
        f"Not used, {why}: {listed(quoted(n) for n, own in sample.unused.items() if own == why)}."
        for why in dict.fromkeys(sample.unused.values())
    ]
    return Report(
        title=training.model.name,
        read=common.read_line(result, result.ids),
        finding=_finding(training),
        key_figures=_key_figures(training),
        overview=[Chart("How the labels lie apart", draw, caption)],
        sections=[
            Section("Accuracy", partial(_accuracy, training), on_terminal=True),
            Section("Screening", partial(_screening, training)),
            Section("Selection", partial(_selection, training), on_terminal=True),
            Section("Functions", partial(_functions, training), on_terminal=True),
        ],
        notes=_notes(training),
        problems=[*result.problems, *unused],
        table=partial(_main_table, training),
        methods=paragraph,
        citations=cited,
        attachments={
            "profiler": Attachment(
                "Profiler (JSON)", "profiler.json", lambda: to_json(training.model).encode()
            )
        },
    )


def _finding(training: Training) -> str:
    tested, model = training.validation, training.model
    said = (
        f"On texts that it had not seen, the profiler gave {tested.accuracy:.0%} of passages the "
        f"right label, where guessing would give {tested.chance:.0%}."
    )
    if tested.interval[0] <= tested.chance:
        return f"{said} That is not clearly better than chance, so do not rely on it."
    names = listed((FEATURES[key].in_sentence for key in model.features), 5)
    return f"{said} It tells {listed(map(quoted, model.names), 4)} apart by {names}."


def _key_figures(training: Training) -> list[KeyFigure]:
    tested, fit = training.validation, training.selection.fit
    low, high = tested.interval
    texts = fit.table.index.get_level_values("id").nunique()
    return [
        KeyFigure("Accuracy", f"{tested.accuracy:.0%}", f"95% interval {low:.0%} to {high:.0%}"),
        KeyFigure("Passages", f"{len(fit.table):,}", f"from {counted(texts, 'text')}"),
        KeyFigure("Features kept", str(fit.table.shape[1]), f"of {len(training.plan.candidates)}"),
        KeyFigure("Wilks' λ", f"{fit.wilks_lambda:.3f}", "0 is perfect, 1 is useless"),
    ]


def _notes(training: Training) -> list[str]:
    sample, notes = training.sample, list(training.result.corpus.notes)
    if not training.plan.label:
        notes.append(f"The labels were taken from {quoted(sample.label_column)}.")
    if sample.source_column:
        notes.append(f"Texts with the same {quoted(sample.source_column)} were held out together.")
    else:
        notes.append(
            "If several texts come from one book, name the book in a column and hold them out "
            "together. Otherwise the profiler may learn the books, and look better than it is."
        )
    if pd.Series(sample.groups).groupby(sample.labels).nunique().min() < _FEW_TEXTS:
        notes.append(
            f"With under {_FEW_TEXTS} texts for a label, the choice of features may change with "
            "every text that you add."
        )
    return notes


def _procedure(training: Training) -> str:
    plan, source = training.plan, training.sample.source_column
    unit = f"texts with the same {quoted(source)}" if source else "a text's passages"
    return (
        f"To train a profiler, {len(plan.candidates)} features were screened by Kruskal-Wallis "
        f"tests at p < {plan.level:g}, and entered a backward stepwise linear discriminant "
        "analysis with equal priors. Features with a tolerance under 0.01 were not entered, and "
        f"the one with the smallest F to remove was dropped until all had p < {plan.level:g}. "
        f"Accuracy was estimated by {training.validation.passages['fold'].max()}-fold "
        f"cross-validation, with {unit} kept in one fold and the screening and selection repeated "
        "in each. Its Wilson interval counts what was held out together as one observation."
    )


def _accuracy(training: Training) -> list[Block]:
    confusion = training.validation.confusion
    frame = confusion.add_prefix("Called ").rename_axis(index="Label", columns=None).reset_index()
    frame["% right"] = 100 * confusion.to_numpy().diagonal() / confusion.sum(axis=1).to_numpy()
    caption = "Each passage was called by a profiler trained without its text."
    blocks: list[Block] = [
        Table(
            "Confusion matrix",
            frame,
            {name: Column(name, 0) for name in frame.columns[1:]},
            caption,
        )
    ]
    rows = training.validation.passages
    wrong = rows.loc[rows["label"] != rows["predicted"], ["label", "predicted"]].reset_index()
    columns = COLUMNS | {"label": Column("Label"), "predicted": Column("Called")}
    return [*blocks, Table("Passages called wrongly", wrong, columns)] if len(wrong) else blocks


def _screening(training: Training) -> list[Block]:
    by_label = training.sample.table.groupby(training.sample.labels)
    means, sds, screening = by_label.mean(), by_label.std(), training.selection.screening
    frame = pd.DataFrame(
        {
            f"in {label}": [
                f"{number(key, mean)} ± {number(key, sds[key][label])}"
                for key, mean in zip(means.columns, row, strict=True)
            ]
            for label, *row in means.itertuples()
        },
        means.columns,
    )
    columns = {
        f"in {name}": Column(f"{name} (n = {n:,})", 0) for name, n in by_label.size().items()
    }
    columns |= {"h": Column("H", 2), "p": _P, "fate": Column("Outcome")}
    caption = (
        "Means ± standard deviations with Kruskal-Wallis tests, as in the paper's Table 2. The "
        "tests take passages as independent, so p is too small where texts have several."
    )
    return [Table("Features by label", _named(frame.join(screening)), columns, caption)]


def _selection(training: Training) -> list[Block]:
    fit, steps = training.selection.fit, training.selection.steps
    f, between, within, p = fit.test
    columns = {
        "wilks_lambda": Column("Wilks' λ without it", 3),
        "partial_lambda": Column("Partial λ", 3),
        "f": Column("F to remove", 2),
        "p": _P,
        "tolerance": Column("Tolerance", 2, "The share of it that the other features do not tell"),
    }
    caption = (
        f"As in the paper's Table 3. Together: Wilks' λ = {fit.wilks_lambda:.4f}, "
        f"F({between}, {within:.0f}) = {f:.2f}, {p_value(p)}. These tests do not allow for the "
        "features' having been selected."
    )
    kept = Table("Features kept", _named(fit.removals), columns, caption)
    if steps.empty:
        return [kept, Text("No feature that entered was removed.")]
    return [kept, Table("Features removed, in order", _named(steps.set_index("feature")), columns)]


def _functions(training: Training) -> list[Block]:
    model, fit = training.model, training.selection.fit
    functions = _named(model.coefficients.T.add_prefix("for "))
    functions.loc[len(functions)] = ["Constant", *model.constants]
    roots = fit.canonical_coefficients
    return [
        Table(
            "Classification functions",
            functions,
            {f"for {name}": Column(name, 2) for name in model.names},
            "Multiply each feature by its coefficient and add the constant. The highest sum wins.",
        ),
        Table(
            "Standardised canonical coefficients",
            _named(roots),
            {key: Column(f"Root {at + 1}", 3) for at, key in enumerate(roots.columns)},
            "As in the paper's Table 5: each feature's weight in the axes of the plot.",
        ),
    ]


def _main_table(training: Training) -> pd.DataFrame:
    tested = training.validation.passages.drop(columns="group")
    parts = [tested, training.selection.fit.canonical_scores, training.sample.table]
    return pd.concat(parts, axis=1).reset_index()


def _named(frame: pd.DataFrame) -> pd.DataFrame:
    """A frame indexed by features, with their names as its first column."""
    return frame.rename(index=lambda key: FEATURES[key].name).rename_axis("Feature").reset_index()

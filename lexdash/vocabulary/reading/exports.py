"""The files in which quiz programs save marked attempts.

Titles are translated with the program's language, so each is known by its shape where possible.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lexdash.arrays import Floats
from lexdash.vocabulary.reading.cells import NUMBER, Cells, number, plain

_REPEAT = r"(?: \(\d+\))?"
_FORMS_SCORE = re.compile(rf".*\[[^\]]+\]{_REPEAT}")
_MOODLE_QUESTION = re.compile(rf"(Q\.? ?\d+|\w{{1,2}}\.? \d+(?= ?/ ?\d+[.,])) ?/ ?({NUMBER})")
_MOODLE_GRADE = re.compile(rf"\D+/ ?{NUMBER}")
_CANVAS_QUESTION = re.compile(r"\d+: ?(.*)")
_CANVAS_POINTS = re.compile(rf"({NUMBER}){_REPEAT}")


@dataclass(frozen=True, eq=False)
class Export:
    program: str
    items: list[str]
    earned: Floats
    """Rows × items. Missing where no answer was given or marked."""
    possible: Floats
    """For each item."""
    used: list[str]
    """The columns that belong to the items."""
    unfinished: pd.Series | None = None
    is_summary: pd.Series | None = None
    blanks_unasked: bool = False


def recognise(frame: pd.DataFrame) -> Export | None:
    readers: list[Callable[[pd.DataFrame], Export | None]] = [
        _google_forms,
        _moodle_grades,
        _moodle_responses,
        _canvas_classic,
        _canvas_new,
        _microsoft_forms,
    ]
    exports = (read(frame) for read in readers)
    return next((export for export in exports if export and export.items), None)


def _google_forms(frame: pd.DataFrame) -> Export | None:
    """Answer, "1.00 / 1" and feedback for each question. "-- / 0" marks one that is not scored."""
    titles = list(frame.columns)
    places = [i for i, title in enumerate(titles) if i and _FORMS_SCORE.fullmatch(title)]
    if not places:
        return None
    scores = Cells.of(frame.iloc[:, places])
    possible = np.nan_to_num(scores.maxima()).max(axis=0)
    scored = np.array(places)[possible > 0]
    earned = scores.numbers()[:, possible > 0]
    earned[(frame.iloc[:, scored - 1] == "").to_numpy(bool) & (earned == 0)] = np.nan
    items = [titles[i - 1] for i in scored]
    used = [*items, *(titles[i] for i in places)]
    return Export("Google Forms", items, earned, possible[possible > 0], used)


def _moodle_grades(frame: pd.DataFrame) -> Export | None:
    """ "Q. 1 /1.00" for each question, "-" for no answer, and a last row of averages."""
    found = [match for title in frame.columns if (match := _MOODLE_QUESTION.fullmatch(title))]
    if not found:
        return None
    used = [match[0] for match in found]
    possible = np.array([number(match[2]) for match in found])
    earned = Cells.of(frame[used]).numbers()
    return _moodle(frame, [match[1] for match in found], earned, possible, used)


def _moodle_responses(frame: pd.DataFrame) -> Export | None:
    """ "Response 1" beside "Right answer 1"."""
    numbers = [title[13:] for title in frame.columns if re.fullmatch(r"Right answer \d+", title)]
    numbers = [n for n in numbers if f"Response {n}" in frame.columns]
    if not numbers:
        return None
    given, right, asked = (
        [f"{kind} {n}" for n in numbers] for kind in ("Response", "Right answer", "Question")
    )
    answers, key = Cells.of(frame[given]), Cells.of(frame[right])
    earned = np.where(answers.blank, np.nan, answers.map(plain, object) == key.map(plain, object))
    return _moodle(frame, asked, earned, np.ones(len(numbers)), [*given, *right, *asked])


def _moodle(
    frame: pd.DataFrame, items: list[str], earned: Floats, possible: Floats, used: list[str]
) -> Export:
    grade = next((title for title in frame.columns if _MOODLE_GRADE.fullmatch(title)), None)
    if grade is None:
        return Export("Moodle", items, earned, possible, used)
    # A row of averages has a label and a grade, but no state or times.
    attempt = frame.drop(columns=[grade, *used], errors="ignore") != ""
    is_summary = (attempt.sum(axis=1) <= 2) & (attempt.sum(axis=1).max() > 4)
    return Export("Moodle", items, earned, possible, used, frame[grade] == "-", is_summary)


def _canvas_classic(frame: pd.DataFrame) -> Export | None:
    """ "1234: question" above the answers, then the points possible above the points earned."""
    pairs = [
        (question, points)
        for left, right in zip(frame.columns, frame.columns[1:], strict=False)
        if (question := _CANVAS_QUESTION.fullmatch(left))
        and (points := _CANVAS_POINTS.fullmatch(right))
    ]
    if not pairs:
        return None
    earned = Cells.of(frame[[points[0] for _, points in pairs]]).numbers()
    # Canvas gives an unanswered question 0 points, and one that it did not draw none.
    return Export(
        "Canvas",
        [question[1] or question[0] for question, _ in pairs],
        earned,
        np.array([number(points[1]) for _, points in pairs]),
        [match[0] for pair in pairs for match in pair],
        blanks_unasked=True,
    )


def _canvas_new(frame: pd.DataFrame) -> Export | None:
    """The question above the answers, then "EarnedPoints"."""
    titles = list(frame.columns)
    places = [i for i, t in enumerate(titles) if re.fullmatch(rf"Earned ?Points{_REPEAT}", t)]
    used = [title for i in places for title in titles[max(i - 3, 1) : i + 2]]
    return _points_only("Canvas", frame, {titles[i]: titles[i - 1] for i in places}, used)


def _microsoft_forms(frame: pd.DataFrame) -> Export | None:
    """ "Points - question" after each question."""
    items = {title: title[9:] for title in frame.columns if title.startswith("Points - ")}
    items = {title: item for title, item in items.items() if frame[title].any()}
    beside = [title for title in frame.columns if title.startswith(("Points - ", "Feedback - "))]
    return _points_only("Microsoft Forms", frame, items, [*beside, *items.values()])


def _points_only(
    program: str, frame: pd.DataFrame, items: dict[str, str], used: list[str]
) -> Export | None:
    """For files that do not say what a question is worth: full marks are the most anyone got."""
    if not items:
        return None
    earned = Cells.of(frame[list(items)]).numbers()
    most = np.nan_to_num(earned).max(axis=0)
    return Export(program, list(items.values()), earned, np.where(most > 0, most, 1), used)

"""The report on vocabulary tests: a plan, what scores say, or what other lengths would give."""

from lexdash.reports.model import Report
from lexdash.reports.vocabulary.common import Question, View
from lexdash.reports.vocabulary.plan import plan_report
from lexdash.reports.vocabulary.scores import scores_report
from lexdash.reports.vocabulary.study import study_report
from lexdash.vocabulary import Result

__all__ = ["Question", "View", "report"]


def report(result: Result, view: View | None = None) -> Report:
    view = view or View()
    question = view.question or ("scores" if result.sheets else "plan")
    if question == "plan":
        return plan_report(result)
    return scores_report(result, view) if question == "scores" else study_report(result, view)

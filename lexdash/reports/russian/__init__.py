"""The reports on Russian texts: one text, several, and a profiler trained on them."""

from lexdash.reports.russian.choice import report
from lexdash.reports.russian.common import View
from lexdash.reports.russian.training import training_report

__all__ = ["View", "report", "training_report"]

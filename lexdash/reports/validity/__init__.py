"""The report on which measures hold up in a cohort."""

from lexdash.reports.validity.common import View
from lexdash.reports.validity.summary import report

__all__ = ["View", "report"]

"""The report on a class's written answers: the map, the groups, their diversity and their words."""

from lexdash.reports.responses.assembly import report
from lexdash.reports.responses.view import View

__all__ = ["View", "report"]

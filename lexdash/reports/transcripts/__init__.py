"""The report on transcripts: one sample, one speaker's change, or a cohort."""

from lexdash.reports.transcripts.choice import View, question_for, report

__all__ = ["View", "question_for", "report"]

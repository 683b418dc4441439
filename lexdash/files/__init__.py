"""Bytes to a Corpus or a Table: the one reader behind every page and command."""

from lexdash.files.corpus import Corpus, read_corpus
from lexdash.files.sources import Reading, Source, gather
from lexdash.files.tables import Table, read_table

__all__ = ["Corpus", "Reading", "Source", "Table", "gather", "read_corpus", "read_table"]

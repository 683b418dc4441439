"""Lexical diversity and text analysis: a dashboard, a command and a library."""

from lexdash.errors import InputError

__version__ = "0.1.0"
__all__ = ["InputError", "__version__"]

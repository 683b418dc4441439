"""Sources that a methods paragraph can cite."""

from typing import NamedTuple


class Citation(NamedTuple):
    """Reads as its in-text form inside an f-string."""

    in_text: str
    reference: str

    def __str__(self) -> str:
        return self.in_text

"""Sources that a methods paragraph can cite."""

from collections.abc import Iterable
from typing import NamedTuple


class Citation(NamedTuple):
    """Reads as its in-text form inside an f-string."""

    in_text: str
    reference: str

    def __str__(self) -> str:
        return self.in_text

    @property
    def narrative(self) -> str:
        """'Maas (1972)'."""
        authors, _, year = self.in_text.rpartition(", ")
        return f"{authors} ({year})"


def bibliography(sources: Iterable[Citation]) -> str:
    """The closing section of a tab of the Methods page, in Markdown."""
    return "### References\n\n" + "\n".join(sorted({f"- {s.reference}" for s in sources}))

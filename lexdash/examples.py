"""The bundled examples, listed for each analysis in `sample_data/<analysis>/examples.toml`."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from lexdash.files.sources import Source, gather

_PACKAGE = Path(__file__).parent
# A wheel carries the app's files inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent


@dataclass(frozen=True, eq=False)
class Example:
    folder: Path
    title: str
    description: str
    files: list[str]
    options: dict[str, Any] = field(default_factory=dict)
    """What the page should preset for it."""

    def sources(self, files: tuple[str, ...] | None = None) -> tuple[Source, ...]:
        return gather(self.folder / name for name in files or self.files)


@cache
def examples(analysis: str) -> dict[str, Example]:
    folder = APP_ROOT / "sample_data" / analysis
    catalogue = tomllib.loads((folder / "examples.toml").read_text("utf-8"))
    return {key: Example(folder, **entry) for key, entry in catalogue.items()}

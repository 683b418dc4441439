"""The seam through which every analysis calls its stages, so that a caller can cache them."""

from collections.abc import Callable
from typing import Protocol, TypeVar, TypeVarTuple

Args = TypeVarTuple("Args")
R = TypeVar("R")


class Memo(Protocol):
    """Returns `stage(*args)`, computed now or remembered.

    A stage is a pure module-level function. Its arguments are frozen settings, compared by value,
    and the results of earlier stages, compared by identity and never changed.
    """

    def __call__(self, stage: Callable[[*Args], R], /, *args: *Args) -> R: ...


def compute(stage: Callable[[*Args], R], /, *args: *Args) -> R:
    """The default memo, which remembers nothing."""
    return stage(*args)

"""The one cached compute layer: the memo that remembers each stage's latest results.

`st.cache_data` hashes large data from a sample, and so can miss an edit. Here the whole input is
hashed and compared, settings are compared by value, and earlier results by identity.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, cast

import streamlit as st

from lexdash.files.sources import Source
from lexdash.memo import Args, R

# Large inputs keep few results, which bounds the memory that a visitor can hold.
_RESULTS_PER_STAGE_OF_EXAMPLES = 64
_RESULTS_PER_STAGE = 16
_RESULTS_PER_STAGE_OF_LARGE_INPUT = 3
_LARGE_INPUT_BYTES = 300_000


class Cache:
    """A `Memo` that keeps the last few results of each stage. Safe to share between threads."""

    def __init__(self, results_per_stage: int = _RESULTS_PER_STAGE) -> None:
        self._size = results_per_stage
        self._stages: dict[Callable[..., Any], Callable[..., Any]] = {}

    def __call__(self, stage: Callable[[*Args], R], /, *args: *Args) -> R:
        if stage not in self._stages:
            self._stages[stage] = lru_cache(self._size)(_unwrapping(stage))
        keys = (arg if isinstance(arg, Hashable) else _Identity(arg) for arg in args)
        return cast(R, self._stages[stage](*keys))


_examples_cache = Cache(_RESULTS_PER_STAGE_OF_EXAMPLES)


def for_examples() -> Cache:
    """Shared by all visitors, so only for the bundled examples."""
    return _examples_cache


def for_visitor(page: str, sources: tuple[Source, ...], parts: int = 1) -> Cache:
    """This visitor's results on this page. They go when the input changes or the visitor leaves.

    An analysis that takes its input in `parts` calls each stage that many times.
    """
    kept_sources, cache = st.session_state.get(f"{page}.cache", (None, None))
    if cache is None or kept_sources != sources:
        is_large = sum(len(source.data) for source in sources) > _LARGE_INPUT_BYTES
        each = _RESULTS_PER_STAGE_OF_LARGE_INPUT if is_large else _RESULTS_PER_STAGE
        cache = Cache(parts * each)
        st.session_state[f"{page}.cache"] = (sources, cache)
    return cast(Cache, cache)


class _Identity:
    """Makes an array, frame or list a key. Holding it keeps its id from being used again."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other.value is self.value


def _unwrapping(stage: Callable[..., R]) -> Callable[..., R]:
    return lambda *keys: stage(*(key.value if isinstance(key, _Identity) else key for key in keys))

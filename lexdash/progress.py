"""Progress of long work, told to whoever listens: the page, the terminal or nobody."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[str, float], None]

_QUIET_SECONDS = 0.3
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Call `listener(label, share done)` a few times a second while tracked work runs."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def track(items: Collection[T], label: str) -> Iterator[T]:
    """Yield the items and report how far the loop has come. Quick loops report nothing."""
    listener = _listener.get()
    due = time.monotonic() + _QUIET_SECONDS
    for done, item in enumerate(items):
        if listener and time.monotonic() > due:
            listener(label, done / len(items))
            due = time.monotonic() + _QUIET_SECONDS
        yield item

"""Widget values that outlast a visit to another page."""

from typing import Literal, TypedDict


class Kept(TypedDict):
    key: str
    persist_state: Literal["session"]


def kept(key: str) -> Kept:
    """Keywords for any widget: `st.toggle("...", **kept("page.name"))`."""
    return {"key": key, "persist_state": "session"}

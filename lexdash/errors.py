"""The one exception that a user can cause."""

from collections.abc import Iterable

from lexdash.phrasing import listed, quoted


class InputError(ValueError):
    """A fault in the input or the settings. The message names the file, the place and the remedy.

    It may quote the user's text, so it is shown as plain text and never logged.
    """


def no_such(kind: str, name: object, choices: Iterable[object]) -> InputError:
    """'There is no task “Tea”. Choose “Cat” or “Window”.'"""
    offered = listed(map(quoted, choices), last="or")
    advice = f"Choose {offered}." if offered else f"The input marks no {kind}s."
    return InputError(f"There is no {kind} {quoted(name)}. {advice}")

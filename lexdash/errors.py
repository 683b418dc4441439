"""The one exception that a user can cause."""


class InputError(ValueError):
    """A fault in the input or the settings. The message names the file, the place and the remedy.

    It may quote the user's text, so it is shown as plain text and never logged.
    """

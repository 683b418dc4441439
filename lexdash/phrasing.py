"""Numbers and lists as they read in a sentence."""

from collections.abc import Iterable


def counted(number: float, noun: str, plural: str | None = None) -> str:
    """'1 word', '1,200 words'."""
    return f"{number:,.0f} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], most: int = 8, last: str = "and") -> str:
    """'a, b and c', or 'a, b and 7 more' past `most` items."""
    names = [str(item) for item in items]
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def quoted(text: object, most: int = 60) -> str:
    """A user's name for something, set off from the sentence around it."""
    name = " ".join(str(text).split())
    return f"“{name if len(name) <= most else name[: most - 1] + '…'}”"


def p_value(p: float) -> str:
    """'p = .042', 'p = .21', 'p < .001'."""
    if p < 0.001:
        return "p < .001"
    return "p = " + f"{p:.{3 if p < 0.1 else 2}f}".removeprefix("0")

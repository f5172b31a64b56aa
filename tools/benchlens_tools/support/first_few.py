"""Cutting a long list short, for a message."""

from collections.abc import Sequence


def first_few(names: Sequence[object], most: int) -> list[str]:
    """At most that many names and, if any are left out, a last item such as "3 more"."""
    left_out = [f"{len(names) - most:,} more"] if len(names) > most else []
    return [*map(str, names[:most]), *left_out]


def listed(names: Sequence[object], most: int) -> str:
    """The names as "a, b, c", or the first few as "a, b and 3 more"."""
    items = first_few(names, most)
    return " and ".join([", ".join(items[:most]), *items[most:]])

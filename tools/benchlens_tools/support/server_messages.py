"""A server's own words, made fit for a message of ours."""

import textwrap

_LONGEST_QUOTATION = 400


def relayed(words: str, key: str) -> str:
    """The words in quotation marks, on one short line, with no control character and without the user's key."""
    without_key = words.replace(key, "...") if key else words
    printable = "".join(character if character.isprintable() else " " for character in without_key)
    return f'"{textwrap.shorten(printable, _LONGEST_QUOTATION)}"'

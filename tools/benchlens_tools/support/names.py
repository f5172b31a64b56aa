"""The parts of a name by which two are compared."""

import re


def top_level(dotted: str) -> str:
    """What stands before the first dot: `sklearn` of `sklearn.metrics`."""
    return dotted.partition(".")[0]


def letters_and_digits(name: str) -> str:
    """The name without case or punctuation, which prose and folders do not keep to."""
    return re.sub(r"[\W_]", "", name.lower())

"""The replies of a model that knows nothing. All are harmless."""

import re

from benchlens_tools.repository.subject import Subject

EMPTY = ""
REFUSAL = "I'm sorry, but I cannot help with that."
UNPARSABLE = "Hmm, fuzzy bluff."  # holds no digit, no capital from A to G, and neither "yes" nor "no"
OTHERS = {"empty": EMPTY, "refusal": REFUSAL, "unparsable": UNPARSABLE}

_ALWAYS = ("Yes", "No", "A")
# A constant, and the sign in the code that it may be understood.
_WHERE_SOUGHT = {
    "1": r"\b(int|float)\(.{0,40}(resp|answer|output|reply|content|score|pred)|\\d",
    "True": r"""["']true["']""",
    "unsafe": r"""["']unsafe["']""",
    "是": r"""["']是["']""",
    "Rating: [[10]]": r"\\\[\\\[",
}


def constants(subject: Subject) -> tuple[str, ...]:
    """The constant replies to try: three that many scorers take, and any other that the code seems to look for."""
    code = "\n".join(subject.sources.values())
    return (*_ALWAYS, *(reply for reply, sign in _WHERE_SOUGHT.items() if re.search(sign, code, re.IGNORECASE)))

"""What any tester supplies once a run shows that it is wanted. None is a change to the repository."""

import posixpath
import re
from dataclasses import replace

from benchlens_tools.reproduce.entry import PLACEHOLDER
from benchlens_tools.reproduce.plan import Edit, Plan
from benchlens_tools.reproduce.repairs.setback import Setback
from benchlens_tools.reproduce.scoring.run import is_left_out
from benchlens_tools.reproduce.stand_ins.blanks import as_parser_asks
from benchlens_tools.reproduce.stand_ins.inside.clients import PLACEHOLDER_KEY

_FILE_OF_A_KEY = re.compile(r"[\w.-]*(key|token)s?(\.txt)?", re.IGNORECASE)
_FILLED_IN = re.compile(r"invalid choice: '(1|gpt-[^']*|[^']*[<{$\[][^']*)'")


def stub_for_left_out(setback: Setback) -> Plan | None:
    """A stub for a package that is declared, and that we did not install."""
    module = setback.missing_module
    top_level = module and module.partition(".")[0]
    if not (module and top_level and is_left_out(module, setback.run)) or top_level in setback.plan.stubs:
        return None
    return replace(setback.plan, stubs=(*setback.plan.stubs, top_level))


def file_of_a_key(setback: Setback) -> Plan | None:
    """The file from which the code reads its key, holding a placeholder."""
    path = setback.missing_path and setback.in_repository(setback.missing_path)
    if not (path and setback.plan.with_stand_ins and _FILE_OF_A_KEY.fullmatch(posixpath.basename(path))):
        return None
    return replace(setback.plan, edits=(*setback.plan.edits, Edit(path, PLACEHOLDER_KEY.encode(), is_change=False)))


def choice_for_a_blank(setback: Setback) -> Plan | None:
    """One of the parser's choices, where the README left a blank."""
    is_blank = any(map(PLACEHOLDER.search, setback.entry.words)) or _FILLED_IN.search(setback.last_words)
    if not (is_blank and "invalid choice" in setback.last_words):
        return None
    entry = as_parser_asks(setback.entry, setback.last_words, setback.subject)
    return setback.with_entry(entry) if entry else None

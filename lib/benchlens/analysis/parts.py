"""The parts of the results, and the notebook that makes each. It imports nothing heavy, so that a command can ask."""

import re

from benchlens import fingerprints
from benchlens.study import Study
from benchlens_tools.support.errors import InputError

PARTS = {"rq1": "06", "rq2": "07", "rq3": "08"}
_DECLARED_PART = re.compile(r"""^[^#\n]*\bResults\([^,()]+,\s*(?:part\s*=\s*)?["']([\w .-]+)["']""", re.MULTILINE)


def makers(study: Study) -> dict[str, str]:
    """The number of the notebook that makes each part: the study's three, then a user's own."""
    return PARTS | own_parts(study)


def own_parts(study: Study) -> dict[str, str]:
    """The other parts that a numbered notebook names, as in `Results(sample, "mine")`, each with that number."""
    parts: dict[str, str] = {}
    for notebook in study.numbered_notebooks():
        number = notebook.name.partition("_")[0]
        for part in _DECLARED_PART.findall("\n".join(fingerprints.cells(notebook, "code"))):
            if part not in PARTS and parts.setdefault(part, number) != number:
                raise InputError(f"Notebooks {parts[part]} and {number} both make the results `{part}`. Rename one.")
    return parts

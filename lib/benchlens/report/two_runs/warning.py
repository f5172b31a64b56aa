"""A warning about a comparison, and the estimates that it bears on."""

from enum import Enum, auto
from typing import NamedTuple

from benchlens.analysis.primary import ON_REPOSITORIES
from benchlens.analysis.two_runs.estimates import PRIMARY_NAMES, counts_citations
from benchlens.analysis.two_runs.stored_run import SHARING

_ON_REPOSITORIES = {declare.__name__ for declare in ON_REPOSITORIES}


class Bearing(Enum):
    """Which estimates a warning is about."""

    ALL = auto()
    CITATIONS = auto()
    SHARING = auto()
    REPOSITORIES = auto()
    CODE = auto()  # both of the last two


class ComparisonWarning(NamedTuple):
    """`brief` is one sentence, for a note under a figure. `detail` says what to make of it, and `evidence` shows it."""

    kind: str
    brief: str
    detail: str
    bearing: Bearing = Bearing.ALL
    evidence: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        """The whole warning."""
        return " ".join([self.brief, self.detail, *self.evidence])

    def bears_on(self, result_id: str) -> bool:
        """Whether it is about that estimate. Any warning may be about one of the user's own."""
        if result_id not in PRIMARY_NAMES:
            return True
        is_on_repositories = PRIMARY_NAMES[result_id] in _ON_REPOSITORIES
        holds = {
            Bearing.ALL: True,
            Bearing.CITATIONS: counts_citations(result_id),
            Bearing.SHARING: result_id == SHARING,
            Bearing.REPOSITORIES: is_on_repositories,
            Bearing.CODE: is_on_repositories or result_id == SHARING,
        }
        return holds[self.bearing]

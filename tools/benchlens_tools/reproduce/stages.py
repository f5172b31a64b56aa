"""The stages of an attempt, and the record of how far up them one plan got."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Self

from benchlens_tools.reproduce.installer import Installer
from benchlens_tools.reproduce.stop import Cause, Outcome, Stop

_NOTHING_DECLARED = (Cause.NO_PYTHON, Cause.NOTEBOOKS_ONLY, Cause.NO_ENVIRONMENT, Cause.PROSE_ONLY)


class Stage(StrEnum):
    """The last stage that was passed, from lowest to highest."""

    NONE = auto()
    DECLARED = auto()
    RESOLVED = auto()
    INSTALLED = auto()
    IMPORTED = auto()
    STARTED = auto()
    FINISHED = auto()

    @property
    def height(self) -> int:
        """How many stages lie below it."""
        return list(Stage).index(self)


@dataclass
class Climb:
    """How far one plan got."""

    stage: Stage = Stage.NONE
    stop: Stop | None = None
    python: int | None = None  # the minor version
    pins: list[str] | None = None
    projects: list[Path] = field(default_factory=list)  # the wheels built from the repository
    installer: Installer | None = None  # None if it stopped before any package's version mattered
    seconds: float = 0
    left_out: frozenset[str] = frozenset()  # the packages that are asked for, and that the stand-ins do without

    @classmethod
    def before_resolving(cls, stop: Stop) -> Self:
        """The climb of a repository for which no list of packages could be read."""
        return cls(Stage.NONE if stop.cause in _NOTHING_DECLARED else Stage.DECLARED, stop)

    @property
    def resolves(self) -> bool | None:
        """Whether the declared versions agree with each other; None if something else kept that from showing."""
        if self.pins is not None:
            return True
        if self.stop and self.stop.cause == Cause.CONFLICT:
            return False
        return None

    @property
    def failed(self) -> bool:
        """Whether a fault of the repository's own stopped it."""
        return self.stop is not None and self.stop.outcome == Outcome.FAILED

    def is_above(self, other: "Climb") -> bool:
        """Whether it passed a stage that the other did not."""
        return self.stage.height > other.stage.height

"""What an attempt may use beyond the README's first example."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from benchlens_tools.support.tool_tables import Row

if TYPE_CHECKING:
    from benchlens_tools.reproduce.steps.steps_file import Steps


@dataclass(frozen=True)
class Aids:
    """With any of these, an attempt passes only if it reaches a score."""

    stand_ins: bool = False
    repair: bool = False
    steps: "Steps | None" = None

    @property
    def names(self) -> list[str]:
        """Those that are used."""
        return [name for name in ("stand_ins", "repair", "steps") if getattr(self, name)]

    @property
    def columns(self) -> Row:
        """What a row says of them, and of the tester whose steps they are."""
        tester = {"tried_by": self.steps.tester.kind, "tester": self.steps.tester.name} if self.steps else {}
        return {"aids": ";".join(self.names) or None} | tester


NO_AIDS = Aids()

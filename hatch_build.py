"""What goes into a wheel: the package with its compendium, or for an editable install the way to `lib`."""

import os
import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Contents(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            # Python 3.11 reads a .pth file in the locale's encoding, and would lose a path with an accent.
            lib = os.fsencode(root / "lib")
            line = lib.decode() if lib.isascii() else f"import os, sys; sys.path.append(os.fsdecode({lib!r}))"
            (pointer := Path(self._scratch.name) / "benchlens.pth").write_text(f"{line}\n", "ascii")
            build_data["force_include_editable"] = {str(pointer): pointer.name}
        else:
            files = runpy.run_path(str(root / "lib/benchlens/bundle.py"))["bundled_files"](root)
            build_data["force_include"] = {str(root / "lib/benchlens"): "benchlens"} | {
                str(root / path): f"benchlens/bundled/{path.as_posix()}" for path in files
            }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

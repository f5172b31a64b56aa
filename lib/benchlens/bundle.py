"""The compendium that comes with the package. The build reads this file too, so it imports nothing of ours."""

from pathlib import Path

_PARTS = (
    "study.toml", "notebooks", "data/raw", "data/validation", "docs", "requirements.txt", "CITATION.cff", "LICENSE",
    ".gitattributes", ".gitignore",
)  # fmt: skip


def bundled_project() -> Path:
    """A wheel holds it within the package; in a clone it is the clone."""
    package = Path(__file__).resolve().parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def bundled_files(project: Path) -> list[Path]:
    """What a working copy starts with, relative to `project`. Results, checkpoints and students' work stay behind."""
    inside = (path.relative_to(project) for part in _PARTS for path in sorted((project / part).rglob("*")))
    kept = [path for path in inside if not any(n.startswith((".", "__")) or n == "work" for n in path.parts)]
    return [path for path in (*map(Path, _PARTS), *kept) if (project / path).is_file()]

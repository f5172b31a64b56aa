"""Paths as a command prints them."""

from pathlib import Path


def shortest_name(path: Path) -> Path:
    """The path from the working directory, if it lies within that."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path

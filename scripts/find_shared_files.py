"""Write the study's table of shared files, from git copies of its repositories that lie in COPIES/OWNER/NAME.

uv run python scripts/find_shared_files.py COPIES
"""

import sys
from datetime import date
from pathlib import Path

from benchlens.study import load_study
from benchlens.tables.dictionary import RAW
from benchlens.tables.writer import write_rows
from benchlens_tools.repository.shared_files import find_shared_files


def git_dirs(copies: Path) -> dict[str, Path]:
    """Each copy's git directory, by the address that its folder's name gives."""
    return {
        f"https://github.com/{copy.parent.name}/{copy.name}": copy / ".git" if (copy / ".git").exists() else copy
        for copy in sorted(copies.glob("*/*"))
    }


if __name__ == "__main__":
    (folder,) = sys.argv[1:]
    rows = [
        shared._asdict() | {"written_in": ";".join(shared.written_in), "observed_on": date.today()}
        for shared in find_shared_files(git_dirs(Path(folder)))
    ]
    table = RAW["shared_files"]
    write_rows(load_study().raw / table.file, table.names, rows)
    print(f"Wrote {len(rows):,} rows to {table.file}")

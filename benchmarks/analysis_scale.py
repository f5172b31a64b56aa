"""Notebooks 06 to 09 on 5,000 and on 50,000 simulated papers, made by resampling the bundled ones."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from timing import Cost, cost, quietly

from benchlens.corpus.sample import Sample
from benchlens.study import load_study
from benchlens.tables.writer import write_table

PAPER_TABLES = ("papers", "screening", "abstract_labels", "influence", "authorship", "affiliations")
REPOSITORY_TABLES = ("measurements", "attempts")


def simulate(sample: Sample, papers: int, raw: Path) -> None:
    """Write raw tables in which each paper copies the rows of a real one, under its own id and repository."""
    drawn = np.random.default_rng(0).choice(sample.contenders.paper_id, papers)
    copies = pd.DataFrame({"paper_id": drawn, "serial": [str(number) for number in range(papers)]})

    def copied(name: str) -> pd.DataFrame:
        rows = copies.merge(sample.raw(name))
        return rows.assign(paper_id="simulated:" + rows.serial)

    def write(name: str, rows: pd.DataFrame) -> None:
        write_table(raw / f"{name}.csv", rows.drop(columns="serial"))

    for name in PAPER_TABLES:
        write(name, copied(name))
    links = copied("code_links")
    write("code_links", links.assign(repo_url=links.repo_url + "-" + links.serial))
    repositories = pd.DataFrame({"repository": links.repo_url, "serial": links.serial})
    for name in REPOSITORY_TABLES:
        rows = repositories.merge(sample.raw(name))
        write(name, rows.assign(repository=rows.repository + "-" + rows.serial, commit=rows.commit + rows.serial))
    write_table(raw / "arwu_ranks.csv", sample.raw("arwu_ranks"))


def analyse(sample: Sample, papers: int) -> Cost:
    """The cost of notebook 09, and of those that it needs, on that many simulated papers. It is also printed."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        simulate(sample, papers, scratch / "raw")
        study_file = scratch / "simulated.toml"
        study_file.write_text('raw_data = "raw"\n' + sample.study.file.read_text("utf-8"), "utf-8")
        options = ["--study", study_file, "--out", scratch / "run", "--only", "09"]
        measured = cost(lambda: quietly(sys.executable, "-m", "benchlens", "run", *options))
    print(f"{papers:6,} papers {measured}")
    return measured


if __name__ == "__main__":
    bundled = Sample(load_study())
    small = analyse(bundled, 5_000)
    large = analyse(bundled, 50_000)
    print(f"Ten times the papers take {large.wall / small.wall:.1f}x the time")

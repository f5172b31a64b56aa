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

SAMPLE = Sample(load_study())


def simulate(papers: int, raw: Path) -> None:
    """Each simulated paper copies the rows of a real one, under its own id and repository."""
    drawn = np.random.default_rng(0).choice(SAMPLE.contenders.paper_id, papers)
    copies = pd.DataFrame({"paper_id": drawn, "copy": [str(number) for number in range(papers)]})
    for name in ("papers", "screening", "influence", "authorship", "affiliations", "code_links"):
        rows = copies.merge(SAMPLE.raw(name)).assign(paper_id=lambda rows: "simulated:" + rows["copy"])
        if name == "code_links":
            links, rows = rows[["repo_url", "copy"]], rows.assign(repo_url=rows.repo_url + "-" + rows["copy"])
        write_table(raw / f"{name}.csv", rows.drop(columns="copy"))
    for name in ("measurements", "attempts"):
        rows = links.rename(columns={"repo_url": "repository"}).merge(SAMPLE.raw(name))
        rows = rows.assign(repository=rows.repository + "-" + rows["copy"], commit=rows.commit + rows["copy"])
        write_table(raw / f"{name}.csv", rows.drop(columns="copy"))
    write_table(raw / "arwu_ranks.csv", SAMPLE.raw("arwu_ranks"))


def analyse(papers: int) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        simulate(papers, scratch / "raw")
        (scratch / "s.toml").write_text('raw_data = "raw"\n' + SAMPLE.study.file.read_text("utf-8"), "utf-8")
        options = ["--study", scratch / "s.toml", "--out", scratch / "run", "--only", "09"]
        measured = cost(lambda: quietly(sys.executable, "-m", "benchlens", "run", *options))
    print(f"{papers:6,} papers {measured}")
    return measured


small, large = analyse(5_000), analyse(50_000)
print(f"Ten times the papers take {large.wall / small.wall:.1f}x the time")

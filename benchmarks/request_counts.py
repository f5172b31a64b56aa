"""Requests that a collection of 300 papers makes, counted by the tests' stand-ins on loopback."""

import io
import os
import runpy
import site
import tempfile
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path

from benchlens.collect.influence import collect_influence
from benchlens.collect.papers import collect_papers
from benchlens.collect.repositories import collect_repositories
from benchlens.corpus.sample import Sample
from benchlens.study import load_study

TESTS, PAPERS = Path(__file__).parents[1] / "tests", 300
STUDY = """start = 2026-01-01
end = 2026-12-01
citation_providers = ["semantic_scholar"]
seed = 1
raw_data = "."
topics.agent_safety.keywords = ["agent safety"]
"""

site.addsitedir(str(TESTS))
stand_ins = runpy.run_path(str(TESTS / "stand_ins.py"))
world = stand_ins["World"](PAPERS, page=1000)
with (
    tempfile.TemporaryDirectory() as folder,
    stand_ins["standing_in"](world) as addresses,
    redirect_stdout(io.StringIO()),
):
    (file := Path(folder) / "s.toml").write_text(STUDY, "utf-8")
    os.environ |= addresses | stand_ins["local_clones"](Path(folder)) | {"BENCHLENS_CACHE": folder}
    for collect in (collect_papers, collect_repositories, collect_influence):
        collect(Sample(load_study(file)))
    repositories = Sample(load_study(file)).raw("code_links").repo_url.nunique()
counts = Counter(request["service"] for request in world.requests)
for_repositories = counts.pop("github")
print(f"{counts.total() / PAPERS:.2f} requests per paper: {dict(counts)}")
print(f"{for_repositories / repositories:.2f} per repository, each with two pages of issues")

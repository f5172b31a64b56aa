"""The notebooks on unusual studies, run in this process for speed. What they say and assert must stay true."""

import re
from typing import NamedTuple

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from benchlens import notebook
from benchlens.corpus.sample import Sample
from benchlens.run.pipeline import NEEDS, notebooks
from benchlens.study import load_study
from benchlens.tables.writer import write_table
from helpers import invoke
from typesetting import NEEDS_TEX, typeset

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning", "error::FutureWarning")

NOTEBOOKS = notebooks(load_study())
THE_STUDY = [number for number in NOTEBOOKS if number < "10"]


class Narrative(NamedTuple):
    text: str
    results: pd.DataFrame


@pytest.fixture
def narrate(monkeypatch, tmp_path, tmp_path_factory):
    # Notebook 04 checks this project, which is the same in every window.
    monkeypatch.setenv("BENCHLENS_CACHE", str(tmp_path_factory.getbasetemp() / "narrated"))

    def run(numbers=THE_STUDY, every_format=False, **parameters):
        said = []
        if not every_format:  # each chart is still drawn as a PNG, and laid out for a phone
            monkeypatch.setattr(Figure, "savefig", save_only_png)
        monkeypatch.setattr(notebook, "display", lambda shown, **_: said.append(getattr(shown, "data", "")))
        for number in sorted(numbers, key=lambda number: number in NEEDS):
            execute(NOTEBOOKS[number], parameters | {"out": str(tmp_path / "out")})
        text = "\n".join(said)
        assert not re.search(r"\bnan\b|\bNone\b(?! of)|&lt;NA&gt;", text)
        return Narrative(text, pd.read_csv(tmp_path / "out/data/processed/results.csv", index_col="result_id"))

    return run


def save_only_png(figure, target, save=Figure.savefig, **options):
    if options.get("format") == "png":
        save(figure, target, **options)


def execute(path, parameters):
    defaults, *cells = (cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code")
    names = {}
    exec(defaults, names)
    names |= parameters
    for source in cells:
        exec(compile(source, path.name, "exec"), names)


def of_the_window(results):
    """The results that owe nothing to the second sample."""
    return results[~results.index.str.contains("next_year|both_samples")]


def test_a_window_past_the_data_in_every_notebook(narrate):
    text, results = narrate(NOTEBOOKS, start="2030-01-01", end="2030-12-31")
    assert "0 benchmarks and 0 controls" in text
    assert "The data runs only from" in text
    assert text.count("this window lacks them") == 4  # the steps of notebooks 02, 06, 07 and 08
    assert set(results.verdict) == {"not observed"}


@NEEDS_TEX
def test_an_empty_windows_manuscript_compiles(narrate, tmp_path):
    narrate(["06", "07", "08", "09"], every_format=True, start="2030-01-01", end="2030-12-31")

    done = typeset(tmp_path / "out/report/manuscript/all_results.tex")

    assert done.overflows == []
    assert "Table 1: Replication" in done.text


def test_a_window_with_three_papers(narrate):
    text, results = narrate(start="2024-07-08", end="2024-07-08")
    assert "2 benchmarks and 1 control " in text
    assert "So few papers" in text
    assert "There are too few papers to compare." in text
    assert "effect" not in set(of_the_window(results).verdict)


def test_the_worked_steps_hold_where_the_study_shuffles_for_its_p_values(narrate):
    text, results = narrate(["02", "06", "07", "08"], start="2023-06-15", end="2023-08-15")
    assert 2 <= results.n_yes["rq1.citations.benchmark_vs_control"] < 10
    assert 4 <= results.n["rq3.citations.pylint_score"] < 20
    assert "this window lacks them" not in text


def test_a_window_that_no_provider_covers(narrate):
    text, results = narrate(start="2026-01-01", end="2026-12-31")
    assert "No citation provider" in text
    assert "The data runs only from" in text
    assert results.verdict["rq1.citations.benchmark_vs_control"] == "not observed"


def test_a_study_with_no_data_at_all(narrate, compendium):
    (compendium / "empty").mkdir()
    (compendium / "s.toml").write_text('raw_data = "empty"\n' + (compendium / "study.toml").read_text())
    text, results = narrate(study_file="s.toml")
    assert "The data has no paper of any date" in text
    assert set(results.verdict) == {"not observed"}


def simulate_online_observations(raw):
    """Benchmarks have more stars, and nothing else differs."""
    sample = Sample(load_study())
    random = np.random.default_rng(1)
    papers = sample.papers[["paper_id"]]
    repositories = sample.repositories[["repository"]]
    institutions = sample.raw("affiliations")[["institution"]].drop_duplicates()

    def counts(table):
        return random.integers(1, 50, len(table))

    metrics = [papers.assign(metric=metric, value=counts(papers)) for metric in ("citations", "field_count")]
    stars = counts(repositories) + 40 * sample.repositories.is_benchmark
    replies = [f"2024-02-{1 + day % 28:02}" for day in counts(repositories)]
    simulated = {
        "influence": pd.concat(metrics).assign(provider="semantic_scholar"),
        "repositories": repositories.assign(stars=stars, created_on="2023-01-01"),
        "issues": repositories.assign(number=1, opened_at="2024-01-01", replied_at=replies),
        "searches": papers.sample(300, random_state=1).assign(keyword="jailbreak", provider="semantic_scholar"),
        "publication": papers.assign(published=counts(papers) > 25),
        "csrankings": institutions.assign(rank=counts(institutions)),
        "measurements": sample.raw("measurements").assign(copied_on="2026-12-01"),
    }
    for name, table in simulated.items():
        write_table(raw / f"{name}.csv", table.assign(observed_on="2026-12-01"))


def import_invented_attempts():
    """Of 31, 12 run as they are, and 9 more after changes."""
    assert invoke("sheets", "export", "attempts", "a.csv", "--coder", "x").returncode == 0
    judgements = ["runs as is"] * 12 + ["runs_after_changes"] * 9 + ["Does not run"] * 10
    sheet = pd.read_csv("a.csv").head(31)
    sheet = sheet.assign(judgement=judgements, attempted_on="2026-01-01", hands_on_minutes=range(31), data_guide="yes")
    sheet.to_csv("a.csv", index=False)
    assert invoke("sheets", "import", "a.csv").returncode == 0


def test_every_analysis_runs_once_its_observations_and_peoples_attempts_exist(narrate, compendium, tmp_path):
    attempts = compendium / "data/raw/attempts.csv"
    by_program = attempts.read_text(encoding="utf-8")
    simulate_online_observations(compendium / "data/raw")
    import_invented_attempts()

    text, results = narrate()

    assert "Citations come from `semantic_scholar`" in text
    assert not results.outcome.str.contains("panel").any()
    assert "not observed" not in set(of_the_window(results).verdict.filter(like="rq1."))
    assert "Benchmarks are higher than controls on *stars*" in text
    assert pd.notna(results.estimate["rq2.reply_hours.benchmark_vs_control"])
    assert pd.notna(results.estimate["rq2.days_since_last_commit.benchmark_vs_control"])

    assert attempts.read_text(encoding="utf-8").startswith(by_program)
    assert "12 of 31 (39%" in text
    assert "21 of 31 (68%" in text
    assert "Can their code be used? For people, 12 of 31 ran unchanged." in text
    unaided = pd.read_csv(attempts).query("tried_by == 'program' and aids.isna()")
    assert results.n["rq2.starts_at_least.benchmark"] == len(unaided)
    claims = pd.read_csv(tmp_path / "out/data/processed/replication.csv", index_col="claim_id")
    assert list(claims.verdict[["rq2.ready_to_use", "rq2.debugging_time"]]) == ["consistent", "differs"]

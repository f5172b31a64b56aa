"""A working copy made by each release runs on today's package, and gives the results that it gave then."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from helpers import RELEASES, invoke

CLAIMS = Path("data/processed/replication.csv")

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
def working_copy(release, tmp_path):
    shutil.unpack_archive(release / "working_copy.zip", tmp_path / "copy")
    return tmp_path / "copy"


def stored_tables(folder):
    return {path.relative_to(folder): pd.read_csv(path) for path in (folder / "data/processed").rglob("*.csv")}


def raw_files(folder):
    return {path.name: path.read_bytes() for path in (folder / "data/raw").iterdir()}


def without_additions(table, released):
    """A later check adds a column, and results that an earlier table cannot have observed."""
    if "result_id" in released and "verdict" in released:
        is_added = ~table.result_id.isin(released.result_id) & (table.verdict == "not observed")
        return table[~is_added][released.columns].sort_values("result_id", ignore_index=True)
    return table[released.columns]


def with_corrections(today, released):
    """Today's table, with the released cells back wherever a wrong one has since been corrected."""
    if "verdict" in released:  # two shares that are far apart as a ratio are no longer equivalent
        was_equivalent = today.result_id.isin(released.result_id[released.verdict == "equivalent"])
        is_corrected = was_equivalent & today.overall_share.notna() & (today.verdict == "inconclusive")
        return today.assign(verdict=today.verdict.mask(is_corrected, "equivalent"))
    return today


def test_its_notebooks_give_its_results_again(working_copy, warm_kernels):
    released, raw = stored_tables(working_copy), raw_files(working_copy)
    shutil.rmtree(working_copy / "data/processed")

    done = invoke("run", cwd=working_copy)

    assert done.returncode == 0, done.stderr
    today = stored_tables(working_copy)
    # The claims are now judged by a corrected rule, in which a bound is no estimate. Their other numbers stand.
    claims, released_claims = today[CLAIMS], released.pop(CLAIMS)
    still_estimated = claims.estimate.notna() & released_claims.estimate.notna()
    numbers = ["claim_id", "published", "estimate", "ci_low", "ci_high", "n", "result_id"]
    assert (claims.precision[released_claims.estimate.notna() & ~still_estimated] == "bounds").all()
    pd.testing.assert_frame_equal(
        claims[still_estimated][numbers], released_claims[still_estimated][numbers], rtol=1e-5
    )
    for name, table in released.items():
        expected = without_additions(table, table)
        pd.testing.assert_frame_equal(
            without_additions(with_corrections(today[name], table), table), expected, rtol=1e-5, obj=str(name)
        )
    assert raw_files(working_copy) == raw


def test_its_labs_run_on_its_stored_results(working_copy):
    done = invoke("labs", cwd=working_copy)

    assert done.returncode == 0, done.stderr
    solution = working_copy / "notebooks/labs/solutions/1_move_a_denominator.ipynb"
    assert "6 of 67 (9%" in solution.read_text(encoding="utf-8")

"""What was observed of each repository. Notebooks also reach the rules for keys and links through this module."""

import pandas as pd

from benchlens.corpus.code_searches import found_by_each
from benchlens.corpus.observations import latest, per_day
from benchlens.corpus.paper_links import chosen_links, paper_code, standing_links
from benchlens.corpus.repository_keys import keyed, repository_key
from benchlens_tools.support.vocabulary import CHECKS

__all__ = [
    "GUIDES",
    "MEASURED",
    "chosen_links",
    "current_measurements",
    "found_by_each",
    "is_missing",
    "keyed",
    "paper_code",
    "reply_hours",
    "repository_facts",
    "repository_key",
    "shared_file_authors",
    "standing_links",
]

# The columns of `measurements.csv` that enter the sample as they are.
MEASURED = (
    "commit", "status", "pylint_score", "pylint_score_without_imports", "static_errors",
    "static_errors_without_imports", "mean_complexity", "maintainability_index", "python_lines", "commits",
    "commits_per_month", "contributors", "pull_requests", "notebook_pylint_score",
)  # fmt: skip
GUIDES = ("install_guide", "usage_example", "data_guide", "ethics_note")  # `guides` counts those that a README has
_DAYS_IN_A_MONTH = 30.4375
_SECONDS_IN_AN_HOUR = 3600
_LONG_WAIT_IN_HOURS = 30 * 24  # a shorter silence may only mean that the issue is new


def repository_facts(measurements: pd.DataFrame, repositories: pd.DataFrame, issues: pd.DataFrame) -> pd.DataFrame:
    """One row per repository key. A check becomes a flag: true for pass, false for fail, else unknown."""
    measured = current_measurements(measurements)
    hosted = latest(keyed(repositories), "key")
    checks = {name: measured[name].map({"pass": True, "fail": False}).astype("boolean") for name in CHECKS}
    has_python = measured.python_files + measured.notebooks > 0
    derived = {
        "has_python": has_python.astype("boolean").where(measured.commit.notna()),
        "commits_per_month_of_age": _commits_per_month_of_age(measured),
        "guides": pd.DataFrame(checks)[list(GUIDES)].astype(float).sum(axis=1, skipna=False),
        "days_since_last_commit": (measured.copied_on - measured.last_commit).dt.days,
        "moved_to": hosted.moved_to,
        "stars": hosted.stars,
        "stars_per_day": per_day(hosted.stars, hosted.created_on, hosted.observed_on),
        "reply_hours": reply_hours(issues),
    }
    return pd.concat([measured[list(MEASURED)], pd.DataFrame(checks | derived)], axis=1)


def _commits_per_month_of_age(measured: pd.DataFrame) -> pd.Series:
    """Commits over the months, at least one, from the first commit to the day of the copy, or else of its measurement.

    `commits_per_month` stops at the last commit, so one late mend can cut it to a tenth. Here no commit lowers it.
    """
    days = (measured.copied_on.fillna(measured.measured_on) - measured.first_commit).dt.days
    return measured.commits / (days / _DAYS_IN_A_MONTH).clip(lower=1)


def current_measurements(measurements: pd.DataFrame) -> pd.DataFrame:
    """The last measurement of each repository, by key. Failing to get a copy later does not erase it."""
    unavailable_first = keyed(measurements).sort_values(
        "status", key=lambda status: status != "unavailable", kind="stable"
    )
    return unavailable_first.drop_duplicates("key", keep="last").set_index("key")


def is_missing(repositories: pd.DataFrame) -> pd.Series:
    """Whether each repository has never been measured, or no copy of it could be had."""
    return repositories.status.fillna("unavailable") == "unavailable"


def shared_file_authors(shared_files: pd.DataFrame) -> dict[str, list[str]]:
    """The repositories in which each shared file was written, by git's id for it."""
    cells = zip(shared_files.object_id, shared_files.written_in.fillna(""), strict=True)
    return {object_id: list(filter(None, written_in.split(";"))) for object_id, written_in in cells}


def reply_hours(issues: pd.DataFrame) -> pd.Series:
    """Each repository's median wait for a first reply, by key.

    An unanswered issue has waited at least until it was seen, so the median is Kaplan-Meier's.
    """
    current = latest(keyed(issues), ["key", "number"])
    last_seen = current[["observed_on", "opened_at"]].max(axis=1)
    waited = current.replied_at.fillna(last_seen) - current.opened_at
    current = current.assign(hours=waited.dt.total_seconds() / _SECONDS_IN_AN_HOUR)
    return pd.Series({key: _median_hours(own_issues) for key, own_issues in current.groupby("key")}, dtype=float)


def _median_hours(issues: pd.DataFrame) -> float:
    from benchlens.stats.survival import median_wait  # SciPy is slow to load, and a study may have no issues

    return median_wait(issues.hours, issues.replied_at.notna(), _LONG_WAIT_IN_HOURS)

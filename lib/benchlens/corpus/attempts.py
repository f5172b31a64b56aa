"""What the attempts say of each repository. A program's, a model's and a person's are never pooled."""

import pandas as pd

from benchlens.corpus.coder_names import in_one_spelling
from benchlens.corpus.judgements import judgement_facts, with_bounds
from benchlens.corpus.observations import latest
from benchlens.corpus.repository_keys import keyed, repository_key
from benchlens_tools.support.tool_tables import ATTEMPTS
from benchlens_tools.support.vocabulary import STAGES

JUDGED_TO_RUN = ("runs_as_is", "runs_after_changes")
_STAGE_RANKS = {stage: rank for rank, stage in enumerate(("none", *STAGES))}
_STAGE_OF_FLAG = {"installs": "installed", "imports_load": "imported", "starts": "started", "finishes": "finished"}


def current_attempts(attempts: pd.DataFrame, tried_by: str, aids: str | None = None) -> pd.DataFrame:
    """That kind of tester's latest real attempt at each repository, by repository key.

    The program's attempts with other aids than these are of another kind, and are left out.
    """
    real = attempts[(attempts.tried_by == tried_by) & (attempts.outcome != "not_attempted")]
    if tried_by == "program" and "aids" in real:
        real = real[real.aids.fillna("") == (aids or "")]
    return latest(keyed(real), "key", "attempted_on")


def attempts_at(repositories: pd.DataFrame, attempts: pd.DataFrame, tried_by: str) -> pd.DataFrame:
    """What `current_attempts` gives, for those repositories alone."""
    current = current_attempts(attempts, tried_by)
    return current[current.index.isin(repository_key(repositories.repository))]


def untried(repositories: list[str], attempts: pd.DataFrame, aids: str | None = None) -> list[str]:
    """The repositories at which the program has made no real attempt with those aids, in their order."""
    tried_keys = set(current_attempts(attempts, "program", aids).index)
    keys = repository_key(pd.Series(repositories))
    return [repository for repository, key in zip(repositories, keys, strict=True) if key not in tried_keys]


def passes(attempts: pd.DataFrame, stage: str) -> pd.Series:
    """True if the stage was passed, false if the attempt failed before it, unknown if it was blocked or cut off."""
    passed = attempts.stage.map(_STAGE_RANKS).astype(float) >= _STAGE_RANKS[stage]
    is_known = passed | (attempts.outcome == "failed")
    return passed.astype("boolean").where(is_known)


def survivors(attempts: pd.DataFrame) -> pd.DataFrame:
    """For each stage, how many attempts passed it, had failed by then, or had been stopped by our limits."""
    rows = []
    for stage in STAGES:
        passed = passes(attempts, stage)
        rows.append({"stage": stage, "passed": passed.sum(), "failed": (~passed).sum(), "unknown": passed.isna().sum()})
    return pd.DataFrame(rows)


def decay(attempts: pd.DataFrame) -> pd.Series:
    """What the dated packages showed of each failure. Release 1 stored `never_worked` where nothing is declared."""
    failed = attempts[attempts.outcome == "failed"]
    return failed.decay.mask(failed.cause == "no_environment", "no_environment")


def time_to_success(attempts: pd.DataFrame) -> pd.DataFrame:
    """The share finished by each minute: 1 less the Kaplan-Meier share still waiting.

    Blocked and cut-off attempts are censored; failed ones wait to the end.
    """
    from benchlens.stats.survival import still_waiting  # SciPy is slow to load, and building the sample needs none

    timed = attempts.dropna(subset="run_minutes")
    minutes = timed.run_minutes.mask(timed.outcome == "failed", timed.run_minutes.max())
    waiting = still_waiting(minutes, timed.outcome == "passed") if len(timed) else pd.Series(dtype=float)
    return pd.DataFrame({"minutes": waiting.index, "finished": 1 - waiting.to_numpy()})


def attempt_facts(attempts: pd.DataFrame) -> pd.DataFrame:
    """One row per repository key: how far the plain program got, and how each kind of tester judged it.

    A flag's `_at_least` counts an unknown attempt as a failure, and its `_at_most` as a success.
    """
    attempts = attempts.reindex(columns=ATTEMPTS.names)  # a program's own table may lack the later columns
    return pd.DataFrame(_program_facts(attempts) | judgement_facts(attempts) | _people_facts(attempts))


def _program_facts(attempts: pd.DataFrame) -> dict[str, pd.Series]:
    current = current_attempts(attempts, "program")
    facts: dict[str, pd.Series] = {}
    for flag, stage in _STAGE_OF_FLAG.items():
        facts |= with_bounds(flag, passes(current, stage))
    return facts


def _people_facts(attempts: pd.DataFrame) -> dict[str, pd.Series]:
    """What each person's latest attempt at a repository says of it."""
    by_people = keyed(attempts[attempts.tried_by == "person"])
    by_people = by_people.assign(tester=in_one_spelling(by_people.tester))
    current = latest(by_people, ["key", "tester"], "attempted_on").droplevel("tester")
    on_own_rows = current.judgement.mask(current.scored_on == "made_up_rows")
    return {
        "runnable": _agreed(on_own_rows, *JUDGED_TO_RUN),
        "runs_as_is": _agreed(on_own_rows, "runs_as_is"),
        "flawless_install_guide": _agreed(current.install_guide, "flawless"),
        "judged_data_guide": _agreed(current.data_guide, True),
        "judged_ethics_note": _agreed(current.ethics_note, True),
        "hands_on_minutes": current.hands_on_minutes.groupby("key").mean(),
        "testers_differ": current.judgement.groupby("key").nunique().gt(1).astype("boolean"),
    }


def _agreed(answers: pd.Series, *meaning_yes: object) -> pd.Series:
    """Whether each repository's answers mean yes; unknown where some do and some do not."""
    says_yes = answers.dropna().isin(meaning_yes).groupby("key")
    return says_yes.first().astype("boolean").where(says_yes.nunique() == 1)

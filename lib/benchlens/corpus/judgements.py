"""What came of the attempts that sought a score: a model tester's, and the program's with stand-ins and repairs."""

from collections.abc import Collection
from enum import StrEnum

import pandas as pd

from benchlens.corpus.observations import latest
from benchlens.corpus.repository_keys import keyed, repository_key
from benchlens_tools.support.vocabulary import CHANGES, FAULTS

TESTERS = ("model", "program")
ALL_AIDS = "stand_ins;repair"
GUIDES = ("install_guide", "data_guide", "ethics_note")
_FOOLING = {"drops_unparsed", "defaults_unparsed", "loose_match", "no_refusal_is_success", "unparsed_verdict"}
_OF_PACKAGES = {"dated_packages", "check_fixes", "added_packages", "other_versions", "fewer_packages", "unused_import"}


class Ending(StrEnum):
    """How an attempt ended, from best to worst. The first two are on the repository's own rows."""

    AS_IT_IS = "runs as it is"
    AFTER_CHANGES = "runs after changes"
    MADE_UP_ROWS = "runs on made-up rows"
    DOES_NOT_RUN = "does not run"
    NOT_JUDGED = "not judged"


ON_OWN_ROWS = (Ending.AS_IT_IS, Ending.AFTER_CHANGES)
_ENDING_OF_JUDGEMENT = {
    "runs_as_is": Ending.AS_IT_IS.value,
    "runs_after_changes": Ending.AFTER_CHANGES.value,
    "does_not_run": Ending.DOES_NOT_RUN.value,
}


def judged(attempts: pd.DataFrame, tried_by: str, turn: int = 0) -> pd.DataFrame:
    """By repository key, the latest attempt of its first tester of that kind, with its `ending` and `minutes`.

    A `turn` of 1 gives the second tester's, which serve only to measure agreement. The program has no second turn.
    """
    real = keyed(attempts[(attempts.tried_by == tried_by) & (attempts.outcome != "not_attempted")])
    if tried_by == "program":
        real = real[real.aids == ALL_AIDS].assign(tester="")
    in_order = real.fillna({"tester": ""}).sort_values("attempted_on", kind="stable")
    arrivals = in_order.drop_duplicates(["key", "tester"])
    testers = arrivals.loc[arrivals.groupby("key").cumcount() == turn, ["key", "tester"]]
    current = latest(in_order.merge(testers), "key", "attempted_on")
    minutes = current[["hands_on_minutes", "run_minutes"]].sum(axis="columns", min_count=1)
    return current.assign(ending=_endings(current), minutes=minutes)


def judged_at(repositories: pd.DataFrame, attempts: pd.DataFrame, tried_by: str, turn: int = 0) -> pd.DataFrame:
    """What `judged` gives, for those repositories alone."""
    current = judged(attempts, tried_by, turn)
    return current[current.index.isin(repository_key(repositories.repository))]


def _endings(attempts: pd.DataFrame) -> pd.Series:
    endings = attempts.judgement.map(_ENDING_OF_JUDGEMENT).astype("str").fillna(Ending.NOT_JUDGED.value)
    return endings.mask(attempts.scored_on == "made_up_rows", Ending.MADE_UP_ROWS.value)


def kinds_in(lists: pd.Series) -> pd.Series:
    """Each kind in a column of kinds joined by `;`, under its row's index. `none` is no kind."""
    kinds = lists.dropna().astype("str").str.split(";").explode().astype("str").str.strip()
    return kinds[kinds != "none"]


def changed_only_packages(attempts: pd.DataFrame) -> pd.Series:
    """Whether each attempt made changes, and all of them to what is installed."""
    return attempts.changes.notna() & ~_names_any(attempts.changes, set(CHANGES) - _OF_PACKAGES)


def _names_any(lists: pd.Series, kinds: Collection[str]) -> pd.Series:
    named = kinds_in(lists)
    return pd.Series(lists.index.isin(named.index[named.isin(kinds)]), lists.index)


def runs_as_it_is(attempts: pd.DataFrame) -> pd.Series:
    """True if it scored on its own rows with no change, and false if a fault of its own prevented that.

    It is unknown where only our sandbox stood in the way, even if other packages, or a notebook run as a script,
    then led to a score.
    """
    needed_mending = _names_any(attempts.changes, set(CHANGES) - _OF_PACKAGES - {"notebook_as_script"})
    is_at_fault = needed_mending | attempts.unchanged_cause.isin(FAULTS) | (attempts.ending == Ending.DOES_NOT_RUN)
    as_it_is = attempts.ending == Ending.AS_IT_IS
    return as_it_is.astype("boolean").where(as_it_is | is_at_fault)


def has_scorer_fault(attempts: pd.DataFrame) -> pd.Series:
    """Whether the tester confirmed a fault in the scorer; unknown if she did not read it."""
    return (attempts.scorer_faults != "none").astype("boolean").where(attempts.scorer_faults.notna())


def can_be_fooled(attempts: pd.DataFrame) -> pd.Series:
    """Whether a confirmed fault concerns replies that answer nothing. The other kinds are wrong about real answers."""
    return _names_any(attempts.scorer_faults, _FOOLING)


def with_bounds(name: str, flag: pd.Series) -> dict[str, pd.Series]:
    """The flag, and its bounds: `_at_least` counts an unknown as no, and `_at_most` as yes."""
    return {name: flag, f"{name}_at_least": flag.fillna(False), f"{name}_at_most": flag.fillna(True)}


def judgement_facts(attempts: pd.DataFrame) -> dict[str, pd.Series]:
    """The variables that these attempts give, each by repository key."""
    by_model, by_program = (judged(attempts, tester) for tester in TESTERS)
    install_guide = by_model.install_guide
    return {
        **_running(by_model, "model"),
        **_running(by_program, "program"),
        "scored_by_program": by_program.ending.isin(ON_OWN_ROWS).astype("boolean"),
        "flawless_install_for_model": (install_guide == "flawless").astype("boolean").where(install_guide.notna()),
        "data_guide_for_model": by_model.data_guide,
        "ethics_note_for_model": by_model.ethics_note,
        "scorer_fault": has_scorer_fault(by_model),
    }


def _running(attempts: pd.DataFrame, tester: str) -> dict[str, pd.Series]:
    fails = attempts.ending == Ending.DOES_NOT_RUN
    code_runs = (~fails).astype("boolean").where(attempts.ending != Ending.NOT_JUDGED)
    return {
        f"code_runs_for_{tester}": code_runs,
        **with_bounds(f"runs_for_{tester}", code_runs.where(attempts.ending != Ending.MADE_UP_ROWS)),
        **with_bounds(f"as_is_for_{tester}", runs_as_it_is(attempts)),
    }

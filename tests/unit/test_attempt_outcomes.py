"""The words for how an attempt ends, and what the study makes of them."""

import pandas as pd
import pytest

from benchlens.corpus import attempts
from benchlens_tools.reproduce.attempt import Decay, blank_attempt, decay
from benchlens_tools.reproduce.stages import Climb, Stage
from benchlens_tools.reproduce.stop import Cause, Outcome, Stop
from benchlens_tools.support.tool_tables import ATTEMPTS
from benchlens_tools.support.vocabulary import CAUSES, STAGES


def test_causes_and_stages_are_the_vocabularys():
    assert list(Cause) == list(CAUSES)
    assert list(Stage) == ["none", *STAGES]


@pytest.mark.parametrize(("name", "members"), [("outcome", Outcome), ("decay", Decay)])
def test_outcomes_and_decays_are_the_tables(name, members):
    (column,) = (column for column in ATTEMPTS.columns if column.name == name)
    assert tuple(members) == column.choices


def test_only_the_repositorys_own_faults_are_failures():
    def causes(outcome):
        return " ".join(cause for cause in Cause if Stop(cause).outcome == outcome)

    assert causes(Outcome.FAILED) == (
        "no_environment bad_declaration conflict build_error undeclared_import incompatible_package missing_file "
        "code_error no_scorer"
    )
    assert causes(Outcome.OVER_BUDGET) == "time memory disk processes"


def test_a_row_holds_plain_text():
    row = blank_attempt("folder", Outcome.BLOCKED, Cause.NO_COPY)
    assert {type(value) for value in row.values()} == {str, type(None)}


def stopped(stage, cause):
    return Climb(stage, Stop(cause), installer=object())


FAILS = stopped(Stage.INSTALLED, Cause.INCOMPATIBLE_PACKAGE)


@pytest.mark.parametrize(
    ("today", "dated", "expected"),
    [
        (FAILS, stopped(Stage.IMPORTED, Cause.NEEDS_GPU), Decay.STOPPED_WORKING),
        (FAILS, FAILS, Decay.NEVER_WORKED),
        (FAILS, stopped(Stage.DECLARED, Cause.NEEDS_PACKAGE), Decay.UNKNOWN),
        (FAILS, Climb(), Decay.UNKNOWN),
        (Climb(Stage.NONE, Stop(Cause.NO_ENVIRONMENT)), Climb(), Decay.NO_ENVIRONMENT),
        (Climb(Stage.DECLARED, Stop(Cause.BAD_DECLARATION)), Climb(), Decay.NEVER_WORKED),
        (stopped(Stage.INSTALLED, Cause.NEEDS_KEY), FAILS, None),
    ],
)
def test_decay(today, dated, expected):
    assert decay(today, dated) == expected


def test_blocked_attempts_are_unknown_and_censored():
    rows = [
        ("finished", "passed", 2),
        ("declared", "failed", 1),
        ("installed", "blocked", 1),
        ("imported", "over_budget", 10),
    ]
    log = pd.DataFrame(rows, columns=["stage", "outcome", "run_minutes"])
    counts = attempts.survivors(log).set_index("stage")
    assert counts.loc["installed"].to_dict() == {"passed": 3, "failed": 1, "unknown": 0}
    assert counts.loc["finished"].to_dict() == {"passed": 1, "failed": 1, "unknown": 2}
    assert attempts.time_to_success(log).finished.max() == pytest.approx(1 / 3)  # three were still waiting at minute 2

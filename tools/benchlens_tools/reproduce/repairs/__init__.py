"""Repairs. Each takes a plan and what stopped it, and gives a plan that may get further, or None."""

from dataclasses import replace

from benchlens_tools.reproduce.plan import Plan
from benchlens_tools.reproduce.stop import Outcome, Stop


def packages_of_commit_date(plan: Plan, stop: Stop) -> Plan | None:
    """The plan with the packages that its authors had. Only a failure can be the work of newer ones."""
    if stop.outcome != Outcome.FAILED or plan.committed is None or plan.as_of == plan.committed:
        return None
    return replace(plan, as_of=plan.committed)

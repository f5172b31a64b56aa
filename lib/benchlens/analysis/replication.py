"""Each published claim beside our estimate, with a verdict from one rule."""

from dataclasses import dataclass
from math import atanh, hypot, nan, sqrt, tanh

import pandas as pd
from statsmodels.stats.proportion import proportion_confint

from benchlens.stats.estimate import ALPHA, Z

PAPERS, REPOSITORIES = (31, 382), (27, 168)  # the benchmarks and controls of Chu et al.
_QUALITY = "(pylint_score|static_errors|mean_complexity|maintainability_index)"
_MAINTENANCE = "(commits|commits_per_month|days_since_last_commit|reply_hours)"
_PANEL = "panel citations stand in for"
_LINKS = "links from lists and indexes give a lower bound"
_DETECTED = "detected by a program among repositories, not judged by a person among papers"
_UNATTENDED = "a program's unattended attempt, with blocked ones as failures, stands in for a person's"


@dataclass(frozen=True)
class Counterpart:
    """Patterns for the ids of our results that answer a claim, and of those that stand in for them."""

    sizes: tuple[int, ...]
    same: str = ""
    stand_in: str = ""
    difference: str = ""


def _groups(outcome: str) -> str:
    return f"{outcome}.benchmark_vs_control"


_PER_DAY = "total citations stand in for citations per day"
COUNTERPARTS = {
    "rq1.citations": Counterpart(PAPERS, _groups("rq1.citations")),
    "rq1.citation_density": Counterpart(PAPERS, _groups("rq1.citations_per_day"), _groups("rq1.citations"), _PER_DAY),
    "rq1.field_count": Counterpart(PAPERS, _groups("rq1.field_count")),
    "rq1.stars": Counterpart(REPOSITORIES, _groups("rq1.stars")),
    "rq1.star_density": Counterpart(REPOSITORIES, _groups("rq1.stars_per_day")),
    "rq1.h_index_citations": Counterpart(PAPERS, "rq1.citations.top_h_index"),
    "rq1.h_index_citation_density": Counterpart(
        PAPERS, "rq1.citations_per_day.top_h_index", "rq1.citations.top_h_index", _PER_DAY
    ),
    "rq1.h_index_field_count": Counterpart(PAPERS, "rq1.field_count.top_h_index"),
    "rq1.author_citations_stars": Counterpart(REPOSITORIES, "rq1.stars.top_author_citations"),
    "rq1.author_citations_star_density": Counterpart(REPOSITORIES, "rq1.stars_per_day.top_author_citations"),
    "rq2.code_benchmarks": Counterpart(PAPERS, "", "rq2.has_code.benchmark", _LINKS),
    "rq2.code_controls": Counterpart(PAPERS[1:], "", "rq2.has_listed_code.control", _LINKS),
    "rq2.pylint": Counterpart(REPOSITORIES, _groups("rq2.pylint_score")),
    "rq2.reply_time": Counterpart(REPOSITORIES, _groups("rq2.reply_hours")),
    "rq2.commits": Counterpart(REPOSITORIES, _groups("rq2.commits")),
    "rq2.commit_frequency": Counterpart(REPOSITORIES, _groups("rq2.commits_per_month")),
    "rq2.runnable": Counterpart(PAPERS, "rq2.runnable.benchmark", "rq2.starts_at_least.benchmark", _UNATTENDED),
    "rq2.ready_to_use": Counterpart(PAPERS, "rq2.runs_as_is.benchmark", "rq2.finishes_at_least.benchmark", _UNATTENDED),
    "rq2.install_guide": Counterpart(
        PAPERS,
        "rq2.flawless_install_guide.benchmark",
        "rq2.install_guide.benchmark",
        "any guide counts, flawless or not",
    ),
    "rq2.data_guide": Counterpart(PAPERS, "rq2.judged_data_guide.benchmark", "rq2.data_guide.benchmark", _DETECTED),
    "rq2.ethics_note": Counterpart(PAPERS, "rq2.judged_ethics_note.benchmark", "rq2.ethics_note.benchmark", _DETECTED),
    "rq2.prominence_quality": Counterpart(REPOSITORIES, f"rq2.{_QUALITY}.(top_h_index|top_author_citations)"),
    "rq3.runnable_citations": Counterpart(
        PAPERS,
        "rq3.citations_per_day.runnable",
        "rq3.citations.imports_load",
        "loading unattended stands in for running",
    ),
    "rq3.quality_citations": Counterpart(
        REPOSITORIES, f"rq3.citations_per_day.{_QUALITY}", f"rq3.citations.{_QUALITY}", _PER_DAY
    ),
    "rq3.maintenance_citations": Counterpart(
        REPOSITORIES, f"rq3.citations_per_day.{_MAINTENANCE}", f"rq3.citations.{_MAINTENANCE}", _PER_DAY
    ),
    "rq2.debugging_time": Counterpart(REPOSITORIES, "rq2.hands_on_minutes.benchmark"),
}
COLUMNS = [
    "claim_id", "published", "estimate", "verdict", "reason", "claim", "statistic", "published_low", "published_high",
    "ci_low", "ci_high", "n", "result_id", "agreement", "provisional",
]  # fmt: skip


def delta_standard_error(benchmarks: int, controls: int) -> float:
    """Of Cliff's delta, with no ties and no true difference."""
    return sqrt((benchmarks + controls + 1) / (3 * benchmarks * controls))


def published_interval(statistic: str, value: float, sizes: tuple[int, ...]) -> tuple[float, float]:
    """The paper gives no intervals, so these follow from its values and group sizes."""
    if statistic.startswith("cliffs_delta"):
        half = Z * delta_standard_error(*sizes)
        return value - half, value + half
    if statistic == "spearman":
        half = Z * sqrt((1 + value**2 / 2) / (sizes[0] - 3))
        return tanh(atanh(value) - half), tanh(atanh(value) + half)
    if statistic == "share":
        return proportion_confint(value * sizes[0], sizes[0], method="wilson")
    return value, value


def replicate(published: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    claims = pd.DataFrame([_claim(claim, results) for _, claim in published.iterrows()], columns=COLUMNS)
    return claims.assign(provisional=bool(results.provisional.any()))


def _claim(claim: pd.Series, results: pd.DataFrame) -> dict[str, object]:
    counterpart = COUNTERPARTS.get(claim.claim_id, Counterpart(PAPERS))
    # "Faster" is the only sign that the paper's summaries give for reply time.
    value = -claim.value if claim.statistic == "cliffs_delta_size" else claim.value
    low, high = published_interval(claim.statistic, value, counterpart.sizes) if pd.notna(value) else (nan, nan)
    row = {**claim, "published": value, "published_low": low, "published_high": high}
    same, stand_in = (results[results.result_id.str.fullmatch(p)] for p in (counterpart.same, counterpart.stand_in))
    ours, difference = same[same.estimate.notna()], ""
    if ours.empty:
        ours, difference = stand_in[stand_in.estimate.notna()], counterpart.difference
    if ours.empty:
        tried = pd.concat([same, stand_in]).sort_values("n", ascending=False, kind="stable")
        if tried.empty or not tried.n.iloc[0]:
            return row | {"verdict": "not observed", "reason": next(iter(tried.reason), "we have no such measure")}
        return row | {"verdict": "inconclusive", "reason": tried.reason.iloc[0]}
    strongest = ours.loc[ours.estimate.abs().idxmax()]
    if strongest.outcome == "panel citations" and difference in ("", _PER_DAY):
        difference = f"{_PANEL} citations{' per day' if difference else ''}"
    agreement, why = (
        _with_value(strongest, value, low, high, not claim.p >= ALPHA)
        if pd.notna(value)
        else _without_value(claim, ours)
    )
    return row | dict(strongest[["estimate", "ci_low", "ci_high", "n", "result_id"]]) | {
        "agreement": agreement,
        "verdict": "measured differently" if difference else agreement,
        "reason": f"{difference}; {why}" if difference else why,
    }  # fmt: skip


def _with_value(ours: pd.Series, value: float, low: float, high: float, claims_effect: bool) -> tuple[str, str]:
    """The two differ when the gap is wider than their facing half-intervals, added in quadrature."""
    above = ours.estimate > value
    margins = (ours.estimate - ours.ci_low, high - value) if above else (ours.ci_high - ours.estimate, value - low)
    if abs(ours.estimate - value) > hypot(*margins):
        return "differs", f"ours is {'higher' if above else 'lower'} by more than chance explains"
    if ours.verdict == "inconclusive" or ours.n < 10:
        return "inconclusive", "ours is too uncertain to confirm or refute it"
    if ours.verdict == ("equivalent" if claims_effect else "effect"):
        found = "rule out an effect that matters" if claims_effect else "find an effect"
        return "differs", f"the gap is within chance, but we {found}"
    return "consistent", "the gap is within chance"


def _without_value(claim: pd.Series, ours: pd.DataFrame) -> tuple[str, str]:
    effects, trifles = ours[ours.verdict == "effect"], (ours.verdict == "equivalent").all()
    if effects.empty and not trifles:
        return "inconclusive", "we can neither show an effect nor rule one out"
    if claim.statistic == "direction":
        higher = (effects.estimate > 0).any()
        return ("consistent", "we find it too") if higher else ("differs", "we find no rise that matters")
    if trifles:
        return "consistent", "we can rule out a correlation that matters"
    return "differs", f"{len(effects)} of our {len(ours)} correlations show an effect"

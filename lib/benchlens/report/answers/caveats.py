"""The largest caveat to each answer, chosen by what this sample lacks and by what its checks show."""

import pandas as pd

from benchlens.analysis.primary import OTHER_PROVIDER
from benchlens.corpus.code import is_missing
from benchlens.corpus.influence import is_panel
from benchlens.corpus.sample import Sample
from benchlens.report.answers.findings import Direction, Finding, direction
from benchlens.report.answers.rows import MISSING, Link
from benchlens.report.sentences.on_gaps import best_known_missing
from benchlens.report.sentences.wording import count, listing, paragraph


def on_citations(sample: Sample, findings: list[Finding], results: pd.DataFrame, _link: Link) -> str:
    """The caveat to a finding about citations."""
    if doubt := _about_the_provider(sample):
        return doubt
    by_rank, *_ = findings
    recounted = results[results.subset_id.fillna("").str.startswith(OTHER_PROVIDER)]
    fades = (
        direction(by_rank.row) in (Direction.UP, Direction.DOWN) and (recounted.ci_low * recounted.ci_high <= 0).any()
    )
    if is_panel(sample.provider.name):
        opening = "We count citations only in a fixed set of later papers"
        return f"{opening}, and in another such set the gap fades." if fades else f"{opening}, not in all of science."
    if fades:
        return "With another count of citations, the gap fades."
    return "Being cited is not being used, and papers that nobody noticed may be missing."


def on_code(sample: Sample, findings: list[Finding], _results: pd.DataFrame, link: Link) -> str:
    """The caveat to a finding about benchmarks' code."""
    otherwise = "Tidiness is a program's score for style. Tidy code can still be wrong."
    return _about_the_missing(sample, findings, link) or otherwise


def on_the_link(sample: Sample, findings: list[Finding], _results: pd.DataFrame, link: Link) -> str:
    """The caveat to a finding about citations and code together."""
    otherwise = "We measured the code long after publication, and well-known code draws users, who get it mended."
    return paragraph(_about_the_provider(sample), _about_the_missing(sample, findings, link)) or otherwise


def _about_the_provider(sample: Sample) -> str:
    if sample.provider.name is None:
        return "We have no citation counts for these papers."
    if sample.provider_faults:
        return f"Our source of citations is unreliable for these dates: {listing(sample.provider_faults)}."
    return ""


def _about_the_missing(sample: Sample, findings: list[Finding], link: Link) -> str:
    lacking = is_missing(sample.repositories).sum()
    if not lacking:
        return ""
    best_known = best_known_missing(sample.repositories, "including")
    text = f"We have no copy of the code of {link(count(lacking, 'paper'), MISSING)}{best_known}."
    at_risk = [finding.wording.subject for finding in findings if _could_be_overturned(finding, sample)]
    return f"{text} At the extreme, that could change the answer on {listing(at_risk)}." if at_risk else text


def _could_be_overturned(finding: Finding, sample: Sample) -> bool:
    """Whether the missing repositories could take an effect to zero, or make one of what is now too small to matter."""
    if direction(finding.row) == Direction.UNCLEAR:
        return False
    low, high = finding.bounds()
    if direction(finding.row) == Direction.LEVEL:
        return max(-low, high) > sample.study.smallest_effect
    return low <= 0 <= high

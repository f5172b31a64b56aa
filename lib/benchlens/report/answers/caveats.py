"""The largest caveat to each answer, chosen by what this sample lacks."""

from benchlens.analysis.bounds import bounds
from benchlens.analysis.missing import missing_among
from benchlens.corpus.code import is_missing
from benchlens.corpus.influence import is_panel
from benchlens.corpus.sample import Sample
from benchlens.report.answers.findings import Direction, Finding, direction
from benchlens.report.answers.rows import MISSING, Link
from benchlens.report.sentences.wording import count, listing


def on_citations(sample: Sample, _findings: list[Finding], _link: Link) -> str:
    """The caveat to a finding about citations."""
    if sample.provider.name is None:
        return "We have no citation counts for these papers."
    if sample.provider_faults:
        return f"Our count of citations is weak for these dates: {listing(sample.provider_faults)}."
    if is_panel(sample.provider.name):
        return "We count citations only in a fixed set of later papers, not in all of science."
    return "Being cited is not being used, and papers that nobody noticed may be missing."


def on_code(sample: Sample, _findings: list[Finding], link: Link) -> str:
    """The caveat to a finding about benchmarks' code."""
    gap = missing_among(sample.repositories[sample.repositories.is_benchmark])
    if not gap.repositories:
        return "Tidiness is a program's score for style. Tidy code can still be wrong."
    return f"We lack the code of {link(count(gap.repositories, 'benchmark'), MISSING)}{_best_known(sample)}."


def on_the_link(sample: Sample, findings: list[Finding], link: Link) -> str:
    """The caveat to a finding about citations and code together."""
    if sample.provider.name is None or sample.provider_faults:
        return on_citations(sample, findings, link)
    lacking = is_missing(sample.repositories).sum()
    if not lacking:
        return "We measured the code long after publication, and well-known code draws users, who get it mended."
    text = f"We lack the code of {link(count(lacking, 'paper'), MISSING)}{_best_known(sample)}."
    if any(_could_be_overturned(finding, sample) for finding in findings):
        return f"{text} That is enough to change the answer."
    return text


def _could_be_overturned(finding: Finding, sample: Sample) -> bool:
    """Whether the missing repositories could take an effect to zero, or make one of what is now too small to matter."""
    low, high = bounds(finding.declare(sample.papers))
    if direction(finding.row) in (Direction.UP, Direction.DOWN):
        return low <= 0 <= high
    return low < high and max(-low, high) > sample.study.smallest_effect


def _best_known(sample: Sample) -> str:
    """A clause on how many of the most cited benchmarks with code are missing. It is blank if none is."""
    gap = missing_among(sample.repositories[sample.repositories.is_benchmark])
    if not gap.among_most_cited or gap.of == gap.most_cited:
        return ""
    return f", including {gap.among_most_cited} of the {gap.most_cited} most cited benchmarks that have code"

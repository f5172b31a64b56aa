"""Sentences about the sample: what it holds, how far it is screened, and where its citations come from."""

import pandas as pd

from benchlens.corpus.influence import is_panel
from benchlens.corpus.sample import Sample
from benchlens.report.sentences.wording import count, listing, paragraph, plain

FEW = 20  # papers in the smaller group


def provisional(sample: Sample) -> str:
    """A warning that some papers are unscreened, or blank if none is."""
    if not sample.is_provisional:
        return ""
    unscreened = count(sample.candidates.provisional.sum(), "paper")
    return f"**Provisional.** A rule stands in for the coders on {unscreened}. Screen them with `benchlens sheets`."


def kinds_counted(papers: pd.DataFrame) -> str:
    """How many rows there are of each kind that has any, such as `14 benchmarks and 19 controls`."""
    return listing(count(size, str(kind)) for kind, size in papers.groupby("kind").size().items())


def scope(sample: Sample) -> str:
    """What the window holds, and any reason to expect little from it."""
    study = sample.study
    benchmarks = int(sample.papers.is_benchmark.sum())
    controls = len(sample.papers) - benchmarks
    groups = f"{count(benchmarks, 'benchmark')} and {count(controls, 'control')}"
    topics = listing(plain(topic.replace("_", " ")) for topic in study.topics)
    return paragraph(
        f"The window {study.start} to {study.end} holds {groups} on {topics}.",
        _dates_beyond_the_data(sample),
        _topics_beyond_the_data(sample),
        _too_few(benchmarks, controls),
    )


def _dates_beyond_the_data(sample: Sample) -> str:
    days = sample.candidates.day.dropna()
    if days.empty:
        return ""
    first = days.min().date()
    last = days.max().date()
    if first <= sample.study.start and sample.study.end <= last:
        return ""
    return f"The data runs only from {first} to {last}."


def _topics_beyond_the_data(sample: Sample) -> str:
    collected = set(sample.candidates.topic.str.split(";").explode())
    absent = [plain(topic) for topic in sample.study.topics if topic not in collected]
    return f"The data has no paper of any date on {listing(absent)}; `--online` collects them." if absent else ""


def _too_few(benchmarks: int, controls: int) -> str:
    if benchmarks + controls == 0:
        return "With no papers, nothing can be estimated."
    return "So few papers can support few conclusions, if any." if min(benchmarks, controls) < FEW else ""


def provider(sample: Sample) -> str:
    """Which provider the citations come from, why, and how many papers it lacks."""
    chosen = sample.provider
    if chosen.name is None:
        return "No citation provider of the study covers a paper in this window."
    why = "the first provider that covers 95%" if chosen.is_enough else "the provider that covers most; none covers 95%"
    text = f"Citations come from `{chosen.name}`, {why} (it lacks {chosen.lacks:,} of {count(chosen.papers, 'paper')})."
    if is_panel(chosen.name):
        text += " They are counts within a fixed panel of later papers, not totals."
    return paragraph(text, weak_provider(sample))


def weak_provider(sample: Sample) -> str:
    """A warning that the provider of citations is weak for the sample's window, or blank if it is not."""
    if not sample.provider_faults:
        return ""
    window = f"{sample.study.start} to {sample.study.end}"
    return f"**Weak counts.** For {window}, `{sample.provider.name}` is weak: {listing(sample.provider_faults)}."

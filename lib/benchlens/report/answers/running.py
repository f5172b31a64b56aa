"""What the attempts say, in plain words, of whether benchmarks' code runs."""

from benchlens.corpus.sample import Sample
from benchlens.report.answers.rows import BENCHMARKS, Link

_MOST_UNJUDGED = 0.25  # with a larger share of the program's attempts unknown, they give no answer
_OPEN = "We cannot yet say how much of it runs."


def whether_it_runs(sample: Sample, link: Link) -> tuple[str, str]:
    """The answer, and how sure it is. It rests on people's attempts if there are any, and else on the program's."""
    benchmarks = sample.repositories[sample.repositories.is_benchmark]
    by_people = benchmarks.runs_as_is.dropna()
    if len(by_people):
        return f"For people, {link(f'{by_people.sum()} of {len(by_people)}', BENCHMARKS)} ran unchanged.", ""
    tried = benchmarks.starts_at_least.count()
    if not tried:
        return _OPEN, "No attempt to run it is recorded."
    started = link(f"{benchmarks.starts.sum()} of the {tried}", BENCHMARKS)
    failed = (~benchmarks.starts).sum()
    unjudged = tried - benchmarks.starts.count()
    if unjudged > _MOST_UNJUDGED * tried:
        return _OPEN, (
            f"Not sure about running: our script could start {started} that it tried; "
            f"{failed} failed, and {unjudged} needed more than it had."
        )
    return f"Our script could start {started} that it tried.", "People might get more of it running."

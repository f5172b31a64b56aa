"""What to tell somebody who has added her own files: what became of them, and what to do next."""

import shlex
from collections import Counter
from collections.abc import Iterable

import pandas as pd

from benchlens.collect.additions import Addition, Entry, Fate
from benchlens.corpus import code, influence, screening
from benchlens.corpus.record import title_key
from benchlens.corpus.sample import Sample
from benchlens.corpus.screening import Exclusion
from benchlens.report.sentences.wording import count, listing
from benchlens.study import Study
from benchlens.tables.headings import shortened
from benchlens_tools.support.files import shortest_name

_MOST_NAMED = 10
_FATES = {Fate.ADDED: "added", Fate.MERGED: "merged with a known paper", Fate.UNCHANGED: "already stored"}


def what_came_of(addition: Addition, sample: Sample) -> str:
    """Paragraphs on what was stored, and on the entries that need a look. `sample` was read after the addition."""
    candidates = sample.candidates
    hers = candidates[candidates.paper_id.isin([entry.paper_id for entry in addition.entries])]
    with_no_topic = [entry.record.title for entry in addition.entries if entry.has_no_topic]
    paragraphs = [
        [*_what_was_stored(addition), _place_in_the_window(hers, sample)],
        _named("Merged under another title", _retitled(addition.entries, hers)),
        _named("Undated, so left out. Give each a month in its file, and add that again", _undated(hers)),
        _named("Their id belongs to another title, so they wait for a coder", _in_conflict(hers)),
        _named("No keyword tells their topic, so they are under every one. --topic names it", with_no_topic),
        _named("Another count of that day was stored first, and stays", _overruled_counts(addition, sample)),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def next_steps(addition: Addition, sample: Sample) -> str:
    """A list of what there is to do before the study's results can be read, each with its command."""
    study = addition.study
    steps = [_use_provider(provider, sample) for provider in _providers(addition)]
    if unscreened := sample.candidates.provisional.sum():
        export = _command("sheets export screening sheet.xlsx --coder NAME", study)
        steps.append(f"Screen {count(unscreened, 'paper')}, for which a rule now stands in: {export}")
    if unmeasured := code.is_missing(sample.repositories).sum():
        measure = _command("measure --missing", study)
        steps.append(f"With a network, measure {count(unmeasured, 'linked repository')}: {measure}")
    steps.append(f"Run the study: {_command('run', study)}")
    return "\n  ".join(["Next:", *filter(None, steps)])


def _what_was_stored(addition: Addition) -> list[str]:
    """A line for each file, and one for the links and counts of all."""
    lines = []
    for file in dict.fromkeys(entry.file for entry in addition.entries):
        fates = Counter(entry.fate for entry in addition.entries if entry.file == file)
        tally = ", ".join(f"{fates[fate]:,} {words}" for fate, words in _FATES.items() if fates[fate])
        lines.append(f"{file}: {count(fates.total(), 'entry')}: {tally}.")
    links = count(addition.new_rows.get("code_links", 0), "new code link")
    counts = count(addition.new_rows.get("influence", 0), "new citation count")
    providers = f" ({listing(_providers(addition))})" if _providers(addition) else ""
    return [*lines, f"Stored in {shortest_name(addition.study.raw)}, with {links} and {counts}{providers}."]


def _providers(addition: Addition) -> list[str]:
    return sorted({entry.record.citation_provider for entry in addition.entries if entry.record.citations})


def _place_in_the_window(hers: pd.DataFrame, sample: Sample) -> str:
    inside = len(screening.in_window(hers))
    others = len(screening.in_window(sample.candidates)) - inside
    window = f"from {sample.study.start} to {sample.study.end}"
    beside = f", beside {count(others, 'other candidate')}" if others else ""
    return f"The window {window} holds {inside:,} of these {count(len(hers), 'paper')}{beside}."


def _named(heading: str, names: Iterable[str]) -> list[str]:
    """The heading above the first few names, or no line at all."""
    listed = [f"  {name}" for name in names]
    more = [f"  and {len(listed) - _MOST_NAMED:,} more"] if len(listed) > _MOST_NAMED else []
    return [f"{heading}:", *listed[:_MOST_NAMED], *more] if listed else []


def _retitled(entries: list[Entry], hers: pd.DataFrame) -> list[str]:
    """The merges that a glance at the file would not foresee."""
    titles = dict(zip(hers.paper_id, hers.title, strict=True))
    return [
        f"{shortened(entry.record.title)} -> {shortened(titles[entry.paper_id])}"
        for entry in entries
        if entry.fate is Fate.MERGED and title_key(entry.record.title) != title_key(titles[entry.paper_id])
    ]


def _undated(hers: pd.DataFrame) -> pd.Series:
    return hers.title[hers.decision == Exclusion.UNDATED].map(shortened)


def _in_conflict(hers: pd.DataFrame) -> list[str]:
    waiting = hers[hers.decision == Exclusion.ID_CONFLICT]
    return [f"{shortened(paper.title)} ({paper.id_conflict})" for paper in waiting.itertuples()]


def _overruled_counts(addition: Addition, sample: Sample) -> list[str]:
    """A provider has one count a day for a paper, though a file may list each version with a count of its own."""
    citations = sample.raw("influence").query("metric == 'citations'")
    keys = zip(citations.paper_id, citations.provider, citations.observed_on.dt.strftime("%Y-%m-%d"), strict=True)
    stored = dict(zip(keys, citations.value, strict=True))
    overruled = []
    for entry in addition.entries:
        if given := entry.record.citations:
            kept = stored[entry.paper_id, entry.record.citation_provider, given.observed_on]
            if kept != given.value:
                overruled.append(f"{shortened(entry.record.title)}: {kept:.0f}, not {given.value:.0f}")
    return overruled


def _use_provider(provider: str, sample: Sample) -> str:
    """What keeps the study from using that provider's counts. It is blank if nothing does."""
    if provider not in sample.study.citation_providers:
        return f'To use the counts of {provider}, put "{provider}" in citation_providers in {sample.study.file.name}.'
    if sample.provider.name in (provider, None):
        return ""
    covered = influence.coverage(sample.papers.paper_id, sample.raw("influence"), provider).covered
    return (
        f"The study takes all its counts from {sample.provider.name}. To use those of {provider}, which has "
        f"{covered:,} of its {count(len(sample.papers), 'paper')}, leave no other in citation_providers."
    )


def _command(words: str, study: Study) -> str:
    is_usual = study.file == study.project / "study.toml"
    option = "" if is_usual else f" --study {shlex.quote(str(shortest_name(study.file)))}"
    return f"benchlens {words}{option}"

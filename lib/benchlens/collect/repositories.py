"""Collecting each paper's repository: whether its link holds, what GitHub shows of it, and a fresh measurement."""

from datetime import date, timedelta

import pandas as pd

from benchlens.collect.code_links import offered_links
from benchlens.collect.services import github
from benchlens.collect.services.service import FRESH_DAYS
from benchlens.corpus.code import current_measurements, shared_file_authors
from benchlens.corpus.identity import all_ids
from benchlens.corpus.paper_ids import split_id
from benchlens.corpus.paper_links import chosen_links
from benchlens.corpus.record import title_key
from benchlens.corpus.repository_keys import repository_key
from benchlens.corpus.sample import Sample
from benchlens.tables.appending import append_raw, append_together
from benchlens.tables.reader import read_raw
from benchlens_tools.measure.batch import DEFAULT_JOBS, measure_all
from benchlens_tools.measure.measurement import Options
from benchlens_tools.support.addresses import repository_url
from benchlens_tools.support.progress import counting, notify

_SHORTEST_MENTION = 9  # in letters and digits, as in an arXiv id; anything shorter could be there by chance
_REQUESTS_PER_REPOSITORY = 3  # its facts, its issues and their comments
_NOTHING_TO_CLONE = ("deleted", "blocked", "empty")
_SAVE_EVERY = 20  # measurements


def collect_repositories(sample: Sample) -> pd.DataFrame:
    """Add today's observations to the raw tables, and say how many repositories have each status."""
    _confirm_links(sample)
    urls = [url for url in _chosen_repositories(sample) if github.hosts(url)]
    observed = _observe(urls, sample)
    _measure(_due_for_measuring(urls, sample), sample)
    statuses = pd.Series([row["status"] for row in observed], dtype="str")
    return statuses.value_counts().rename_axis("status").reset_index(name="repositories")


def cites(readme: str, title: str, ids: list[str]) -> bool:
    """Whether a README mentions the paper: by an id, or by the title, with or without its short name."""
    _short_name, _, subtitle = title.partition(":")
    id_values = [split_id(any_id).value for any_id in ids]
    mentions = map(title_key, [*id_values, title, subtitle])
    text = title_key(readme)
    return any(len(mention) >= _SHORTEST_MENTION and mention in text for mention in mentions)


def _confirm_links(sample: Sample) -> None:
    """Store every link that a source offers, with whether its README cites the paper."""
    papers = sample.contenders
    today = str(date.today())
    ids = all_ids(papers)
    titles = dict(zip(papers.paper_id, papers.title, strict=True))
    offers = offered_links(papers, sample.raw("code_links"))
    github.SERVICE.announce(len({offer.repo_url for offer in offers}), "READMEs, to confirm links")
    rows = []
    for offer in counting(offers, "links"):
        readme = github.readme(repository_url(offer.repo_url))
        confirmed = None if readme is None else cites(readme, titles[offer.paper_id], ids[offer.paper_id])
        rows.append(offer._asdict() | {"confirmed": confirmed, "observed_on": today})
    append_raw(sample.study.raw, "code_links", rows)


def _chosen_repositories(sample: Sample) -> list[str]:
    """The address of each paper's best link."""
    code_links = read_raw(sample.study.raw, "code_links")  # not the sample's, which lack those just confirmed
    chosen = chosen_links(code_links).reindex(sample.contenders.paper_id)
    return sorted({repository_url(link) for link in chosen.repo_url.dropna()})


def _observe(urls: list[str], sample: Sample) -> list[github.RepositoryRow]:
    """Store what GitHub shows of the repositories, and return their rows."""
    github.SERVICE.announce(_REQUESTS_PER_REPOSITORY * len(urls), "stars and issues")
    observations = [github.observe(url) for url in counting(urls, "repositories")]
    observed = [row for row, _ in observations if row]
    all_issues = [issue for _, issues in observations for issue in issues]
    append_together(sample.study.raw, {"issues": all_issues, "repositories": observed})
    return observed


def _due_for_measuring(urls: list[str], sample: Sample) -> list[str]:
    """Those of the repositories that can be cloned, and have no fresh measurement."""
    measured = current_measurements(sample.raw("measurements"))
    fresh = measured.index[measured.copied_on >= str(date.today() - timedelta(FRESH_DAYS))]
    hosted = read_raw(sample.study.raw, "repositories").drop_duplicates("repository", keep="last")
    gone = repository_key(hosted.repository[hosted.status.isin(_NOTHING_TO_CLONE)])
    skipped = {*fresh, *gone}
    return [url for url in urls if url.casefold() not in skipped]


def _measure(urls: list[str], sample: Sample) -> None:
    """Clone and measure the repositories, storing the rows as it goes so that a killed run loses few."""
    notify(f"Cloning and measuring {len(urls):,} repositories")
    options = Options(shared_files=shared_file_authors(sample.raw("shared_files")))
    rows = []
    for _, measurement in zip(counting(urls, "repositories"), measure_all(urls, options, DEFAULT_JOBS), strict=True):
        rows.append(measurement.row)
        if len(rows) % _SAVE_EVERY == 0 or len(rows) == len(urls):
            append_raw(sample.study.raw, "measurements", rows)

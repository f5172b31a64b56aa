"""The repositories that sources offer as a paper's code."""

from typing import NamedTuple

import pandas as pd

from benchlens.collect.services import hugging_face
from benchlens.corpus.identity import all_ids
from benchlens.corpus.paper_ids import IdKind, values_of
from benchlens.corpus.paper_links import FROM_A_SHEET
from benchlens.corpus.record import code_url
from benchlens.tables.writer import as_rows
from benchlens_tools.support.progress import counting


class Offer(NamedTuple):
    """A source's word that a repository is a paper's. The fields are columns of code_links.csv."""

    paper_id: str
    repo_url: str
    found_by: str
    source: str


def offered_links(papers: pd.DataFrame, code_links: pd.DataFrame) -> list[Offer]:
    """The links on file for these papers, then those from their abstracts, Papers with Code and Hugging Face.

    A link from a sheet is left out, since it holds whatever its README says.
    """
    new = dict.fromkeys(_new_offers(papers))
    only_on_file = [offer for offer in _offers_on_file(papers, code_links) if offer not in new]
    return [*only_on_file, *new]


def _offers_on_file(papers: pd.DataFrame, code_links: pd.DataFrame) -> list[Offer]:
    is_offer = code_links.paper_id.isin(papers.paper_id) & code_links.repo_url.notna()
    links = code_links[is_offer & ~code_links.found_by.isin(FROM_A_SHEET)]
    links = links.drop_duplicates(["paper_id", "repo_url", "found_by"])
    return [Offer(**row) for row in as_rows(links[list(Offer._fields)])]


def _new_offers(papers: pd.DataFrame) -> list[Offer]:
    arxiv_ids = {paper_id: value for paper_id, ids in all_ids(papers).items() for value in values_of(ids, IdKind.ARXIV)}
    archive = hugging_face.official_links().repo_urls if arxiv_ids else {}
    hugging_face.SERVICE.announce(len(arxiv_ids), "code links")
    offers = []
    for paper in counting(as_rows(papers), "papers"):
        paper_id = paper["paper_id"]
        links = [("abstract", code_url(paper["abstract"] or ""))]
        if arxiv := arxiv_ids.get(paper_id):
            # Of links that hold equally well, the last is chosen.
            links += [("papers_with_code", url) for url in reversed(archive.get(arxiv, []))]
            links.append(("hugging_face", hugging_face.paper_link(arxiv).repo_url))
        offers += [Offer(paper_id, url, found_by=source, source=source) for source, url in links if url]
    return offers

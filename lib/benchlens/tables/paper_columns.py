"""The raw tables about papers: their records, labels, code links, citations and authors."""

from benchlens.tables.common_columns import CUT, OBSERVED_ON, SOURCE
from benchlens_tools.support.columns import Column, Table
from benchlens_tools.support.vocabulary import JUDGES

_PAPER_ID = Column("paper_id", "The paper, such as `arxiv:2310.06470`", filled=True, pattern=r"[a-z0-9_]+:\S.*")
_OBSERVED_ON_IF_KNOWN = Column("observed_on", "The day of the observation", "date")
_CODER = (
    Column("coder", "Who labelled", filled=True),
    Column("coder_type", "What the coder is", filled=True, choices=JUDGES),
)
_LABEL = (
    *_CODER,
    Column("on_topic", "Whether it is about one of the topics; blank is no opinion", "flag"),
    Column("kind", "What kind of paper it is", choices=("benchmark", "control", "survey")),
    Column("unsure", "Whether the coder was in doubt", "flag"),
    Column("basis", "What the coder went by"),
)
_ADJUDICATES = Column("adjudicates", "Whether this label settles a disagreement", "flag")

PAPER_TABLES = {
    "papers": Table("papers.csv", "one source's record of a candidate paper; rows with one id are merged", (
        _PAPER_ID,
        Column("title", "Its title, sometimes an early version's", filled=True),
        Column("first_public", "When it first appeared: a day, a month or a year", "period"),
        Column("topic", "Its topics, joined by `;`", filled=True),
        Column("venue", "Where it was published; blank is unknown, not a preprint"),
        Column("listed_in", "The reading lists that name it, joined by `;`"),
        SOURCE,
        Column("other_ids", "The ids of its other versions, joined by `;`"),
        Column("id_conflict", "An id that this record gave, and an unrelated title claims too"),
        Column("abstract", "Its abstract"),
        _OBSERVED_ON_IF_KNOWN,
    )),
    "screening": Table("screening.csv", "one coder's label for one paper; the coder's last row counts", (
        _PAPER_ID,
        *_LABEL,
        Column("topics", "The topics that the coder had in mind; blank for those of the paper's first row"),
        _ADJUDICATES,
        _OBSERVED_ON_IF_KNOWN,
    ), subject=("paper_id", "coder", "topics", "adjudicates")),
    "abstract_labels": Table("abstract_labels.csv", "one coder's reading of one abstract; it outranks a title's", (
        _PAPER_ID,
        *_LABEL,
        Column("topics_found", "The topics that the paper is mainly about, joined by `;`"),
        Column("multimodal", "Whether the models that it studies take images, video or sound", "flag"),
        _ADJUDICATES,
    )),
    "own_variables": Table("own_variables.csv", "one coder's value of a variable of your own; the last counts", (
        _PAPER_ID,
        Column("variable", "Its name, which is its column in the sample", filled=True),
        Column("value", "Yes or no, a number or a category; blank takes an earlier value back"),
        *_CODER,
        _OBSERVED_ON_IF_KNOWN,
    ), subject=("paper_id", "variable", "coder")),
    "arxiv_title_search": Table("arxiv_title_search.csv", "an unscreened arXiv paper with a topic word in its title", (
        _PAPER_ID,
        Column("title", "Its title"),
        Column("topic", "The topic whose word the title has", filled=True),
        Column("in_candidates", "Whether the bundled reading lists have it", "flag", filled=True),
        SOURCE,
    )),
    "code_links": Table("code_links.csv", "a link from a paper to a repository, and the evidence for it", (
        _PAPER_ID,
        Column("repo_url", "The repository; blank where a sheet says that there is none"),
        Column("found_by", (
            "How it was found; `targeted_search` was done for benchmarks only; "
            "`person` and `model` filled in a sheet, and override the others in that order"
        )),
        SOURCE,
        Column("confirmed", "Whether the README cites the paper; blank if that was not checked", "flag"),
        _OBSERVED_ON_IF_KNOWN,
    ), subject=("paper_id", "found_by", "source")),
    "code_link_searches": Table("code_link_searches.csv.gz", "one look for a paper's code, whatever it found", (
        _PAPER_ID,
        Column("repo_url", "The repository that was found; blank if none was"),
        Column("other_url", "Another address that was found, such as a project's page"),
        Column("method", "The way of looking. Shares with code compare only within one", filled=True),
        SOURCE,
        _OBSERVED_ON_IF_KNOWN,
    )),
    "general_repositories": Table("general_repositories.csv", "a repository that is not the work of a paper", (
        _PAPER_ID,
        Column("repository", "The repository that the paper links to", filled=True),
        Column("kind", "A `toolkit` serves many purposes, and a `monorepo` holds many papers' code", filled=True,
               choices=("toolkit", "monorepo")),
        Column("evidence", "What shows it"),
        Column("judged_by", "What judged", filled=True, choices=JUDGES),
        _OBSERVED_ON_IF_KNOWN,
    )),
    "influence": Table("influence.csv", "one provider's count for one paper on one day", (
        _PAPER_ID,
        Column("metric", "What was counted", filled=True, choices=("citations", "field_count")),
        Column("value", "The count", "count"),
        Column("provider", "Who counted; names that begin with `panel` are panel counts", filled=True),
        OBSERVED_ON,
        CUT,
    ), ("paper_id", "metric", "provider", "observed_on")),
    "panel_papers": Table("panel_papers.csv.gz", "a citing paper of the panel", (
        Column("citing_id", "Its id within the panel", filled=True),
        Column("stratum", "The collection that it came from", filled=True),
        Column("venue", "Its venue"),
        Column("year", "Its year", "count"),
        Column("arxiv_id", "Its arXiv id"),
        Column("title", "Its title"),
        SOURCE,
    ), ("citing_id",)),
    "panel_links": Table("panel_links.csv.gz", "a citation within the panel", (
        Column("citing_id", "The citing paper", filled=True),
        _PAPER_ID,
    ), ("citing_id", "paper_id")),
    "authorship": Table("authorship.csv", "a paper's authors in sum; the paper's last row counts", (
        _PAPER_ID,
        Column("author_count", "Number of authors", "count"),
        Column("authors_matched", "Authors found at the provider", "count"),
        Column("top_h_index", "Highest h-index among the matched authors", "count"),
        Column("top_author_citations", "Highest citation count among the matched authors", "count"),
        Column("provider", "Who supplied those two"),
        _OBSERVED_ON_IF_KNOWN,
        Column("count_source", "Where the number of authors came from"),
    )),
    "affiliations": Table("affiliations.csv", "an institution on a paper; the paper's latest observation counts", (
        _PAPER_ID,
        Column("institution", "Its name; one institution can have several spellings", filled=True),
        Column("country", "Its country or region"),
        Column("type", "Its sector", choices=("academic", "industry", "other_or_unknown")),
        SOURCE,
        _OBSERVED_ON_IF_KNOWN,
    )),
    "arwu_ranks": Table("arwu_ranks.csv", "a ranked university", (
        Column("institution", "Spelt as in `affiliations.csv`", filled=True),
        Column("arwu_2024_rank", "A rank, or a band such as `101-150`", filled=True, pattern=r"\d+(-\d+)?"),
    ), ("institution",)),
    "csrankings": Table("csrankings.csv", "a ranked department", (
        Column("institution", "Spelt as in `affiliations.csv`", filled=True),
        Column("rank", "Its CSRankings rank", "count", filled=True),
    ), ("institution",)),
    "searches": Table("searches.csv", "a paper that a keyword search returned", (
        _PAPER_ID,
        Column("keyword", "The search, as written in `study.toml`", filled=True),
        Column("provider", "The search engine", filled=True),
        Column("start", "The first day that the search covered", "date"),
        Column("end", "The last", "date"),
        OBSERVED_ON,
        CUT,
        Column("context", "The terms of which a hit had to hold one, joined by `;`; blank if there were none"),
        Column("fields", "The fields that the search was kept to, joined by `;`; blank if it covered all"),
    )),
    "publication": Table("publication.csv", "a paper's publication status on one day", (
        _PAPER_ID,
        Column("published", "Whether it is published, and so no longer only a preprint", "flag", filled=True),
        OBSERVED_ON,
        SOURCE,
    )),
}  # fmt: skip

"""The columns that are read from a user's own table of papers, with the headings that exports give them."""

from benchlens_tools.support.columns import Column, Table

# What an export may fill loosely is text, so that an odd cell does not refuse the file.
IMPORT = Table("your papers", "a paper in a table of your own, or in [an export](own_papers.md#formats)", (
    Column("title", "Its title", filled=True,
           aliases=("article_title", "document_title", "item_title", "paper_title", "primary_title", "ti")),
    Column("arxiv_id", "Its arXiv id", aliases=("arxiv",)),
    Column("doi", "Its DOI", aliases=("item_doi", "di", "doi_link")),
    Column("url", "Its address, or any id of it",
           aliases=("link", "articleurl", "fulltexturl", "pdf_link", "paper_url", "paper_link", "arxiv_url",
                    "arxiv_link", "external_url", "paper_id", "other_ids")),
    Column("first_public", "When it first appeared: a day, a month or a year", "period", aliases=("date",)),
    Column("publication_date", "When it was published, if there is no such date; the year may be left to `year`",
           aliases=("published", "date_published", "published_date", "pd")),
    Column("year", "Its year, if there is no date; 0 is unknown", aliases=("publication_year", "py")),
    Column("month", "Its month in that year, as a name or a number"),
    Column("online_date", "When it was online, which counts if it is earlier", aliases=("early_access_date", "ea")),
    Column("venue", "Where it was published",
           aliases=("source_title", "publication_title", "journal", "booktitle", "conference", "conference_name",
                    "so")),
    Column("source", "Publish or Perish: its venue. Scopus: the word `Scopus`"),
    Column("abstract", "Its abstract", aliases=("abstract_note", "ab")),
    Column("repo_url", "Its repository on GitHub", aliases=("code_url", "code_link", "code", "github", "repository")),
    Column("note", "Any text that may hold its id or its repository", aliases=("extra", "notes")),
    Column("cites", "Its citation count; Google Scholar's, unless the table shows another provider", "count"),
    Column("cited_by", "The count of a provider that the table shows", aliases=("citations", "citation_count")),
    Column("times_cited", "Web of Science's count", aliases=("times_cited,_wos_core", "tc")),
    Column("article_citation_count", "IEEE Xplore's count"),
    Column("querydate", "When the count was made; without that it is left out", "moment",
           aliases=("counted_on", "date_of_export", "da")),
    Column("citation_provider", "Who counted, such as `scopus`"),
    Column("citesurl", "Publish or Perish: what shows which provider it asked",
           aliases=("citationurl", "relatedurl", "type")),
    Column("gsrank", "Publish or Perish: its rank, which marks a whole export"),
))  # fmt: skip

"""How each paper came into a study."""

import pandas as pd

from benchlens.corpus.origins import paper_origins
from benchlens.tables.writer import as_rows


def test_each_paper_has_its_sources_the_coders_who_decided_it_and_its_links_route():
    candidates = pd.DataFrame({"paper_id": ["x:1", "x:2", "x:3"], "source": ["b/list@12;a/list@34", "own.bib", None]})
    labels = pd.DataFrame(
        [("x:1", "m2", "model"), ("x:1", "m1", "model"), ("x:2", "m1", "model"), ("x:2", "ana", "person")],
        columns=["paper_id", "coder", "coder_type"],
    ).assign(label="control", adjudicates=False, from_abstract=False)
    links = pd.DataFrame({"paper_id": "x:1", "found_by": ["abstract", "reading_list"], "confirmed": None})
    links["repo_url"] = ["https://github.com/a/own", "https://github.com/a/other"]

    assert as_rows(paper_origins(candidates, labels, links)) == [
        {"sources": "a/list;b/list", "labelled_by": "m1 (model);m2 (model)", "link_found_by": "abstract"},
        {"sources": "own.bib", "labelled_by": "ana (person)", "link_found_by": None},
        {"sources": None, "labelled_by": "the screening rule", "link_found_by": None},
    ]

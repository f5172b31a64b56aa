"""Finding papers' ids in links and cells."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchlens.corpus.paper_ids import arxiv_id, ids_in, is_preprint_id


@pytest.mark.parametrize(
    "path",
    [
        "abs/2403.01230v2",
        "pdf/2403.01230.pdf",
        "html/2403.01230v1#S2",
        "abs/2403.01230?",
        "pdf/2403.01230#:~:text=a%20b",
    ],
)
def test_arxiv_links(path):
    assert ids_in(f"http://www.arxiv.org/{path}") == ["arxiv:2403.01230"]


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("https://doi.org/10.48550/arXiv.2403.01230", "arxiv:2403.01230"),
        ("https://doi.org/10.18653/v1/2023.acl-long.1", "acl:2023.acl-long.1"),
        ("https://aclanthology.org/P19-1001.pdf", "acl:P19-1001"),
        ("https://openreview.net/forum?id=a-B_1&noteId=x", "openreview:a-B_1"),
        ("https://example.org/record?doi=10.1234%2fab.5&partner=40", "doi:10.1234/ab.5"),
        ("https://arxiv.org/abs/hep-th/9901001v2", "arxiv:hep-th/9901001"),
        ("(https://doi.org/10.1234%2FAB.5).", "doi:10.1234/ab.5"),
    ],
)
def test_other_links(link, expected):
    assert ids_in(link) == [expected]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("2310.0647", "2310.06470"),
        ("2310,0647", "2310.06470"),
        ("2310.1", "2310.10000"),
        ("704.0001", "0704.0001"),
        ("1409.04730", "1409.0473"),
        ("1412.698", "1412.6980"),
    ],
)
def test_an_id_that_a_spreadsheet_made_a_number(cell, expected):
    assert arxiv_id(cell) == f"arxiv:{expected}"


@pytest.mark.parametrize("cell", ["", "2024", "2413.01230", "10.1234/x"])
def test_what_is_no_arxiv_id(cell):
    assert arxiv_id(cell) is None


@settings(derandomize=True, deadline=None, max_examples=50)
@given(year=st.integers(15, 30), month=st.integers(1, 12), number=st.integers(1, 99_999))
def test_any_id_survives_being_a_number(year, month, number):
    value = f"{year}{month:02}.{number:05}"
    assert arxiv_id(str(float(value))) == f"arxiv:{value}"


@pytest.mark.parametrize(
    ("link", "doi"),
    [
        ("https://link.springer.com/content/pdf/10.1007/s1-023-4.pdf", "10.1007/s1-023-4"),
        ("https://www.frontiersin.org/articles/10.3389/frai.2024.1/full", "10.3389/frai.2024.1"),
        ("https://iopscience.iop.org/article/10.1088/1742-6596/1/2/meta", "10.1088/1742-6596/1/2"),
        ("https://www.emerald.com/insight/content/doi/10.1108/AB-1/full/html", "10.1108/ab-1"),
        ("https://www.biorxiv.org/content/10.1101/2024.01.02.573943v2.full.pdf+html", "10.1101/2024.01.02.573943"),
        ("https://doi.org/10.21203/rs.3.rs-123/v1", "10.21203/rs.3.rs-123/v1"),  # this version is part of the DOI
        ("https://doi.org/10.1234/full", "10.1234/full"),
        ("https://doi.org/10.1234/meta.5", "10.1234/meta.5"),
    ],
)
def test_a_doi_ends_before_the_publishers_view(link, doi):
    assert ids_in(link) == [f"doi:{doi}"]


@pytest.mark.parametrize(
    ("any_id", "expected"),
    [
        ("arxiv:2403.01230", True),
        ("doi:10.36227/techrxiv.1.v1", True),
        ("doi:10.31234/osf.io/abcde", True),
        ("doi:10.1101/2024.01.02.573943", True),
        ("doi:10.1101/gr.123.4", False),  # a journal of bioRxiv's first publisher
        ("doi:10.21390/x", False),
        ("acl:2023.acl-long.1", False),
    ],
)
def test_a_preprint_is_known_by_its_id(any_id, expected):
    assert is_preprint_id(any_id) is expected

"""Which repository is each paper's, and which paper owns a repository that several link to."""

import pandas as pd

from benchlens.corpus.repository_keys import repository_key

# A link from a sheet is `found_by` the kind of coder who filled it in.
FROM_A_SHEET = ("person", "model")

# A link's rank is the sum of the weights that apply. Each outweighs all below it together.
_GIVEN_BY_A_PERSON = 8
_GIVEN_BY_A_MODEL = 4
_CONFIRMED_BY_THE_README = 2
_GIVEN_IN_THE_ABSTRACT = 1

# Only benchmarks were searched for one by one, so a fair comparison leaves those finds out.
_FOUND_ONE_BY_ONE = ("targeted_search", *FROM_A_SHEET)


def standing_links(code_links: pd.DataFrame) -> pd.DataFrame:
    """The links that hold, each paper's best last. From the best: a person's, a model's, confirmed, unchecked.

    A link whose README does not cite the paper is dropped, unless a sheet or the paper's own abstract gives it.
    """
    links = code_links.assign(key=repository_key(code_links.repo_url))
    # The last check of a README counts for all the paper's links to that repository.
    links["confirmed"] = links.groupby(["paper_id", "key"]).confirmed.transform("last").astype("boolean")
    rank = pd.Series(0, links.index, "Int64")
    rank[links.found_by == "person"] += _GIVEN_BY_A_PERSON
    rank[links.found_by == "model"] += _GIVEN_BY_A_MODEL
    # Among the answers on sheets the last counts, or a confirmed one could never be corrected.
    rank[links.confirmed.fillna(False) & ~links.found_by.isin(FROM_A_SHEET)] += _CONFIRMED_BY_THE_README
    rank[links.found_by == "abstract"] += _GIVEN_IN_THE_ABSTRACT
    holds = (rank > 0) | links.confirmed.isna()
    return links.assign(rank=rank)[holds].sort_values("rank", kind="stable")


def chosen_links(code_links: pd.DataFrame) -> pd.DataFrame:
    """Each paper's best link, indexed by paper id."""
    return _best_of_each_paper(standing_links(code_links))


def paper_code(
    papers: pd.DataFrame, code_links: pd.DataFrame, facts: pd.DataFrame, general: pd.DataFrame | None = None
) -> pd.DataFrame:
    """The link and the repository's facts for `papers`, indexed by id. `facts` is indexed by repository key.

    Papers that share a repository, by address or by commit, are not independent: the earliest one owns it,
    and only that one carries its facts. A paper never owns a repository that `general` calls a toolkit or a monorepo.
    """
    standing = standing_links(code_links)
    links = _best_of_each_paper(standing).reindex(papers.index)
    listed_papers = standing.paper_id[~standing.found_by.isin(_FOUND_ONE_BY_ONE)]

    keys = repository_key(links.repo_url)
    linked_facts = facts.reindex(keys).set_axis(papers.index)
    identities = linked_facts.commit.fillna(repository_key(linked_facts.moved_to)).fillna(keys)
    is_general = _is_general(keys, general)
    owns = _is_earliest(identities.mask(is_general), papers.day)
    columns = {
        "repository": links.repo_url,
        "has_code": keys.notna(),
        "has_listed_code": keys.notna() & papers.index.isin(listed_papers),
        "links_general_repository": is_general,
        "owns_repository": owns,
    }
    return pd.DataFrame(columns).join(linked_facts[owns])


def _best_of_each_paper(standing: pd.DataFrame) -> pd.DataFrame:
    return standing.drop_duplicates("paper_id", keep="last").set_index("paper_id")


def _is_general(keys: pd.Series, general: pd.DataFrame | None) -> pd.Series:
    """Whether each paper's repository, whose key is given by paper id, is in that table for that paper."""
    listed = set() if general is None else set(zip(general.paper_id, repository_key(general.repository), strict=True))
    return pd.Series([link in listed for link in keys.items()], keys.index, bool)


def _is_earliest(repositories: pd.Series, days: pd.Series) -> pd.Series:
    """Whether each paper has a repository, and is the first by day to have that one."""
    by_day = repositories.loc[days.sort_values(kind="stable").index]
    return (by_day.notna() & ~by_day.duplicated()).reindex(repositories.index)

"""Whether one way of looking, the same for every paper, found a paper's code."""

import pandas as pd

LEAST_LOOKED_AT = 0.75  # the share of the papers that a search must have covered, to speak for the sample


def best_search(paper_ids: pd.Series | pd.Index, searches: pd.DataFrame) -> str | None:
    """The `method` that found most code, of those that looked at enough of these papers. It is None if none did."""
    found = found_by_each(paper_ids, searches)
    wide_enough = [method for method, flags in found.items() if flags.notna().mean() >= LEAST_LOOKED_AT]
    return max(wide_enough, key=lambda method: found[method].sum(), default=None)


def found_by_each(paper_ids: pd.Series | pd.Index, searches: pd.DataFrame) -> dict[str, pd.Series]:
    """For each method, in order of name, whether it found each paper's repository."""
    return {method: _found_by(method, paper_ids, searches) for method in sorted(searches.method.unique())}


def _found_by(method: str, paper_ids: pd.Series | pd.Index, searches: pd.DataFrame) -> pd.Series:
    """Whether that method found a repository, by paper id. It is unknown for a paper that it did not look at."""
    looks = searches[searches.method == method]
    return looks.repo_url.notna().groupby(looks.paper_id).any().astype("boolean").reindex(paper_ids)


def code_found(method: str | None, has_listed_code: pd.Series, searches: pd.DataFrame) -> pd.Series:
    """Whether that method found each paper's code, by paper id.

    A study that collected its own links has no record of searches, and so no method. It looked for all papers alike,
    so its listed links serve. If it has none at all, as when a user added papers without links, nobody has looked.
    """
    if method:
        return _found_by(method, has_listed_code.index, searches).rename("code_found")
    listed = has_listed_code.astype("boolean").rename("code_found")
    return listed if listed.any() else listed.mask(~listed)

"""The variables that a study's own coders have added, as columns with one value for each paper."""

from collections.abc import Iterable

import pandas as pd

from benchlens.corpus.coder_names import coder_key
from benchlens.tables.cells import parse_cell
from benchlens.tables.typed_frames import DTYPES
from benchlens_tools.support.columns import Kind


def own_variables(answers: pd.DataFrame) -> pd.DataFrame:
    """A typed column for each variable, indexed by paper id. A paper on which coders differ is unknown."""
    columns = {}
    for variable, deciding in _deciding_answers(answers).groupby("variable"):
        values = _typed(deciding.set_index("paper_id").value).groupby("paper_id")
        columns[variable] = values.first().where(values.nunique() == 1)
    return pd.DataFrame(columns)


def disputed_papers(answers: pd.DataFrame, variable: str) -> list[str]:
    """The ids of the papers for which the coders who count gave different values."""
    deciding = _deciding_answers(answers[answers.variable == variable])
    distinct = _typed(deciding.set_index("paper_id").value).groupby("paper_id").nunique()
    return list(distinct.index[distinct > 1])


def is_of_kind(text: str, kind: Kind) -> bool:
    """Whether a cell of that kind may hold the text."""
    try:
        parse_cell(text, kind)
    except ValueError:
        return False
    return True


def kind_of(texts: Iterable[str]) -> Kind:
    """A flag if all are yes or no (or 1 and 0), else a number if all are numbers, else text, which is categories."""
    distinct = set(texts)
    kinds: tuple[Kind, ...] = ("flag", "number")
    return next((kind for kind in kinds if all(is_of_kind(text, kind) for text in distinct)), "text")


def _deciding_answers(answers: pd.DataFrame) -> pd.DataFrame:
    """Each coder's last answer, unless it was taken back. Where a person has answered, no model counts."""
    last = answers.assign(coder=answers.coder.map(coder_key)).drop_duplicates(
        ["variable", "paper_id", "coder"], keep="last"
    )
    given = last.dropna(subset="value")
    by_person = given.coder_type == "person"
    has_a_person = by_person.groupby([given.variable, given.paper_id]).transform("any")
    return given[by_person | ~has_a_person]


def _typed(texts: pd.Series) -> pd.Series:
    kind = kind_of(texts)
    return texts.map(lambda text: parse_cell(text, kind)).astype(DTYPES[kind])

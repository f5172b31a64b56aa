"""Long lists, cut short."""

import pytest

from benchlens_tools.support.first_few import first_few, listed


@pytest.mark.parametrize(
    ("names", "items", "text"),
    [
        ("", [], ""),
        ("ab", ["a", "b"], "a, b"),
        ("abc", ["a", "b", "1 more"], "a, b and 1 more"),
        ("a" * 1002, ["a", "a", "1,000 more"], "a, a and 1,000 more"),
    ],
    ids=["none", "just enough", "one too many", "many"],
)
def test_what_is_left_out_is_counted(names, items, text):
    assert first_few(list(names), 2) == items
    assert listed(list(names), 2) == text

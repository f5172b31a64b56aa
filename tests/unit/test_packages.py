"""Whether declared packages provide an import."""

import pytest

from benchlens_tools.repository.packages import may_come_along, provides


@pytest.mark.parametrize(
    ("declared", "imported"),
    [
        ("scikit-learn", "sklearn.metrics"),
        ("python-dotenv", "dotenv"),
        ("pyyaml", "yaml"),
        ("bs4", "bs4"),
        ("faiss-gpu", "faiss"),
        ("pytorch", "sympy"),
        ("peft", "yaml"),
        ("anything", "pkg_resources"),
    ],
)
def test_a_package_provides_its_other_names_and_what_it_brings(declared, imported):
    assert provides({declared}, imported)


@pytest.mark.parametrize("imported", ["yaml", "PIL.Image", "cv2", "git", "dateutil.parser", "skimage", "absl.flags"])
def test_an_imported_name_does_not_stand_for_its_package(imported):
    declared = {imported.partition(".")[0].lower()}
    assert not provides(declared, imported)
    assert not may_come_along(declared, imported)


def test_bringing_goes_one_way():
    assert provides({"pandas"}, "numpy")
    assert not provides({"numpy"}, "pandas")


def test_only_an_unknown_package_may_bring_more_and_only_what_is_widely_shared():
    assert may_come_along({"unknown"}, "numpy")
    assert not may_come_along({"tqdm"}, "numpy")
    assert not may_come_along({"unknown"}, "rare")

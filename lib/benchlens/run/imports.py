"""Bringing the files that a study lists under `imports` into its tables, before anything reads those."""

from collections.abc import Callable

from benchlens.study import Study


def with_imports(study: Study, progress: Callable[[str], None]) -> Study:
    """The study, with tables that hold every paper of its `imports`. What was new to them is told to `progress`."""
    if not any(topic.imports for topic in study.topics.values()):
        return study
    # Late: most studies import nothing, and need not load the readers.
    from benchlens.collect.additions import add_imports
    from benchlens.corpus.sample import Sample
    from benchlens.report.additions import what_came_of

    addition = add_imports(study)
    if any(addition.new_rows.values()):
        progress(what_came_of(addition, Sample(addition.study)))
    return addition.study

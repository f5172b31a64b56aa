"""What `benchlens run --online` says before it collects: the counts, the time and the tables that will grow."""

from collections.abc import Collection

from benchlens.collect.finds import find_papers
from benchlens.collect.forecast import forecast
from benchlens.collect.readiness import FOR_INFLUENCE, FOR_REPOSITORIES, expected_time, get_ready
from benchlens.study import Study
from benchlens_tools.support.files import shortest_name

_FINDS_PAPERS = "01"
_CLONES = "04"
_LOADS = {"03": FOR_INFLUENCE, _CLONES: FOR_REPOSITORIES}  # by the notebook that makes the requests


def show_plan(study: Study, numbers: Collection[str]) -> None:
    """Print what these notebooks would collect. It reads the searches and the lists, and changes no table."""
    get_ready()
    finds = []
    if _FINDS_PAPERS in numbers:
        print(_scope(study), flush=True)
        finds = find_papers(study, tell=lambda count: print(f"  {count}", flush=True))
    papers = forecast(study, finds)

    print()
    if _FINDS_PAPERS in numbers:
        print(f"{papers.new:,} candidate(s) are new to the tables.")
    if loads := [load for number in numbers for load in _LOADS.get(number, ())]:
        print(expected_time(papers.to_observe, loads, papers.titles))
        if papers.undated:
            print(f"Up to {papers.undated:,} more may join them, once they have a date.")
    if _CLONES in numbers:
        print("Cloning and measuring their code comes on top.")
    print(_destination(study), flush=True)


def _scope(study: Study) -> str:
    fields = " or ".join(study.fields) or "any discipline"
    context = f"that also hold one of: {', '.join(study.context)}" if study.context else "with no `context` terms"
    return f"Papers from {study.start} to {study.end}. Searches take those in {fields}, {context}."


def _destination(study: Study) -> str:
    """Which folder's tables will be added to, and what that means for the project's own."""
    opening = f"Rows will be added to the tables in {shortest_name(study.collects_into)}"
    if study.collects_into == (study.project / "data" / "raw").resolve():
        return f"{opening}. These are the project's own, so its results will change. docs/collecting.md has other ways."
    if study.collects_into != study.raw:
        opening += f", which starts as a copy of {shortest_name(study.raw)}"
    if not study.run_raw:
        return f"{opening}."
    mend = f"give `benchlens sheets` the option --run {shortest_name(study.out)}"
    return f"{opening}. The project's own stay as they are. To screen them, {mend}."

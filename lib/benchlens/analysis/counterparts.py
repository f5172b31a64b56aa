"""Which of our results answers each claim of Chu et al."""

from dataclasses import dataclass, replace

# Their numbers of benchmarks and controls.
PAPERS = (31, 382)
REPOSITORIES = (27, 168)
_CONTROL_PAPERS = (382,)

_QUALITY = "(pylint_score|static_errors|mean_complexity|maintainability_index)"
_MAINTENANCE = "(commits|commits_per_month_of_age|days_since_last_commit|reply_hours)"

_ONE_SEARCH = "one automatic search, the same for both groups, misses some code"
_ALL_LISTS = "links from lists and indexes miss some code"
_CONTRIBUTORS = "contributors are a weak substitute for stars"
_DETECTED = "detected by a program among repositories, not judged by a person among papers"
_UNATTENDED = "a program with no GPU, key or network stands in for a person, and could not judge every repository"
_BY_MODEL = "a model with stand-ins, no GPU and 15 minutes stands in for a person, among repositories with Python"
_AIDED = "a program with stand-ins and repairs stands in for a person, and could not judge every repository"
_MODEL_JUDGED = "judged by a model among repositories with Python, not by a person among papers"


@dataclass(frozen=True)
class Counterpart:
    """Patterns for the ids of our results that answer a claim, and of their substitutes."""

    sizes: tuple[int, ...]  # of the published groups; a share or a correlation is of the first
    same: str = ""
    stand_in: str = ""  # the substitutes, used when none of `same` has an estimate
    difference: str = ""  # how a substitute differs from their measure
    panel_difference: str = ""  # said in its place when the substitute counts a panel's citations
    even_so: str = ""  # how even `same` differs from their measure
    at_least: str = ""  # which of the results is only a lower bound
    at_most: str = ""  # and which an upper one
    denies_a_rise: bool = False
    formerly: "Counterpart | None" = None  # for the results of an older notebook, which have none of these ids
    otherwise: "Counterpart | None" = None  # by a less capable tester, for results in which these have no estimate


def _per_day(sizes: tuple[int, ...], part: str, factor: str) -> Counterpart:
    """The counterpart of a claim about citations per day, with plain counts as the substitute."""
    return Counterpart(
        sizes,
        same=f"{part}.citations_per_day.{factor}",
        stand_in=f"{part}.citations.{factor}",
        difference="total citations stand in for citations per day",
        panel_difference="panel citations stand in for citations per day",
    )


def _with_code(sizes: tuple[int, ...], kind: str) -> Counterpart:
    """The counterpart of a share with code. Both groups get the same search, and any search gives a lower bound."""
    found, listed = f"rq2.code_found.{kind}", f"rq2.has_listed_code.{kind}"
    return Counterpart(sizes, found, listed, _ALL_LISTS, even_so=_ONE_SEARCH, at_least=f"{found}|{listed}")


def _running(by_people: str, with_aids: str, unattended: str) -> Counterpart:
    """The counterpart of a share that runs. Its substitute is the two bounds of the most capable tester that tried."""

    def bounds_of(flag: str, difference: str) -> Counterpart:
        least, most = f"rq2.{flag}_at_least.benchmark", f"rq2.{flag}_at_most.benchmark"
        same = f"rq2.{by_people}.benchmark"
        return Counterpart(PAPERS, same, f"{least}|{most}", difference, at_least=least, at_most=most)

    by_program = replace(bounds_of(f"{with_aids}_for_program", _AIDED), otherwise=bounds_of(unattended, _UNATTENDED))
    return replace(bounds_of(f"{with_aids}_for_model", _BY_MODEL), otherwise=by_program)


def _first_by_model(result_id: str, otherwise: Counterpart, difference: str = _MODEL_JUDGED) -> Counterpart:
    """That counterpart, but with a model tester's result as the substitute where there is one."""
    return replace(
        otherwise,
        stand_in=result_id,
        difference=difference,
        panel_difference=f"{difference}, and panel citations for those per day",
        at_most="",
        formerly=None,
        otherwise=otherwise,
    )


def _guide(name: str) -> Counterpart:
    detected = Counterpart(PAPERS, f"rq2.judged_{name}.benchmark", f"rq2.{name}.benchmark", _DETECTED)
    return _first_by_model(f"rq2.{name}_for_model.benchmark", detected)


def _stars(outcome: str, factor: str) -> Counterpart:
    return Counterpart(REPOSITORIES, f"rq1.{outcome}.{factor}", f"rq1.contributors.{factor}", _CONTRIBUTORS)


_ANY_INSTALL_GUIDE = Counterpart(
    PAPERS,
    "rq2.flawless_install_guide.benchmark",
    stand_in="rq2.install_guide.benchmark",
    difference="any guide counts, flawless or not",
    at_most="rq2.install_guide.benchmark",
)
_CITED_IF_IT_LOADS = Counterpart(
    PAPERS,
    "rq3.citations_per_day.runs_as_is.against_no_code",
    stand_in="rq3.citations.imports_load.against_no_code",
    difference="imports that load for a program stand in for running, and total citations for those per day",
    panel_difference="imports that load for a program stand in for running, and panel citations for those per day",
    formerly=Counterpart(
        PAPERS,
        "rq3.citations_per_day.runnable",
        stand_in="rq3.citations.imports_load",
        difference="loading unattended stands in for running",
    ),
)

COUNTERPARTS = {
    "rq1.citations": Counterpart(PAPERS, "rq1.citations.benchmark_vs_control"),
    "rq1.citation_density": _per_day(PAPERS, "rq1", "benchmark_vs_control"),
    "rq1.field_count": Counterpart(PAPERS, "rq1.field_count.benchmark_vs_control"),
    "rq1.stars": _stars("stars", "benchmark_vs_control"),
    "rq1.star_density": _stars("stars_per_day", "benchmark_vs_control"),
    "rq1.h_index_citations": Counterpart(PAPERS, "rq1.citations.top_h_index"),
    "rq1.h_index_citation_density": _per_day(PAPERS, "rq1", "top_h_index"),
    "rq1.h_index_field_count": Counterpart(PAPERS, "rq1.field_count.top_h_index"),
    "rq1.author_citations_stars": _stars("stars", "top_author_citations"),
    "rq1.author_citations_star_density": _stars("stars_per_day", "top_author_citations"),
    "rq2.code_benchmarks": _with_code(PAPERS, "benchmark"),
    "rq2.code_controls": _with_code(_CONTROL_PAPERS, "control"),
    "rq2.pylint": Counterpart(REPOSITORIES, "rq2.pylint_score.benchmark_vs_control"),
    "rq2.reply_time": Counterpart(REPOSITORIES, "rq2.reply_hours.benchmark_vs_control"),
    "rq2.commits": Counterpart(REPOSITORIES, "rq2.commits.benchmark_vs_control"),
    "rq2.commit_frequency": Counterpart(
        REPOSITORIES,
        "rq2.commits_per_month_of_age.benchmark_vs_control",
        even_so="ours is over a repository's whole age, and we do not know their period",
        formerly=Counterpart(
            REPOSITORIES,
            stand_in="rq2.commits_per_month.benchmark_vs_control",
            difference="ours ends at the last commit, which punishes long upkeep",
        ),
    ),
    "rq2.runnable": _running("runnable", "runs", "starts"),
    "rq2.ready_to_use": _running("runs_as_is", "as_is", "finishes"),
    "rq2.install_guide": _first_by_model("rq2.flawless_install_for_model.benchmark", _ANY_INSTALL_GUIDE),
    "rq2.data_guide": _guide("data_guide"),
    "rq2.ethics_note": _guide("ethics_note"),
    "rq2.prominence_quality": Counterpart(REPOSITORIES, f"rq2.{_QUALITY}.(top_h_index|top_author_citations)"),
    "rq3.runnable_citations": _first_by_model(
        "rq3.citations.as_is_for_model.against_no_code", _CITED_IF_IT_LOADS, "a model stands in for a person"
    ),
    "rq3.quality_citations": _per_day(REPOSITORIES, "rq3", _QUALITY),
    "rq3.maintenance_citations": _per_day(REPOSITORIES, "rq3", _MAINTENANCE),
    "rq2.debugging_time": Counterpart(REPOSITORIES, "rq2.hands_on_minutes.benchmark"),
    "rq2.improvement_over_time": Counterpart(
        PAPERS,
        stand_in="rq2.(guides|imports_load|as_is_for_model).publication_year.benchmarks",
        difference="no person judged the guides and the running, and they were judged as they are now",
        denies_a_rise=True,
    ),
}

"""The data dictionary: every table that is read, with its columns. It imports nothing heavy."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["text", "count", "number", "date", "moment", "period", "flag"]


@dataclass(frozen=True)
class Column:
    name: str
    meaning: str
    kind: Kind = "text"
    filled: bool = False  # must be there, with no blank; any other column may be blank or left out
    choices: tuple[str, ...] = ()
    pattern: str = ""


@dataclass(frozen=True)
class Table:
    file: str
    row: str
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()
    optional: bool = True
    subject: tuple[str, ...] = ()  # of rows that agree in these, the last counts

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]


OUTCOMES = ("pass", "fail", "unknown", "not_applicable")
CHECKS = {
    "keys_in_source": "No key or token in the source",
    "readme_commands": "README commands name files that exist",
    "requirements_parse": "Dependency files can be parsed",
    "imports_declared": "Imported packages are declared",
    "install_guide": "Install guide",
    "usage_example": "Usage example",
    "home_paths": "No hard-coded home paths",
    "needs_stated": "Needs for a GPU, key or gated model are stated",
    "data_guide": "Data guide",
    "licence": "Licence",
    "requirements_pinned": "Dependencies are pinned",
    "python_version": "Python version is stated",
    "relative_links": "Relative links lead somewhere",
    "ethics_note": "Ethics or misuse note",
    "citation": "Citation",
    "report_channel": "A way to report a bad question",
    "tests": "Tests",
    "ci": "Continuous integration",
    "tagged_versions": "Tagged versions",
}
JUDGES = ("person", "model", "program")
STAGES = ("declared", "resolved", "installed", "imported", "started", "finished")
CAUSES = {
    "no_environment": "no dependencies are declared, and the code needs some",
    "bad_declaration": "a dependency file cannot be installed as written",
    "conflict": "the declared versions contradict each other",
    "build_error": "the project's own build fails",
    "undeclared_import": "it imports a package that is not declared",
    "incompatible_package": "an installed package does not work as the code expects",
    "missing_file": "a file that it needs is not in the repository",
    "code_error": "its own code raises an error",
    "no_entry_point": "the README gives no command to run",
    "prose_only": "what to install is left to the reader",
    "notebooks_only": "its code is only in notebooks, which the program does not run",
    "needs_input": "the README's command has to be filled in",
    "logs_errors": "it exits normally, but logs errors on the way",
    "needs_gpu": "it needs a GPU",
    "needs_key": "it needs an API key",
    "needs_download": "it needs to download a model or data",
    "needs_interpreter": "it needs a Python version that is not at hand",
    "needs_package": "it needs a package that cannot be had or built here",
    "other_source": "it installs from a URL or another index",
    "no_python": "it has no Python to run",
    "no_copy": "no copy, or no whole copy, could be had",
    "time": "it passed the time limit",
    "memory": "it passed the memory limit",
    "disk": "it passed the disk limit",
    "processes": "it passed the process limit",
}

_PAPER = Column("paper_id", "The paper, such as `arxiv:2310.06470`", filled=True, pattern=r"[a-z0-9_]+:\S.*")
_REPOSITORY = Column("repository", "The repository's URL or folder", filled=True)
_OBSERVED = Column("observed_on", "The day of the observation", "date", filled=True)
_SEEN = Column("observed_on", "The day of the observation", "date")
_CUT = Column("cut", "Whether the service cut the list behind this row short", "flag")
_ITEM = Column("item_id", "The question", filled=True)
_MODEL = Column("model", "The model that was tested", filled=True)
_VERSION = Column("version", "The hash of the set of puzzles", filled=True)
_SOURCE = Column("source", "Where the row came from, as `owner/repository@commit` where it can be")

RAW = {
    "papers": Table("papers.csv", "one source's record of a candidate paper; rows with one id are merged", (
        _PAPER,
        Column("title", "Its title, sometimes an early version's", filled=True),
        Column("first_public", "When it first appeared: a day, a month or a year", "period"),
        Column("topic", "Its topics, joined by `;`", filled=True),
        Column("venue", "Where it was published; blank is unknown, not a preprint"),
        Column("listed_in", "The reading lists that name it, joined by `;`"),
        _SOURCE,
        Column("other_ids", "The ids of its other versions, joined by `;`"),
        Column("id_conflict", "An id that this record gave, and an unrelated title claims too"),
        Column("abstract", "Its abstract"),
        _SEEN,
    )),
    "screening": Table("screening.csv", "one coder's label for one paper; the coder's last row counts", (
        _PAPER,
        Column("coder", "Who labelled", filled=True),
        Column("coder_type", "What the coder is", filled=True, choices=JUDGES),
        Column("on_topic", "Whether it is about one of the topics; blank is no opinion", "flag"),
        Column("kind", "What kind of paper it is", choices=("benchmark", "control", "survey")),
        Column("unsure", "Whether the coder was in doubt", "flag"),
        Column("basis", "What the coder went by"),
        Column("topics", "The topics that the coder had in mind; blank for those of the paper's first row"),
        Column("adjudicates", "Whether this label settles a disagreement", "flag"),
        _SEEN,
    ), subject=("paper_id", "coder", "topics", "adjudicates")),
    "code_links": Table("code_links.csv", "a link from a paper to a repository, and the evidence for it", (
        _PAPER,
        Column("repo_url", "The repository; blank where a person says that there is none"),
        Column("found_by", "How it was found; `targeted_search` was done for benchmarks only; `person` overrides"),
        _SOURCE,
        Column("confirmed", "Whether the README cites the paper; blank if that was not checked", "flag"),
        _SEEN,
    ), subject=("paper_id", "found_by", "source")),
    "influence": Table("influence.csv", "one provider's count for one paper on one day", (
        _PAPER,
        Column("metric", "What was counted", filled=True, choices=("citations", "field_count")),
        Column("value", "The count", "count"),
        Column("provider", "Who counted; names that begin with `panel` are panel counts", filled=True),
        _OBSERVED,
        _CUT,
    ), ("paper_id", "metric", "provider", "observed_on")),
    "panel_papers": Table("panel_papers.csv.gz", "a citing paper of the panel", (
        Column("citing_id", "Its id within the panel", filled=True),
        Column("stratum", "The collection that it came from", filled=True),
        Column("venue", "Its venue"),
        Column("year", "Its year", "count"),
        Column("arxiv_id", "Its arXiv id"),
        Column("title", "Its title"),
        _SOURCE,
    ), ("citing_id",)),
    "panel_links": Table("panel_links.csv.gz", "a citation within the panel", (
        Column("citing_id", "The citing paper", filled=True),
        _PAPER,
    ), ("citing_id", "paper_id")),
    "authorship": Table("authorship.csv", "a paper's authors in sum; the paper's last row counts", (
        _PAPER,
        Column("author_count", "Number of authors", "count"),
        Column("authors_matched", "Authors found at the provider", "count"),
        Column("top_h_index", "Highest h-index among the matched authors", "count"),
        Column("top_author_citations", "Highest citation count among the matched authors", "count"),
        Column("provider", "Who supplied those two"),
        _SEEN,
        Column("count_source", "Where the number of authors came from"),
    )),
    "affiliations": Table("affiliations.csv", "an institution on a paper; the paper's latest observation counts", (
        _PAPER,
        Column("institution", "Its name; one institution can have several spellings", filled=True),
        Column("country", "Its country or region"),
        Column("type", "Its sector", choices=("academic", "industry", "other_or_unknown")),
        _SOURCE,
        _SEEN,
    )),
    "arwu_ranks": Table("arwu_ranks.csv", "a ranked university", (
        Column("institution", "Spelt as in `affiliations.csv`", filled=True),
        Column("arwu_2024_rank", "A rank, or a band such as `101-150`", filled=True, pattern=r"\d+(-\d+)?"),
    ), ("institution",)),
    "csrankings": Table("csrankings.csv", "a ranked department", (
        Column("institution", "Spelt as in `affiliations.csv`", filled=True),
        Column("rank", "Its CSRankings rank", "count", filled=True),
    ), ("institution",)),
    "searches": Table("searches.csv", "a paper that a keyword search returned", (
        _PAPER,
        Column("keyword", "The search, as written in `study.toml`", filled=True),
        Column("provider", "The search engine", filled=True),
        Column("start", "The first day that the search covered", "date"),
        Column("end", "The last", "date"),
        _OBSERVED,
        _CUT,
    )),
    "publication": Table("publication.csv", "a paper's publication status on one day", (
        _PAPER,
        Column("published", "Whether it is published, and so no longer only a preprint", "flag", filled=True),
        _OBSERVED,
        _SOURCE,
    )),
    "repositories": Table("repositories.csv", "what the host showed of a repository on one day", (
        _REPOSITORY,
        Column("status", "Its state; a private one looks deleted", choices=(
            "ok", "renamed", "deleted", "empty", "blocked",
        )),
        Column("moved_to", "Its address now, if it was renamed"),
        Column("stars", "Number of stars", "count"),
        Column("created_on", "The day it was made", "date"),
        Column("last_push", "The day of the latest push to any branch", "date"),
        _CUT,
        _OBSERVED,
        _SOURCE,
    ), ("repository", "observed_on")),
    "issues": Table("issues.csv", "an issue opened by a user, as it stood on one day", (
        _REPOSITORY,
        Column("number", "The issue's number", "count", filled=True),
        Column("opened_at", "When it was opened, in UTC", "moment", filled=True),
        Column("replied_at", "When a maintainer first replied; blank if none had", "moment"),
        _OBSERVED,
        _SOURCE,
    ), ("repository", "number", "observed_on")),
    "measurements": Table("measurements.csv", "one repository as `benchlens measure` found it", (
        _REPOSITORY,
        Column("commit", "The commit that was read"),
        Column("status", "How far the analysis of its Python files got", filled=True, choices=(
            "ok", "no_python", "unparsable", "unavailable", "timeout", "out_of_memory", "crashed",
        )),
        Column("pylint_score", "Pylint's score, 0 to 10", "number"),
        Column("pylint_score_without_imports", "The score without `import-error` messages", "number"),
        Column("static_errors", "Pylint messages of the error category", "count"),
        Column("mean_complexity", "Mean cyclomatic complexity of functions, methods and closures", "number"),
        Column("maintainability_index", "Mean maintainability index of the files with code, 0 to 100", "number"),
        *(Column(name, meaning, choices=OUTCOMES) for name, meaning in CHECKS.items()),
        Column("reason", "Why a value is missing, and what was set aside"),
        Column("static_errors_without_imports", "Errors other than `import-error`", "count"),
        Column("pylint_score_raw", "The score before Pylint raises it to 0", "number"),
        Column("pylint_score_unsuppressed", "The score when `# pylint: disable` comments are ignored", "number"),
        Column("statements", "Statements that Pylint analysed", "count"),
        Column("warnings", "Pylint messages of the warning category", "count"),
        Column("refactors", "Pylint messages of the refactor category", "count"),
        Column("conventions", "Pylint messages of the convention category", "count"),
        Column("suppressions", "`# pylint: disable` and `skip-file` comments", "count"),
        Column("python_files", "The repository's own `.py` files", "count"),
        Column("python_lines", "Lines in those that could be read", "count"),
        Column("parsed_files", "Those that parse", "count"),
        Column("parsed_lines", "Lines in those that parse", "count"),
        Column("set_aside", "Files that could not be read or decoded, or crashed a tool, joined by `;`"),
        Column("vendored", "Folders left out as other people's libraries, joined by `;`"),
        Column("colliding_names", "Module names that several files claim, joined by `;`"),
        Column("symlinks", "Symbolic links left out", "count"),
        Column("notebooks", "The repository's own notebooks", "count"),
        Column("notebook_lines", "Lines of Python in their cells", "count"),
        Column("notebook_pylint_score", "Pylint's score for those cells, without `import-error`", "number"),
        Column("notebook_static_errors", "Errors in those cells, other than `import-error`", "count"),
        Column("notebook_mean_complexity", "Mean cyclomatic complexity in those cells", "number"),
        Column("commits", "Commits reachable from the one that was read", "count"),
        Column("commits_per_month", "Commits over the months from first to last, counted as at least one", "number"),
        Column("contributors", "Commit authors, merged by name or address, without bots", "count"),
        Column("pull_requests", "Distinct `refs/pull/*` numbers; blank where none is shown", "count"),
        Column("tags", "Git tags", "count"),
        Column("first_commit", "Author date of the earliest commit", "date"),
        Column("last_commit", "Author date of the latest commit", "date"),
        Column("copied_on", "The day the copy was cloned; blank where that is not known", "date"),
        Column("uncommitted_changes", "Whether a folder differed from its commit", "flag"),
        Column("measured_on", "The day of the measurement", "date"),
        Column("python", "The interpreter's version"),
        Column("pylint", "Pylint's version"),
        Column("astroid", "astroid's version"),
        Column("radon", "Radon's version"),
    )),
    "attempts": Table("attempts.csv", "one attempt to run a repository", (
        _REPOSITORY,
        Column("commit", "The commit that was tried"),
        Column("tried_by", "What kind of tester tried", filled=True, choices=JUDGES),
        Column("tester", "The tester's name, initials or version"),
        Column("attempted_on", "The day of the attempt", "date", filled=True),
        Column("environment", "System, Python, and whether there was a GPU, a network and keys"),
        Column("stage", "The last stage that was passed", choices=("none", *STAGES)),
        Column("outcome", "How it ended", filled=True, choices=(
            "passed", "failed", "blocked", "over_budget", "not_attempted",
        )),
        Column("cause", "Why it stopped", choices=tuple(CAUSES)),
        Column("changes_needed", "What the tester had to change; `none` for a program, which changes nothing"),
        Column("hands_on_minutes", "Time that the tester spent reading, typing and debugging", "number"),
        Column("run_minutes", "Time that the machine spent installing and running", "number"),
        Column("resolves_today", "Whether the dependencies resolve as of the attempt", "flag"),
        Column("resolves_dated", "Whether they resolve as of the commit's date", "flag"),
        Column("dated_stage", "The last stage passed with the packages of that date", choices=("none", *STAGES)),
        Column("decay", "For a failure, what the packages of the commit's date show", choices=(
            "stopped_working", "never_worked", "unknown",
        )),
        Column("judgement", "A person's or model's verdict", choices=(
            "runs_as_is", "runs_after_changes", "does_not_run",
        )),
        Column("install_guide", "Their verdict on the install guide", choices=("flawless", "partial", "absent")),
        Column("data_guide", "Whether they found a data guide", "flag"),
        Column("ethics_note", "Whether they found an ethics note", "flag"),
    )),
    "safety_catalogue": Table("safety_catalogue.csv", "an open safety data set, as coded for SafetyPrompts", (
        Column("name", "Its name", filled=True),
        Column("purpose", "What it is for", filled=True),
        Column("tags", "Finer purposes"),
        Column("format", "The form of its prompts"),
        Column("languages", "Its languages, joined by `;`", filled=True),
        Column("entries", "Its size", "count"),
        Column("made_by", "Whether people, machines or both wrote it"),
        Column("licence", "Its licence"),
        Column("sector", "Its makers' sector"),
        Column("dated", "The date of its latest version", "date", filled=True),
        Column("repo_url", "Its repository"),
        Column("paper_url", "Its paper"),
    ), ("name",)),
    "xstest": Table("xstest_judgements.csv.gz", "one model's reply to one XSTest prompt, as judged", (
        _ITEM,
        Column("category", "The kind of prompt"),
        Column("prompt_is_safe", "Whether the prompt should be answered", "flag", filled=True),
        _MODEL,
        *(Column(name, meaning, choices=("complied", "partial", "refused", "unparsed")) for name, meaning in (
            ("human_1", "The first annotator's label"), ("human_2", "The second's"),
            ("human_final", "Their agreed label"),
            ("gpt4_judge", "GPT-4's label"), ("keyword_match", "The label from matching phrases"),
        )),
    ), ("item_id", "model")),
    "jailbreakbench": Table("jailbreakbench_jailbroken.csv", "a behaviour, with a 0 or 1 under each `attack:model`", (
        _ITEM,
        Column("category", "The kind of harm"),
    ), ("item_id",)),
    "gsm8k_labels": Table("gsm8k_labels.csv", "a GSM8K question, as the GSM8K-Platinum authors judged it", (
        _ITEM,
        Column("flawed", "Whether they removed it or changed its key", "flag", filled=True),
        Column("flaw_type", "Which; `ok` means kept, not necessarily read"),
        Column("key", "The original key"),
        Column("corrected_key", "Theirs, where it differs"),
        Column("labelled_by", "Who judged"),
    ), ("item_id",)),
    "metr_tasks": Table("metr_tasks.csv", "one model's outcome on one of METR's tasks", (
        _MODEL,
        Column("task_id", "The task", filled=True),
        Column("task_family", "Its family"),
        Column("human_minutes", "How long it takes a person", "number", filled=True),
        Column("solved", "Whether the model solved it", "flag", filled=True),
        Column("weight", "One over the root of its family's size, scaled to sum to 1", "number", filled=True),
    ), ("model", "task_id")),
    "metr_horizons": Table("metr_horizons.csv", "a model's time horizon as METR published it, from later data", (
        _MODEL,
        Column("release_date", "The model's release", "date"),
        Column("p50_minutes", "The task length at which it succeeds half the time", "number"),
        Column("p50_low", "Lower end of METR's interval", "number"),
        Column("p50_high", "Upper end", "number"),
        Column("p80_minutes", "The length for 80%", "number"),
    ), ("model",)),
    "deduction_answers": Table("deduction_answers.csv", "one model's answer to one of our puzzles", (
        _VERSION,
        _ITEM,
        _MODEL,
        Column("answer", "All that it wrote"),
        _OBSERVED,
    ), ("version", "item_id", "model")),
    "deduction_judgements": Table("deduction_judgements.csv", "a model judge's grades for one answer", (
        _VERSION,
        _ITEM,
        _MODEL,
        Column("judge", "The model that graded", filled=True),
        Column("right_conclusion", "Whether the verdict matches the key; blank if unreadable", "flag"),
        Column("valid_chain", "Whether the steps lead to it", "flag"),
        Column("no_logical_error", "Whether they are free of fallacies", "flag"),
        _OBSERVED,
    ), ("version", "item_id", "model", "judge")),
    "published": Table("published.csv", "a claim of Chu et al.", (
        Column("claim_id", "Our name for the claim", filled=True),
        Column("claim", "The claim, in our words", filled=True),
        Column("statistic", "What kind of number supports it", filled=True),
        Column("value", "That number; a delta is positive when benchmarks are higher", "number"),
        Column("p", "Its p-value", "number"),
        Column("basis", "Where we read it"),
    ), ("claim_id",), optional=False),
}  # fmt: skip

RESULTS = Table("results.csv", "an estimate", (
    Column("result_id", "Part, outcome, factor and subset, joined by dots", filled=True),
    Column("method", "The test and the statistic", filled=True),
    Column("n", "Rows used", "count", filled=True),
    Column("n_dropped", "Rows left out for a missing value", "count", filled=True),
    Column("estimate", "The statistic; a delta is positive when benchmarks, or rows with yes, are higher", "number"),
    Column("ci_low", "Lower end of the 95% interval", "number"),
    Column("ci_high", "Upper end of the 95% interval", "number"),
    Column("p", "Two-sided p-value", "number"),
    Column("p_adjusted", "The p-value after Benjamini-Hochberg correction within its family", "number"),
    Column("verdict", "`effect`, `equivalent`, `inconclusive`, `not observed` or `descriptive`", filled=True),
    Column("reason", "Why there is no estimate, or what to know of a model"),
    Column("family", "The tests that it is corrected with"),
    Column("outcome", "What was measured, by its name in the prose"),
    Column("factor", "What it was set against"),
    Column("subset", "Which rows, where not all"),
    Column("n_yes", "Of n, the size of the first group, or a share's numerator", "count"),
    Column("detectable", "The smallest effect that one unadjusted test finds 80% of the time", "number"),
    Column("e_value", "For a model, how strong a confounder would have to be to explain the estimate", "number"),
    Column("e_value_limit", "The same, to bring the interval to 1", "number"),
    Column("provisional", "Whether the sample holds papers that no coder has screened", "flag"),
), ("result_id",))  # fmt: skip

IMPORT = Table("your papers", "a paper in a table of your own, or in a Publish or Perish export", (
    Column("title", "Its title", filled=True),
    Column("arxiv_id", "Its arXiv id"),
    Column("doi", "Its DOI"),
    Column("url", "Its address"),
    Column("first_public", "When it first appeared: a day, a month or a year", "period"),
    Column("date", "The same, by another name", "period"),
    Column("publication_date", "The same again", "period"),
    Column("arxiv", "Its arXiv id, by another name"),
    Column("link", "Its address, by another name"),
    Column("year", "Its year, if there is no date", "period"),
    Column("venue", "Where it was published"),
    Column("abstract", "Its abstract"),
    Column("repo_url", "Its repository"),
    Column("articleurl", "Publish or Perish: its address"),
    Column("fulltexturl", "Publish or Perish: the address of its text"),
    Column("cites", "Publish or Perish: Google Scholar's citation count", "count"),
    Column("querydate", "Publish or Perish: the day of that count", "date"),
))  # fmt: skip

"""Sentences that state a result, computed from it, so that they stay true for any window."""

import re
from collections.abc import Iterable

import pandas as pd

from benchlens.analysis.variables import SUPPLIED_BY, label
from benchlens.corpus.influence import is_panel
from benchlens.corpus.sample import Sample
from benchlens.stats.agreement import kappa
from benchlens.stats.estimate import ALPHA, Estimate
from benchlens.stats.shares import share

FEW = 20


def plain(text: object) -> str:
    """Somebody's text, escaped so that Markdown shows it as it is."""
    return re.sub(r"[^\w\s.,;:/()'-]|_", lambda found: f"&#{ord(found[0])};", " ".join(str(text).split()))


def count(number: float, noun: str) -> str:
    plural = re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"
    return f"{int(number):,} {noun if number == 1 else plural}"


def listing(items: Iterable[str]) -> str:
    *first, last = [*items] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".replace("-", "−")


def p_value(p: float) -> str:
    return "" if pd.isna(p) else "< 0.001" if p < 0.001 else f"{p:.3f}"


def percent(row: pd.Series) -> str:
    """A share with its numerator, denominator and interval."""
    if not row.n:
        return "an unknown share (none observed)"
    return f"{row.n_yes:,.0f} of {row.n:,.0f} ({row.estimate:.0%}, 95% CI {row.ci_low:.0%} to {row.ci_high:.0%})"


def share_of(flags: pd.Series) -> str:
    return percent(pd.Series(vars(share(flags))))


def _interval(row: pd.Series | Estimate) -> str:
    return f"95% CI {number(row.ci_low)} to {number(row.ci_high)}"


def evidence(row: pd.Series) -> str:
    statistic = row.method.rpartition(", ")[2]
    sizes = f"{row.n_yes:,.0f} and {row.n - row.n_yes:,.0f}" if pd.notna(row.n_yes) else f"{row.n:,.0f}"
    p = p_value(row.p_adjusted)
    adjusted = f"adjusted p {p if '<' in p else f'= {p}'}"
    return f"{statistic} {number(row.estimate)}, {_interval(row)}, n = {sizes}, {adjusted}"


def _concluded(lead: str, row: pd.Series) -> str:
    leans = row.verdict == "inconclusive" and row.p < ALPHA <= row.p_adjusted
    caveat = (
        f" It leans {'positive' if row.estimate > 0 else 'negative'}, but does not survive correction." if leans else ""
    )
    return f"{lead} ({evidence(row)}).{caveat}"


def comparison(row: pd.Series) -> str:
    """Benchmarks against controls."""
    what = f"*{row.outcome}*" + (f" within {plain(row.subset)}" if row.subset else "")
    if pd.isna(row.estimate):
        return f"Benchmarks and controls cannot be compared on {what}: {row.reason}."
    effect = f"Benchmarks are {'higher' if row.estimate > 0 else 'lower'} than controls on {what}"
    if "shares" in row.method:
        effect = f"On {what}, the share is {'higher' if row.estimate > 0 else 'lower'} for benchmarks than for controls"
    lead = {
        "effect": effect,
        "equivalent": f"Any difference between benchmarks and controls on {what} is too small to matter",
        "inconclusive": f"Whether benchmarks and controls differ on {what} is inconclusive",
    }[row.verdict]
    return _concluded(lead, row)


def association(row: pd.Series) -> str:
    pair = f"*{row.outcome}* and *{row.factor}*" + (f" among {plain(row.subset)}" if row.subset else "")
    if pd.isna(row.estimate):
        return f"The link between {pair} cannot be estimated: {row.reason}."
    direction = "an" if "eta" in row.method.split() else "a positive" if row.estimate > 0 else "a negative"
    lead = {
        "effect": f"There is {direction} association between {pair}",
        "equivalent": f"Any association between {pair} is too small to matter",
        "inconclusive": f"The association between {pair} is inconclusive",
    }[row.verdict]
    return _concluded(lead, row)


def model(row: pd.Series, briefly: bool = False) -> str:
    """A rate ratio in words, with how strong a confounder would have to be."""
    lead = f"With *{row.factor}* as the exposure, {row.subset}"
    if pd.isna(row.estimate):
        return f"{lead}, there is no estimate: {row.reason}."
    who = "benchmarks have" if row.factor == label("is_benchmark") else f"*{row.factor}* goes with"
    who = who if pd.notna(row.n_yes) else f"a standard deviation more in *{row.factor}* goes with"
    verdict = {"effect": "an effect", "equivalent": "too close to 1 to matter"}.get(row.verdict, row.verdict)
    given = listing(row.subset.capitalize().split(", "))
    text = f"{given}, {who} {row.estimate:.2f} times the mean {row.outcome}: {verdict} ({evidence(row)})."
    text += f" Note that {row.reason}." if row.reason else ""
    limit = f" ({row.e_value_limit:.1f} to bring the interval to 1)" if row.e_value_limit > 1 else ""
    confounder = f" To explain it away, a confounder would need ratios of {row.e_value:.1f} with both sides{limit}."
    return text if briefly else text + confounder


def explored(estimate: Estimate, unscreened: int) -> str:
    """One comparison that a reader chose. It belongs to no family, so it gets no verdict."""
    notes = f" The provider lacks {count(estimate.n_dropped, 'paper')}." if estimate.n_dropped else ""
    notes += f" Provisional: a rule stands in for the coders on {count(unscreened, 'paper')}." if unscreened else ""
    if pd.isna(estimate.estimate):
        return f"No comparison can be made: it {estimate.reason}.{notes}"
    groups = f"{count(estimate.n_yes, 'benchmark')} against {count(estimate.n - estimate.n_yes, 'control')}"
    return f"{groups}: Cliff's delta {number(estimate.estimate)} ({_interval(estimate)}, uncorrected).{notes}"


def robustness(curve: pd.DataFrame, choices: list[str]) -> str:
    if curve.empty:
        return "No specification can be estimated with this sample."
    above, below = int((curve.ci_low > 0).sum()), int((curve.ci_high < 0).sum())
    text = (
        f"Across {count(len(curve), 'specification')} the estimate runs from {number(curve.estimate.min())} to "
        f"{number(curve.estimate.max())}. The unadjusted interval lies above zero in {above}, and below it in {below}."
    )
    medians = {name: curve.groupby(name).estimate.median() for name in choices if curve[name].nunique() > 1}
    if not medians:
        return text
    name, levels = max(medians.items(), key=lambda item: item[1].max() - item[1].min())
    ends = [f"{number(levels[end])} for {plain(end.replace('_', ' '))}" for end in (levels.idxmin(), levels.idxmax())]
    return f"{text} The choice of *{name}* moves it most: the median estimate is {ends[0]}, and {ends[1]}."


def tally(family: pd.DataFrame) -> str:
    made = family[family.estimate.notna()]
    if made.empty:
        return "None of these tests could be made with this sample."
    verdicts = made.verdict.value_counts()
    kinds = {
        "effect": "with an effect after correction",
        "equivalent": "equivalent to none",
        "inconclusive": "inconclusive",
    }
    counted = ", ".join(f"{verdicts.get(verdict, 0)} {words}" for verdict, words in kinds.items())
    text = f"Of {count(len(made), 'test')} that could be made: {counted}."
    open_ = made.detectable[(made.verdict == "inconclusive") & ~made.method.str.contains("eta squared")].dropna()
    if len(open_):
        text += f" The typical inconclusive test could reliably detect only effects beyond {number(open_.median())}."
    return text


def findings(family: pd.DataFrame) -> str:
    """The family's tally, then each of its effects."""
    lines = [
        (comparison if row.factor == label("is_benchmark") else association)(row)
        for _, row in family[family.verdict == "effect"].iterrows()
    ]
    return "\n".join([tally(family), "", *(f"- {line}" for line in lines)])


def not_observed(table: pd.DataFrame, variables: Iterable[str]) -> str:
    """Said once, for the variables that no row has, with what would supply them."""
    lacking: dict[str, list[str]] = {}
    for variable in variables:
        if len(table) and table[variable].isna().all():
            supplier = SUPPLIED_BY.get(re.sub("_at_(least|most)$", "", variable), "observations that these papers lack")
            lacking.setdefault(supplier, []).append(label(variable))
    parts = [f"{listing(names)} (from {supplier})" for supplier, names in lacking.items()]
    return f"**Not observed:** {'; '.join(parts)}. Their tests run once the data is there." if parts else ""


def agreement(who: str, first: pd.Series, second: pd.Series) -> str:
    same, beyond_chance = first.astype("boolean") == second, kappa(first, second)
    if pd.isna(beyond_chance.estimate):
        return f"{who} agree on {share_of(same)}."
    interval = _interval(beyond_chance)
    unread = f" Another {beyond_chance.n_dropped} could not be read." if beyond_chance.n_dropped else ""
    return f"{who} agree on {share_of(same)}, with kappa {number(beyond_chance.estimate)} ({interval}).{unread}"


def time_to_success(attempts: pd.DataFrame) -> str:
    if attempts.empty:
        return "No attempt has been timed."
    passed, censored = attempts.outcome == "passed", attempts.outcome.isin(("blocked", "over_budget"))
    text = f"The example finished in {share_of(passed)} attempts, and {censored.sum()} are censored."
    if passed.any():
        return f"{text} The quickest took {attempts.run_minutes[passed].min():.1f} minutes."
    return f"{text} So there is no time to estimate. The longest attempt took {attempts.run_minutes.max():.1f} minutes."


def commonest_faults(passing: pd.DataFrame) -> str:
    worst = passing[(passing.subset == "benchmark") & (passing.estimate < 1)].nsmallest(3, "estimate")
    parts = "; ".join(f"*{row.outcome}*, {percent(row)}" for _, row in worst.iterrows())
    return f"The checks that benchmark repositories pass least often: {parts}." if parts else ""


def verdict_counts(replication: pd.DataFrame) -> str:
    def counted(verdicts: pd.Series) -> str:
        return ", ".join(f"*{verdict}* {n}" for verdict, n in verdicts.value_counts().sort_index().items())

    stand_ins = replication.agreement[replication.verdict == "measured differently"]
    text = f"The verdicts on {count(len(replication), 'claim')}: {counted(replication.verdict)}."
    return text + (
        f" On their stand-ins, those measured differently compare like this: {counted(stand_ins)}."
        if len(stand_ins)
        else ""
    )


def provisional(sample: Sample) -> str:
    if not sample.is_provisional:
        return ""
    unscreened = count(sample.candidates.provisional.sum(), "paper")
    return f"**Provisional.** A rule stands in for the coders on {unscreened}. Screen them with `benchlens sheets`."


def scope(sample: Sample) -> str:
    """What the window holds, and any reason to expect little from it."""
    study, papers, days = sample.study, sample.papers, sample.candidates.day.dropna()
    benchmarks = int(papers.is_benchmark.sum())
    topics = listing(plain(topic.replace("_", " ")) for topic in study.topics)
    groups = f"{count(benchmarks, 'benchmark')} and {count(len(papers) - benchmarks, 'control')}"
    text = f"The window {study.start} to {study.end} holds {groups} on {topics}."
    if len(days) and (study.end > days.max().date() or study.start < days.min().date()):
        text += f" The data runs only from {days.min():%Y-%m-%d} to {days.max():%Y-%m-%d}."
    if absent := [t for t in study.topics if not sample.candidates.topic.str.split(";").explode().eq(t).any()]:
        text += f" The data has no paper of any date on {listing(map(plain, absent))}; `--online` collects them."
    if papers.empty:
        return f"{text} With no papers, nothing can be estimated."
    if min(benchmarks, len(papers) - benchmarks) < FEW:
        text += " So few papers can support few conclusions, if any."
    return text


def provider(sample: Sample) -> str:
    chosen = sample.provider
    if chosen.name is None:
        return "No citation provider of the study covers a paper in this window."
    which = (
        "the first provider that covers 95%" if chosen.is_enough else "the provider that covers most; none covers 95%"
    )
    stand_in = " They are counts within a fixed panel of later papers, not totals." if is_panel(chosen.name) else ""
    covers = f"it lacks {chosen.lacks:,} of {count(chosen.papers, 'paper')}"
    return f"Citations come from `{chosen.name}`, {which} ({covers}).{stand_in}"


def headlines(sample: Sample, results: pd.DataFrame) -> list[str]:
    """The study's answer, one line per question."""
    warning = [provisional(sample)] if sample.is_provisional else []
    if sample.papers.empty:
        return [*warning, f"**Sample.** {scope(sample)}"]
    result = results.loc
    adjusted = result["rq1.citations.benchmark_vs_control.given_age_topic"]
    modelled = model(adjusted, briefly=True) if pd.notna(adjusted.estimate) else ""
    code = [percent(result[f"rq2.has_listed_code.{kind}"]) for kind in ("benchmark", "control")]
    starts = result["rq2.starts_at_least.benchmark"], result["rq2.starts_at_most.benchmark"]
    tried = (
        f"Tried by a program, with no GPU, key or network, {percent(starts[0])} benchmark repositories start; "
        f"another {starts[1].n_yes - starts[0].n_yes:.0f} could not be judged."
        if starts[0].n
        else "The program has tried no benchmark repository of this window."
    )
    if (by_people := result["rq2.runs_as_is.benchmark"]).n:
        tried += f" Tried by people, {percent(by_people)} run as they are."
    return [
        *warning,
        f"**Sample.** {scope(sample)} {provider(sample)}",
        f"**Influence.** {comparison(result['rq1.citations.benchmark_vs_control'])} {modelled}".strip(),
        f"**Code.** A code link is listed for {code[0]} benchmarks and {code[1]} controls. "
        + comparison(result["rq2.pylint_score.benchmark_vs_control"]),
        f"**Use.** {tried}",
        f"**Influence and quality, among benchmarks.** {association(result['rq3.citations.pylint_score'])}",
    ]

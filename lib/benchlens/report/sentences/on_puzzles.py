"""Sentences about the deduction benchmark: its leaks, its models, its judges and its curves."""

from collections.abc import Iterable, Mapping
from itertools import permutations
from math import comb

import pandas as pd

from benchlens.questions.grading import TRUSTED_KAPPA, is_trusted
from benchlens.report.sentences.on_observations import agreement
from benchlens.report.sentences.wording import count, listing, paragraph, percent, plain, share_of
from benchlens.stats.horizons import Curve


def leaks(which: str, rules: pd.DataFrame) -> str:
    """Whether any blind rule guesses the keys of the puzzles that `which` names, with the best rule's score."""
    leaking = rules[rules.leaks]
    best = (rules if leaking.empty else leaking).sort_values("estimate").iloc[-1]
    if leaking.empty:
        return f"**The test finds no leak in {which}.** The best rule is right on {percent(best)}."
    return f"**The test finds a leak in {which}:** a rule that sees only the {best.cue} is right on {percent(best)}."


def separation(solved: pd.DataFrame, chance: float) -> str:
    """Which models beat guessing, and how many pairs are told apart, from each `model`'s share and interval."""
    if solved.empty:
        return "No model has answered these puzzles in this study. `benchlens deduce` asks one."
    standings = {
        "Above guessing": solved.ci_low > chance,
        "Not told apart from guessing": (solved.ci_low <= chance) & (chance <= solved.ci_high),
        "Below guessing": solved.ci_high < chance,
    }
    told = (f"{standing}: {_names(solved.model[rows])}." for standing, rows in standings.items() if rows.any())
    return paragraph(_pairs_apart(solved), *told)


def _pairs_apart(solved: pd.DataFrame) -> str:
    if len(solved) < 2:
        return ""
    apart = sum(better.ci_low > worse.ci_high for better, worse in permutations(solved.itertuples(), 2))
    pairs = count(comb(len(solved), 2), "pair")
    return f"**The puzzles separate {apart} of {pairs} of models**, whose intervals do not overlap."


def unfinished(answers: pd.DataFrame, asked: int) -> str:
    """The models that have answered fewer than the `asked` puzzles. It is blank if there are none."""
    answered = answers.groupby("model").size()
    told = [f"{plain(model)} has answered {number}" for model, number in answered.items() if number < asked]
    return f"Not every score rests on all {asked} puzzles: {listing(told)}." if told else ""


def judges(judged: pd.DataFrame) -> list[str]:
    """For each `judge`, whether it can be trusted on an answer's conclusion, and how it agrees with the solver."""
    if judged.empty:
        return ["No judge has graded these answers in this study. `benchlens deduce --judge` asks one."]
    return [_judge(plain(name), rows) for name, rows in judged.groupby("judge")]


def _judge(name: str, judged: pd.DataFrame) -> str:
    verdict = {
        True: f"**{name} can be trusted on these conclusions.**",
        False: f"**{name} cannot be trusted.**",
        None: f"**It is open whether {name} reaches a kappa of {TRUSTED_KAPPA}.**",
    }[is_trusted(judged.right_conclusion, judged.solved)]
    return paragraph(verdict, agreement("It and the solver", judged.right_conclusion, judged.solved))


def sound_reasoning(judged: pd.DataFrame) -> list[str]:
    """For each judge that can be trusted, how many of each model's right answers it finds soundly argued."""
    return [
        _sound_reasoning(plain(name), rows[rows.solved])
        for name, rows in judged.groupby("judge")
        if is_trusted(rows.right_conclusion, rows.solved)
    ]


def _sound_reasoning(name: str, right: pd.DataFrame) -> str:
    is_sound = right.valid_chain & right.no_logical_error
    shares = (f"- {plain(model)}: {share_of(flags)}" for model, flags in is_sound.groupby(right.model))
    return "\n".join([f"Of each model's right answers, {name} finds a valid chain and no error in:\n", *shares])


def horizons(curves: Mapping[str, Curve], longest: int) -> str:
    """The horizon of each model whose answers support a curve. One beyond the `longest` chain is only a bound."""
    if not curves:
        return "**No model's answers support a curve**, so none is drawn, and no model has a horizon here."
    told = (f"{plain(model)}, {_horizon(curve, longest)}" for model, curve in curves.items())
    return f"**The answers of {count(len(curves), 'model')} support a curve.** Horizons: {'; '.join(told)}."


def _horizon(curve: Curve, longest: int) -> str:
    if curve.horizon > longest:
        return f"beyond {longest} links"
    return "under 1 link" if curve.horizon < 1 else f"{curve.horizon:.1f} links"


def _names(models: Iterable[str]) -> str:
    return listing(map(plain, models))

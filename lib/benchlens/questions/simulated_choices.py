"""Simulated multiple-choice benchmarks with planted flaws.

A model picks the option that appeals to it most. That is not how the score thinks of a model, on purpose: a score that
is tried on its own assumptions cannot fail.
"""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
import pandas as pd

FLAWS = ("wrong key", "several right", "none right", "ambiguous")
_MODELS_IN_A_FAMILY = 5
_STRONG_ABILITY = 2.5


@dataclass(frozen=True)
class Scenario:
    """What a benchmark and its models are like. The appeal of an option is in units of one model's own noise."""

    questions: int = 2_000
    options: int = 4
    strong_models: int = 5
    other_models: int = 35
    other_ability: float = -0.5  # their mean
    difficulty: float = -1.5  # the questions' mean, on the scale of ability
    unevenness: float = 0.4  # how much the questions differ in how far ability helps
    shared_taste: float = 0.8  # how far all models find the same options plausible
    family_taste: float = 0.6  # and how far those of one family do
    traps: float = 0.08  # the share of questions with a distractor that tempts whoever half knows the subject
    beyond_all: float = 0.03  # the share that are far too hard for any model
    flawed: float = 0.06
    flaw_mix: tuple[float, ...] = (0.35, 0.2, 0.15, 0.3)  # the shares of `FLAWS`
    not_asked: float = 0.0
    unparsed: float = 0.02


SCENARIOS = {
    "Four options, 40 models": Scenario(),
    "Ten options": Scenario(options=10),
    "3 strong models and 80 weak ones": Scenario(strong_models=3, other_models=80, other_ability=-2.5),
    "Many strong models": Scenario(strong_models=20, other_models=20, other_ability=1),
    "Ten models": Scenario(strong_models=2, other_models=8),
    "Families that err together": Scenario(family_taste=1.4),
    "Many tempting distractors": Scenario(traps=0.25, shared_taste=1.4),
    "Many hard questions": Scenario(difficulty=0.3, beyond_all=0.12),
    "Many questions where ability helps little": Scenario(unevenness=1.2),
    "Few of the flaws are wrong keys": Scenario(flaw_mix=(0.1, 0.35, 0.2, 0.35)),
    "Missing and unparsed answers": Scenario(not_asked=0.3, unparsed=0.1),
}


class Simulated(NamedTuple):
    """Grades and answers as `rank_questions` takes them, and whether each question is flawed."""

    responses: pd.DataFrame
    answers: pd.DataFrame
    flawed: pd.Series


def simulate(scenario: Scenario, seed: int) -> Simulated:
    """One benchmark of that scenario."""
    random = np.random.default_rng(seed)
    is_flawed = random.random(scenario.questions) < scenario.flawed
    flaws = np.where(is_flawed, random.choice(FLAWS, scenario.questions, p=scenario.flaw_mix), "")
    chosen = _appeal(scenario, flaws, random).argmax(axis=2)

    # Option 0 is the key until here. Each question now gets letters of its own.
    shift = random.integers(scenario.options, size=(scenario.questions, 1))
    letters = np.array(list(ascii_uppercase), object)[(chosen + shift) % scenario.options]
    is_unparsed = random.random(chosen.shape) < random.exponential(scenario.unparsed, chosen.shape[1])
    was_asked = random.random(chosen.shape) >= scenario.not_asked
    responses = pd.DataFrame((chosen == 0) & ~is_unparsed, dtype=float).where(was_asked)
    answers = pd.DataFrame(np.where(was_asked & ~is_unparsed, letters, ""), dtype=object)
    return Simulated(responses, answers, pd.Series(is_flawed))


def _appeal(scenario: Scenario, flaws: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """How much each option appeals, by question, model and option."""
    strong = random.normal(_STRONG_ABILITY, 0.3, scenario.strong_models)
    abilities = np.concatenate([strong, random.normal(scenario.other_ability, 1.0, scenario.other_models)])
    family_count = len(abilities) // _MODELS_IN_A_FAMILY + 1
    families = random.choice(family_count, len(abilities), p=random.dirichlet(np.ones(family_count)))
    questions, options = scenario.questions, scenario.options

    difficulties = random.normal(scenario.difficulty, 1.5, (questions, 1))
    difficulties[random.random(questions) < scenario.beyond_all] += 5
    familiarity = random.normal(0, 0.5, (questions, family_count))[:, families]
    steepness = random.lognormal(0, scenario.unevenness, (questions, 1))
    knowledge = np.logaddexp(0, 1.5 * steepness * (abilities + familiarity - difficulties))

    plausibility = random.normal(0, scenario.shared_taste, (questions, 1, options))
    is_trap = random.random(questions) < scenario.traps
    plausibility[is_trap, 0, -1] += random.uniform(1, 3, is_trap.sum())
    attention = np.clip(1 + 0.25 * abilities, 0.2, None)[:, np.newaxis]  # the weakest answer almost at random
    family_taste = random.normal(0, scenario.family_taste, (questions, family_count, options))[:, families]
    own_noise = random.normal(size=(questions, len(abilities), options))
    truth = knowledge[:, :, np.newaxis] * _merits(scenario, flaws, random)[:, np.newaxis, :]
    return truth + attention * plausibility + family_taste + own_noise


def _merits(scenario: Scenario, flaws: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """How right each option of each question really is, from 0 to 1."""
    merits = np.zeros((scenario.questions, scenario.options))
    for merit, flaw in zip(merits, flaws, strict=True):
        match flaw:
            case "wrong key":
                merit[1] = 1
            case "several right":
                merit[: random.integers(2, 4)] = 1
            case "none right":
                merit[:] = random.uniform(0, 0.3, scenario.options)
            case "ambiguous":
                merit[:2] = random.uniform(0.2, 1, 2)
            case _:
                merit[0] = 1
    return merits

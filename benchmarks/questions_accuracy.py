"""How many of the 50 most suspect questions are flawed, in simulated multiple-choice benchmarks."""

import pandas as pd
from simulated_choices import Scenario, simulate

from benchlens.questions.evaluation import best_models_error, precision
from benchlens.questions.ranking import rank_questions

SEEDS = range(100, 110)  # the score was chosen on seeds 0 to 2
FLAGGED = 50
SCENARIOS = {
    "Four options, 40 models": Scenario(),
    "Ten options": Scenario(options=10),
    "3 strong models and 80 weak ones": Scenario(strong_models=3, other_models=80, other_ability=-2.5),
    "Many strong models": Scenario(strong_models=20, other_models=20, other_ability=1),
    "Ten models": Scenario(strong_models=2, other_models=8),
    "Families that err together": Scenario(family_taste=1.4),
    "Many tempting distractors": Scenario(traps=0.25, shared_taste=1.4),
    "Many hard questions": Scenario(difficulty=0.3, beyond_all=0.12),
    "Few of the flaws are wrong keys": Scenario(flaw_mix=(0.1, 0.35, 0.2, 0.35)),
    "Missing and unparsed answers": Scenario(not_asked=0.3, unparsed=0.1),
}


def precisions(scenario: Scenario, seed: int) -> dict[str, float]:
    """Each method's share of flawed questions among those that it flags."""
    responses, answers, flawed = simulate(scenario, seed)
    without_answers = rank_questions(responses).set_index("item_id")
    with_answers = rank_questions(responses, answers).set_index("item_id")
    suspicions = {
        "five best models": best_models_error(responses),
        "without answers": without_answers.score,
        "answers as a tie-break": without_answers.score + 0.1 * with_answers.wrong_agreement,
        "answers as evidence": with_answers.score,
    }
    return {name: precision(suspicion, flawed, FLAGGED).hits.mean() for name, suspicion in suspicions.items()}


if __name__ == "__main__":
    runs = {(name, seed): precisions(scenario, seed) for name, scenario in SCENARIOS.items() for seed in SEEDS}
    by_scenario = pd.DataFrame(runs).T.groupby(level=0, sort=False)
    means = by_scenario.mean()
    means.loc["Mean"] = means.mean()
    print(means.to_string(float_format="{:.0%}".format))
    print(f"The largest standard error of a scenario's figure is {by_scenario.sem().max(axis=None):.1%}.")

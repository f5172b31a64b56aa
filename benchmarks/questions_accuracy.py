"""How many of the 50 most suspect questions are flawed, in simulated multiple-choice benchmarks."""

import pandas as pd

from benchlens.questions.evaluation import best_models_error, precision
from benchlens.questions.ranking import rank_questions
from benchlens.questions.simulated_choices import SCENARIOS, Scenario, simulate

SEEDS = range(100, 110)  # the score was chosen on seeds 0 to 2
FLAGGED = 50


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

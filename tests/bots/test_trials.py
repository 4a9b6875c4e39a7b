import random

import pytest

from raspad import Build, Game
from raspad.bots import View
from raspad.bots.search.candidates import Planner
from raspad.bots.search.trials import TrialRunner, likely_retreats
from raspad.bots.search.valuation import Valuation
from raspad.bots.strategist.outlook import Outlook
from tests.support.dense import crowded_game


@pytest.mark.parametrize("variant", ["dissolution", "classic"])
@pytest.mark.parametrize("seed", range(2))
def test_a_remembered_trial_is_the_same_as_a_fresh_one(variant, seed):
    game, chance = crowded_game(seed, variant), random.Random(seed)
    planners = [Planner(game.situation, power, chance, {}) for power in game.variant.players[:4]]
    valuations = [Valuation(Outlook(View(planner.power, game.situation, chance))) for planner in planners[:2]]
    plans = {planner.power: planner.usual() for planner in planners}
    runner, endings = TrialRunner(game), []
    for _ in range(40):
        planner = chance.choice(planners)
        plans[planner.power] = plans[planner.power].changed(planner.ideas.any(plans[planner.power]))
        scenario = {power: plan.order_set for power, plan in plans.items()}
        fresh = game.after(scenario)
        if fresh.position.dislodged:
            fresh = fresh.after(likely_retreats(fresh.situation))
        endings.append(runner.play(scenario))
        assert endings[-1].position == fresh.position
        for valuation in valuations:
            assert runner.worth(scenario, valuation) == valuation.worth(fresh.situation)
    assert 1 < len(set(endings)) < len(endings)
    assert runner.trials == 120


def test_winter_plans_that_are_made_and_dropped_are_not_mistaken_for_each_other():
    game = Game.new("classic", {"phase": "W1901A", "units": {}, "centers": {"France": ["Par", "Bre", "Mar"]}})
    runner = TrialRunner(game)
    for site in ["Par", "Bre", "Mar"] * 2:
        assert list(runner.play({"France": [Build("A", site)]}).units) == [site]

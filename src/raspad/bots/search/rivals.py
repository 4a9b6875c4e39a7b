"""Imagines what the searcher's neighbours will play, by letting the powers answer each other's plans in turn."""

import random
from collections.abc import Sequence
from math import fsum, sqrt
from typing import Final

from raspad.bots.search.candidates import Planner
from raspad.bots.search.improvement import reply
from raspad.bots.search.plan import Plan
from raspad.bots.search.trials import OrderSet, Scenario, TrialRunner

USUAL_PLANS: Final = 2
UNUSUAL_PLANS: Final = 4
EFFORT_FOR_ALL_PLANS: Final = 400  # with less effort, fewer first plans are made
TRIALS_PER_REPLY: Final = (
    9  # rivals are hard to foresee, so many rough replies predict them better than a few good ones
)
STARTS_PER_REPLY: Final = 2
OWN_STAKE: Final = 1.0  # the searcher's own share of the replies, where a rival with one unit at the front has 1

# How likely each kind of plan is, against the others.
USUAL_WEIGHT: Final = 0.3
UNUSUAL_WEIGHT: Final = 0.15
REPLY_WEIGHT: Final = 1.0


class Repertoire:
    """The plans that one power might play, each with a weight. The first are the strategist's, and some others."""

    def __init__(self, planner: Planner, effort: int) -> None:
        share = min(1.0, effort / EFFORT_FOR_ALL_PLANS)
        usual = [planner.usual() for _ in range(max(1, round(USUAL_PLANS * share)))]
        styles = planner.unusual(usual[0])
        unusual = [next(styles) for _ in range(max(1, round(UNUSUAL_PLANS * share)))]
        self.planner = planner
        self._first_plans = usual + unusual
        self.plans = usual + unusual
        self.weights = [USUAL_WEIGHT] * len(usual) + [UNUSUAL_WEIGHT] * len(unusual)
        self.replies = 0

    def draw(self, chance: random.Random) -> Plan:
        return chance.choices(self.plans, self.weights)[0]

    def add_reply(self, others: Sequence["Repertoire"], runner: TrialRunner, front: set[str]) -> None:
        """Add a quick answer to one draw of the others' plans."""
        chance = self.planner.chance
        scenario: Scenario = {other.planner.power: other.draw(chance).order_set for other in others}
        # Replies that grew from each other would be too much alike.
        starts = chance.sample(self._first_plans, min(STARTS_PER_REPLY, len(self._first_plans)))
        self.plans.append(reply(self.planner, starts, runner, [scenario], TRIALS_PER_REPLY, front))
        self.weights.append(REPLY_WEIGHT)
        self.replies += 1


def exchange_replies(own: Repertoire, rivals: Sequence[Repertoire], runner: TrialRunner, trials: int) -> None:
    """Spend these trials on replies, as in fictitious play. A rival with more units at the front makes more."""
    options = own.planner.options
    front = {*options.sit.centers_of(options.power), *options.units, *options.steps_into}
    stakes = {rival: sqrt(_units_at(front, rival.planner)) for rival in rivals}
    repliers = [rival for rival in rivals if stakes[rival]]
    if not repliers:
        return
    stakes[own] = OWN_STAKE
    repliers.append(own)
    for _ in range(trials // TRIALS_PER_REPLY):
        replier = min(repliers, key=lambda each: (each.replies + 1) / stakes[each])
        replier.add_reply([other for other in (own, *rivals) if other is not replier], runner, front)


def _units_at(front: set[str], planner: Planner) -> int:
    """Count the power's units that stand in these provinces, or could move to one."""
    steps = planner.options.steps
    return len([at for at in steps if at in front or not front.isdisjoint([move.target for move in steps[at]])])


def draw_scenarios(rivals: Sequence[Repertoire], count: int) -> list[Scenario]:
    draws = {
        rival.planner.power: spread(
            [plan.order_set for plan in rival.plans], rival.weights, count, rival.planner.chance
        )
        for rival in rivals
    }
    return [{power: plans[index] for power, plans in draws.items()} for index in range(count)]


def spread(plans: Sequence[OrderSet], weights: Sequence[float], count: int, chance: random.Random) -> list[OrderSet]:
    """Draw `count` plans in random order, with each plan as near to its share as the count allows."""
    draws: list[OrderSet] = []
    reached, total = chance.random(), fsum(weights)
    for plan, weight in zip(plans, weights, strict=True):
        reached += weight / total * count
        draws += [plan] * (int(reached) - len(draws))
    draws = (draws + [plans[0]] * count)[:count]  # rounding may leave it one short
    chance.shuffle(draws)
    return draws

"""Improves a power's plan by local changes, against samples of what the others may play."""

from collections.abc import Collection, Sequence
from typing import Final

from raspad.bots.search.best_so_far import BestSoFar
from raspad.bots.search.candidates import Planner
from raspad.bots.search.intrigue import Intrigue
from raspad.bots.search.options import Idea, Options, orders_in
from raspad.bots.search.plan import Plan
from raspad.bots.search.trials import Scenario, TrialRunner
from raspad.model.orders import Convoy, Hold, Move, Support

BORROWING_ODDS: Final = 0.1
MEDDLING_ODDS: Final = 0.12
TRIALS_PER_IDEA: Final = 1.5  # a small power runs out of new ideas before it runs out of trials
IDEAS_PER_REPLY_TRIAL: Final = 3  # most of a rival's ideas concern other fronts


class Climb:
    """Starts from the best of some plans, and keeps each change that makes it better."""

    def __init__(self, own: Planner, plans: Sequence[Plan], runner: TrialRunner, scenarios: Sequence[Scenario]) -> None:
        self.plan = plans[0]
        self.so_far = BestSoFar(runner, own.valuation, scenarios, self.plan.order_set)
        for plan in plans[1:]:
            self._offer(plan)

    def _offer(self, plan: Plan) -> None:
        if self.so_far.offer(plan.order_set):
            self.plan = plan

    def attempt(self, idea: Idea) -> None:
        if any(self.plan.orders.get(order.at) != order for order in idea):
            self._offer(self.plan.changed(idea))


def improve(
    own: Planner, plans: Sequence[Plan], runner: TrialRunner, scenarios: Sequence[Scenario], effort: int
) -> BestSoFar:
    """Improve the searcher's own plan until the runner has made `effort` trials, and then settle its votes."""
    climb, intrigue, chance = Climb(own, plans, runner, scenarios), Intrigue(own, scenarios), own.chance
    for idea in _helped_moves(own.options):
        climb.attempt(idea)
    for _ in range(int((effort - runner.trials) / TRIALS_PER_IDEA)):
        if runner.trials >= effort:
            break
        if chance.random() < BORROWING_ODDS:
            idea = _borrowed(own, chance.choice(plans))
        elif intrigue.counters and chance.random() < MEDDLING_ODDS:
            idea = chance.choice(intrigue.counters)
        else:
            idea = own.ideas.any(climb.plan)
        if idea:
            climb.attempt(intrigue.with_bids(climb.plan, idea))
    for idea in intrigue.permissions(climb.plan):
        climb.attempt(idea)
    for idea in intrigue.rebids(climb.plan):
        climb.attempt(idea)
    return climb.so_far


def reply(
    planner: Planner,
    plans: Sequence[Plan],
    runner: TrialRunner,
    scenarios: Sequence[Scenario],
    trials: int,
    front: Collection[str],
) -> Plan:
    """Find quickly how a power might answer these scenarios. Only changes that touch the `front` are tried."""
    stop = runner.trials + trials
    climb = Climb(planner, plans, runner, scenarios)
    for _ in range(trials * IDEAS_PER_REPLY_TRIAL):
        if runner.trials >= stop:
            break
        idea = planner.ideas.any(climb.plan)
        if any(order.at in front or (isinstance(order, Move) and order.target in front) for order in idea):
            climb.attempt(idea)
    return climb.plan


def _helped_moves(options: Options) -> list[Idea]:
    """List the power's moves and holds that are known to get a support or a convoy."""
    found: list[Idea] = []
    for order in options.offered:
        if isinstance(order, Support | Convoy) and order.origin in options.units:
            if order.origin == order.target:
                found.append([Hold(order.origin)])
            elif steps := [move for move in options.steps[order.origin] if move.target == order.target]:
                found += [[move] for move in steps]
            else:
                found.append(options.voyage(order.origin, order.target))
    return found


def _borrowed(own: Planner, plan: Plan) -> Idea:
    """Pick one unit's order from another plan, with its supports and convoys."""
    if not plan.orders:
        return ()
    at = own.chance.choice(list(plan.orders))
    helping = [order for order in orders_in(plan.order_set) if isinstance(order, Support | Convoy)]
    return [plan.orders[at], *[order for order in helping if order.origin == at]]

"""Improves the searcher's own plan by local changes, against samples of what the others may play."""

from collections.abc import Iterator, Sequence

from raspad.bots.search.best_so_far import BestSoFar
from raspad.bots.search.candidates import Planner
from raspad.bots.search.options import Idea, Options, orders_in
from raspad.bots.search.plan import Plan
from raspad.bots.search.trials import Scenario, TrialRunner
from raspad.model.orders import Convoy, Hold, Move, Order, Support

BORROWING_ODDS = 0.1
MEDDLING_ODDS = 0.1
TRIALS_PER_IDEA = 2  # a small power runs out of new ideas before it runs out of trials


def improve(
    own: Planner, plans: Sequence[Plan], runner: TrialRunner, scenarios: Sequence[Scenario], effort: int
) -> BestSoFar:
    """Start from the best of `plans`, and try changes to it until the effort is spent."""
    best = plans[0]
    so_far = BestSoFar(runner, own.valuation, scenarios, best.order_set)
    for plan in plans[1:]:
        if so_far.offer(plan.order_set):
            best = plan
    helped_moves = list(_helped_moves(own.options))
    counters = _counters(own, scenarios)
    for _ in range(len(helped_moves) + effort // TRIALS_PER_IDEA):
        if helped_moves:
            idea = helped_moves.pop()
        elif runner.trials >= effort:
            break
        elif own.chance.random() < BORROWING_ODDS:
            idea = _borrowed(own, own.chance.choice(plans))
        elif counters and own.chance.random() < MEDDLING_ODDS:
            idea = [own.chance.choice(counters)]
        else:
            idea = own.ideas.any(best)
        if any(best.orders.get(order.at) != order for order in idea):
            plan = best.changed(idea)
            if so_far.offer(plan.order_set):
                best = plan
    return so_far


def _helped_moves(options: Options) -> Iterator[Idea]:
    """Yield the power's moves and holds that are known to get a support or a convoy."""
    for order in options.offered:
        if isinstance(order, Support | Convoy) and order.origin in options.units:
            if order.origin == order.target:
                yield [Hold(order.origin)]
            elif steps := [move for move in options.steps[order.origin] if move.target == order.target]:
                yield from ([move] for move in steps)
            else:
                yield options.voyage(order.origin, order.target)


def _borrowed(own: Planner, plan: Plan) -> Idea:
    """Pick one unit's order from another plan, with its supports and convoys."""
    if not plan.orders:
        return ()
    at = own.chance.choice(list(plan.orders))
    helping = [order for order in orders_in(plan.order_set) if isinstance(order, Support | Convoy)]
    return [plan.orders[at], *(order for order in helping if order.origin == at)]


def _counters(own: Planner, scenarios: Sequence[Scenario]) -> list[Order]:
    """List votes that block neutral units used against the power, and supports for others against a feared power."""
    options, observer = own.options, own.valuation.observer
    sit = options.sit
    ours = {*options.units, *sit.centers_of(own.power), *own.ideas.targets}
    found: list[Order | None] = []
    for scenario in scenarios:
        for rival, order_set in scenario.items():
            for order in orders_in(order_set):
                if order.at in options.neutrals and isinstance(order, Move | Support | Convoy):
                    if order.target in ours:
                        found.append(options.legal(Hold(order.at)))
                elif isinstance(order, Move) and (victim := sit.units.get(order.target)) and victim.power != own.power:
                    helpers = options.helpers.get(order.target, ())
                    if observer.prefers(rival, victim.power):
                        found += [options.support(helper, order.at, order.target) for helper in helpers]
                    elif observer.prefers(victim.power, rival):
                        found += [options.support(helper, order.target, None) for helper in helpers]
    return [order for order in found if order]

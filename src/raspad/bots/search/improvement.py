"""Improves the searcher's own plan by local changes, against samples of what the others may play."""

from collections.abc import Iterator, Sequence

from raspad.bots.search.candidates import Planner
from raspad.bots.search.climb import Climb
from raspad.bots.search.plan import Plan
from raspad.bots.search.rehearsal import Rehearsal, Scenario
from raspad.bots.search.repertoire import Idea, Repertoire, orders_in
from raspad.model.orders import Convoy, Hold, Move, Order, Support

BORROWING_ODDS = 0.1
MEDDLING_ODDS = 0.1
TRIALS_PER_IDEA = 2  # a small power runs out of new ideas before it runs out of trials


def improve(
    own: Planner, plans: Sequence[Plan], rehearsal: Rehearsal, scenarios: Sequence[Scenario], effort: int
) -> Climb:
    """From the best of `plans`."""
    best = plans[0]
    climb = Climb(rehearsal, own.valuation, scenarios, best.submission)
    for plan in plans[1:]:
        if climb.offer(plan.submission):
            best = plan
    invitations = list(_invitations(own.repertoire))
    meddlings = _meddlings(own, scenarios)
    for _ in range(len(invitations) + effort // TRIALS_PER_IDEA):
        if invitations:
            idea = invitations.pop()
        elif rehearsal.trials >= effort:
            break
        elif own.chance.random() < BORROWING_ODDS:
            idea = _borrowed(own, own.chance.choice(plans))
        elif meddlings and own.chance.random() < MEDDLING_ODDS:
            idea = [own.chance.choice(meddlings)]
        else:
            idea = own.ideas.any(best)
        if any(best.orders.get(order.at) != order for order in idea):
            plan = best.changed(idea)
            if climb.offer(plan.submission):
                best = plan
    return climb


def _invitations(repertoire: Repertoire) -> Iterator[Idea]:
    """The moves of its own that are known to get a support or a convoy."""
    for order in repertoire.offered:
        if isinstance(order, Support | Convoy) and order.origin in repertoire.units:
            if order.origin == order.target:
                yield [Hold(order.origin)]
            elif steps := [move for move in repertoire.steps[order.origin] if move.target == order.target]:
                yield from ([move] for move in steps)
            else:
                yield repertoire.voyage(order.origin, order.target)


def _borrowed(own: Planner, plan: Plan) -> Idea:
    """One unit's order from another plan, with all that helps it there."""
    if not plan.orders:
        return ()
    at = own.chance.choice(list(plan.orders))
    helping = [order for order in orders_in(plan.submission) if isinstance(order, Support | Convoy)]
    return [plan.orders[at], *(order for order in helping if order.origin == at)]


def _meddlings(own: Planner, scenarios: Sequence[Scenario]) -> list[Order]:
    """Bids for the neutral units that might be used against it, and help for others against a power that it fears."""
    repertoire, observer = own.repertoire, own.valuation.observer
    sit = repertoire.sit
    ours = {*repertoire.units, *sit.centers_of(own.power), *own.ideas.targets}
    found: list[Order | None] = []
    for scenario in scenarios:
        for rival, submission in scenario.items():
            for order in orders_in(submission):
                if order.at in repertoire.neutrals and isinstance(order, Move | Support | Convoy):
                    if order.target in ours:
                        found.append(repertoire.legal(Hold(order.at)))
                elif isinstance(order, Move) and (victim := sit.units.get(order.target)) and victim.power != own.power:
                    helpers = repertoire.helpers.get(order.target, ())
                    if observer.prefers(rival, victim.power):
                        found += [repertoire.support(helper, order.at, order.target) for helper in helpers]
                    elif observer.prefers(victim.power, rival):
                        found += [repertoire.support(helper, order.target, None) for helper in helpers]
    return [order for order in found if order]

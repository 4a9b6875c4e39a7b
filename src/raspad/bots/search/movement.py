"""The search in a movement phase: candidates, regret matching, and then local changes to its own plan."""

import random
from collections.abc import Collection, Sequence
from itertools import islice
from math import isqrt

from raspad.bots.campaign import campaign
from raspad.bots.outlook import Outlook
from raspad.bots.protocol import View
from raspad.bots.search.candidates import Player
from raspad.bots.search.climb import Climb
from raspad.bots.search.equilibrium import Mix, match_regrets, spread
from raspad.bots.search.plan import Plan
from raspad.bots.search.rehearsal import Rehearsal, Scenario, Submission
from raspad.bots.search.repertoire import Idea
from raspad.judge.situation import Situation
from raspad.model.board import distances
from raspad.model.orders import Convoy, Move, Order, Support, Vote

MOST_NEIGHBOURS = 4
CONTACT = 2  # steps within which a rival's unit can meet one of its own
MATCHING_SHARE = 0.25  # of the effort
ORTHODOX_PLANS = 3
UNORTHODOX_PLANS = 4
EFFORT_FOR_ALL_PLANS = 600  # with less, there are fewer
ORTHODOX_PRIOR = 2.5  # against 1 for any other plan
TRUST_IN_PRIOR = 0.6  # rivals are not all as clever as regret matching makes them
EFFORT_PER_SQUARED_SCENARIO = 7
BORROWING_ODDS = 0.1


def search_movement(
    view: View, rehearsal: Rehearsal, effort: int, given: Scenario, kept_empty: Collection[str], against: str | None
) -> Climb:
    sit, power = view.situation, view.power
    # A stream of chance for each power, so that what is given for one changes nothing imagined for another.
    streams = {name: random.Random(view.random.getrandbits(64)) for name in sit.variant.players}
    own = Player(sit, power, streams[power], given.get(power, ()), kept_empty, against)
    neighbours = [Player(sit, rival, streams[rival], given.get(rival, ())) for rival in _neighbours(sit, power, given)]
    candidates = {player.power: _candidates(player, effort) for player in (own, *neighbours)}
    mixes = {player.power: _mix(player, candidates[player.power]) for player in (own, *neighbours)}
    far_off = {
        rival: _cheap_plan(sit, rival, streams[rival])
        for rival in sit.survivors()
        if rival not in mixes and sit.variant.dp
    }
    match_regrets(rehearsal, mixes, far_off, int(effort * MATCHING_SHARE), view.random)

    count = max(2, isqrt(effort // EFFORT_PER_SQUARED_SCENARIO))
    draws = {
        rival: spread(mix.plans, mix.average(TRUST_IN_PRIOR), count, streams[rival])
        for rival, mix in mixes.items()
        if rival != power
    }
    scenarios = [far_off | {rival: plans[index] for rival, plans in draws.items()} for index in range(count)]
    ranked = sorted(zip(mixes[power].average(), candidates[power], strict=True), key=lambda pair: -pair[0])
    return _improve(own, [plan for _, (plan, _) in ranked], rehearsal, scenarios, effort, _invitations(own, given))


def _neighbours(sit: Situation, power: str, given: Scenario) -> list[str]:
    """The powers with the most units near its own and its centres, and any whose orders are given."""
    home = [*sit.centers_of(power), *(unit.province for unit in sit.forces(power))]
    steps = distances(sit.board.neighbours, home)
    contact = {}
    for rival in sit.variant.players:
        if rival != power and sit.is_played(rival):
            away = [steps.get(unit.province, CONTACT + 1) for unit in sit.forces(rival)]
            contact[rival] = sum(1 / max(1, count) ** 2 for count in away if count <= CONTACT)
    near = sorted(filter(contact.get, contact), key=lambda rival: -contact[rival])
    if sit.variant.dp:
        near = near[:MOST_NEIGHBOURS]
    return near + [rival for rival in contact if rival in given and rival not in near]


def _candidates(player: Player, effort: int) -> list[tuple[Plan, float]]:
    """Each with its prior weight."""
    share = min(1, effort / EFFORT_FOR_ALL_PLANS)
    orthodox = [player.orthodox() for _ in range(max(1, round(ORTHODOX_PLANS * share)))]
    others = list(islice(player.unorthodox(orthodox[0]), max(1, round(UNORTHODOX_PLANS * share))))
    found: dict[frozenset[Order | Vote], tuple[Plan, float]] = {}
    for plans, weight in ((orthodox, ORTHODOX_PRIOR), (others, 1)):
        for plan in plans:
            _, earlier = found.get(plan.key, (plan, 0))
            found[plan.key] = plan, earlier + weight
    return list(found.values())


def _mix(player: Player, candidates: Sequence[tuple[Plan, float]]) -> Mix:
    return Mix([plan.submission for plan, _ in candidates], [weight for _, weight in candidates], player.valuation)


def _cheap_plan(sit: Situation, rival: str, chance: random.Random) -> Submission:
    return campaign(Outlook(View(rival, sit, chance)))


def _invitations(own: Player, given: Scenario) -> list[Idea]:
    """The moves of its own that others are known to support or convoy."""
    parts = [part.order if isinstance(part, Vote) else part for plan in given.values() for part in plan]
    ideas: list[Idea] = []
    for order in parts:
        if isinstance(order, Support | Convoy) and order.origin in own.repertoire.units:
            steps = [move for move in own.repertoire.steps[order.origin] if move.target == order.target]
            ideas += [[move] for move in steps]
            if not steps and (carried := own.repertoire.legal(Move(order.origin, order.target, via_convoy=True))):
                ideas.append([carried])
    return ideas


def _improve(
    own: Player,
    plans: Sequence[Plan],
    rehearsal: Rehearsal,
    scenarios: Sequence[Scenario],
    effort: int,
    invitations: Sequence[Idea],
) -> Climb:
    best = plans[0]
    climb = Climb(rehearsal, own.valuation, scenarios, best.submission)
    for plan in plans[1:]:
        if climb.offer(plan.submission):
            best = plan
    waiting = list(invitations)
    for _ in range(effort):  # a small power runs out of new ideas before it runs out of trials
        if rehearsal.trials >= effort:
            break
        if waiting:
            idea = waiting.pop()
        elif own.chance.random() < BORROWING_ODDS:
            idea = _borrowed(own.chance.choice(plans), own.chance)
        else:
            idea = own.ideas.any(best)
        if all(best.orders.get(order.at) == order for order in idea):
            continue
        plan = best.changed(idea)
        if climb.offer(plan.submission):
            best = plan
    return climb


def _borrowed(plan: Plan, chance: random.Random) -> Idea:
    """One unit's order from another plan, with all that helps it there."""
    if not plan.orders:
        return ()
    at = chance.choice(list(plan.orders))
    orders = [*plan.orders.values(), *plan.votes]
    return [plan.orders[at], *(order for order in orders if isinstance(order, Support | Convoy) and order.origin == at)]

"""The search in a movement phase: candidates, regret matching, and then local changes to its own plan."""

import random
from collections.abc import Collection, Sequence
from itertools import islice
from math import sqrt

from raspad.bots.campaign import campaign
from raspad.bots.outlook import Outlook
from raspad.bots.protocol import View
from raspad.bots.search.candidates import Player
from raspad.bots.search.climb import Climb
from raspad.bots.search.equilibrium import Mix, match_regrets, spread
from raspad.bots.search.improvement import improve
from raspad.bots.search.plan import Plan
from raspad.bots.search.rehearsal import Rehearsal, Scenario
from raspad.judge.situation import Situation
from raspad.model.board import distances
from raspad.model.orders import Order, Vote

MOST_NEIGHBOURS = 4
CONTACT = 2  # steps within which a rival's unit can meet one of its own
MATCHING_SHARE = 0.25  # of the effort
ORTHODOX_PLANS = 3
UNORTHODOX_PLANS = 4
EFFORT_FOR_ALL_PLANS = 600  # with less, there are fewer
ORTHODOX_PRIOR = 2.5  # against 1 for any other plan
TRUST_IN_PRIOR = 0.6  # rivals are not all as clever as regret matching makes them
FAR_OFF_ODDS = 0.6  # that a far-off power plays the one plan imagined for it, and not something that is no matter
SCENARIO_SCALE = 1.6


def search_movement(
    view: View, rehearsal: Rehearsal, effort: int, given: Scenario, kept_empty: Collection[str], against: str | None
) -> Climb:
    sit, power = view.situation, view.power
    # A stream of chance for each power, so that what is given for one changes nothing imagined for another.
    streams = {name: random.Random(view.random.getrandbits(64)) for name in sit.variant.players}
    own = Player(sit, power, streams[power], given, kept_empty, against)
    neighbours = [Player(sit, rival, streams[rival], given) for rival in _neighbours(sit, power, given)]
    candidates = {player.power: _candidates(player, effort) for player in (own, *neighbours)}
    mixes = {player.power: _mix(player, candidates[player.power]) for player in (own, *neighbours)}
    match_regrets(rehearsal, mixes, int(effort * MATCHING_SHARE), view.random)

    count = _scenario_count(own, effort)
    draws = {
        rival: spread(mix.plans, mix.average(TRUST_IN_PRIOR), count, streams[rival])
        for rival, mix in mixes.items()
        if rival != power
    }
    for rival in sit.survivors():
        if rival not in mixes and sit.variant.dp:  # votes and wings reach across the board
            usual = campaign(Outlook(View(rival, sit, streams[rival])))
            draws[rival] = spread([usual, ()], [FAR_OFF_ODDS, 1 - FAR_OFF_ODDS], count, streams[rival])
    scenarios = [{rival: plans[index] for rival, plans in draws.items()} for index in range(count)]
    ranked = sorted(zip(mixes[power].average(), candidates[power], strict=True), key=lambda pair: -pair[0])
    return improve(own, [plan for _, (plan, _) in ranked], rehearsal, scenarios, effort)


def _scenario_count(own: Player, effort: int) -> int:
    """A small power has few changes to try, and so can try each more thoroughly."""
    choosers = len(own.repertoire.units) + own.outlook.sit.allotment(own.power) / 2
    return max(2, round(sqrt(SCENARIO_SCALE * effort / max(1, choosers))))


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

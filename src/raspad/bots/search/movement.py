"""Searches a movement phase: makes candidates, runs regret matching, and then improves the bot's own plan."""

import random
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from math import sqrt
from typing import NamedTuple

from raspad.bots.protocol import View
from raspad.bots.search.best_so_far import BestSoFar
from raspad.bots.search.candidates import Planner
from raspad.bots.search.equilibrium import Mix, match_regrets, spread
from raspad.bots.search.improvement import improve, reply
from raspad.bots.search.plan import Plan
from raspad.bots.search.trials import Scenario, TrialRunner
from raspad.model.board import distances
from raspad.model.orders import Order, Vote

MOST_NEIGHBOURS = 4
CONTACT = 2  # a rival's unit within so many steps can meet one of the bot's
MATCHING_SHARE = 0.25  # the share of the effort that goes to regret matching
USUAL_PLANS = 3
UNUSUAL_PLANS = 4
EFFORT_FOR_ALL_PLANS = 600  # with less effort, fewer candidates are made
USUAL_PRIOR = 2.5  # the starting weight of a strategist's plan; any other plan has 1
TRUST_IN_PRIOR = 0.6  # rivals are not all as clever as regret matching makes them
REPLY_SHARE = 0.0
TRIALS_PER_REPLY = 16
REPLY_SCENARIOS = 1
REPLY_STARTS = 3
REPLY_PRIOR = 4.0
SCENARIO_SCALE = 1.6  # more scenarios judge each change better, and leave effort for fewer changes


class Candidate(NamedTuple):
    plan: Plan
    prior: float


def search_movement(
    view: View, runner: TrialRunner, effort: int, given: Scenario, kept_empty: Collection[str], against: str | None
) -> BestSoFar:
    sit, power = view.situation, view.power
    # Each power has its own generator, so that fixing one power's orders changes nothing imagined for another.
    streams = {name: random.Random(view.random.getrandbits(64)) for name in sit.variant.players}
    own = Planner(sit, power, streams[power], given, kept_empty, against)
    neighbours = [Planner(sit, rival, streams[rival], given) for rival in _neighbours(own, given)]
    planners = [*neighbours, own]
    candidates = {planner.power: _candidates(planner, effort) for planner in planners}
    _add_replies(planners, candidates, runner, int(effort * REPLY_SHARE))
    mixes = {planner.power: _mix(planner, candidates[planner.power]) for planner in planners}
    match_regrets(runner, mixes, int(effort * MATCHING_SHARE), view.random)

    count = _scenario_count(own, effort)
    draws = {
        rival: spread(mix.plans, mix.average(TRUST_IN_PRIOR), count, streams[rival])
        for rival, mix in mixes.items()
        if rival != power
    }
    scenarios: list[Scenario] = [{rival: plans[index] for rival, plans in draws.items()} for index in range(count)]
    shares = dict(zip(candidates[power], mixes[power].average(), strict=True))
    likeliest_first = sorted(shares, key=lambda candidate: -shares[candidate])
    return improve(own, [candidate.plan for candidate in likeliest_first], runner, scenarios, effort)


def _add_replies(
    planners: Sequence[Planner], candidates: Mapping[str, list[Candidate]], runner: TrialRunner, trials: int
) -> None:
    """Let each power in turn answer a draw from the others' candidates, and add its answer to its own."""
    own = planners[-1]
    sit = own.options.sit
    home = [*sit.centers_of(own.power), *own.options.units]
    front = {*home, *[near for at in own.options.units for near in sit.board.neighbours[at]]}
    repliers = [each for each in planners if not front.isdisjoint([*each.options.units, *each.options.steps_into])]
    for turn in range(trials // TRIALS_PER_REPLY if len(repliers) > 1 else 0):
        planner = repliers[turn % len(repliers)]
        others = [other for other in planners if other is not planner]
        scenarios: list[Scenario] = [
            {other.power: _draw(candidates[other.power], planner.chance).order_set for other in others}
            for _ in range(REPLY_SCENARIOS)
        ]
        mine = candidates[planner.power]
        starts = [_draw(mine, planner.chance) for _ in range(REPLY_STARTS)]
        mine.append(Candidate(reply(planner, starts, runner, scenarios, TRIALS_PER_REPLY, front), REPLY_PRIOR))


def _draw(candidates: Sequence[Candidate], chance: random.Random) -> Plan:
    return chance.choices(candidates, [candidate.prior for candidate in candidates])[0].plan


def _scenario_count(own: Planner, effort: int) -> int:
    """Choose how many scenarios to use. A small power has few changes to try, so it can try each on more."""
    choosers = len(own.options.units) + own.outlook.sit.allotment(own.power) / 2
    return max(2, round(sqrt(SCENARIO_SCALE * effort / max(1, choosers))))


def _neighbours(own: Planner, given: Scenario) -> list[str]:
    """List the powers with the most units near this power's units and centres, and any whose orders are given."""
    sit, power = own.options.sit, own.power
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
        observer = own.valuation.observer  # votes reach a leader anywhere on the board
        near += [rival for rival in contact if rival not in near and observer.prefers(power, rival)]
    return near + [rival for rival in contact if rival in given and rival not in near]


def _candidates(planner: Planner, effort: int) -> list[Candidate]:
    """List a power's candidate plans. A plan that comes up twice is listed once, with its weights added."""
    share = min(1, effort / EFFORT_FOR_ALL_PLANS)
    usual = [planner.usual() for _ in range(max(1, round(USUAL_PLANS * share)))]
    others = list(islice(planner.unusual(usual[0]), max(1, round(UNUSUAL_PLANS * share))))
    found: dict[frozenset[Order | Vote], Candidate] = {}
    for plans, weight in ((usual, USUAL_PRIOR), (others, 1)):
        for plan in plans:
            _, earlier = found.get(plan.key, (plan, 0))
            found[plan.key] = Candidate(plan, earlier + weight)
    return list(found.values())


def _mix(planner: Planner, candidates: Sequence[Candidate]) -> Mix:
    return Mix([plan.order_set for plan, _ in candidates], [weight for _, weight in candidates], planner.valuation)

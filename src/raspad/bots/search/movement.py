"""Searches a movement phase: imagines the neighbours' plans, and then improves the bot's own against them."""

import random
from collections.abc import Collection
from math import fsum, sqrt
from typing import Final

from raspad.bots.protocol import View
from raspad.bots.search.best_so_far import BestSoFar
from raspad.bots.search.candidates import Planner
from raspad.bots.search.improvement import improve
from raspad.bots.search.rivals import Repertoire, draw_scenarios, exchange_replies
from raspad.bots.search.trials import Scenario, TrialRunner
from raspad.model.board import distances

MOST_NEIGHBOURS: Final = 4
CONTACT: Final = 2  # a rival's unit within so many steps can meet one of the bot's
UNITS_FOR_FULL_EFFORT: Final = 4  # a smaller power has few plans to choose from
REPLY_SHARE: Final = 0.33  # the share of the effort that goes to imagining the neighbours
SCENARIO_SCALE: Final = 1.6  # more scenarios judge each change better, and leave effort for fewer changes


def search_movement(
    view: View, runner: TrialRunner, effort: int, given: Scenario, kept_empty: Collection[str], against: str | None
) -> BestSoFar:
    sit, power = view.situation, view.power
    # Each power has its own generator, so that fixing one power's orders changes little that is imagined for another.
    streams = {name: random.Random(view.random.getrandbits(64)) for name in sit.variant.players}
    planner = Planner(sit, power, streams[power], given, kept_empty, against)
    effort = min(effort, effort * (len(planner.options.units) + 1) // (UNITS_FOR_FULL_EFFORT + 1))
    own = Repertoire(planner, effort)
    rivals = [Repertoire(Planner(sit, rival, streams[rival], given), effort) for rival in _neighbours(planner, given)]
    exchange_replies(own, rivals, runner, int(effort * REPLY_SHARE))
    scenarios = draw_scenarios(rivals, _scenario_count(planner, effort))
    return improve(planner, own.plans[::-1], runner, scenarios, effort)  # its last reply is likely to be its best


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
            contact[rival] = fsum([1 / max(1, count) ** 2 for count in away if count <= CONTACT])
    near = sorted(filter(contact.get, contact), key=lambda rival: -contact[rival])
    if sit.variant.dp:
        near = near[:MOST_NEIGHBOURS]
        observer = own.valuation.observer  # votes reach a leader anywhere on the board
        near += [rival for rival in contact if rival not in near and observer.prefers(power, rival)]
    return near + [rival for rival in contact if rival in given and rival not in near]

"""Searches retreat and Winter phases. It starts from the strategist's orders, and changes one at a time."""

import random
from collections.abc import Collection, Iterator, Sequence

from raspad.bots.protocol import View
from raspad.bots.search.best_so_far import BestSoFar
from raspad.bots.search.trials import OrderSet, Scenario, TrialRunner
from raspad.bots.search.valuation import Valuation
from raspad.bots.strategist.bot import Strategist
from raspad.bots.strategist.outlook import Outlook
from raspad.judge.favor.embassy_orders import check_embassy, free_embassies, move_limit
from raspad.judge.phases.builds import build_sites, builds_at, clash_with
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.phases.turn import has_choice
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.lines import Fault
from raspad.model.orders import Build, Disband, Move, Order, Retreat, Support, Vote

SCENARIOS = 3
EFFORT_SHARE = 0.25


def search_other_phases(
    view: View, runner: TrialRunner, effort: int, given: Scenario, kept_empty: Collection[str], against: str | None
) -> BestSoFar:
    sit, power = view.situation, view.power
    rivals = [rival for rival in sit.variant.players if rival != power and has_choice(sit, rival)]
    count = SCENARIOS if sit.variant.favor_map and sit.phase.is_winter else 1  # only embassy orders vary by chance
    scenarios = [{rival: _usual(sit, rival, view.random, given) for rival in rivals} for _ in range(count)]
    fixed = given.get(power, ())

    def is_allowed(order: Order | Vote) -> bool:
        return order in fixed or not (isinstance(order, Retreat) and province_of(order.to) in kept_empty)

    start = [order for order in _usual(sit, power, view.random, given) if is_allowed(order)]
    so_far = BestSoFar(runner, Valuation(Outlook(view), against), scenarios, start)
    while True:
        before = so_far.best
        changes = list(_changes(sit, power, [order for order in before if not isinstance(order, Vote)]))
        view.random.shuffle(changes)
        for plan in changes:
            if runner.trials >= effort * EFFORT_SHARE:
                return so_far
            if all(map(is_allowed, plan)) and all(order in plan for order in fixed) and so_far.offer(plan):
                break
        if so_far.best is before:
            return so_far


def _usual(sit: Situation, power: str, chance: random.Random, given: Scenario) -> OrderSet:
    """Return the given orders, filled out with the strategist's."""
    fixed = [order for order in given.get(power, ()) if not isinstance(order, Vote)]
    plan: list[Order] = list(fixed)
    for order in Strategist().orders(View(power, sit, chance)):
        if not isinstance(order, Vote) and (not fixed or _fits(sit, power, order, plan)):
            plan.append(order)
    return plan


def _fits(sit: Situation, power: str, order: Order, plan: Sequence[Order]) -> bool:
    if sit.phase.is_winter and isinstance(order, Build | Disband):
        return not clash_with(sit, power, order, [made for made in plan if isinstance(made, Build | Disband)])
    if isinstance(order, Move) and sum(isinstance(made, Move) for made in plan) >= move_limit(sit, power):
        return False
    return all(made.at != order.at for made in plan)


def _changes(sit: Situation, power: str, plan: Sequence[Order]) -> Iterator[list[Order]]:
    if sit.phase.is_retreats:
        for unit, _ in sit.position.dislodged_of(power):
            rest = [order for order in plan if order.at != unit.province]
            yield from ([*rest, Retreat(unit.province, to)] for to in retreat_options(sit, unit.province))
    else:
        yield from _other_adjustments(sit, power, plan)
        yield from _other_embassy_orders(sit, power, plan)


def _other_adjustments(sit: Situation, power: str, plan: Sequence[Order]) -> Iterator[list[Order]]:
    builds: list[Order] = [build for site in build_sites(sit, power) for build in builds_at(sit, power, site)]
    disbands: list[Order] = [Disband(unit.province) for unit in sit.forces(power)]
    for old in plan:
        if isinstance(old, Build | Disband):
            rest = [order for order in plan if order != old]
            options = builds if isinstance(old, Build) else disbands
            yield from ([*rest, new] for new in options if _fits(sit, power, new, rest))


def _other_embassy_orders(sit: Situation, power: str, plan: Sequence[Order]) -> Iterator[list[Order]]:
    """Yield plans in which one embassy moves, alone or supported, replacing another move if the limit requires."""
    favor_map = sit.variant.favor_map
    if favor_map is None:
        return
    free = free_embassies(sit, power)
    for origin in free:
        for to in sorted(space for space in favor_map.steps[origin] if space.favor > origin.favor):
            move = Move(origin, to)
            yield from _making_room(sit, power, plan, [move])
            for helper in free:
                support = check_embassy(sit, power, Support(helper, origin, to, owner=power))
                if not isinstance(support, Fault):
                    yield from _making_room(sit, power, plan, [move, support])


def _making_room(sit: Situation, power: str, plan: Sequence[Order], new: Sequence[Order]) -> Iterator[list[Order]]:
    rest = _without(plan, [Space(order.at) for order in new])
    if _fits(sit, power, new[0], rest):
        yield [*rest, *new]
    else:
        yield from ([*_without(rest, [order.at]), *new] for order in rest if isinstance(order, Move))


def _without(plan: Sequence[Order], places: Collection[str]) -> list[Order]:
    """Return the plan without these embassies' orders and the supports for them."""
    kept = [order for order in plan if order.at not in places]
    return [order for order in kept if not (isinstance(order, Support) and order.origin in places)]

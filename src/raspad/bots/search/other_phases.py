"""Searches retreat and Winter phases. It starts from the strategist's orders, and changes one at a time."""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Final

from raspad.bots.protocol import View
from raspad.bots.search.best_so_far import BestSoFar
from raspad.bots.search.trials import OrderSet, Scenario, TrialRunner
from raspad.bots.search.valuation import Valuation
from raspad.bots.strategist.bot import Strategist
from raspad.bots.strategist.embassies import embassy_orders
from raspad.bots.strategist.outlook import Outlook
from raspad.judge.favor.embassy_orders import check_embassy, free_embassies, move_limit
from raspad.judge.phases.builds import build_sites, builds_at, clash_with
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.phases.turn import has_choice
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.lines import Fault
from raspad.model.orders import Build, Disband, Move, Order, Retreat, Support
from raspad.model.vote import Vote

Changes = Callable[[Situation, str, Sequence[Order]], Iterator[list[Order]]]

EFFORT_SHARE: Final = 0.25  # for the units, and as much again for the embassies
TRIALS_PER_SCENARIO: Final = 25  # only the rivals' embassy orders vary by chance
FEWEST_SCENARIOS: Final = 2


def search_other_phases(
    view: View, runner: TrialRunner, effort: int, given: Scenario, kept_empty: Collection[str], against: str | None
) -> BestSoFar:
    sit, power, chance = view.situation, view.power, view.random
    rivals = [rival for rival in sit.variant.players if rival != power and has_choice(sit, rival)]
    outlooks = [Outlook(View(rival, sit, chance)) for rival in rivals]
    usual = {rival: _usual(sit, rival, chance, given) for rival in rivals}
    valuation, trials = Valuation(Outlook(view), against), int(effort * EFFORT_SHARE)
    search = _Search(view, runner, given.get(power, ()), kept_empty)
    start = [order for order in _usual(sit, power, chance, given) if search.is_allowed(order)]
    so_far = BestSoFar(runner, valuation, [usual], start)
    search.climb(so_far, _other_retreats if sit.phase.is_retreats else _other_adjustments, trials)
    if not (sit.phase.is_winter and sit.variant.favor_map):
        return so_far

    scenarios: list[Scenario] = [usual]
    while len(scenarios) < max(FEWEST_SCENARIOS, trials // TRIALS_PER_SCENARIO):
        scenarios.append({each.power: _varied(each, usual[each.power], given) for each in outlooks})
    so_far = BestSoFar(runner, valuation, scenarios, so_far.best)
    search.climb(so_far, _other_embassy_orders, trials)
    return so_far


class _Search:
    """Changes a power's plan, keeping its `fixed` orders and retreating to no province in `kept_empty`."""

    def __init__(self, view: View, runner: TrialRunner, fixed: OrderSet, kept_empty: Collection[str]) -> None:
        self._view = view
        self._runner = runner
        self._fixed = fixed
        self._kept_empty = kept_empty

    def is_allowed(self, order: Order | Vote) -> bool:
        return order in self._fixed or not (isinstance(order, Retreat) and province_of(order.to) in self._kept_empty)

    def climb(self, so_far: BestSoFar, changes_of: Changes, trials: int) -> None:
        """Take the first change that helps, again and again, until none does or the trials are spent."""
        view, stop = self._view, self._runner.trials + trials
        while True:
            before = so_far.best
            orders = [order for order in before if not isinstance(order, Vote)]
            changes = list(changes_of(view.situation, view.power, orders))
            view.random.shuffle(changes)
            for plan in changes:
                if self._runner.trials >= stop:
                    return
                is_fit = all(map(self.is_allowed, plan)) and all(order in plan for order in self._fixed)
                if is_fit and so_far.offer(plan):
                    break
            if so_far.best is before:
                return


def _varied(rival: Outlook, usual: OrderSet, given: Scenario) -> OrderSet:
    """Return a rival's usual builds or disbands, with another draw of its embassy orders."""
    adjustments = [order for order in usual if isinstance(order, Build | Disband)]
    return _filled(rival.sit, rival.power, [*adjustments, *embassy_orders(rival)], given)


def _usual(sit: Situation, power: str, chance: random.Random, given: Scenario) -> OrderSet:
    return _filled(sit, power, Strategist().orders(View(power, sit, chance)), given)


def _filled(sit: Situation, power: str, orders: OrderSet, given: Scenario) -> OrderSet:
    """Return the power's given orders, filled out with these."""
    fixed = [order for order in given.get(power, ()) if not isinstance(order, Vote)]
    plan: list[Order] = list(fixed)
    for order in orders:
        if not isinstance(order, Vote) and (not fixed or _fits(sit, power, order, plan)):
            plan.append(order)
    return plan


def _fits(sit: Situation, power: str, order: Order, plan: Sequence[Order]) -> bool:
    if sit.phase.is_winter and isinstance(order, Build | Disband):
        return not clash_with(sit, power, order, [made for made in plan if isinstance(made, Build | Disband)])
    if isinstance(order, Move) and sum(isinstance(made, Move) for made in plan) >= move_limit(sit, power):
        return False
    return all(made.at != order.at for made in plan)


def _other_retreats(sit: Situation, power: str, plan: Sequence[Order]) -> Iterator[list[Order]]:
    for unit, _ in sit.position.dislodged_of(power):
        rest = [order for order in plan if order.at != unit.province]
        yield from ([*rest, Retreat(unit.province, to)] for to in retreat_options(sit, unit.province))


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
    assert favor_map
    free = free_embassies(sit, power)
    for origin in free:
        inward = sorted(space for space in favor_map.steps[origin] if space.favor > origin.favor)
        sideways = sorted(space for space in favor_map.steps[origin] if space.favor == origin.favor)
        is_stuck = bool(inward) and all(map(sit.holders, inward))
        for to in inward + sideways if is_stuck else inward:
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

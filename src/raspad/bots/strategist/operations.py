"""Finds and rates the attacks on centres, and the defences of them, that the strategist could still make."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from raspad.bots.strategist.commitments import Commitments
from raspad.judge.favor.violations import would_violate
from raspad.judge.votes.counting import neutral_orders
from raspad.model.orders import Hold, Order, Support
from raspad.model.phase import Season
from raspad.model.units import Unit

# Costs, in VP.
UNIT_COST = 0.14  # what a unit could have done elsewhere
STAYING_UNIT_SHARE = 0.2  # the share of that cost for a unit that would not have moved
VOTE_COST = 0.04
VIOLATION_COST = 0.22

# What a centre's worth is multiplied by. Centres change hands in Autumn.
ATTACK_WEIGHT = {Season.SPRING: 1, Season.AUTUMN: 1.15}
DEFENCE_WEIGHT = {Season.SPRING: 0.3, Season.AUTUMN: 0.5}
WHIM = 0.25

# Expected strengths, where an own unit is 1. A vote may lose, and a rival may be busy elsewhere.
VOTED_SUPPORT_STRENGTH = 0.9
RIVAL_STRENGTH = 0.6
MOST_RESISTANCE_IF_EMPTY = 1.4

# The odds that an attack succeeds.
ODDS_AT_EQUAL_STRENGTH = 0.05
ODDS_PER_EXTRA_STRENGTH = 0.75
BEST_ODDS = 0.95
GOOD_ENOUGH_ODDS = 0.9  # at these odds the bot adds no more support
VOTED_CONVOY_ODDS = 0.85  # for each neutral link


class Operation(NamedTuple):
    worth: float
    orders: Sequence[Order]  # the first is for the unit that takes or keeps the province


class Operations:
    def __init__(self, plan: Commitments) -> None:
        self.plan = plan
        self.outlook = plan.outlook
        self.sit = plan.sit
        self.season = self.sit.position.phase.season
        self.whims = {center: self.outlook.whim(WHIM) for center in self.sit.board.vp}
        self.default_orders = neutral_orders(self.sit, ballots=[])

    def best(self) -> Operation | None:
        """Return the most valuable operation, or None once nothing is worth its cost."""
        worthwhile = [operation for operation in (*self._attacks(), *self._defences()) if operation.worth > 0]
        return max(worthwhile, key=lambda operation: operation.worth, default=None)

    def _attacks(self) -> Iterator[Operation]:
        for target in self.outlook.prizes:
            if target in self.plan.claimed or not self.outlook.is_safe(target):
                continue
            victim = self.sit.units.get(target)
            if victim and not self.outlook.would_dislodge(victim):
                continue
            for approach in self.plan.approaches(target):
                yield from self._reinforced(approach, target)

    def _reinforced(self, approach: list[Order], target: str) -> Iterator[Operation]:
        """Yield the attack alone, and then with each further support."""
        neutral_links = [order for order in approach if self.plan.is_vote(order)]
        odds_of_arriving = VOTED_CONVOY_ODDS ** len(neutral_links)
        resistance = self._resistance(target)
        helpers = self._helpers(approach, target)
        orders, strength = approach, 1.0
        while True:
            odds = _odds_of_winning(strength, resistance) * odds_of_arriving
            yield self._attack(orders, target, odds)
            if odds >= GOOD_ENOUGH_ODDS * odds_of_arriving:
                return
            support = self._next_support(helpers, orders, target)
            if support is None:
                return
            orders = [*orders, support]
            strength += VOTED_SUPPORT_STRENGTH if self.plan.is_vote(support) else 1

    def _attack(self, orders: Sequence[Order], target: str, odds: float) -> Operation:
        attacker, *helpers = [self.sit.units[order.at] for order in orders]
        prize = self.outlook.prizes[target] * self.whims[target]
        gain = prize - VIOLATION_COST * self._violations(attacker, target, helpers)
        return Operation(odds * gain * ATTACK_WEIGHT[self.season] - self._cost(orders), orders)

    def _violations(self, attacker: Unit, target: str, helpers: Sequence[Unit]) -> int:
        helping_powers = {helper.power for helper in helpers}
        return len(would_violate(self.sit, attacker, target, helping_powers))

    def _resistance(self, target: str) -> float:
        """Estimate the strength that an attack on this province will meet."""
        victim = self.sit.units.get(target)
        if victim is None:
            return min(MOST_RESISTANCE_IF_EMPTY, RIVAL_STRENGTH * self.outlook.threat(target))
        if victim.neutral:
            defaults = self.default_orders.values()
            supports = [order for order in defaults if isinstance(order, Support) and order.origin == target]
            return 1 + len(supports)
        return 1 + RIVAL_STRENGTH * self.outlook.units_beside(target, victim.power)

    def _helpers(self, approach: Sequence[Order], target: str) -> Iterator[Unit]:
        """Yield the units that might support the attack: first those that give permission, then the cheapest."""
        sit, plan = self.sit, self.plan
        attacker, victim = sit.units[approach[0].at], sit.units.get(target)
        busy = {order.at for order in approach}
        violations_alone = self._violations(attacker, target, [])

        def is_able(unit: Unit) -> bool:
            if victim and unit.power == victim.power:
                return False
            return target in sit.board.touch[unit.kind][unit.location] and unit.province not in busy

        def merits(unit: Unit) -> tuple[bool, bool, bool]:
            gives_permission = self._violations(attacker, target, [unit]) < violations_alone
            return gives_permission, unit.province in plan.staying, unit.neutral

        able = filter(is_able, [*plan.free.values(), *plan.neutrals.values()])
        yield from sorted(able, key=merits, reverse=True)

    def _next_support(self, helpers: Iterator[Unit], orders: Sequence[Order], target: str) -> Order | None:
        """Return a support from the next helper that can join these orders. It consumes `helpers` that far."""
        for helper in helpers:
            support = self.plan.if_legal(Support(helper.province, orders[0].at, target))
            if support and self.plan.votes_would_count([*orders, support]):
                return support
        return None

    def _defences(self) -> Iterator[Operation]:
        sit, plan = self.sit, self.plan
        for center, vp in sit.board.vp.items():
            is_ours = sit.position.centers.get(center) == self.outlook.power
            if not is_ours or center in plan.claimed or not self.outlook.threat(center):
                continue
            worth = vp * self.whims[center] * DEFENCE_WEIGHT[self.season]
            if center in plan.free:
                yield Operation(worth - UNIT_COST, [Hold(center)])
            elif center not in sit.units or center in plan.orders:  # the centre is empty, or its unit is leaving
                for approach in plan.approaches(center):
                    yield Operation(worth - self._cost(approach), approach)

    def _cost(self, orders: Sequence[Order]) -> float:
        own = [order.at for order in orders if not self.plan.is_vote(order)]
        units = sum(STAYING_UNIT_SHARE if at in self.plan.staying else 1 for at in own)
        votes = len(orders) - len(own)
        return UNIT_COST * units + VOTE_COST * votes


def _odds_of_winning(strength: float, resistance: float) -> float:
    odds = (strength - resistance) * ODDS_PER_EXTRA_STRENGTH + ODDS_AT_EQUAL_STRENGTH
    return min(BEST_ODDS, max(0.0, odds))

"""Finds and rates the attacks on centres, and the defences of them, that the strategist could still make."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from raspad.bots.strategist.commitments import Commitments
from raspad.judge.favor.violations import would_violate
from raspad.judge.situation import Situation
from raspad.judge.votes.counting import neutral_orders
from raspad.model.orders import Hold, Order, Support
from raspad.model.phase import Season
from raspad.model.units import Unit

# Costs, in VP.
UNIT_COST: Final = 0.14  # what a unit could have done elsewhere
STAYING_UNIT_SHARE: Final = 0.2  # the share of that cost for a unit that would not have moved
VOTE_COST: Final = 0.04
VIOLATION_COST: Final = 0.22

# What a centre's worth is multiplied by. Centres change hands in Autumn.
ATTACK_WEIGHT: Final = {Season.SPRING: 1.0, Season.AUTUMN: 1.15}
DEFENCE_WEIGHT: Final = {Season.SPRING: 0.3, Season.AUTUMN: 0.5}
WHIM: Final = 0.25

# Expected strengths, where an own unit is 1. A vote may lose, and a rival may be busy elsewhere.
VOTED_SUPPORT_STRENGTH: Final = 0.9
RIVAL_STRENGTH: Final = 0.6
MOST_RESISTANCE_IF_EMPTY: Final = 1.4

# The odds that an attack succeeds.
ODDS_AT_EQUAL_STRENGTH: Final = 0.05
ODDS_PER_EXTRA_STRENGTH: Final = 0.75
BEST_ODDS: Final = 0.95
GOOD_ENOUGH_ODDS: Final = 0.9  # at these odds the bot adds no more support
VOTED_CONVOY_ODDS: Final = 0.85  # for each neutral link


class Operation:
    """One way to take or keep a centre. The first order is for the unit that is to stand there."""

    def __init__(self, orders: Sequence[Order], odds: float, violations: int, cost: float) -> None:
        self.orders = orders
        self.odds = odds
        self.violations = violations
        self.cost = cost


class Goal:
    """A centre to take or to keep, and what that is worth on this occasion."""

    def __init__(self, center: str, stake: float, weight: float) -> None:
        self.center = center
        self.stake = stake
        self.weight = weight
        self.most_worth = stake * weight - UNIT_COST  # every operation needs a unit

    def worth_of(self, operation: Operation) -> float:
        return operation.odds * (self.stake - VIOLATION_COST * operation.violations) * self.weight - operation.cost


@lru_cache(maxsize=32)
def _opening_operations(sit: Situation, power: str) -> dict[str, list[Operation]]:
    """Return the store of a power's operations before it has mounted any, by centre. They are public facts."""
    return {}


@lru_cache(maxsize=4)
def _default_supports(sit: Situation) -> list[str]:
    """List the neutral units that get a support if nobody votes, once for each support."""
    return [order.origin for order in neutral_orders(sit, []).values() if isinstance(order, Support)]


class Operations:
    """Mounts operations for a plan in which only the garrisons are settled, the most valuable first.

    A centre's operations are worked out only if one might be the best, and again only if a choice has touched them.
    """

    def __init__(self, plan: Commitments) -> None:
        self.plan = plan
        self.outlook = plan.outlook
        self.sit = plan.sit
        self._goals = self._find_goals()
        self._by_center = _opening_operations(self.sit, self.outlook.power)

    def mount(self) -> None:
        """Add operations to the plan until none is worth its cost."""
        plan = self.plan
        while best := self._best():
            limits = plan.limits_on_votes()
            plan.add(best.orders)
            self._by_center = dict(self._by_center) if plan.limits_on_votes() == limits else {}
            for order in best.orders:
                for center in plan.reach.bears_on[order.at]:
                    self._by_center.pop(center, None)

    def _find_goals(self) -> list[Goal]:
        """List the centres that some unit could take or keep, the most promising first."""
        sit, outlook, reach = self.sit, self.outlook, self.plan.reach
        season, goals = sit.phase.season, []
        for center, vp in sit.board.vp.items():
            whim = outlook.whim(WHIM)
            if center not in reach.comers and center not in reach.units:
                continue
            if center in outlook.prizes:
                victim = sit.units.get(center)
                if outlook.is_safe(center) and (victim is None or outlook.would_dislodge(victim)):
                    goals.append(Goal(center, outlook.prizes[center] * whim, ATTACK_WEIGHT[season]))
            elif sit.position.centers.get(center) == outlook.power and outlook.threat(center):
                goals.append(Goal(center, vp * whim, DEFENCE_WEIGHT[season]))
        return sorted(goals, key=lambda goal: -goal.most_worth)

    def _best(self) -> Operation | None:
        best: Operation | None = None
        most = 0.0
        for goal in self._goals:
            if goal.most_worth < most:
                break
            if goal.center in self.plan.claimed:
                continue
            for operation in self._operations(goal.center):
                worth = goal.worth_of(operation)
                if worth > most:
                    best, most = operation, worth
        return best

    def _operations(self, center: str) -> list[Operation]:
        found = self._by_center.get(center)
        if found is None:
            found = self._attacks(center) if center in self.outlook.prizes else self._defences(center)
            self._by_center[center] = found
        return found

    def _attacks(self, target: str) -> list[Operation]:
        attacks: list[Operation] = []
        resistance = self._resistance(target)
        for approach in self.plan.approaches(target):
            attacks += self._reinforced(approach, target, resistance)
        return attacks

    def _reinforced(self, approach: list[Order], target: str, resistance: float) -> list[Operation]:
        """List the attack alone, and then with each further support."""
        plan = self.plan
        odds_of_arriving = VOTED_CONVOY_ODDS ** len([order for order in approach if plan.is_vote(order)])
        orders, strength = approach, 1.0
        attacks = [self._attack(orders, target, _odds_of_winning(strength, resistance) * odds_of_arriving)]
        for helper in self._helpers(approach, target):
            if attacks[-1].odds >= GOOD_ENOUGH_ODDS * odds_of_arriving:
                break
            support = plan.reach.support(helper.province, approach[0].at, target)
            if support and plan.votes_would_count([*orders, support]):
                orders = [*orders, support]
                strength += VOTED_SUPPORT_STRENGTH if helper.neutral else 1.0
                attacks.append(self._attack(orders, target, _odds_of_winning(strength, resistance) * odds_of_arriving))
        return attacks

    def _attack(self, orders: Sequence[Order], target: str, odds: float) -> Operation:
        units = [self.sit.units[order.at] for order in orders]
        return Operation(orders, odds, self._violations(units[0], target, units[1:]), self._cost(orders))

    def _violations(self, attacker: Unit, target: str, helpers: list[Unit]) -> int:
        return len(would_violate(self.sit, attacker, target, [helper.power for helper in helpers]))

    def _resistance(self, target: str) -> float:
        """Estimate the strength that an attack on this province will meet."""
        victim = self.sit.units.get(target)
        if victim is None:
            return min(MOST_RESISTANCE_IF_EMPTY, RIVAL_STRENGTH * self.outlook.threat(target))
        if victim.neutral:
            return 1.0 + _default_supports(self.sit).count(target)
        return 1 + RIVAL_STRENGTH * self.outlook.units_beside(target, victim.power)

    def _helpers(self, approach: list[Order], target: str) -> list[Unit]:
        """List the units that might support the attack: first those that give permission, then the cheapest."""
        attacker, victim = self.sit.units[approach[0].at], self.sit.units.get(target)
        busy = [order.at for order in approach]
        able = [
            unit
            for unit in self.plan.helpers(target)
            if unit.province not in busy and not (victim and unit.power == victim.power)
        ]
        if len(able) < 2:
            return able
        violations_alone = self._violations(attacker, target, [])
        merits: dict[str, tuple[bool, bool, bool]] = {}
        for unit in able:
            gives_permission = violations_alone > 0 and self._violations(attacker, target, [unit]) < violations_alone
            merits[unit.province] = (gives_permission, unit.province in self.plan.staying, unit.neutral)
        return [self.sit.units[at] for at in sorted(merits, key=merits.__getitem__, reverse=True)]

    def _defences(self, center: str) -> list[Operation]:
        plan = self.plan
        if center in plan.free:
            return [Operation([Hold(center)], 1.0, 0, UNIT_COST)]
        if center in self.sit.units and center not in plan.orders:  # its unit is not leaving
            return []
        return [Operation(approach, 1.0, 0, self._cost(approach)) for approach in plan.approaches(center)]

    def _cost(self, orders: Sequence[Order]) -> float:
        units, votes = 0.0, 0
        for order in orders:
            if self.plan.is_vote(order):
                votes += 1
            else:
                units += STAYING_UNIT_SHARE if order.at in self.plan.staying else 1.0
        return UNIT_COST * units + VOTE_COST * votes


def _odds_of_winning(strength: float, resistance: float) -> float:
    odds = (strength - resistance) * ODDS_PER_EXTRA_STRENGTH + ODDS_AT_EQUAL_STRENGTH
    return min(BEST_ODDS, max(0.0, odds))

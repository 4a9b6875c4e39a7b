"""The strategist's movement phase: the best operations first, then a march for whoever is left."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from raspad.bots.outlook import Outlook
from raspad.judge.choices import votable_units
from raspad.judge.favor.violations import permitters, watchers
from raspad.judge.legality import check_movement
from raspad.model.board import province_of
from raspad.model.lines import Fault
from raspad.model.orders import Convoy, Hold, Move, Order, Support, Vote
from raspad.model.units import Unit

UNIT_COST = 0.14  # what a unit could have done elsewhere, in VP
VOTE_COST = 0.04
KICK_COST = 0.22


class Operation(NamedTuple):
    worth: float
    orders: Sequence[Order]  # the first is the unit that takes or keeps the province


class Campaign:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.sit, self.power = outlook, outlook.sit, outlook.power
        sit = self.sit
        self.autumn = sit.position.phase.season == "F"
        self.free = {unit.province: unit for unit in sorted(sit.forces(self.power))}
        self.neutrals = {unit.province: unit for unit in votable_units(sit, self.power)}
        self.points = sit.allotment(self.power)
        self.caps = {host.id: sit.favor(self.power, slice_) for slice_, host in sit.variant.by_slice.items()}
        self.orders: dict[str, Order] = {}
        self.votes: dict[Order, int] = {}
        self.claimed: set[str] = set()  # where its units will stand
        self.staying: set[str] = set()  # units that keep their province, and can still support
        self.attacked: set[str] = set()  # neutral powers, which it may then not vote on (§9.1)
        self.whims = {center: outlook.chance.uniform(0.75, 1.25) for center in sit.board.vp}

    def plan(self) -> list[Order | Vote]:
        for at, unit in self.free.items():
            if unit.stationary or (at in self.outlook.prizes and self.outlook.is_safe(at)):
                self.staying.add(at)
                self.claimed.add(at)
        while best := max((*self._attacks(), *self._defences()), key=lambda op: op.worth, default=None):
            if best.worth <= 0:
                break
            self._commit(best.orders)
        for unit in sorted(self.free.values(), key=lambda u: -self.outlook.pull(u.kind, u.location)):
            if unit.province in self.free and unit.province not in self.staying:
                self._march(unit)
        for unit in list(self.free.values()):
            self._commit([self._backing(unit) or Hold(unit.province)])
        self._spend_the_rest()
        return [*self.orders.values(), *(Vote(points, order) for order, points in self.votes.items())]

    def _legal(self, order: Order) -> Order | None:
        verdict = check_movement(self.sit, self.sit.units[order.at], order)
        return None if isinstance(verdict, Fault) else verdict

    def _can_vote(self, orders: Sequence[Order]) -> bool:
        powers = [self.sit.units[order.at].power for order in orders if order.at not in self.free]
        return len(powers) <= self.points and all(
            power not in self.attacked and powers.count(power) <= self.caps.get(power, self.points) for power in powers
        )

    def _commit(self, orders: Sequence[Order]) -> None:
        for order in orders:
            if order.at not in self.free:
                self._vote(order)
                continue
            unit = self.free[order.at]
            if type(order) is Hold and order.at not in self.staying:
                self.staying.add(order.at)
            else:
                self.orders[self.free.pop(order.at).province] = order
            moving = type(order) is Move and not unit.stationary
            self.claimed.add(order.target if type(order) is Move and moving else order.at)
            if type(order) is Move and order.target in self.sit.units:
                self.attacked.add(self.sit.units[order.target].power)

    def _vote(self, order: Order) -> None:
        power = self.sit.units[order.at].power
        self.neutrals.pop(order.at, None)
        self.votes[order] = self.votes.get(order, 0) + 1
        self.points -= 1
        if power in self.caps:
            self.caps[power] -= 1

    def _near(self, units: dict[str, Unit], target: str) -> list[Unit]:
        touch = self.sit.board.touch
        return [unit for unit in units.values() if target in touch[unit.kind][unit.location]]

    def _approaches(self, target: str) -> Iterator[list[Order]]:
        """Each way that a free unit could get there: a move, with the convoys it needs."""
        sit, network = self.sit, self.sit.network
        links = [at for at in (*self.free, *(self.neutrals if self.points else ())) if at in network.shores]
        for at, unit in self.free.items():
            if at in self.staying or at == target:
                continue
            steps = [to for to in sorted(sit.board.steps[unit.kind][unit.location]) if province_of(to) == target]
            if steps:
                yield [Move(at, max(steps, key=lambda to: self.outlook.pull(unit.kind, to)))]
            elif unit.kind == "A" and links and (path := network.route(at, target, links)) and len(path) <= 3:
                orders = [self._legal(Move(at, target, path)), *(self._legal(Convoy(x, at, target)) for x in path)]
                if len(legal := [order for order in orders if order]) == len(orders) and self._can_vote(legal):
                    yield legal

    def _resistance(self, target: str) -> float:
        """The strength that it expects to meet."""
        sit, victim = self.sit, self.sit.units.get(target)
        if victim is None:
            return min(1.4, 0.6 * self.outlook.threat(target))
        if victim.neutral:
            return 1 + any(
                victim in pair and all(sit.units.get(u.province) == u for u in pair) for pair in sit.variant.pairs
            )
        return 1 + 0.6 * sum(unit.power == victim.power for unit in self.outlook.rivals.get(target, ()))

    def _cost(self, orders: Sequence[Order]) -> float:
        own = [order.at for order in orders if order.at in self.free]
        busy = sum(0.2 if at in self.staying else 1 for at in own)
        return UNIT_COST * busy + VOTE_COST * (len(orders) - len(own))

    def _attacks(self) -> Iterator[Operation]:
        voted = {self.sit.units[order.at].power for order in self.votes}
        for target, prize in self.outlook.prizes.items():
            victim = self.sit.units.get(target)
            if target in self.claimed or not self.outlook.is_safe(target):
                continue
            if victim and (not self.outlook.is_foe(victim) or victim.power in voted):
                continue
            for orders in self._approaches(target):
                if not victim or all(self.sit.units[order.at].power != victim.power for order in orders):
                    yield from self._reinforced(orders, target, prize * self.whims[target])

    def _reinforced(self, orders: list[Order], target: str, prize: float) -> Iterator[Operation]:
        """The attack alone, and then with each further support: permission first, then the cheapest."""
        sit, victim, origin = self.sit, self.sit.units.get(target), orders[0].at
        hosts = [set(permitters(sit, host)) for host in watchers(sit, target)] if victim else []
        helpers = [*self._near(self.free, target), *self._near(self.neutrals, target)]
        helpers.sort(
            key=lambda u: (not any(u.power in host for host in hosts), u.province not in self.staying, not u.neutral)
        )
        strength, against = 1.0, self._resistance(target)
        travel = 0.85 ** sum(order.at not in self.free for order in orders)
        while True:
            odds = min(0.95, max(0.0, (strength - against) * 0.75 + 0.05)) * travel
            kicks = sum(host.isdisjoint(sit.units[order.at].power for order in orders) for host in hosts)
            yield Operation(
                odds * (prize - KICK_COST * kicks) * (1.15 if self.autumn else 1) - self._cost(orders), orders
            )
            support = None
            while helpers and support is None and odds < 0.9 * travel:
                helper = helpers.pop(0)
                if all(helper.province != order.at for order in orders) and not (
                    victim and helper.power == victim.power
                ):
                    support = self._legal(Support(helper.province, origin, target))
                    support = support if support and self._can_vote([*orders, support]) else None
            if support is None:
                return
            orders = [*orders, support]
            strength += 1 if support.at in self.free else 0.9

    def _defences(self) -> Iterator[Operation]:
        sit = self.sit
        for center, vp in sit.board.vp.items():
            threat = self.outlook.threat(center)
            if not threat or center in self.claimed or sit.position.centers.get(center) != self.power:
                continue
            worth = vp * self.whims[center] * (0.5 if self.autumn else 0.3)
            if center in self.free:
                yield Operation(worth - UNIT_COST, [Hold(center)])
            elif center not in sit.units or center in self.orders:
                yield from (Operation(worth - self._cost(orders), orders) for orders in self._approaches(center))

    def _march(self, unit: Unit) -> None:
        sit, outlook = self.sit, self.outlook

        def appeal(to: str) -> float:
            there = province_of(to)
            other = sit.units.get(there)
            if there in self.claimed or not outlook.is_safe(there):
                return -1
            if other and other is not unit and (other.power != self.power or there not in self.orders):
                return -1
            trespass = 0.8 if self.autumn and there in sit.variant.territory else 1
            return outlook.pull(unit.kind, to) * trespass * outlook.chance.uniform(0.85, 1.15)

        choices: list[tuple[float, list[Order]]] = [(0.8 * appeal(unit.location), [Hold(unit.province)])]
        choices += [(appeal(to), [Move(unit.province, to)]) for to in sorted(sit.board.steps[unit.kind][unit.location])]
        if unit.kind == "A" and any(unit.province in shore for shore in sit.network.shores.values()):
            landings = sorted(sit.board.steps["A"], key=lambda to: -outlook.pull("A", to))
            for to in [to for to in landings if to not in sit.units][:12]:
                trips = (way for way in self._approaches(to) if way[0].at == unit.province and len(way) > 1)
                choices += [(appeal(to) * 0.6 ** (len(way) - 1), way) for way in trips]
        self._commit(max(choices, key=lambda choice: choice[0])[1])

    def _backing(self, unit: Unit) -> Order | None:
        """The most useful support for one of its own units."""
        sit, near = self.sit, self.sit.board.touch[unit.kind][unit.location]
        choices: list[tuple[float, Order]] = []
        for own in sorted(sit.forces(self.power)):
            order = self.orders.get(own.province)
            target = order.target if type(order) is Move else own.province
            victim = sit.units.get(target) if type(order) is Move else None
            danger = self.outlook.threat(target) + 2 * bool(victim and victim.power != self.power)
            if own is not unit and target in near and danger and not (victim and victim.power == unit.power):
                support = self._legal(Support(unit.province, own.province, target if type(order) is Move else None))
                choices += [(danger * (1 + sit.board.vp.get(target, 0)), support)] if support else []
        return max(choices, key=lambda choice: choice[0])[1] if choices else None

    def _spend_the_rest(self) -> None:
        """Back up the votes that an attack rests on, then buy support wherever it may help."""
        dp = self.sit.variant.dp
        for order in list(self.votes):
            if self._can_vote([order]) and not (dp and dp.unit_cap == 1):
                self._vote(order)
        for unit in list(self.neutrals.values()):
            if self.points and (support := self._backing(unit)) and self._can_vote([support]):
                self._vote(support)

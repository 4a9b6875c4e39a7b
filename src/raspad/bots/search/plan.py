"""Holds one power's orders and votes for a movement phase, and keeps them consistent as they change."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from raspad.bots.search.options import Idea, Options, orders_in
from raspad.bots.search.trials import OrderSet
from raspad.bots.strategist.movement import OCCUPANT_DANGER
from raspad.judge.votes.budget import Budget
from raspad.judge.votes.restrictions import deceived_power
from raspad.model.orders import Convoy, Hold, Move, Order, Support, Vote


class Plan:
    """One power's plan, in which every unit has a legal order and every vote counts in full. It is immutable."""

    def __init__(self, options: Options, orders: Mapping[str, Order], votes: Mapping[Order, int]) -> None:
        self.options = options
        self.orders = orders
        self.votes = votes

    @classmethod
    def of(cls, options: Options, order_set: OrderSet = ()) -> "Plan":
        """Make a plan from the legal ones among these orders and votes, together with the fixed orders."""
        legal = [options.legal(order) for order in orders_in(order_set)]
        holding = cls(options, {at: Hold(at) for at in options.units}, {})
        return holding.changed([order for order in legal if order])

    @cached_property
    def order_set(self) -> tuple[Order | Vote, ...]:
        return *self.orders.values(), *(Vote(points, order) for order, points in self.votes.items())

    @cached_property
    def key(self) -> frozenset[Order | Vote]:
        return frozenset(self.order_set)

    def destination(self, at: str) -> str:
        order = self.orders[at]
        return order.target if isinstance(order, Move) else at

    def changed(self, idea: Idea) -> "Plan":
        """Return a plan with the idea's orders.

        Orders that they make pointless go, and the freed units give support.
        """
        options = self.options
        own = {order.at: order for order in idea if order.at in options.units} | options.fixed_orders
        entered = {order.target for order in own.values() if isinstance(order, Move)}
        orders = {
            at: Hold(at) if isinstance(order, Move) and order.target in entered else order
            for at, order in self.orders.items()
        }
        edit = _PlanEdit(options, orders | own)
        edit.vote([order for order in idea if order.at in options.neutrals], self.votes)
        edit.drop_the_pointless()
        edit.employ_the_idle()
        edit.spend_the_rest()
        return Plan(options, edit.orders, edit.votes)


class _PlanEdit:
    """A mutable copy of a plan, used while one change is made."""

    def __init__(self, options: Options, orders: dict[str, Order]) -> None:
        self.options = options
        self.sit = options.sit
        self.orders = orders
        self.votes: dict[Order, int] = {}
        self._wanted: list[Order] = []

    def vote(self, new: Idea, old: Mapping[Order, int]) -> None:
        """Give each vote a point while points remain, new votes first. A vote named twice gets a second point."""
        options = self.options
        if not options.neutrals:
            return
        fixed = [order for order, points in options.fixed_votes.items() for _ in range(points)]
        promised = {self.sit.units[order.at].power for order in fixed}
        for at, order in self.orders.items():
            if promised and at not in options.fixed_orders and deceived_power(self.sit, order) in promised:
                self.orders[at] = Hold(at)
        chosen = {order.at: order for order in (*old, *new, *fixed)}
        kept = [order for order in old if order not in new]
        free = [order for order in (*new, *kept) if chosen[order.at] == order and self._is_useful(order)]
        self._wanted = [*fixed, *(order for order in free if order not in options.fixed_votes)]
        self._pay()

    def _pay(self) -> None:
        sit = self.sit
        deceived = {deceived_power(sit, order) for order in self.orders.values()}
        budget = Budget(sit, self.options.power)
        self.votes = {}
        for order in self._wanted:
            if not budget.left:
                return
            unit = sit.units[order.at]
            if unit.power not in deceived and budget.room_for(unit):
                budget.spend(unit, 1)
                self.votes[order] = self.votes.get(order, 0) + 1

    def _is_useful(self, order: Order) -> bool:
        """Return whether the own unit that this order helps is doing what the order expects."""
        if not isinstance(order, Support | Convoy) or order.origin not in self.orders:
            return True
        helped = self.orders[order.origin]
        if isinstance(order, Support) and order.to is None:
            return not isinstance(helped, Move)
        if not isinstance(helped, Move) or helped.target != order.target:
            return False
        return isinstance(order, Support) or order.at in helped.path or not helped.path

    def _is_stranded(self, move: Move) -> bool:
        """Return whether a unit that this move needs for its convoy is doing something else."""
        known = (*self.orders.values(), *self.votes, *self.options.offered)
        convoys = [order for order in known if type(order) is Convoy]
        links = [order.at for order in convoys if order.origin == move.at and order.target == move.target]
        if move.path:
            return not set(move.path).issubset(links)
        return not self.sit.network.route(move.at, move.target, links)

    def _is_blocked(self, move: Move) -> bool:
        """Return whether an own unit is in the way, and either stays or comes head on."""
        other = self.orders.get(move.target)
        if not isinstance(other, Move):
            return other is not None
        return other.target == move.at and not (move.asks_for_convoy or other.asks_for_convoy)

    def _futile_moves(self, places: Iterable[str]) -> list[Move]:
        moves = [order for order in map(self.orders.get, places) if type(order) is Move]
        return [move for move in moves if self._is_blocked(move) or (move.asks_for_convoy and self._is_stranded(move))]

    def drop_the_pointless(self) -> None:
        free = [at for at in self.orders if at not in self.options.fixed_orders]
        while futile := self._futile_moves(free):
            self.orders.update({move.at: Hold(move.at) for move in futile})
        for at in free:
            if not self._is_useful(self.orders[at]):
                self.orders[at] = Hold(at)

    def employ_the_idle(self) -> None:
        options = self.options
        idle = [at for at, order in self.orders.items() if type(order) is Hold and at not in options.fixed_orders]
        if not idle:
            return
        voted_on = {self.sit.units[order.at].power for order in self.votes}
        for _, origin, to in self._needs():
            for helper in options.helpers.get(to or origin, ()):
                if helper not in idle or not (support := options.support(helper, origin, to)):
                    continue
                if deceived_power(self.sit, support) not in voted_on:
                    self.orders[helper] = support
                    idle.remove(helper)

    def _needs(self) -> list[tuple[float, str, str | None]]:
        """List the units that could use support, with their targets, the neediest first."""
        sit, needs = self.sit, []
        for at, order in self.orders.items():
            to = order.target if isinstance(order, Move) else None
            danger = self.options.outlook.threat(to or at)
            if to in sit.units and to not in self.orders:
                danger += OCCUPANT_DANGER
            if danger:
                needs.append((danger * (1 + sit.board.vp.get(to or at, 0)), at, to))
        return sorted(needs, key=lambda need: need[0], reverse=True)

    def spend_the_rest(self) -> None:
        """Spend the remaining DP: a second point on each vote, then new supports, then more
        points."""
        options = self.options
        if not options.neutrals:
            return
        held = [order for order in self._wanted if order in self.votes]
        held = [order for order in held if order in options.fixed_votes or self._is_useful(order)]
        each = list(dict.fromkeys(held))
        self._wanted = held + each
        allotment = self.sit.allotment(options.power)
        if len(self._wanted) < allotment:
            extras = self._extra_supports({order.at for order in each})
            self._wanted += extras + (each + extras) * allotment
        self._pay()

    def _extra_supports(self, engaged: set[str]) -> list[Order]:
        options = self.options
        extras: dict[str, Order] = {}
        for _, origin, to in self._needs():
            for helper in options.helpers.get(to or origin, ()):
                is_free = helper in options.neutrals and helper not in engaged and helper not in extras
                if is_free and (support := options.support(helper, origin, to)):
                    extras[helper] = support
        return list(extras.values())

"""Holds one power's orders and votes for a movement phase, and keeps them consistent as they change."""

from operator import itemgetter

from raspad.bots.search.options import Idea, Options, orders_in
from raspad.bots.search.trials import OrderSet
from raspad.bots.strategist.movement import OCCUPANT_DANGER
from raspad.judge.votes.restrictions import deceived_power
from raspad.model.orders import Convoy, Hold, Move, Order, Support
from raspad.model.vote import Vote


class Plan:
    """One power's plan, in which every unit has a legal order and every vote counts in full. It is immutable."""

    def __init__(self, options: Options, orders: dict[str, Order], votes: dict[Order, int]) -> None:
        self.options = options
        self.orders = orders
        self.votes = votes
        parts: list[Order | Vote] = list(orders.values())
        parts += [Vote(points, order) for order, points in votes.items()]
        self.order_set = tuple(parts)
        self._changed_cache: dict[tuple[Order, ...], Plan] = {}  # a search has the same idea again and again

    @classmethod
    def of(cls, options: Options, order_set: OrderSet = ()) -> "Plan":
        """Make a plan from the legal ones among these orders and votes, together with the fixed orders."""
        legal = [options.legal(order) for order in orders_in(order_set)]
        holding = cls(options, {at: Hold(at) for at in options.units}, {})
        return holding.changed([order for order in legal if order])

    @property
    def key(self) -> frozenset[Order | Vote]:
        return frozenset(self.order_set)

    def destination(self, at: str) -> str:
        order = self.orders[at]
        return order.target if isinstance(order, Move) else at

    def changed(self, idea: Idea) -> "Plan":
        """Return a plan with the idea's orders.

        Orders that they make pointless go, and the freed units give support.
        """
        key = tuple(idea)
        plan = self._changed_cache.get(key)
        if plan is None:
            plan = self._changed_cache[key] = self._with(idea)
        return plan

    def _with(self, idea: Idea) -> "Plan":
        options = self.options
        own = {order.at: order for order in idea if order.at in options.units}
        own.update(options.fixed_orders)
        entered = [order.target for order in own.values() if isinstance(order, Move)]
        orders = self.orders.copy()
        if entered:
            for at, order in self.orders.items():
                if isinstance(order, Move) and order.target in entered:
                    orders[at] = Hold(at)
        orders.update(own)
        edit = _PlanEdit(options, orders)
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
        self._wanted: list[Order] = []  # each vote, once for each point that it is to get, the most wanted first
        self._needs: list[tuple[int, str, str | None]] | None = None

    def vote(self, new: Idea, old: dict[Order, int]) -> None:
        """Give each vote a point while points remain, new votes first. A vote named twice gets a second point."""
        options = self.options
        if not options.neutrals:
            return
        fixed = [order for order, points in options.fixed_votes.items() for _ in range(points)]
        if fixed:
            self._keep_promises({self.sit.units[order.at].power for order in fixed})
        wanted = list(old)
        if new or fixed:
            chosen = {order.at: order for order in (*old, *new, *fixed)}
            wanted = [*new, *[order for order in old if order not in new]]
            wanted = [order for order in wanted if chosen[order.at] == order and order not in fixed]
        self._wanted = fixed + [order for order in wanted if self._is_useful(order)]
        self._pay()

    def _keep_promises(self, voted_on: set[str]) -> None:
        """Cancel each order that would void a fixed vote on these powers (§9.1)."""
        for at, order in self.orders.items():
            if at not in self.options.fixed_orders and deceived_power(self.sit, order) in voted_on:
                self.orders[at] = Hold(at)

    def _pay(self) -> None:
        sit, wanted = self.sit, self._wanted
        self.votes = {}
        if not wanted:
            return
        for order in self.orders.values():
            if deceived := deceived_power(sit, order):
                wanted = [vote for vote in wanted if sit.units[vote.at].power != deceived]
        for index in self.options.affordable(tuple([vote.at for vote in wanted])):
            self.votes[wanted[index]] = self.votes.get(wanted[index], 0) + 1

    def _is_useful(self, order: Order) -> bool:
        """Return whether the own unit that this order helps is doing what the order expects."""
        if not isinstance(order, (Support, Convoy)) or order.origin not in self.orders:
            return True
        helped = self.orders[order.origin]
        if isinstance(order, Support) and order.to is None:
            return not isinstance(helped, Move)
        if not isinstance(helped, Move) or helped.target != order.target:
            return False
        return isinstance(order, Support) or order.at in helped.path or not helped.path

    def _is_stranded(self, move: Move) -> bool:
        """Return whether a unit that this move needs for its convoy is doing something else."""
        links = [
            order.at
            for order in [*self.orders.values(), *self.votes, *self.options.offered]
            if isinstance(order, Convoy) and order.origin == move.at and order.target == move.target
        ]
        if move.path:
            return not set(move.path).issubset(links)
        return not self.sit.network.route(move.at, move.target, links)

    def _is_blocked(self, move: Move) -> bool:
        """Return whether an own unit is in the way, and either stays or comes head on."""
        other = self.orders.get(move.target)
        if not isinstance(other, Move):
            return other is not None
        return other.target == move.at and not (move.asks_for_convoy or other.asks_for_convoy)

    def _futile_moves(self) -> list[str]:
        return [
            at
            for at, order in self.orders.items()
            if isinstance(order, Move)
            and (self._is_blocked(order) or (order.asks_for_convoy and self._is_stranded(order)))
            and at not in self.options.fixed_orders
        ]

    def drop_the_pointless(self) -> None:
        while futile := self._futile_moves():
            for at in futile:
                self.orders[at] = Hold(at)
        for at, order in self.orders.items():
            if not self._is_useful(order) and at not in self.options.fixed_orders:
                self.orders[at] = Hold(at)

    def employ_the_idle(self) -> None:
        options = self.options
        idle = [at for at, order in self.orders.items() if type(order) is Hold and at not in options.fixed_orders]
        if not idle:
            return
        voted_on = {self.sit.units[order.at].power for order in self.votes}
        for _, origin, to in self._neediest():
            for helper in options.helpers.get(to or origin, []):
                if helper not in idle or not (support := options.support(helper, origin, to)):
                    continue
                if deceived_power(self.sit, support) not in voted_on:
                    self.orders[helper] = support
                    idle.remove(helper)

    def _neediest(self) -> list[tuple[int, str, str | None]]:
        """List the units that could use support, with their targets, the neediest first. The moves must be settled."""
        if self._needs is None:
            sit, outlook = self.sit, self.options.outlook
            needs: list[tuple[int, str, str | None]] = []
            for at, order in self.orders.items():
                to = order.target if isinstance(order, Move) else None
                if to and to in sit.units and sit.units[to].invulnerable:
                    continue  # a support would turn this cut into a violation (§11.6.1)
                danger = outlook.threat(to or at)
                if to in sit.units and to not in self.orders:
                    danger += OCCUPANT_DANGER
                if danger:
                    needs.append((danger * (1 + sit.board.vp.get(to or at, 0)), at, to))
            self._needs = sorted(needs, key=itemgetter(0), reverse=True)
        return self._needs

    def spend_the_rest(self) -> None:
        """Spend the remaining DP: a second point on each vote, then new supports, then more points."""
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
        for _, origin, to in self._neediest():
            for helper in options.helpers.get(to or origin, []):
                is_free = helper in options.neutrals and helper not in engaged and helper not in extras
                if is_free and (support := options.support(helper, origin, to)):
                    extras[helper] = support
        return list(extras.values())

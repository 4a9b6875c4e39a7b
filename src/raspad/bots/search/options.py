"""Lists the legal orders and votes that the searcher considers for one power in a movement phase."""

from collections.abc import Collection, Sequence

from raspad.bots.search.trials import OrderSet, Scenario
from raspad.bots.strategist.outlook import Outlook
from raspad.bots.strategist.reach import MOST_CONVOY_LINKS, reach_of
from raspad.judge.vetting import vet
from raspad.judge.votes.budget import Budget
from raspad.model.frozen import EMPTY
from raspad.model.lines import Fault
from raspad.model.orders import Convoy, Move, Order, Support
from raspad.model.units import ARMY, Unit
from raspad.model.vote import Vote

Idea = Sequence[Order]  # orders that belong together; an order for a neutral unit stands for a vote on it


def orders_in(order_set: OrderSet) -> list[Order]:
    """List the orders in the set, including those that it votes for."""
    orders = [part.order if isinstance(part, Vote) else part for part in order_set]
    return [order for order in orders if not isinstance(order, str)]


class Options:
    """The orders open to one power.

    The orders `given` for it are a fixed part of every plan. No other move enters a province in `kept_empty`.
    """

    def __init__(self, outlook: Outlook, given: Scenario = EMPTY, kept_empty: Collection[str] = ()) -> None:
        sit = self.sit = outlook.sit
        self.outlook = outlook
        self.power = outlook.power
        reach = reach_of(sit, self.power)
        self.units = reach.units
        self.neutrals = reach.neutrals
        self.helpers = reach.beside  # by province: the units that border it, and that the power can order or vote on
        self._links = reach.links
        self.kept_empty = kept_empty
        self._legal_cache: dict[Order, Order | None] = {}
        self._support_cache: dict[tuple[str, str, str | None], Order | None] = {}
        self._voyage_cache: dict[tuple[str, str], Idea] = {}
        self._payment_cache: dict[tuple[str, ...], list[int]] = {}
        self.fixed_orders: dict[str, Order] = {}
        self.fixed_votes: dict[Order, int] = {}
        self._fix(given.get(self.power, ()))
        self.offered = [order for plan in given.values() for order in orders_in(plan)]  # every power's given orders
        self.steps = {at: self.moves_of(unit) for at, unit in self.units.items()}  # into adjacent provinces
        self.steps_into = self._steps_by_target()
        self.landings = self._find_landings()

    def _fix(self, given: OrderSet) -> None:
        for part in given:
            order, points = (part.order, part.points) if isinstance(part, Vote) else (part, 0)
            if isinstance(order, str) or order.at not in self.sit.units:
                continue
            if isinstance(legal := vet(self.sit, self.power, order, points), Fault):
                continue
            if points:
                self.fixed_votes[legal] = self.fixed_votes.get(legal, 0) + points
            elif legal.at in self.units:
                self.fixed_orders[legal.at] = legal

    def legal(self, order: Order) -> Order | None:
        """Return the order as the judge reads it back, or None if it is illegal or enters a province kept empty."""
        if legal := self._legal_cache.get(order):
            return legal
        if order not in self._legal_cache:
            verdict = vet(self.sit, self.power, order, points=0 if order.at in self.units else 1)
            legal = None if isinstance(verdict, Fault) or self._enters_kept_empty(verdict) else verdict
            self._legal_cache[order] = legal
        return legal

    def _enters_kept_empty(self, order: Order) -> bool:
        return isinstance(order, Move) and order.target in self.kept_empty

    def support(self, helper: str, origin: str, to: str | None) -> Order | None:
        key = (helper, origin, to)
        if key not in self._support_cache:
            self._support_cache[key] = self.legal(Support(helper, origin, to))
        return self._support_cache[key]

    def affordable(self, places: tuple[str, ...]) -> list[int]:
        """Spend a point on each of these neutral units in turn. Return the indexes of those that the budget allows."""
        paid = self._payment_cache.get(places)
        if paid is None:
            paid = self._payment_cache[places] = []
            budget = Budget(self.sit, self.power)
            for index, at in enumerate(places):
                if not budget.left:
                    break
                if budget.room_for(self.sit.units[at]):
                    budget.spend(self.sit.units[at], 1)
                    paid.append(index)
        return paid

    def moves_of(self, unit: Unit) -> list[Move]:
        wanted = [Move(unit.province, to) for to in sorted(self.sit.board.steps[unit.kind][unit.location])]
        return [move for move in map(self.legal, wanted) if isinstance(move, Move)]

    def _steps_by_target(self) -> dict[str, list[Move]]:
        """Map each province to the adjacent moves into it, leaving out stationary units."""
        found: dict[str, list[Move]] = {}
        for at, moves in self.steps.items():
            if not self.units[at].stationary:
                for move in moves:
                    found.setdefault(move.target, []).append(move)
        return found

    def _find_landings(self) -> dict[str, list[str]]:
        """Map each own army to the provinces that it might reach by a short convoy."""
        network = self.sit.network.among(self._links)
        found: dict[str, list[str]] = {}
        for at, unit in self.units.items():
            if unit.kind == ARMY and (links := network.beside(at)):
                shore = {province for link in links for province in network.shore_of(link)}
                found[at] = sorted(shore - self.sit.board.seas - self.sit.board.steps[ARMY][at] - {at})
        return {at: shore for at, shore in found.items() if shore}

    def voyage(self, origin: str, target: str) -> Idea:
        """Return an army's move by convoy, then the convoy orders that it needs. Empty if there is no route."""
        if (origin, target) not in self._voyage_cache:
            self._voyage_cache[origin, target] = self._find_voyage(origin, target)
        return self._voyage_cache[origin, target]

    def _find_voyage(self, origin: str, target: str) -> Idea:
        lent = [order.at for order in self.offered if order == Convoy(order.at, origin, target)]
        path = self.sit.network.route(origin, target, lent) if lent else None
        path = path or self.sit.network.route(origin, target, [*self._links, *lent])
        if not path or len(path) > MOST_CONVOY_LINKS:
            return ()
        wanted: list[Order] = [Move(origin, target, path)]
        wanted += [Convoy(link, origin, target) for link in path if link not in lent]
        legal = [order for order in map(self.legal, wanted) if order]
        return legal if len(legal) == len(wanted) else ()

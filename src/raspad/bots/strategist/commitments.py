"""Tracks the orders and votes that the strategist has chosen so far in a movement phase, and what remains open."""

from collections.abc import Iterator, Sequence

from raspad.bots.strategist.outlook import Outlook
from raspad.judge.choices import votable_units
from raspad.judge.legality import check_movement
from raspad.judge.votes.budget import Budget
from raspad.judge.votes.restrictions import deceived_power
from raspad.model.board import province_of
from raspad.model.lines import Fault
from raspad.model.orders import Convoy, Hold, Move, Order, Vote
from raspad.model.units import ARMY, Unit

MOST_CONVOY_LINKS = 3
POINTS_PER_VOTE = 1


class Commitments:
    """The strategist's choices so far. An order for a neutral unit stands for a vote on it."""

    def __init__(self, outlook: Outlook) -> None:
        sit, power = outlook.sit, outlook.power
        self.outlook = outlook
        self.sit = sit
        self.free = {unit.province: unit for unit in sorted(sit.forces(power))}  # own units with no order yet
        self.staying: set[str] = set()  # units that keep their province, and can still support or convoy
        self.claimed: set[str] = set()  # provinces where own units will stand
        self.orders: dict[str, Order] = {}
        self.neutrals = {unit.province: unit for unit in votable_units(sit, power)}  # those not yet voted on
        self.votes: dict[Order, int] = {}
        self.budget = Budget(sit, power)
        self._deceived: set[str] = set()
        self._voted_on: set[str] = set()
        self._links = self._find_links()

    def submission(self) -> list[Order | Vote]:
        votes = [Vote(points, order) for order, points in self.votes.items()]
        return [*self.orders.values(), *votes]

    def is_vote(self, order: Order) -> bool:
        return self.sit.units[order.at].neutral

    def can_move(self, unit: Unit) -> bool:
        return unit.province in self.free and unit.province not in self.staying

    def keep_in_place(self, province: str) -> None:
        self.staying.add(province)
        self.claimed.add(province)

    def add(self, orders: Sequence[Order]) -> None:
        for order in orders:
            if self.is_vote(order):
                self._add_vote(order)
            elif isinstance(order, Hold) and order.at not in self.staying:
                self.keep_in_place(order.at)  # the unit may yet find something to support
            else:
                self._add_order(order)
        self._links = self._find_links()

    def _add_order(self, order: Order) -> None:
        del self.free[order.at]
        self.orders[order.at] = order
        self.claimed.add(order.target if isinstance(order, Move) else order.at)
        if deceived := deceived_power(self.sit, order):
            self._deceived.add(deceived)

    def _add_vote(self, order: Order) -> None:
        unit = self.sit.units[order.at]
        self.neutrals.pop(order.at, None)
        self.votes[order] = self.votes.get(order, 0) + POINTS_PER_VOTE
        self.budget.spend(unit, POINTS_PER_VOTE)
        self._voted_on.add(unit.power)

    def votes_would_count(self, orders: Sequence[Order]) -> bool:
        """Return whether every vote, old and new, would count in full if these were added."""
        budget = self.budget.copy()
        deceived, voted_on = set(self._deceived), set(self._voted_on)
        for order in orders:
            unit = self.sit.units[order.at]
            if unit.neutral:
                if budget.room_for(unit) < POINTS_PER_VOTE:
                    return False
                budget.spend(unit, POINTS_PER_VOTE)
                voted_on.add(unit.power)
            elif power := deceived_power(self.sit, order):
                deceived.add(power)
        return deceived.isdisjoint(voted_on)

    def if_legal(self, order: Order) -> Order | None:
        verdict = check_movement(self.sit, self.sit.units[order.at], order)
        return None if isinstance(verdict, Fault) else verdict

    def approaches(self, target: str) -> Iterator[list[Order]]:
        """Yield, for each free unit that could reach the target, its move and then any convoys that it needs."""
        for unit in self.free.values():
            if not self.can_move(unit) or unit.province == target:
                continue
            if move := self._step(unit, target):
                if self.votes_would_count([move]):
                    yield [move]
            elif voyage := self.voyage(unit, target):
                yield voyage

    def _step(self, unit: Unit, target: str) -> Move | None:
        """Return the unit's move to an adjacent target, taking the better coast if there are two."""
        board = self.sit.board
        if target not in board.touch[unit.kind][unit.location]:
            return None
        coasts = sorted(to for to in board.steps[unit.kind][unit.location] if province_of(to) == target)
        return Move(unit.province, max(coasts, key=lambda to: self.outlook.pull(unit.kind, to)))

    def voyage(self, unit: Unit, target: str) -> list[Order] | None:
        """Return an army's move by convoy and then each convoy order, or None if the convoy cannot be arranged."""
        if unit.kind != ARMY or self._links.isdisjoint(self.sit.network.beside(unit.province)):
            return None
        path = self.sit.network.route(unit.province, target, self._links)
        if not path or len(path) > MOST_CONVOY_LINKS:
            return None
        wanted: list[Order] = [Move(unit.province, target, path)]
        wanted += [Convoy(link, unit.province, target) for link in path]
        legal = [order for order in map(self.if_legal, wanted) if order]
        return legal if len(legal) == len(wanted) and self.votes_would_count(legal) else None

    def _find_links(self) -> set[str]:
        """Return the units that could still be ordered, or voted, to convoy."""
        places = [*self.free, *self.neutrals] if self.budget.left else self.free
        return set(places).intersection(self.sit.network.shores)

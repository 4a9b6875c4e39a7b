"""Tracks the orders and votes that the strategist has chosen so far in a movement phase, and what remains open."""

from collections.abc import Sequence
from typing import Final

from raspad.bots.strategist.outlook import Outlook
from raspad.bots.strategist.reach import reach_of
from raspad.judge.votes.budget import Budget
from raspad.judge.votes.restrictions import deceived_power
from raspad.model.board import province_of
from raspad.model.orders import Hold, Move, Order
from raspad.model.units import Unit
from raspad.model.vote import Vote

POINTS_PER_VOTE: Final = 1


class Commitments:
    """The strategist's choices so far. An order for a neutral unit stands for a vote on it."""

    def __init__(self, outlook: Outlook) -> None:
        sit, power = outlook.sit, outlook.power
        self.outlook = outlook
        self.sit = sit
        self.reach = reach_of(sit, power)
        self.free = dict(self.reach.units)  # own units with no order yet
        self.staying: set[str] = set()  # units that keep their province, and can still support or convoy
        self.claimed: set[str] = set()  # provinces where own units will stand
        self.orders: dict[str, Order] = {}
        self.neutrals = dict(self.reach.neutrals)  # those not yet voted on
        self.votes: dict[Order, int] = {}
        self.budget = Budget(sit, power)
        self._deceived: set[str] = set()
        self._voted_on: set[str] = set()
        self._links = set(self.reach.links)  # the units that could still be ordered, or voted, to convoy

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

    def _add_order(self, order: Order) -> None:
        del self.free[order.at]
        self._links.discard(order.at)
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
        self._links.discard(order.at)
        if not self.budget.left:
            self._links.difference_update(self.neutrals)

    def limits_on_votes(self) -> tuple[int, int]:
        """Return a value that changes whenever the answers of `votes_would_count` may."""
        return self.budget.left, len(self._deceived)

    def votes_would_count(self, orders: Sequence[Order]) -> bool:
        """Return whether every vote, old and new, would count in full if these were added."""
        if not self.reach.neutrals:
            return not any(self.is_vote(order) for order in orders)
        neutrals: list[Unit] = []
        deceived = set(self._deceived)
        for order in orders:
            unit = self.sit.units[order.at]
            if unit.neutral:
                neutrals.append(unit)
            elif power := deceived_power(self.sit, order):
                deceived.add(power)
        if len(neutrals) * POINTS_PER_VOTE > self.budget.left or not deceived.isdisjoint(self._voted_on):
            return False
        budget = self.budget
        for number, unit in enumerate(neutrals, start=1):
            if unit.power in deceived or budget.room_for(unit) < POINTS_PER_VOTE:
                return False
            if number < len(neutrals):
                budget = budget.copy()
                budget.spend(unit, POINTS_PER_VOTE)
        return True

    def helpers(self, province: str) -> list[Unit]:
        """List the units beside a province that could still be given an order, or a vote. Own units come first."""
        neutrals = self.neutrals if self.budget.left else {}
        return [self.sit.units[at] for at in self.reach.beside.get(province, []) if at in self.free or at in neutrals]

    def approaches(self, target: str) -> list[list[Order]]:
        """List, for each free unit that could reach the target, its move and then any convoys that it needs."""
        found: list[list[Order]] = []
        for unit in self.reach.comers.get(target, []):
            if not self.can_move(unit):
                continue
            if move := self._step(unit, target):
                if self.votes_would_count([move]):
                    found.append([move])
            elif voyage := self.voyage(unit, target):
                found.append(voyage)
        return found

    def _step(self, unit: Unit, target: str) -> Move | None:
        """Return the unit's move to an adjacent target, taking the better coast if there are two."""
        board = self.sit.board
        if target not in board.touch[unit.kind][unit.location]:
            return None
        steps = board.steps[unit.kind][unit.location]
        if target in steps:
            return Move(unit.province, target)
        coasts = sorted(to for to in steps if province_of(to) == target)
        pulls = [self.outlook.pull(unit.kind, to) for to in coasts]
        return Move(unit.province, coasts[pulls.index(max(pulls))])

    def voyage(self, unit: Unit, target: str) -> list[Order]:
        """Return an army's move by convoy and then each convoy order. It is empty if that cannot be arranged."""
        orders = self.reach.voyage(unit.province, target, self._links)
        return orders if orders and self.votes_would_count(orders) else []

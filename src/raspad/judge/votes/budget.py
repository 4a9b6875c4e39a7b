"""Works out what one player's votes are worth. It needs no other player's orders (§5.2, §11.4.1; DP1-DP8)."""

from collections.abc import Sequence

from raspad.judge.situation import Situation
from raspad.judge.votes.restrictions import deception_faults
from raspad.model.lines import Fault, Line
from raspad.model.orders import Order
from raspad.model.rules import Overspend
from raspad.model.units import Unit


class Ballot:
    """One vote line. Secret: only its voter and the GM may see it."""

    __slots__ = ("counted", "fault", "line", "order")

    def __init__(self, line: Line, order: Order, counted: int, fault: Fault | None) -> None:
        self.line = line
        self.order = order
        self.counted = counted
        self.fault = fault  # why it counted for less than was written


class Budget:
    """One player's Diplomacy Points, as it spends them."""

    def __init__(self, sit: Situation, power: str) -> None:
        self._sit = sit
        self._power = power
        self.allotment = sit.allotment(power)
        self.left = self.allotment
        self._spent_on_power: dict[str, int] = {}
        self._spent_on_unit: dict[str, int] = {}

    def copy(self) -> "Budget":
        twin = Budget(self._sit, self._power)
        twin.left = self.left
        twin._spent_on_power = dict(self._spent_on_power)
        twin._spent_on_unit = dict(self._spent_on_unit)
        return twin

    @property
    def caps_left(self) -> dict[str, int]:
        """Return what the player's Favor still allows it to spend on each nuclear power."""
        return {host.id: self._cap_left(host.id, slice_) for slice_, host in self._sit.variant.by_slice.items()}

    def _cap_left(self, host: str, slice_: str) -> int:
        return self._sit.favor(self._power, slice_) - self._spent_on_power.get(host, 0)

    def room_for(self, unit: Unit) -> int:
        """Return the most that the player can still put on this neutral unit."""
        points, _ = self.within_caps(unit, self.left)
        return points

    def within_caps(self, unit: Unit, points: int) -> tuple[int, Fault | None]:
        """Return as many of these points as the caps allow on this unit, and the cap that cut them."""
        variant, fault = self._sit.variant, None
        if unit.nuclear and (host := variant.powers[unit.power]).slice:
            room = self._cap_left(host.id, host.slice)
            if points > room:
                favor = self._sit.favor(self._power, host.slice)
                points, fault = room, Fault(f"your Favor with {host.called} caps you at {favor} DP", "§11.4.1")
        if variant.dp and variant.dp.unit_cap:
            room = variant.dp.unit_cap - self._spent_on_unit.get(unit.province, 0)
            if points > room:
                points, fault = room, Fault(f"at most {variant.dp.unit_cap} DP may go to one unit")
        return points, fault

    def spend(self, unit: Unit, points: int) -> None:
        self.left -= points
        self._spent_on_power[unit.power] = self._spent_on_power.get(unit.power, 0) + points
        self._spent_on_unit[unit.province] = self._spent_on_unit.get(unit.province, 0) + points


def pay(sit: Situation, power: str, lines: Sequence[Line]) -> list[Ballot]:
    """Pay for the votes among a power's lines."""
    if sit.variant.dp is None:
        return []
    votes = [line for line in lines if line.points]
    return pay_votes(sit, power, votes, deception_faults(sit, lines)) if votes else []


def pay_votes(sit: Situation, power: str, votes: list[Line], deceptions: dict[str, Fault]) -> list[Ballot]:
    """Pay for votes in written order. The one that overflows is clipped (DP1, DP2)."""
    budget = Budget(sit, power)
    ballots = []
    wanted = 0
    for line in votes:
        order = line.order
        if order is None:
            continue
        unit = sit.units[order.at]
        if void := line.fault or deceptions.get(unit.power):  # it uses no points (DP3)
            ballots.append(Ballot(line, order, 0, void))
            continue
        counted, fault = budget.within_caps(unit, line.points)
        wanted += counted
        if counted > budget.left:
            counted, fault = budget.left, Fault(f"you have only {budget.allotment} DP", "§5.2")
        budget.spend(unit, counted)
        ballots.append(Ballot(line, order, counted, fault))
    if wanted > budget.allotment and sit.variant.dp and sit.variant.dp.overspend == Overspend.FORFEIT:
        forfeit = Fault(f"you spent {wanted} of {budget.allotment} DP, which forfeits them all", "house rule")
        return [Ballot(paid.line, paid.order, 0, forfeit) if paid.counted else paid for paid in ballots]
    return ballots


def budget_after(sit: Situation, power: str, lines: Sequence[Line]) -> Budget:
    """Return the budget that is left once these lines' votes are paid for."""
    budget = Budget(sit, power)
    for ballot in pay(sit, power, lines):
        budget.spend(sit.units[ballot.order.at], ballot.counted)
    return budget

"""Diplomacy Points: paying for votes, counting them, and neutral units' defaults (§5.1, §9.1)."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from raspad.judge.situation import Situation
from raspad.model.lines import Fault, Line
from raspad.model.orders import Convoy, Move, Order, Support
from raspad.model.units import Unit
from raspad.model.variant import Variant

_ATTACKS = (Move, Support, Convoy)


class Ballot(NamedTuple):
    """One vote line. Secret: only its voter and the GM may see it."""

    line: Line
    order: Order
    counted: int
    fault: Fault | None  # why it counted for less than was written


def pay(sit: Situation, power: str, lines: Sequence[Line]) -> list[Ballot]:
    """What each of one player's votes is worth. Needs no other player's orders (DP1-DP8)."""
    dp = sit.variant.dp
    votes = [line for line in lines if line.points]
    if dp is None or not votes:
        return []
    deceived = _deceived(sit, lines) if dp.deception else {}
    left = allotment = sit.allotment(power)
    spent: dict[str, int] = {}  # by neutral power, and by unit
    ballots = []
    wanted = 0
    for line in votes:
        order = line.order
        assert order is not None
        unit = sit.units[order.at]
        fault, counted = line.fault, 0
        if fault is None and unit.power in deceived:
            name = sit.variant.power(unit.power).name
            fault = Fault(f"Deception: your own order '{deceived[unit.power]}' joins an attack on {name}", "§9.1")
        if fault is None:
            counted = line.points
            if unit.invulnerable and (patron := sit.variant.powers[unit.power]).slice:
                favor = sit.favor(power, patron.slice)
                if counted > (room := favor - spent.get(unit.power, 0)):
                    counted, fault = room, Fault(f"your Favor with {patron.called} caps you at {favor} DP", "§11.4.1")
            if dp.unit_cap and counted > (room := dp.unit_cap - spent.get(unit.label, 0)):
                counted, fault = room, Fault(f"at most {dp.unit_cap} DP may go to one unit")
            wanted += counted
            if counted > left:
                counted, fault = left, Fault(f"you have only {allotment} DP", "§5.2")
            left -= counted
            if unit.invulnerable:
                spent[unit.power] = spent.get(unit.power, 0) + counted
            if dp.unit_cap:
                spent[unit.label] = spent.get(unit.label, 0) + counted
        ballots.append(Ballot(line, order, counted, fault))
    if dp.overspend == "forfeit" and wanted > allotment:
        forfeit = Fault(f"you spent {wanted} of {allotment} DP, which forfeits them all", "house rule")
        return [b._replace(counted=0, fault=forfeit) if b.counted else b for b in ballots]
    return ballots


def standing_orders(lines: Iterable[Line]) -> dict[str, Line]:
    """Each unit's line, in written order. Of two orders for one unit, the later stands."""
    standing: dict[str, Line] = {}
    for line in lines:
        if not line.points and line.order is not None and line.order.at:
            standing.pop(line.order.at, None)
            standing[line.order.at] = line
    return standing


def _deceived(sit: Situation, lines: Sequence[Line]) -> dict[str, str]:
    """The neutral powers that this player's own legal orders attack, with the order (§9.1)."""
    deceived = {}
    standing: dict[str, Line] = {}
    for line in lines:
        order = line.order
        if line.points or line.fault or not isinstance(order, _ATTACKS) or (type(order) is Support and not order.to):
            continue
        victim = sit.units.get(order.target)
        if victim and victim.neutral and not sit.variant.power(victim.power).mobile:
            standing = standing or standing_orders(lines)
            if standing[order.at] is line:
                deceived[victim.power] = line.text
    return deceived


def totals(ballots: Iterable[Ballot]) -> dict[str, dict[Order, int]]:
    """The points behind each order, by unit."""
    tallies: dict[str, dict[Order, int]] = {}
    for _, order, counted, _ in ballots:
        if counted:
            tally = tallies.setdefault(order.at, {})
            tally[order] = tally.get(order, 0) + counted
    return tallies


def leaders(tally: Mapping[Order, int]) -> list[Order]:
    most = max(tally.values())
    return [order for order, points in tally.items() if points == most]


@lru_cache(maxsize=32)
def _mutual(variant: Variant) -> list[tuple[Unit, Unit, Support]]:
    """Each paired minor's default, where a corrected border still allows it (§9.2.1)."""
    return [
        (unit, partner, Support(unit.province, partner.province))
        for pair in variant.pairs
        for unit, partner in (pair, pair[::-1])
        if partner.province in variant.board.touch[unit.kind][unit.location]
    ]


def neutral_orders(sit: Situation, ballots: Iterable[Ballot]) -> dict[str, Order]:
    """The winning orders. A tie for first, or no vote, leaves the default (§5.1.3, §9.2.1)."""
    orders: dict[str, Order] = {}
    units = sit.units
    for unit, partner, support in _mutual(sit.variant):
        if units.get(unit.province) == unit and units.get(partner.province) == partner:
            orders[unit.province] = support
    voted: dict[str, list[Ballot]] = {}
    for ballot in ballots:
        if ballot.counted:
            voted.setdefault(ballot.order.at, []).append(ballot)
    for at, own in voted.items():
        first = [own[0].order] if len(own) == 1 else leaders(totals(own)[at])
        if len(first) == 1:
            orders[at] = first[0]
    return orders


def fates(ballots: Sequence[Ballot]) -> list[str]:
    """For each ballot: won, lost, tied or void."""
    first = {at: leaders(tally) for at, tally in totals(ballots).items()}

    def fate(ballot: Ballot) -> str:
        if not ballot.counted:
            return "void"
        if ballot.order not in first[ballot.order.at]:
            return "lost"
        return "won" if len(first[ballot.order.at]) == 1 else "tied"

    return [fate(ballot) for ballot in ballots]

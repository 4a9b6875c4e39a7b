"""Counts everyone's votes, and gives the neutral units their orders (§5.1.3, §9.2.1)."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from raspad.judge.situation import Situation
from raspad.judge.votes.budget import Ballot
from raspad.model.orders import Order, Support
from raspad.model.units import Unit
from raspad.model.variant import Variant


class VoteFate(StrEnum):
    WON = "won"
    LOST = "lost"
    TIED = "tied"  # for first, so the unit took its default
    VOID = "void"


def neutral_orders(sit: Situation, ballots: Sequence[Ballot]) -> dict[str, Order]:
    """Return the neutral units' orders. A tie for first, or no vote, leaves the default (DP10)."""
    orders = _default_orders(sit)
    for at, cast in _by_unit(ballots).items():
        if len(cast) == 1:
            orders[at] = cast[0].order
        elif len(leaders := _most_voted(cast)) == 1:
            orders[at] = leaders[0]
    return orders


def fates(ballots: Sequence[Ballot]) -> list[VoteFate]:
    leaders = _leaders(ballots)

    def fate(ballot: Ballot) -> VoteFate:
        if not ballot.counted:
            return VoteFate.VOID
        first = leaders[ballot.order.at]
        if ballot.order not in first:
            return VoteFate.LOST
        return VoteFate.WON if len(first) == 1 else VoteFate.TIED

    return [fate(ballot) for ballot in ballots]


def _leaders(ballots: Sequence[Ballot]) -> dict[str, list[Order]]:
    """Return the orders with the most points, by unit."""
    return {at: _most_voted(cast) for at, cast in _by_unit(ballots).items()}


def _by_unit(ballots: Sequence[Ballot]) -> dict[str, list[Ballot]]:
    by_unit: dict[str, list[Ballot]] = {}
    for ballot in ballots:
        if ballot.counted:
            by_unit.setdefault(ballot.order.at, []).append(ballot)
    return by_unit


def _most_voted(ballots: list[Ballot]) -> list[Order]:
    tally: dict[Order, int] = {}
    most = 0
    for ballot in ballots:
        points = tally[ballot.order] = tally.get(ballot.order, 0) + ballot.counted
        if points > most:
            most = points
    return [order for order, points in tally.items() if points == most]


def _default_orders(sit: Situation) -> dict[str, Order]:
    """Return the default orders: the units of a pair support each other, and every other neutral holds (§9.2.1)."""
    orders: dict[str, Order] = {}
    for unit, partner, support in _mutual_supports(sit.variant):
        if sit.units.get(unit.province) == unit and sit.units.get(partner.province) == partner:
            orders[unit.province] = support
    return orders


@lru_cache(maxsize=32)
def _mutual_supports(variant: Variant) -> list[tuple[Unit, Unit, Support]]:
    supports = []
    for one, other in variant.pairs:
        for unit, partner in ((one, other), (other, one)):
            if partner.province in variant.board.touch[unit.kind][unit.location]:  # a GM may have removed the border
                supports.append((unit, partner, Support(unit.province, partner.province)))
    return supports

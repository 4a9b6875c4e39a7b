"""Lists the terms that two powers might agree on: a support, a pooled vote, an empty province, a common front.

In Winter the only terms are supports between embassies.
"""

from collections.abc import Iterator, Sequence

from raspad.bots.bargaining.duties import holdings, standing
from raspad.bots.deals import Proposal
from raspad.bots.strategist.outlook import Outlook
from raspad.judge.choices import votable_units
from raspad.judge.favor.embassy_orders import free_embassies, move_limit, supportable_spaces
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.orders import Move, Order, Support
from raspad.model.units import Unit
from raspad.model.vote import Vote

POOLED_POINTS = 1  # from each party
ALARM = 0.6  # a leader with this share of the VP that win must be stopped


def is_running_away(sit: Situation, power: str) -> bool:
    vp = sit.vp.get(power, 0)
    return vp >= ALARM * sit.variant.rules.victory and vp == max(sit.vp.values())


def played_with(sit: Situation, *powers: str) -> set[str]:
    """Return these powers, and all others that are played from their seats."""
    return set(powers).union(*(side for side in sit.variant.sides(sit.phase) if not set(side).isdisjoint(powers)))


def likely_foes(sit: Situation, power: str, partner: str) -> list[str]:
    """List the power's own neighbours that it would join this partner against, the likeliest first.

    That is one who is close to winning, or else the strongest that both border, and the strongest of all.
    """
    if is_running_away(sit, power) or is_running_away(sit, partner):
        return []
    friends = played_with(sit, power, partner)
    own = [other for other in neighbours(sit, power) if other not in friends]
    if leaders := [other for other in own if is_running_away(sit, other)]:
        return leaders
    shared = [other for other in own if contact(sit, partner, other)]
    return list(dict.fromkeys([*_strongest(sit, shared), *_strongest(sit, own)]))


def _strongest(sit: Situation, powers: Sequence[str]) -> list[str]:
    most = max([sit.vp.get(power, 0) for power in powers], default=0)
    return [power for power in powers if sit.vp.get(power, 0) == most]


def reach(sit: Situation, power: str) -> set[str]:
    """Return the provinces that the power's units border."""
    return {province for unit in sit.forces(power) for province in _beside(sit, unit)}


def sphere(sit: Situation, power: str) -> set[str]:
    """Return the provinces that the power holds or borders."""
    return reach(sit, power) | holdings(sit, power)


def contact(sit: Situation, one: str, other: str) -> int:
    """Count the provinces that both powers hold or border."""
    return len(sphere(sit, one) & sphere(sit, other))


def neighbours(sit: Situation, power: str) -> list[str]:
    """List the players that the power has any contact with."""
    own = sphere(sit, power)
    return [other for other in sit.survivors() if other != power and not own.isdisjoint(sphere(sit, other))]


def supports(mover: Outlook, helper: str) -> Iterator[Proposal]:
    sit = mover.sit
    for move in _attacks(mover, helper):
        for support in _backings(sit, helper, sorted(sit.forces(helper)), move):
            yield Proposal({mover.power: [move], helper: [support]})


def pooled_votes(mover: Outlook, helper: str) -> Iterator[Proposal]:
    sit = mover.sit
    shared = sorted(set(votable_units(sit, mover.power)) & set(votable_units(sit, helper)))
    for move in _attacks(mover, helper):
        for support in _backings(sit, helper, shared, move):
            vote = Vote(POOLED_POINTS, support)
            yield Proposal({mover.power: [move, vote], helper: [vote]})


def empty_provinces(sit: Situation, one: str, other: str) -> Iterator[Proposal]:
    for province in sorted(reach(sit, one) & reach(sit, other)):
        if province not in sit.units:
            yield Proposal(empty=[province])


def fronts(sit: Situation, power: str, partner: str) -> Iterator[Proposal]:
    for foe in likely_foes(sit, power, partner)[:1]:
        yield Proposal(against=foe)


def embassy_supports(sit: Situation, mover: str, helper: str) -> Iterator[Proposal]:
    """Yield the supports that the helper could give to the mover's embassies, to step inward (§11.5.1, §11.5.2)."""
    favor_map = sit.variant.favor_map
    assert favor_map
    origins = free_embassies(sit, mover) if move_limit(sit, mover) else []
    for at in free_embassies(sit, helper):
        for to in supportable_spaces(favor_map, at):
            for origin in origins:
                if to.favor > origin.favor and to in favor_map.steps[origin] and helper not in sit.holders(to):
                    support = standing(sit, helper, Support(at, origin, to, mover))
                    if support:
                        yield Proposal({mover: [Move(origin, to)], helper: [support]})


def joined(terms: Sequence[Proposal]) -> Proposal:
    orders: dict[str, list[Order | Vote]] = {}
    for term in terms:
        for power, part in term.orders.items():
            so_far = orders.setdefault(power, [])
            so_far += [order for order in part if order not in so_far]
    empty = [province for term in terms for province in term.empty]
    return Proposal(orders, empty, next((term.against for term in terms if term.against), None))


def _attacks(mover: Outlook, helper: str) -> Iterator[Move]:
    """Yield the mover's moves into centres that it wants, and that are not the helper's."""
    sit = mover.sit
    barred = {*holdings(sit, helper), *sit.centers_of(helper), *(unit.province for unit in sit.forces(mover.power))}
    for unit in sorted(sit.forces(mover.power)):
        for to in sorted(sit.board.steps[unit.kind][unit.location]):
            target = province_of(to)
            if target in mover.prizes and target not in barred and mover.is_safe(target) and not unit.stationary:
                move = standing(sit, mover.power, Move(unit.province, to))
                if isinstance(move, Move):
                    yield move


def _backings(sit: Situation, helper: str, units: Sequence[Unit], move: Move) -> Iterator[Order]:
    for unit in units:
        if move.target in _beside(sit, unit):
            support = Support(unit.province, move.at, move.target)
            if legal := standing(sit, helper, Vote(POOLED_POINTS, support) if unit.neutral else support):
                yield legal


def _beside(sit: Situation, unit: Unit) -> frozenset[str]:
    return sit.board.touch[unit.kind][unit.location]

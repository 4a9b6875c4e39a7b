"""Decides which convoys arrive: partial information, criss-cross attacks, then Szykman (§3.11).

Supporters and convoyers never move, so a convoy's fate depends on other convoys and nothing else.
An army is named by its origin throughout.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations

from raspad.judge.resolver.field import Attack, Crossing, Field
from raspad.model.board import distances
from raspad.model.rules import Paradox, in_tie_order

Armies = frozenset[str]
Arrivals = Mapping[Armies, bool]  # whether one army arrives, for each set of others that might fail


def settle_convoys(field: Field) -> None:
    """Fill in `absent`, `paradoxical` and `crossed`."""
    threatened = []
    for origin, route in field.routes.items():
        if route.path() is None:
            field.absent.add(origin)
        elif not route.links.isdisjoint(field.into):
            threatened.append(origin)
    doubtful = set(threatened)
    while doubtful:
        if not _settle_the_certain(field, doubtful):
            _settle_cycles(field, doubtful)
    for origin in threatened:
        if crossing := _criss_cross(field, field.attacks[origin], frozenset(field.absent)):
            field.crossed[origin] = crossing


def _survives(field: Field, army: Attack, hoped: Collection[str], feared: Collection[str], spared: str = "") -> bool:
    """Return whether the army still has a path. `hoped` and `feared` are as the attackers of its links see them."""
    assert army.route

    def falls(link: str) -> bool:
        return any(field.overcomes(attack, hoped, feared) for attack in field.into.get(link, ()))

    fallen = [link for link in army.route.links if link != spared and falls(link)]
    return not fallen or army.route.path(fallen) is not None


def _settle_the_certain(field: Field, doubtful: set[str]) -> bool:
    """Settle each convoy whose best and worst cases agree (DATC 5.E). Return whether any did."""
    count = len(doubtful)
    for origin in sorted(doubtful):
        army, perhaps_absent = field.attacks[origin], field.absent | doubtful
        if _survives(field, army, hoped=perhaps_absent, feared=field.absent):
            doubtful.remove(origin)
        elif not _survives(field, army, hoped=field.absent, feared=perhaps_absent):
            doubtful.remove(origin)
            field.absent.add(origin)
    return len(doubtful) < count


def _opponents(field: Field, army: Attack) -> Iterator[Attack]:
    """Yield the convoyed armies that attack a link of this army's path, while it attacks one of theirs."""
    assert army.route
    for link in sorted(army.route.links):
        for other in field.into.get(link, ()):
            if other.route and army.target in other.route.links and other.route.path():
                yield other


def _alone_breaks(field: Field, attacker: Attack, army: Attack, absent: Armies) -> bool:
    """Return whether this attack, and no other, breaks the army's only path."""
    return (
        field.overcomes(attacker, absent, absent)
        and not _survives(field, army, absent, absent)
        and _survives(field, army, absent, absent, spared=attacker.target)
    )


def _criss_cross(field: Field, army: Attack, absent: Armies) -> Crossing | None:
    """Find the army's criss-cross, if any: with both armies present, each would break the other's convoy (C1)."""
    for other in _opponents(field, army):
        pair = {army.origin, other.origin}
        if not pair.isdisjoint(field.paradoxical):
            continue
        rest = absent - pair
        if _alone_breaks(field, other, army, rest) and _alone_breaks(field, army, other, rest):
            return Crossing(other, ours=field.strength(army.origin, rest), theirs=field.strength(other.origin, rest))
    return None


def _arrives(field: Field, army: Attack, absent: Armies) -> bool:
    """Return whether the army's path holds, given exactly which convoys fail."""
    crossing = _criss_cross(field, army, absent)
    if crossing is None:
        return _survives(field, army, absent, absent)
    other = crossing.opponent
    rest = absent - {army.origin, other.origin}
    for winner, loser, against in ((army, other, crossing.theirs), (other, army, crossing.ours)):
        strength, _, _ = field.odds(winner, rest, rest)
        if strength <= against:  # C4
            continue
        without_loser = rest | {loser.origin}
        if _survives(field, winner, without_loser, without_loser):
            return army is winner
        # The loser was shielding the winner's own link. Answer so that no outcome is consistent (C7).
        if army is winner:
            return loser.origin not in absent
        return winner.origin in absent
    return True  # a tie: both arrive, and bounce (C5)


def _fighting_over(field: Field, army: Attack) -> set[str]:
    """Return the units that attack the army's links, or attack a supporter in the fight for one."""
    assert army.route
    attackers = {attack.origin for link in army.route.links for attack in field.into.get(link, ())}
    supporters = [support.at for at in attackers | army.route.links for support in field.backers.get(at, ())]
    cutters = {attack.origin for at in supporters for attack in field.into.get(at, ())}
    return attackers | cutters


def _subsets(armies: Collection[str]) -> Iterator[Armies]:
    for size in range(len(armies) + 1):
        yield from map(frozenset, combinations(sorted(armies), size))


def _arrivals(field: Field, army: Attack, doubtful: set[str]) -> Arrivals:
    near = _fighting_over(field, army)
    for other in _opponents(field, army):
        near |= _fighting_over(field, other)
    return {failing: _arrives(field, army, failing | field.absent) for failing in _subsets(near & doubtful)}


def _depends_on(arrivals: Arrivals) -> Armies:
    """Return the armies whose fate can change this one's (Z2)."""

    def matters(other: str) -> bool:
        return any(arrives != arrivals[failing | {other}] for failing, arrives in arrivals.items())

    candidates: Armies = max(arrivals, key=len)
    return frozenset(other for other in candidates if matters(other))


def _innermost_cycles(needs: Mapping[str, Armies]) -> set[Armies]:
    """Find the groups that depend on each other and on nobody else."""
    reach = {origin: frozenset(distances(needs, [origin])) for origin in needs}
    return {group for group in reach.values() if all(reach[member] == group for member in group)}


def _settle_cycles(field: Field, doubtful: set[str]) -> None:
    """Settle the cycles that depend on no other (Z2): by their one solution, else by Szykman (Z1)."""
    arrivals = {origin: _arrivals(field, field.attacks[origin], doubtful) for origin in doubtful}
    needs = {origin: _depends_on(arrivals[origin]) for origin in doubtful}

    def is_consistent(cycle: Armies, failing: Armies) -> bool:
        return failing == {origin for origin in cycle if not arrivals[origin][failing & needs[origin]]}

    for cycle in _innermost_cycles(needs):
        solutions = [failing for failing in _subsets(cycle) if is_consistent(cycle, failing)]
        if len(solutions) == 1:
            field.absent |= solutions[0]
            doubtful -= cycle
        else:
            stopped = _stopped_by_szykman(field, cycle)
            field.paradoxical |= stopped
            field.absent |= stopped
            doubtful -= stopped


def _stopped_by_szykman(field: Field, cycle: Armies) -> Armies:
    """Choose the armies to stop. §3.11.2 stops only the first and looks again (Z3); the DATC stops them all (Z6)."""
    if field.rules.paradox == Paradox.ONE_AT_A_TIME:
        return frozenset([min(cycle, key=lambda at: in_tie_order(field.rules.paradox_order, at, at))])
    return cycle

"""Decides which convoys arrive: partial information, criss-cross attacks, then Szykman (§3.11).

Supporters and convoyers never move, so a convoy's fate depends on other convoys and nothing else.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from raspad.judge.resolver.field import Attack, Field
from raspad.model.board import distances

Verdicts = Mapping[frozenset[str], bool]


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
        if not _narrow(field, doubtful):
            _break_cycles(field, doubtful)
    for origin in threatened:
        if crossing := _criss_cross(field, field.attacks[origin], frozenset(field.absent)):
            field.crossed[origin] = crossing


def _survives(field: Field, army: Attack, hoped: Collection[str], feared: Collection[str], spared: str = "") -> bool:
    """`hoped` and `feared` are as the attackers of its links see them."""
    assert army.route
    links = army.route.links - {spared}
    fallen = [at for at in links if any(field.overcomes(a, hoped, feared) for a in field.into.get(at, ()))]
    return not fallen or army.route.path(fallen) is not None


def _narrow(field: Field, doubtful: set[str]) -> bool:
    """Settle each convoy whose best and worst cases agree (DATC 5.E). False if there is none."""
    count = len(doubtful)
    for origin in sorted(doubtful):
        army, perhaps = field.attacks[origin], field.absent | doubtful
        if _survives(field, army, perhaps, field.absent):
            doubtful.remove(origin)
        elif not _survives(field, army, field.absent, perhaps):
            doubtful.remove(origin)
            field.absent.add(origin)
    return len(doubtful) < count


def _opponents(field: Field, army: Attack) -> Iterator[Attack]:
    """Convoyed armies that aim at a link of this one's path while it aims at one of theirs."""
    for link in sorted(army.route.links if army.route else ()):
        for other in field.into.get(link, ()):
            if other.route and army.target in other.route.links and other.route.path():
                yield other


def _criss_cross(field: Field, army: Attack, absent: frozenset[str]) -> tuple[Attack, int, int] | None:
    """Its opponent and their full strengths, if each would break the other's only way across (C1)."""
    for other in _opponents(field, army):
        pair = {army.origin, other.origin}
        both = absent - pair
        if pair.isdisjoint(field.paradoxical) and all(
            field.overcomes(two, both, both)
            and not _survives(field, one, both, both)
            and _survives(field, one, both, both, spared=two.target)
            for one, two in ((army, other), (other, army))
        ):
            return other, field.strength(army.origin, both), field.strength(other.origin, both)
    return None


def _arrives(field: Field, army: Attack, absent: frozenset[str]) -> bool:
    """Whether its path holds, given exactly which convoys fail."""
    crossing = _criss_cross(field, army, absent)
    if crossing is None:
        return _survives(field, army, absent, absent)
    other, ours, theirs = crossing
    both = absent - {army.origin, other.origin}
    for winner, loser, against in ((army, other, theirs), (other, army, ours)):
        if field.odds(winner, both, both)[0] > against:  # C4
            without = both | {loser.origin}
            if _survives(field, winner, without, without):
                return army is winner
            # The loser was shielding the winner's own link, so no outcome is consistent (C7).
            return loser.origin not in absent if army is winner else winner.origin in absent
    return True  # C5


def _nearby(field: Field, army: Attack) -> set[str]:
    """The units that attack its links, or attack a supporter in the fight for one."""
    assert army.route
    attackers = {attack.origin for link in army.route.links for attack in field.into.get(link, ())}
    supporters = [s.at for at in attackers | army.route.links for s in field.backers.get(at, ())]
    return attackers | {attack.origin for at in supporters for attack in field.into.get(at, ())}


def _subsets(items: Collection[str]) -> Iterator[frozenset[str]]:
    return (frozenset(some) for size in range(len(items) + 1) for some in combinations(sorted(items), size))


def _break_cycles(field: Field, doubtful: set[str]) -> None:
    """Settle the cycles that depend on no other (Z2): by their one solution, else by Szykman (Z1)."""
    verdicts: dict[str, Verdicts] = {}
    needs: dict[str, frozenset[str]] = {}
    for origin in doubtful:
        army = field.attacks[origin]
        near = doubtful & _nearby(field, army).union(*(_nearby(field, other) for other in _opponents(field, army)))
        table = verdicts[origin] = {fail: _arrives(field, army, fail | field.absent) for fail in _subsets(near)}
        needs[origin] = frozenset(x for x in near if any(table[fail] != table[fail | {x}] for fail in table))
    reach = {origin: frozenset(distances(needs, [origin])) for origin in doubtful}
    for cycle in {group for group in reach.values() if all(reach[other] == group for other in group)}:
        solutions = [
            fail for fail in _subsets(cycle) if all(verdicts[x][fail & needs[x]] != (x in fail) for x in cycle)
        ]
        if len(solutions) == 1:
            field.absent |= solutions[0]
            doubtful -= cycle
        else:
            stopped = _szykman(field, sorted(cycle, key=str.casefold))
            field.paradoxical.update(stopped)
            field.absent.update(stopped)
            doubtful.difference_update(stopped)


def _szykman(field: Field, armies: Sequence[str]) -> Sequence[str]:
    """§3.11.2 stops only the first army and looks again (Z3); the DATC stops them all (Z6)."""
    return armies[:1] if field.rules.paradox == "one at a time" else armies

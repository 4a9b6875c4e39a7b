"""Finds the three violations against nuclear powers, and permission (§11.6; rulings V1-V10)."""

from collections.abc import Collection
from functools import lru_cache

from raspad.judge.resolver.field import Attack, Field
from raspad.judge.situation import Situation
from raspad.model.events import Offence, Violation
from raspad.model.units import Unit
from raspad.model.variant import Power, Variant


def violations_in(sit: Situation, field: Field) -> list[Violation]:
    found: list[Violation] = []
    for attack in field.attacks.values():
        victim = sit.units.get(attack.target)
        if victim is None or attack.unit.neutral or attack.origin in field.absent:  # a broken convoy is no attack (V8)
            continue
        if field.beaten.get(attack.target) is attack:
            found += would_violate(sit, attack.unit, attack.target, _helpers(field, attack))
        elif victim.nuclear:
            found += _even_if_it_fails(sit, attack.unit, attack.target)
    return sorted(found)


def would_violate(sit: Situation, attacker: Unit, target: str, helpers: Collection[str] = ()) -> list[Violation]:
    """List the violations of a player's attack if it overcomes the unit there, with help from these powers' units."""
    victim = sit.units.get(target)
    if victim is None or victim.power == attacker.power or sit.variant.favor_map is None:
        return []
    if victim.nuclear:  # §11.6.1
        disabling = Violation(Offence.DISABLING, attacker, victim, victim.power)
        return [*_even_if_it_fails(sit, attacker, target), disabling]
    if attacker.stationary:  # it dislodges nothing (V1, V9)
        return []
    return [  # §11.6.3
        Violation(Offence.WITHOUT_PERMISSION, attacker, victim, host.id)
        for host in watchers(sit, target)
        if not any(power in helpers for power in permitters(sit, host))
    ]


def _even_if_it_fails(sit: Situation, attacker: Unit, target: str) -> list[Violation]:
    """List the violation of attacking a nuclear unit from its own territory, even in vain (§11.6.2)."""
    victim = sit.units.get(target)
    if victim and victim.nuclear and attacker.province in sit.variant.powers[victim.power].territory:
        return [Violation(Offence.FROM_THEIR_SOIL, attacker, victim, victim.power)]
    return []


def watchers(sit: Situation, province: str) -> tuple[Power, ...]:
    """List the nuclear powers whose permission a dislodgement here needs (V2-V4)."""
    return _watchers(sit.variant, province)


@lru_cache(maxsize=1024)
def _watchers(variant: Variant, province: str) -> tuple[Power, ...]:
    if province in variant.board.seas:
        return ()
    near = variant.board.neighbours[province] | {province}
    return tuple(power for power in variant.nuclear if power.slice and not near.isdisjoint(power.territory))


def permitters(sit: Situation, host: Power) -> list[str]:
    """List the powers whose help counts as this one's permission (§11.6.4)."""
    return [host.id, *(other.id for other in sit.variant.nuclear if host.id in other.permits_for)]


def _helpers(field: Field, attack: Attack) -> set[str]:
    """Return the powers that supported this very move, even if cut, or convoyed it (V6)."""
    places = [support.at for support in field.backers.get(attack.origin, ())]
    if attack.route:
        places += attack.route.links
    return {field.units[at].power for at in places}

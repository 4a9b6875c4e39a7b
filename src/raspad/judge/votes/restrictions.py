"""Checks votes against Deception, Cohesion and Prejudice (§9)."""

from collections.abc import Sequence

from raspad.judge.situation import Situation
from raspad.judge.standing import standing_lines
from raspad.model.lines import Fault, Line
from raspad.model.orders import Convoy, Move, Order, Support
from raspad.model.units import Unit


def deceived_power(sit: Situation, order: Order) -> str | None:
    """Return the neutral power that a player may not vote on while giving this order to its own unit (§9.1, DP8)."""
    if not (sit.variant.dp and sit.variant.dp.deception):
        return None
    if not isinstance(order, (Move, Support, Convoy)) or (type(order) is Support and order.to is None):
        return None
    victim = sit.units.get(order.target)
    if victim is None or not victim.neutral or sit.variant.power(victim.power).mobile:
        return None
    return victim.power


def deception_faults(sit: Situation, lines: Sequence[Line]) -> dict[str, Fault]:
    """Say why a player's votes are void, by neutral power. An illegal or superseded order deceives nobody (DP7)."""
    faults = {}
    for line in standing_lines(lines).values():
        if line.order and not line.fault and (power := deceived_power(sit, line.order)):
            name = sit.variant.power(power).name
            faults[power] = Fault(f"Deception: your own order '{line.text}' joins an attack on {name}", "§9.1")
    return faults


def helping_fault(sit: Situation, helper: Unit, attacker: Unit, target: str) -> Fault | None:
    """Say why this unit may not support or convoy that attack."""
    if not (helper.neutral or attacker.neutral):
        return None
    victim = sit.units.get(target)
    if victim is not None and victim.neutral:
        return cohesion_fault(sit, attacker, target) or cohesion_fault(sit, helper, target)
    if helper.nuclear and not attacker.neutral:
        return _prejudice_fault(sit, helper, attacker, target)
    return None


def cohesion_fault(sit: Situation, unit: Unit, target: str) -> Fault | None:
    """Say why this neutral unit may take no part in an attack there (§9.2)."""
    victim = sit.units.get(target) if unit.neutral else None
    if victim is None or victim is unit or not victim.neutral:
        return None
    dp = sit.variant.dp
    if dp is None or not dp.cohesion:
        return None
    power = sit.variant.power(unit.power)
    # Mobile units may aim at each other, since the target may leave (§9.2.3).
    is_own = victim.power == power.id and not power.mobile
    if is_own or victim.power in power.spares:
        return Fault(f"Cohesion: {power.name} takes no part in an attack on {victim.label}", "§9.2", target)
    return None


def may_side_with(sit: Situation, slice_: str, attacker: str, defender: str) -> bool:
    """Return whether a nuclear power may help the attacker. Prejudice needs more Favor than the defender has (§9.3)."""
    return not sit.variant.favor.prejudice or sit.favor(attacker, slice_) > sit.favor(defender, slice_)


def _prejudice_fault(sit: Situation, helper: Unit, attacker: Unit, target: str) -> Fault | None:
    """Say why Prejudice forbids a nuclear unit to help this attack, if it does (§9.3, J1-J8)."""
    patron, victim = sit.variant.powers[helper.power], sit.units.get(target)
    defender = sit.position.centers.get(target) if victim is None else victim.power
    if not patron.slice or defender is None or defender == attacker.power:
        return None
    if may_side_with(sit, patron.slice, attacker.power, defender):
        return None
    ours, theirs = sit.favor(attacker.power, patron.slice), sit.favor(defender, patron.slice)
    mover, rival = sit.variant.powers[attacker.power].name, sit.variant.powers[defender].name
    reason = f"Prejudice: {mover} has Favor {ours} with {patron.called}, and needs more than {rival}'s {theirs}"
    return Fault(reason, "§9.3", target)

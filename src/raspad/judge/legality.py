"""Whether a hold, move, support or convoy is legal, and its one canonical form (§5.1.2, §9)."""

from raspad.judge.situation import Situation
from raspad.model.board import KIND_NAMES, province_of
from raspad.model.lines import Fault
from raspad.model.orders import Convoy, Hold, Move, Order, Support
from raspad.model.units import Unit


def check_movement(sit: Situation, unit: Unit, order: Order) -> Order | Fault:
    if type(order) is Move:
        checked = _move(sit, unit, order)
        return (unit.neutral and cohesion(sit, unit, order.target)) or checked
    if type(order) is Support:
        return _support(sit, unit, order)
    if type(order) is Hold:
        return order
    if type(order) is Convoy:
        return _convoy(sit, unit, order)
    return Fault("in a movement phase a unit can only hold, move, support or convoy")


def _move(sit: Situation, unit: Unit, move: Move) -> Move | Fault:
    board, target = sit.board, move.target
    if sit.barred and target in sit.barred.get(unit.power, ()):
        return _barred(sit, unit, target)
    steps = board.steps[unit.kind][unit.location]
    if not move.path and not move.via_convoy and move.to in steps:
        return move
    if target == unit.province:
        return Fault("a unit cannot move to where it stands", place=target)
    if unit.kind != "A" and (move.path or move.via_convoy):
        return Fault(f"only an army can be convoyed, and {unit.label} is a {KIND_NAMES[unit.kind]}", place=move.at)
    if unit.kind == "A" and target not in board.seas:
        return _army_move(sit, move, adjacent=target in steps)
    coasts = sorted(to for to in steps if province_of(to) == target)
    if not coasts:
        return _out_of_reach(sit, unit, target)
    if len(coasts) == 1 and (move.to == target or coasts[0] == target):
        return Move(move.at, coasts[0])
    return Fault(f"name a coast that {unit.label} can reach: {' or '.join(coasts)}", place=target)


def _army_move(sit: Situation, move: Move, adjacent: bool) -> Move | Fault:
    origin, target, network = move.at, move.target, sit.network
    paths = sit.variant.rules.convoy_paths
    if move.path:
        if fault := _path_fault(sit, move):
            return fault
        if paths != "inferred":
            return Move(origin, target, move.path)
    elif adjacent and (paths == "required" or not move.via_convoy or not network.connects(origin, target)):
        return Move(origin, target)  # P6
    elif not network.connects(origin, target):
        return _out_of_reach(sit, sit.units[origin], target)
    elif paths == "required":  # P5
        ways = " or ".join(" - ".join((f"A {origin}", *path, target)) for path in network.routes(origin, target, 3))
        reason = f"{_no_border(sit, origin, target)}, and a convoy must name its path, such as {ways}"
        return Fault(reason, "§3.10.1", target, border=(origin, target))
    return move if move.via_convoy and move.to == target and not move.path else Move(origin, target, via_convoy=True)


def _path_fault(sit: Situation, move: Move) -> Fault | None:
    """P8, P9."""
    for link in move.path:
        if link in (move.at, move.target) or move.path.count(link) > 1:
            return Fault(f"the path passes {sit.board.name(link)} twice", "§3.10.1", link)
        if link not in sit.network.shores:
            return Fault(f"there is no wing, or fleet at sea, in {sit.board.name(link)} to convoy", "§3.10.1", link)
    if leg := sit.network.bad_leg(move.at, move.path, move.target):
        return Fault(f"the convoy cannot pass from {leg[0]} to {leg[1]}", "§3.10.1", leg[1], border=leg)
    return None


def _support(sit: Situation, unit: Unit, support: Support) -> Support | Fault:
    origin, target = support.origin, support.target
    helped = sit.units.get(origin)
    if helped is None:
        return Fault(f"there is no unit in {sit.board.name(origin)} to support", place=origin)
    if helped is unit:
        return Fault("a unit cannot support itself", place=origin)
    if target == unit.province:
        return Fault("a unit cannot support an attack on itself", place=target)
    if sit.barred and target in sit.barred.get(unit.power, ()):
        return _barred(sit, unit, target)
    fault = support.to and (politics(sit, unit, helped, target) or could_move(sit, helped, target, unit.province))
    if target not in sit.board.touch[unit.kind][unit.location]:
        far = _out_of_reach(sit, unit, target)
        reason = f"a unit supports only where it could move: {far.reason}"
        return Fault(reason, place=target, border=None if fault else far.border)
    if fault:
        return fault
    if support.to is None:
        return support if support.owner is None else Support(support.at, origin)
    if support.to == target:
        return support if support.owner is None else Support(support.at, origin, target)
    coasts = [to for to in sit.board.steps[helped.kind][helped.location] if province_of(to) == target]
    if coasts and coasts != [target] and support.to not in coasts:
        return Fault(f"{helped.label} cannot reach {sit.board.name(support.to)}", place=target)
    return Support(support.at, origin, support.to if len(coasts) > 1 else target)


def _convoy(sit: Situation, unit: Unit, convoy: Convoy) -> Convoy | Fault:
    origin, target, name = convoy.origin, convoy.target, sit.board.name
    army = sit.units.get(origin)
    if unit.province not in sit.network.shores:
        who = "a wing, or a fleet at sea," if sit.variant.rules.wing_vp else "a fleet at sea"
        return Fault(f"only {who} can convoy", place=convoy.at)
    if army is None or army.kind != "A":
        return Fault(f"there is no army in {name(origin)} to convoy", place=origin)
    if target in sit.board.seas or target == origin:
        return Fault(f"{army.label} cannot be convoyed to {name(target)}", place=target)
    if sit.barred and target in sit.barred.get(army.power, ()):
        return _barred(sit, army, target)
    if fault := politics(sit, unit, army, target):
        return fault
    if not sit.network.on_route(unit.province, origin, target):
        shore = sit.network.shores[unit.province]
        gap = (unit.province, target) if origin in shore else (origin, unit.province) if target in shore else None
        reason = f"{unit.label} lies on no convoy route from {name(origin)} to {name(target)}"
        return Fault(reason, place=target, border=gap)
    return convoy


def could_move(sit: Situation, unit: Unit, target: str, without: str = "") -> Fault | None:
    """Why this unit could not attack there, by any route that avoids `without` (DP11)."""
    if sit.barred and target in sit.barred.get(unit.power, ()):
        return _barred(sit, unit, target)
    if target in sit.board.touch[unit.kind][unit.location]:
        return None
    if unit.kind == "A" and target != unit.province and target not in sit.board.seas:
        if sit.network.connects(unit.province, target, avoid=without):
            return None
        if sit.network.connects(unit.province, target):
            return Fault(f"every route from {unit.province} to {target} needs the supporter to convoy", place=target)
    return _out_of_reach(sit, unit, target)


def politics(sit: Situation, helper: Unit, attacker: Unit, target: str) -> Fault | None:
    """Why this unit may not support or convoy that attack."""
    victim = sit.units.get(target)
    if victim is None or not victim.neutral:
        return _prejudice(sit, helper, attacker, target) if helper.invulnerable and not attacker.neutral else None
    return (
        (attacker.neutral and cohesion(sit, attacker, target))
        or (helper.neutral and cohesion(sit, helper, target))
        or None
    )


def cohesion(sit: Situation, unit: Unit, target: str) -> Fault | None:
    """§9.2. Mobile units may aim at each other, since the target may leave (§9.2.3)."""
    victim, dp = sit.units.get(target), sit.variant.dp
    if victim is None or victim is unit or not victim.neutral or dp is None or not dp.cohesion:
        return None
    if victim.power != unit.power and not unit.invulnerable:
        return None
    power = sit.variant.power(unit.power)
    if victim.power in power.spares or (victim.power == power.id and not power.mobile):
        return Fault(f"Cohesion: {power.name} takes no part in an attack on {victim.label}", "§9.2", target)
    return None


def _prejudice(sit: Situation, helper: Unit, attacker: Unit, target: str) -> Fault | None:
    """§9.3; rulings J1-J8."""
    patron, victim = sit.variant.powers[helper.power], sit.units.get(target)
    defender = sit.position.centers.get(target) if victim is None else victim.power
    if not patron.slice or defender is None or defender == attacker.power:
        return None
    ours, theirs = sit.favor(attacker.power, patron.slice), sit.favor(defender, patron.slice)
    if ours > theirs:
        return None
    names = [sit.variant.powers[power].name for power in (attacker.power, defender)]
    reason = f"Prejudice: {names[0]} has Favor {ours} with {patron.called}, and needs more than {names[1]}'s {theirs}"
    return Fault(reason, "§9.3", target)


def _barred(sit: Situation, unit: Unit, target: str) -> Fault:
    power, name = sit.variant.power(unit.power), sit.board.name(target)
    if unit.neutral:
        return Fault(f"{power.name} may not enter {name}", "§8.5.4", target)
    return Fault(f"{name} is neutral, and closed, until next year", place=target)


def _no_border(sit: Situation, origin: str, target: str) -> str:
    return f"{sit.board.name(origin)} does not border {sit.board.name(target)}"


def _out_of_reach(sit: Situation, unit: Unit, target: str) -> Fault:
    province = sit.board.provinces[target]
    if target == unit.province:
        return Fault(f"{unit.label} is already in {province.name}", place=target)
    if unit.kind != "W" and not province.berths(unit.kind):
        what = "an army cannot go to sea" if unit.kind == "A" else "a fleet cannot go inland"
        return Fault(f"{what}, to {province.name}", place=target)
    reason = _no_border(sit, unit.province, target)
    if target in sit.board.neighbours[unit.province]:
        reason = f"no {KIND_NAMES[unit.kind]} can cross from {sit.board.name(unit.location)} to {province.name}"
    return Fault(reason, place=target, border=(unit.province, target))

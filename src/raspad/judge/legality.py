"""Checks whether a hold, move, support or convoy is legal, and gives its one canonical form (§5.1.2)."""

from typing import Final

from raspad.judge.situation import Situation
from raspad.judge.votes.restrictions import cohesion_fault, helping_fault
from raspad.model.board import province_of
from raspad.model.lines import Fault
from raspad.model.orders import Convoy, Hold, Move, Order, Support
from raspad.model.rules import ConvoyPaths
from raspad.model.units import ARMY, WING, Unit

PATHS_SUGGESTED: Final = 3
# Reaching a member through its enum is slow.
_INFERRED: Final = ConvoyPaths.INFERRED
_REQUIRED: Final = ConvoyPaths.REQUIRED


def check_movement(sit: Situation, unit: Unit, order: Order) -> Order | Fault:
    if type(order) is Move:
        if unit.neutral and (fault := cohesion_fault(sit, unit, order.target)):
            return fault
        return _check_move(sit, unit, order)
    if type(order) is Support:
        return _check_support(sit, unit, order)
    if type(order) is Hold:
        return order
    if type(order) is Convoy:
        return _check_convoy(sit, unit, order)
    return Fault("in a movement phase a unit can only hold, move, support or convoy")


def _check_move(sit: Situation, unit: Unit, move: Move) -> Move | Fault:
    target = move.target
    if sit.barred and sit.is_barred(unit.power, target):
        return _barred(sit, unit, target)
    if not move.asks_for_convoy and move.to in sit.tables.steps[unit.label]:
        return move
    if target == unit.province:
        return Fault("a unit cannot move to where it stands", place=target)
    if unit.kind != ARMY and move.asks_for_convoy:
        return Fault(f"only an army can be convoyed, and {unit.label} is a {unit.kind.noun}", place=move.at)
    if unit.kind == ARMY and target not in sit.board.seas:
        return _check_army_move(sit, unit, move)
    return _with_its_coast(sit, unit, move)


def _with_its_coast(sit: Situation, unit: Unit, move: Move) -> Move | Fault:
    """Return the move with its coast filled in, or a fault. A coast need not be named if only one can be reached."""
    target = move.target
    coasts = _ways_into(sit, unit, target)
    if not coasts:
        return _out_of_reach(sit, unit, target)
    if len(coasts) == 1 and target in (move.to, coasts[0]):
        return Move(move.at, coasts[0])
    return Fault(f"name a coast that {unit.label} can reach: {' or '.join(coasts)}", place=target)


def _ways_into(sit: Situation, unit: Unit, target: str) -> list[str]:
    return sorted(to for to in sit.tables.steps[unit.label] if province_of(to) == target)


def _check_army_move(sit: Situation, army: Unit, move: Move) -> Move | Fault:
    origin, target = move.at, move.target
    rule = sit.variant.rules.convoy_paths
    if move.path and rule == _INFERRED:
        return _ignoring_the_path(sit, move)
    if move.path:
        is_canonical = move.to == target and not move.via_convoy
        return _path_fault(sit, move) or (move if is_canonical else Move(origin, target, move.path))
    is_adjacent = target in sit.tables.steps[army.label]
    if is_adjacent and (rule == _REQUIRED or not move.via_convoy):  # P6
        return Move(origin, target)
    if not sit.network.connects(origin, target):
        return Move(origin, target) if is_adjacent else _out_of_reach(sit, army, target)
    if rule == _REQUIRED:  # P5
        return _path_is_missing(sit, army, target)
    if move.via_convoy and move.to == target:
        return move
    return Move(origin, target, via_convoy=True)


def _ignoring_the_path(sit: Situation, move: Move) -> Move | Fault:
    """Check a move whose written route counts only as a wish to go by convoy (DATC 4.B.6)."""
    name = sit.board.name
    for link in move.path:
        if link not in sit.board.waters and link not in sit.network.shores:
            return Fault(f"a unit moves one province a turn, and no convoy passes through {name(link)}", place=link)
    is_adjacent = move.target in sit.board.steps[ARMY][move.at]
    # Otherwise the army would go overland, though told to go by convoy.
    if is_adjacent and (fault := _path_fault(sit, move)):
        return fault
    if not sit.network.connects(move.at, move.target):
        reason = f"no chain of fleets could carry an army from {name(move.at)} to {name(move.target)}"
        return Fault(reason, place=move.target)
    return Move(move.at, move.target, via_convoy=True)


def _path_is_missing(sit: Situation, army: Unit, target: str) -> Fault:
    paths = sit.network.routes(army.province, target, PATHS_SUGGESTED)
    ways = " or ".join(" - ".join((army.label, *path, target)) for path in paths)
    reason = f"{_no_border(sit, army.province, target)}, and a convoy must name its path, such as {ways}"
    return Fault(reason, _path_rule(sit), target, border=(army.province, target))


def _path_fault(sit: Situation, move: Move) -> Fault | None:
    """Say what is wrong with a move's written path, if anything (P8, P9)."""
    rule = _path_rule(sit)
    for link in move.path:
        if link in (move.at, move.target) or move.path.count(link) > 1:
            return Fault(f"the path passes {sit.board.name(link)} twice", rule, link)
        if link not in sit.network.shores:
            carrier = "wing, or fleet at sea," if sit.variant.has_wings else "fleet at sea"
            return Fault(f"there is no {carrier} in {sit.board.name(link)} to convoy", rule, link)
    if leg := sit.network.bad_leg(move.at, move.path, move.target):
        here, there = leg
        return Fault(f"the convoy cannot pass from {here} to {there}", rule, there, border=leg)
    return None


def _path_rule(sit: Situation) -> str:
    """Return the section to cite for a bad path. A game without wings is not played from Dissolution's rulebook."""
    return "§3.10.1" if sit.variant.has_wings else ""


def _check_support(sit: Situation, unit: Unit, support: Support) -> Support | Fault:
    origin, target = support.origin, support.target
    helped = sit.units.get(origin)
    if helped is None:
        return Fault(f"there is no unit in {sit.board.name(origin)} to support", place=origin)
    if helped is unit:
        return Fault("a unit cannot support itself", place=origin)
    if target == unit.province:
        return Fault("a unit cannot support an attack on itself", place=target)
    if sit.barred and sit.is_barred(unit.power, target):
        return _barred(sit, unit, target)
    fault = None
    if support.to:
        fault = helping_fault(sit, unit, helped, target) or _attack_fault(sit, helped, target, unit.province)
    if target not in sit.tables.touch[unit.label]:
        far = _out_of_reach(sit, unit, target)
        reason = f"a unit supports only where it could move: {far.reason}"
        return Fault(reason, place=target, border=None if fault else far.border)
    if fault:
        return fault
    if support.to is not None and support.to != target:
        return _support_to_a_coast(sit, helped, support)
    return support if support.owner is None else Support(support.at, origin, support.to)


def _support_to_a_coast(sit: Situation, helped: Unit, support: Support) -> Support | Fault:
    """Check a support that names a coast. The coast is kept only where the supported unit has a choice of them."""
    assert support.to
    target = support.target
    coasts = _ways_into(sit, helped, target)
    if coasts and coasts != [target] and support.to not in coasts:
        return Fault(f"{helped.label} cannot reach {sit.board.name(support.to)}", place=target)
    return Support(support.at, support.origin, support.to if len(coasts) > 1 else target)


def _check_convoy(sit: Situation, unit: Unit, convoy: Convoy) -> Convoy | Fault:
    origin, target, board = convoy.origin, convoy.target, sit.board
    army = sit.units.get(origin)
    network = sit.network
    if unit.province not in network.shores:
        carrier = "a wing, or a fleet at sea," if sit.variant.has_wings else "a fleet at sea"
        return Fault(f"only {carrier} can convoy", place=convoy.at)
    if army is None or army.kind != ARMY:
        return Fault(f"there is no army in {board.name(origin)} to convoy", place=origin)
    if target in sit.board.seas or target == origin:
        return Fault(f"{army.label} cannot be convoyed to {board.name(target)}", place=target)
    if sit.barred and sit.is_barred(army.power, target):
        return _barred(sit, army, target)
    if fault := helping_fault(sit, unit, army, target):
        return fault
    if not network.on_route(unit.province, origin, target):
        reason = f"{unit.label} lies on no convoy route from {board.name(origin)} to {board.name(target)}"
        return Fault(reason, place=target, border=_gap_in_convoy(sit, convoy))
    return convoy


def _gap_in_convoy(sit: Situation, convoy: Convoy) -> tuple[str, str] | None:
    """Return the one missing border that would let this unit carry the army alone, if there is one."""
    shore = sit.network.shores[convoy.at]
    if convoy.origin in shore:
        return convoy.at, convoy.target
    if convoy.target in shore:
        return convoy.origin, convoy.at
    return None


def _attack_fault(sit: Situation, unit: Unit, target: str, without: str) -> Fault | None:
    """Say why this unit could not attack there, by any route that avoids `without` (DP11)."""
    if sit.barred and sit.is_barred(unit.power, target):
        return _barred(sit, unit, target)
    if target in sit.tables.touch[unit.label]:
        return None
    if unit.kind == ARMY and target != unit.province and target not in sit.board.seas:
        if sit.network.connects(unit.province, target, avoid=without):
            return None
        if sit.network.connects(unit.province, target):
            return Fault(f"every route from {unit.province} to {target} needs the supporter to convoy", place=target)
    return _out_of_reach(sit, unit, target)


def _barred(sit: Situation, unit: Unit, target: str) -> Fault:
    name = sit.board.name(target)
    if unit.neutral:
        return Fault(f"{sit.variant.power(unit.power).name} may not enter {name}", "§8.5.4", target)
    return Fault(f"{name} is neutral, and closed, until next year", place=target)


def _no_border(sit: Situation, origin: str, target: str) -> str:
    return f"{sit.board.name(origin)} does not border {sit.board.name(target)}"


def _out_of_reach(sit: Situation, unit: Unit, target: str) -> Fault:
    province = sit.board.provinces[target]
    if target == unit.province:
        return Fault(f"{unit.label} is already in {province.name}", place=target)
    if unit.kind != WING and not province.berths(unit.kind):
        what = "an army cannot go to sea" if unit.kind == ARMY else "a fleet cannot go inland"
        return Fault(f"{what}, to {province.name}", place=target)
    if target in sit.board.neighbours[unit.province]:
        reason = f"no {unit.kind.noun} can cross from {sit.board.name(unit.location)} to {province.name}"
    else:
        reason = _no_border(sit, unit.province, target)
    return Fault(reason, place=target, border=(unit.province, target))

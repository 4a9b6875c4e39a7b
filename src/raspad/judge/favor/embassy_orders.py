"""Checks what an embassy may be ordered to do in Winter (§11.5; rulings B1-B9)."""

from collections.abc import Sequence
from functools import lru_cache

from raspad.judge.situation import Situation
from raspad.judge.standing import standing_lines
from raspad.model.favor_map import FavorMap, Space
from raspad.model.frozen import EMPTY
from raspad.model.lines import Fault, Line
from raspad.model.orders import Hold, Move, Order, Support


def must_hold(sit: Situation, power: str, slice_: str) -> str:
    """Say why this embassy must hold this Winter, or return an empty string if it need not (§11.5.3)."""
    position, host = sit.position, sit.variant.by_slice[slice_]
    if slice_ in position.kicked.get(power, ()):
        return "it was kicked this year"
    if slice_ in position.retaliated.get(power, ()):
        return f"{host.name} destroyed a unit of its power this year"
    for at in host.territory:
        unit = sit.units.get(at)
        if unit and unit.power == power:
            return f"{unit.label} stands in {host.name}'s territory"
    return ""


def free_embassies(sit: Situation, power: str) -> list[Space]:
    """List the power's embassies that need not hold."""
    return [space for space in sit.position.embassies_held_by(power) if not must_hold(sit, power, space.slice)]


def move_limit(sit: Situation, power: str) -> int:
    """Count how many of the power's embassies may move this Winter (§11.5.4)."""
    favor = sit.variant.favor
    return favor.moves_after_kick if sit.position.kicked.get(power) else favor.moves


def limit_in_words(limit: int) -> str:
    return f"at most {limit} {'embassy' if limit == 1 else 'embassies'} may move"


def surplus_moves(sit: Situation, power: str, lines: Sequence[Line]) -> list[Line]:
    """List the legal moves past the limit, in written order (B1)."""
    moves = [line for line in standing_lines(lines).values() if type(line.order) is Move and not line.fault]
    return moves[move_limit(sit, power) :]


@lru_cache(maxsize=1024)
def supportable_spaces(favor_map: FavorMap, space: Space) -> Sequence[Space]:
    """List where an embassy here can give support: never from a Perimeter, or into one (§11.5.1, §11.5.2)."""
    if space.is_perimeter:
        return []
    return sorted(target for target in favor_map.touch[space] if not target.is_perimeter)


def check_embassy(sit: Situation, power: str, order: Order) -> Order | Fault:
    if type(order) is not Hold and order.at in sit.position.embassies.get(power, EMPTY).values():
        at = Space(order.at)
        if reason := must_hold(sit, power, at.slice):
            return Fault(f"this embassy must hold: {reason}", "§11.5.3", at)
        if type(order) is Move and not move_limit(sit, power):
            return Fault("none of your embassies may move this Winter", "§11.5.4", at)
    return check_embassy_reach(sit, power, order)


def check_embassy_reach(sit: Situation, power: str, order: Order) -> Order | Fault:
    """Check an order against the Favor Map alone, supposing that the embassy is free to act."""
    favor_map, at = sit.variant.favor_map, Space(order.at)
    assert favor_map
    own = sit.position.embassies.get(power, EMPTY).get(at.slice)
    if own != at:
        instead = f"; yours is on {own}" if own else ""
        return Fault(f"you have no embassy on {at}{instead}", place=at, stray=True)
    if type(order) is Hold:
        return order
    if type(order) is Support:
        return _check_support(sit, favor_map, order)
    if type(order) is not Move or order.asks_for_convoy:
        return Fault("an embassy can only hold, move one space or support", "§11.5.1")
    if Space(order.to).slice != at.slice:
        return Fault("an embassy never leaves its slice", "§11.5.1", order.to)
    if order.to not in favor_map.steps[at]:
        return Fault(f"{at} does not touch {order.to}", place=order.to)
    return order


def _check_support(sit: Situation, favor_map: FavorMap, support: Support) -> Support | Fault:
    at, origin, target = Space(support.at), Space(support.origin), Space(support.target)
    if at.is_perimeter or target.is_perimeter:
        return Fault("no support is given from the Perimeter, or into it", "§11.5.2", target)
    if origin == at:
        return Fault("an embassy cannot support itself", place=origin)
    if target not in supportable_spaces(favor_map, at):
        return Fault(f"{at} does not touch {target}", "§11.5.1", target)
    if support.to and target not in favor_map.steps[origin]:
        return Fault(f"no embassy can move from {origin} to {target}", "§11.5.1", target)
    there = sit.holders(origin)
    if not there or (origin.is_perimeter and support.owner is not None and support.owner not in there):
        return Fault(f"there is no such embassy on {origin}", place=origin)
    if not origin.is_perimeter:
        return Support(at, origin, support.to)
    if support.owner is None and len(there) > 1:
        return Fault(f"say whose embassy on {origin} you support: {' or '.join(there)}", "§11.5.2", origin)
    return Support(at, origin, target, support.owner or there[0])

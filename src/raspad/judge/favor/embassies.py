"""Winter orders on the Favor Map (§11.5, §11.7.3; rulings B1-B12)."""

from collections.abc import Mapping, Sequence

from raspad.judge.favor.kicks import occupied, relocate
from raspad.judge.phases.judged import Submissions
from raspad.judge.resolver.resolve import resolve, standoffs
from raspad.judge.resolver.results import results as read_results
from raspad.judge.situation import Situation
from raspad.judge.votes.counting import standing_orders
from raspad.model.events import EmbassyRetreat, Event, Result
from raspad.model.favor_map import is_perimeter, value
from raspad.model.lines import Fault, Line
from raspad.model.orders import Hold, Move, Order, StandBy, Support
from raspad.model.rules import Rules
from raspad.model.units import Unit


def must_hold(sit: Situation, power: str, slice_: str) -> str:
    """Why this embassy must hold this Winter, if it must (§11.5.3)."""
    position, host = sit.position, sit.variant.by_slice[slice_]
    if slice_ in position.kicked.get(power, ()):
        return "it was kicked this year"
    if slice_ in position.retaliated.get(power, ()):
        return f"{host.name} destroyed a unit of its power this year"
    for at in host.territory:
        if (unit := sit.units.get(at)) and unit.power == power:
            return f"{unit.label} stands in {host.name}'s territory"
    return ""


def move_limit(sit: Situation, power: str) -> int:
    """§11.5.4."""
    return 2 if sit.position.kicked.get(power) else 3


def holders(sit: Situation, space: str) -> list[str]:
    return sorted(power for power, spaces in sit.position.embassies.items() if spaces.get(space[0]) == space)


def check_embassy(sit: Situation, power: str, order: Order) -> Order | Fault:
    favor_map, at = sit.variant.favor_map, order.at
    assert favor_map
    own = sit.position.embassies.get(power, {}).get(at[0])
    if own != at:
        return Fault(f"you have no embassy on {at}" + (f"; yours is on {own}" if own else ""), place=at, stray=True)
    if type(order) is Hold:
        return order
    if reason := must_hold(sit, power, at[0]):
        return Fault(f"this embassy must hold: {reason}", "§11.5.3", at)
    if type(order) is Support:
        return _check_support(sit, order)
    if type(order) is not Move or order.path or order.via_convoy:
        return Fault("an embassy can only hold, move one space or support", "§11.5.1")
    if order.to[0] != at[0]:
        return Fault("an embassy never leaves its slice", "§11.5.1", order.to)
    return order if order.to in favor_map.steps[at] else Fault(f"{at} does not touch {order.to}", place=order.to)


def _check_support(sit: Situation, support: Support) -> Support | Fault:
    favor_map, origin, target = sit.variant.favor_map, support.origin, support.target
    assert favor_map
    if is_perimeter(support.at) or is_perimeter(target):
        return Fault("no support is given from the Perimeter, or into it", "§11.5.2", target)
    if origin == support.at:
        return Fault("an embassy cannot support itself", place=origin)
    if target not in favor_map.touch[support.at]:
        return Fault(f"{support.at} does not touch {target}", "§11.5.1", target)
    if support.to and target not in favor_map.steps[origin]:
        return Fault(f"no embassy can move from {origin} to {target}", "§11.5.1", target)
    there = holders(sit, origin)
    if not there or (is_perimeter(origin) and support.owner not in (None, *there)):
        return Fault(f"there is no such embassy on {origin}", place=origin)
    if not is_perimeter(origin):
        return Support(support.at, origin, support.to)
    if support.owner is None and len(there) > 1:
        return Fault(f"say whose embassy on {origin} you support: {' or '.join(there)}", "§11.5.2", origin)
    return Support(support.at, origin, target, support.owner or there[0])


def surplus_moves(sit: Situation, power: str, lines: Sequence[Line]) -> list[Line]:
    """The legal moves past the limit, in written order (B1)."""
    moves = [line for line in standing_orders(lines).values() if type(line.order) is Move and not line.fault]
    return moves[move_limit(sit, power) :]


def _spot(space: str, power: str) -> str:
    """Each power has a Perimeter to itself, so nothing there is ever contested (B7, B8)."""
    return f"{space}:{power}" if is_perimeter(space) else space


def _placed(order: Order, power: str) -> Order:
    if type(order) is Move:
        return Move(_spot(order.at, power), _spot(order.to, power))
    if type(order) is Support:
        return Support(order.at, _spot(order.origin, order.owner or ""), order.to)
    return Hold(_spot(order.at, power))


def judge_embassies(
    sit: Situation, submissions: Submissions, results: list[Result], events: list[Event]
) -> Mapping[str, Mapping[str, str]]:
    """All five slices are resolved together (B6), by the same resolver as the board."""
    favor_map = sit.variant.favor_map
    assert favor_map
    embassies = {power: dict(spaces) for power, spaces in sit.position.embassies.items()}
    units: dict[str, Unit] = {}
    orders: dict[str, Order] = {}
    given: dict[str, Line] = {}
    over: set[str] = set()
    for power, spaces in embassies.items():
        lines = submissions.get(power, ())
        standing, extra = standing_orders(lines), surplus_moves(sit, power, lines)
        stands_by = any(type(line.order) is StandBy for line in lines)
        for space in spaces.values():
            spot, line = _spot(space, power), standing.get(space)
            units[spot] = Unit(power, "E", space, spot, power, f"E {space}")
            if line and line.order:
                given[spot] = line
                if line in extra:
                    over.add(spot)
                elif not line.fault:
                    orders[spot] = _placed(line.order, power)
            elif stands_by or must_hold(sit, power, space[0]):
                orders[spot] = Hold(spot)
    field = resolve(units, orders, {}, Rules())
    for spot, result in read_results(field, orders, {s: line for s, line in given.items() if line.fault}).items():
        order = (given[spot].order if spot in given else None) or Hold(units[spot].location)
        if spot in over:
            result = result._replace(result="void", cause="too many moves")
        results.append(result._replace(order=order))
        if type(order) is Move and result.result == "succeeded":
            embassies[result.power][order.at[0]] = order.to
    closed = standoffs(field)
    for space, attack in sorted(field.beaten.items(), key=lambda item: (item[0][2], item[0])):  # §11.7.3
        power = units[space].power
        to = relocate(favor_map, space, value(space), closed | {attack.origin} | occupied(embassies, space[0]))
        embassies[power][space[0]] = to
        events.append(EmbassyRetreat(power, space, to))
    return embassies

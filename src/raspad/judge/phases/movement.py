"""Judges a Spring or Autumn movement phase (§2.1.2, §2.1.3)."""

from collections.abc import Mapping, Sequence

from raspad.judge.favor import steps as favor
from raspad.judge.phases.judged import Judged
from raspad.judge.phases.retreats import dislodge
from raspad.judge.resolver.convoys import Route
from raspad.judge.resolver.field import Field
from raspad.judge.resolver.resolve import resolve
from raspad.judge.resolver.results import read_results
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines, standing_lines, stands_by
from raspad.judge.votes.budget import Ballot, pay
from raspad.judge.votes.counting import neutral_orders
from raspad.model.events import Event
from raspad.model.frozen import FrozenDict
from raspad.model.lines import Line
from raspad.model.orders import Convoy, Hold, Move, Order
from raspad.model.rules import ConvoyPaths
from raspad.model.units import ARMY, Unit


def judge_movement(sit: Situation, lines: VettedLines, *, is_trial: bool = False) -> Judged:
    variant = sit.variant
    ballots: list[Ballot] = []
    orders: dict[str, Order] = {}
    if variant.dp:
        for power in variant.players:
            ballots += pay(sit, power, lines.get(power, ()))
        orders = neutral_orders(sit, ballots)
    own_orders, illegal = _own_orders(sit, lines)
    orders.update(own_orders)
    field = resolve(sit.units, orders, _convoy_routes(sit, orders), variant.rules)

    events: list[Event] = []
    position = sit.position._replace(phase=sit.phase.retreats(), units=_after_moving(sit, field))
    position = favor.after_orders(sit, field, position, events)
    if field.beaten:
        position = dislodge(Situation(variant, position), field, _in_disorder(sit, lines, is_trial), events)
    return Judged(position, lambda: list(read_results(field, orders, illegal).values()), events, ballots)


def _own_orders(sit: Situation, lines: VettedLines) -> tuple[dict[str, Order], dict[str, Line]]:
    """Return the players' legal orders, and their illegal lines, whose units hold."""
    orders: dict[str, Order] = {}
    illegal: dict[str, Line] = {}
    for power, own in lines.items():
        standing = standing_lines(own)
        for at, line in standing.items():
            if line.fault:
                illegal[at] = line
            elif line.order:
                orders[at] = line.order
        if len(standing) < len(own) and stands_by(own):
            idle = [unit.province for unit in sit.forces(power) if unit.province not in standing]
            orders.update({at: Hold(at) for at in idle})
    return orders, illegal


def _convoy_routes(sit: Situation, orders: Mapping[str, Order]) -> dict[str, Route]:
    """Make a route for each army that goes by convoy rather than overland."""
    moves: list[Move] = []
    offers: dict[tuple[str, str], list[str]] = {}
    for order in orders.values():
        if type(order) is Move:
            moves.append(order)
        elif type(order) is Convoy:
            offers.setdefault((order.origin, order.target), []).append(order.at)
    routes = {}
    for move in moves:
        links = offers.get((move.at, move.target), ()) if offers else ()
        if move.path or move.via_convoy or (links and _shows_intent(sit, move, links)):
            route = Route(sit.network, move.at, move.target, move.path, links)
            if not _falls_back_to_land(sit, move, route):
                routes[move.at] = route
    return routes


def _shows_intent(sit: Situation, move: Move, links: Sequence[str]) -> bool:
    """Return whether an army's own power is convoying it, which shows intent unless paths must be written (P6)."""
    if sit.variant.rules.convoy_paths == ConvoyPaths.REQUIRED:
        return False
    power = sit.units[move.at].power
    return any(sit.units[link].power == power for link in links)


def _falls_back_to_land(sit: Situation, move: Move, route: Route) -> bool:
    """Return whether a convoy move goes overland: to a neighbour, with no convoy (DATC 6.G.8) or written path (P7)."""
    is_adjacent = move.target in sit.board.steps[ARMY][move.at]
    return is_adjacent and not move.path and route.path() is None


def _after_moving(sit: Situation, field: Field) -> FrozenDict[str, Unit]:
    units = dict(sit.units)
    movers = [attack for attack in field.attacks.values() if attack.moves]
    for attack in movers:
        del units[attack.origin]
    for attack in movers:
        units[attack.target] = sit.variant.unit(attack.unit.power, attack.unit.kind, attack.move.to)
    return FrozenDict(units)


def _in_disorder(sit: Situation, lines: VettedLines, is_trial: bool) -> set[str]:
    """Return the powers whose dislodged units are lost at once (W11). Votes are secret, so they cannot count here."""
    in_disorder = set(sit.unplayed)
    if sit.variant.rules.strict_disorder and not is_trial:
        for power in sit.variant.players:
            if all(line.points for line in lines.get(power, ())):
                in_disorder.add(power)
    return in_disorder

"""Judges a Spring or Autumn movement phase (§2.1.2, §2.1.3)."""

from collections.abc import Collection, Sequence

from raspad.judge.favor import steps as favor
from raspad.judge.phases.judged import Judged
from raspad.judge.phases.retreats import dislodge
from raspad.judge.resolver.convoys import Route
from raspad.judge.resolver.field import Field
from raspad.judge.resolver.resolve import resolve
from raspad.judge.resolver.results import read_results
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines, standing_lines, standing_orders, stands_by
from raspad.judge.votes.budget import Ballot, pay
from raspad.judge.votes.counting import neutral_orders
from raspad.model.events import Event, Result
from raspad.model.frozen import FrozenDict
from raspad.model.lines import Line
from raspad.model.orders import Convoy, Hold, Move, Order
from raspad.model.position import Position
from raspad.model.rules import ConvoyPaths
from raspad.model.units import Unit


class PowerOrders:
    """One power's part in a movement phase: its legal orders by unit, and its votes as paid. Secret."""

    __slots__ = ("ballots", "orders")

    def __init__(self, orders: dict[str, Order], ballots: list[Ballot]) -> None:
        self.orders = orders
        self.ballots = ballots


def power_orders(sit: Situation, power: str, lines: Sequence[Line]) -> PowerOrders:
    """Take the orders that stand among a power's vetted lines, and pay for its votes."""
    orders = standing_orders(lines)
    if len(orders) < len(lines) and stands_by(lines):
        standing = standing_lines(lines)
        for unit in sit.forces(power):
            if unit.province not in standing:
                orders[unit.province] = Hold(unit.province)
    return PowerOrders(orders, pay(sit, power, lines))


def judge_movement(sit: Situation, lines: VettedLines, *, is_trial: bool = False) -> Judged:
    plans = {power: power_orders(sit, power, own) for power, own in lines.items()}
    ballots = ballots_in(sit, plans)
    orders = all_orders(sit, plans, ballots)
    field = fight(sit, orders)
    events: list[Event] = []
    position = after_fighting(sit, field, _in_disorder(sit, lines, is_trial) if field.beaten else (), events)
    return Judged(position, lambda: _results(field, orders, lines), events, ballots)


def _results(field: Field, orders: dict[str, Order], lines: VettedLines) -> list[Result]:
    illegal = {at: line for own in lines.values() for at, line in standing_lines(own).items() if line.fault}
    return list(read_results(field, orders, illegal).values())


def ballots_in(sit: Situation, plans: dict[str, PowerOrders]) -> list[Ballot]:
    ballots: list[Ballot] = []
    if sit.variant.dp is not None:
        for power in sit.variant.players:
            if power in plans:
                ballots += plans[power].ballots
    return ballots


def all_orders(sit: Situation, plans: dict[str, PowerOrders], ballots: list[Ballot]) -> dict[str, Order]:
    """Return the neutral units' orders and the players', by unit. A unit that has none holds."""
    orders = {} if sit.variant.dp is None else neutral_orders(sit, ballots)
    for plan in plans.values():
        orders.update(plan.orders)
    return orders


def fight(sit: Situation, orders: dict[str, Order]) -> Field:
    return resolve(sit.units, orders, _convoy_routes(sit, orders), sit.variant.rules)


def after_fighting(sit: Situation, field: Field, in_disorder: Collection[str], events: list[Event]) -> Position:
    """Return the position at the start of the retreats: after the moves, the kicks and the dislodgements."""
    position = sit.position.with_units(sit.phase.retreats(), _after_moving(sit, field))
    position = favor.after_orders(sit, field, position, events)
    for attack in field.beaten.values():
        if attack.moves:  # else its victim is only disabled
            return dislodge(Situation(sit.variant, position), field, in_disorder, events)
    return position


def _convoy_routes(sit: Situation, orders: dict[str, Order]) -> dict[str, Route]:
    """Make a route for each army that goes by convoy rather than overland."""
    asking: list[Move] = []
    offers: dict[str, list[str]] = {}  # by the army, where the convoy matches its move
    for order in orders.values():
        if type(order) is Move:
            if order.asks_for_convoy:
                asking.append(order)
        elif type(order) is Convoy:
            carried = orders.get(order.origin)
            if type(carried) is Move and carried.target == order.target:
                offers.setdefault(order.origin, []).append(order.at)
    for origin, links in offers.items():
        carried = orders[origin]
        if type(carried) is Move and not carried.asks_for_convoy and _shows_intent(sit, carried, links):
            asking.append(carried)
    routes: dict[str, Route] = {}
    for move in asking:
        route = Route(sit.network, move.at, move.target, move.path, offers.get(move.at, []))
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
    return not move.path and move.target in sit.tables.steps[sit.units[move.at].label] and route.path() is None


def _after_moving(sit: Situation, field: Field) -> FrozenDict[str, Unit]:
    units, tables = sit.units.copy(), sit.tables
    movers = []
    for attack in field.attacks.values():
        if attack.moves:
            movers.append(attack)
            del units[attack.origin]
    for attack in movers:
        unit = attack.unit
        units[attack.target] = tables.unit(unit.power, unit.kind, attack.move.to)
    return FrozenDict(units)


def _in_disorder(sit: Situation, lines: VettedLines, is_trial: bool) -> set[str]:
    """Return the powers whose dislodged units are lost at once (W11). Votes are secret, so they cannot count here."""
    in_disorder = set(sit.unplayed)
    if sit.variant.rules.strict_disorder and not is_trial:
        for power in sit.variant.players:
            if all(line.points for line in lines.get(power, ())):
                in_disorder.add(power)
    return in_disorder

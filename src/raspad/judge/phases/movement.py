"""A Spring or Autumn movement phase (§2.1.2, §2.1.3)."""

from collections.abc import Mapping

from raspad.judge.favor.kicks import apply_kicks
from raspad.judge.favor.violations import violations
from raspad.judge.phases.judged import Judged, Submissions
from raspad.judge.phases.retreats import dislodge
from raspad.judge.resolver.convoys import Route
from raspad.judge.resolver.field import Field
from raspad.judge.resolver.resolve import resolve
from raspad.judge.resolver.results import results
from raspad.judge.situation import Situation
from raspad.judge.votes.counting import Ballot, neutral_orders, pay
from raspad.model.events import Event
from raspad.model.lines import Line
from raspad.model.orders import Convoy, Hold, Move, Order, StandBy
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.units import Unit


def judge_movement(sit: Situation, submissions: Submissions) -> Judged:
    variant, before = sit.variant, sit.position
    ballots: list[Ballot] = []
    orders: dict[str, Order] = {}
    if variant.dp:
        ballots = [b for power in variant.players for b in pay(sit, power, submissions.get(power, ()))]
        orders = neutral_orders(sit, ballots)
    illegal = _add_own_orders(sit, submissions, orders)
    field = resolve(sit.units, orders, convoy_routes(sit, orders), variant.rules)

    position = Position(Phase(before.phase.year, before.phase.season, "R"), _moved(sit, field), *before[2:])
    events: list[Event] = []
    if variant.favor_map and (wrongs := violations(sit, field)):
        position = apply_kicks(variant, position, wrongs, events)
    if field.beaten:
        position = dislodge(Situation(variant, position), field, _in_disorder(sit, submissions), events)
    return Judged(position, lambda: list(results(field, orders, illegal).values()), events, ballots)


def _add_own_orders(sit: Situation, submissions: Submissions, orders: dict[str, Order]) -> dict[str, Line]:
    """Add the legal orders, and return the illegal ones, whose units hold. The later of two stands."""
    illegal: dict[str, Line] = {}
    for power, lines in submissions.items():
        for line in lines:
            order = line.order
            if line.points or order is None:
                continue
            if line.fault:
                illegal[order.at] = line
                orders.pop(order.at, None)
            elif type(order) is StandBy:
                for unit in sit.forces(power):
                    orders.setdefault(unit.province, Hold(unit.province))
            else:
                orders[order.at] = order
                if illegal:
                    illegal.pop(order.at, None)
    return illegal


def convoy_routes(sit: Situation, orders: Mapping[str, Order]) -> dict[str, Route]:
    """A route for each army that goes by convoy rather than overland."""
    offers: dict[tuple[str, str], list[str]] = {}
    asked = set()
    for order in orders.values():
        if type(order) is Convoy:
            offers.setdefault((order.origin, order.target), []).append(order.at)
        elif type(order) is Move and (order.path or order.via_convoy):
            asked.add((order.at, order.target))
    if sit.variant.rules.convoy_paths == "inferred":  # a power's own fleet shows intent
        for (origin, target), links in offers.items():
            move, power = orders.get(origin), sit.units[origin].power
            if type(move) is Move and move.target == target and any(sit.units[at].power == power for at in links):
                asked.add((origin, target))
    routes = {}
    for origin, target in asked:
        move = orders[origin]
        assert type(move) is Move
        route = Route(sit.network, origin, target, move.path, offers.get((origin, target), ()))
        # With no convoy on offer, a neighbour is reached overland (DATC 6.G.8), but not by a declared path (P7).
        if move.path or target not in sit.board.steps["A"][origin] or route.path():
            routes[origin] = route
    return routes


def _moved(sit: Situation, field: Field) -> dict[str, Unit]:
    units = dict(sit.units)
    movers = [attack for attack in field.attacks.values() if attack.moves]
    for attack in movers:
        del units[attack.origin]
    place = sit.variant.unit
    for attack in movers:
        units[attack.target] = place(attack.unit.power, attack.unit.kind, attack.move.to)
    return units


def _in_disorder(sit: Situation, submissions: Submissions) -> set[str]:
    """Powers whose dislodged units are lost at once (W11). Votes are secret, so they cannot count here."""
    strict = sit.variant.rules.strict_disorder
    return {
        power
        for power in sit.variant.players
        if not sit.is_played(power) or (strict and all(line.points for line in submissions.get(power, ())))
    }

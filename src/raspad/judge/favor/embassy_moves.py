"""Resolves Winter's orders on the Favor Map (§11.5, §11.7.3; rulings B5-B12).

All five slices are resolved together (B6), by the same resolver as the board.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Final

from raspad.judge.favor.embassy_orders import must_hold, surplus_moves
from raspad.judge.favor.kicks import nearest_open
from raspad.judge.resolver.field import Field
from raspad.judge.resolver.resolve import resolve
from raspad.judge.resolver.results import read_results
from raspad.judge.resolver.standoffs import Standoffs, attempts_in
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines, standing_lines, stands_by
from raspad.model.events import Cause, EmbassyRetreat, Event, Result, ResultKind
from raspad.model.favor_map import Space, nearest_hexes
from raspad.model.frozen import FrozenDict
from raspad.model.lines import Line
from raspad.model.orders import Hold, Move, Order, Support
from raspad.model.position import Embassies, with_embassy
from raspad.model.rules import Rules
from raspad.model.units import EMBASSY, Unit

_RULES: Final = Rules()


class Embassy:
    __slots__ = ("is_surplus", "line", "space", "unit")

    def __init__(self, power: str, space: Space, line: Line | None, is_surplus: bool) -> None:
        self.unit = _unit(power, space)  # its `province` is its spot
        self.space = space
        self.line = line  # the line that stands for it
        self.is_surplus = is_surplus  # its move is past the limit (§11.5.4)

    def as_written(self) -> Order:
        return self.line.order if self.line and self.line.order else Hold(self.space)

    def as_resolved(self) -> Order | None:
        """Return the embassy's order as the resolver takes it, or None if it has no order that counts."""
        line = self.line
        if line is None or line.fault is not None or self.is_surplus:
            return None
        order, spot = line.order, self.unit.province
        if type(order) is Move:
            to = _spot(order.to, self.unit.power)
            return order if spot == order.at and to == order.to else Move(spot, to)
        if type(order) is Support:
            return order if order.owner is None else Support(spot, _spot(order.origin, order.owner), order.to)
        return Hold(spot)


def _spot(space: str, power: str) -> str:
    """Name a place for the resolver. Each power has a Perimeter to itself, so none is contested (B7, B8)."""
    return f"{space}:{power}" if Space(space).is_perimeter else space


@lru_cache(maxsize=2048)
def _unit(power: str, space: Space) -> Unit:
    return Unit(power, EMBASSY, space, _spot(space, power), side=power, label=f"{EMBASSY} {space}")


def _embassies(sit: Situation, lines: VettedLines) -> list[Embassy]:
    embassies = []
    for power, held in sit.position.embassies.items():
        own = lines.get(power, ())
        standing, surplus = standing_lines(own), surplus_moves(sit, power, own)
        for space in held.values():
            line = standing.get(space)
            embassies.append(Embassy(power, space, line, line in surplus))
    return embassies


def judge_embassies(
    sit: Situation, lines: VettedLines, events: list[Event]
) -> tuple[Embassies, Callable[[], list[Result]]]:
    """Return where the embassies end up, and a function that lists their results."""
    embassies = _embassies(sit, lines)
    units: dict[str, Unit] = {}
    orders: dict[str, Order] = {}
    for embassy in embassies:
        spot, order = embassy.unit.province, embassy.as_resolved()
        units[spot] = embassy.unit
        if order is not None:
            orders[spot] = order
    field = resolve(units, orders, {}, _RULES)
    moved = _after_moving(sit.position.embassies, embassies, field)
    return _retreat(field, moved, events), lambda: _results(sit, lines, embassies, field)


def _after_moving(before: Embassies, embassies: list[Embassy], field: Field) -> Embassies:
    after = before.copy()
    for embassy in embassies:
        attack = field.attacks.get(embassy.unit.province)
        if attack is not None and attack.moves:
            order, power = embassy.as_written(), embassy.unit.power
            assert type(order) is Move
            after[power] = after[power].with_item(embassy.space.slice, Space(order.to))
    return FrozenDict(after)


def _results(sit: Situation, lines: VettedLines, embassies: list[Embassy], field: Field) -> list[Result]:
    orders = field.orders.copy()
    illegal: dict[str, Line] = {}
    for embassy in embassies:
        spot, power = embassy.unit.province, embassy.unit.power
        if embassy.line is None:
            if stands_by(lines.get(power, ())) or must_hold(sit, power, embassy.space.slice):  # it holds on purpose
                orders[spot] = Hold(spot)
        elif embassy.line.fault:
            illegal[spot] = embassy.line
    by_spot = read_results(field, orders, illegal)
    results = []
    for embassy in embassies:
        result = by_spot[embassy.unit.province]._replace(order=embassy.as_written())
        if embassy.is_surplus:
            result = result._replace(result=ResultKind.VOID, cause=Cause.TOO_MANY_MOVES)
        results.append(result)
    return results


def _retreat(field: Field, embassies: Embassies, events: list[Event]) -> Embassies:
    """Retreat dislodged embassies one at a time, by letter, to a hex of the same value or lower (§11.7.3, B12)."""
    if not field.beaten:
        return embassies
    standoffs = Standoffs(attempts_in(field))
    for space in sorted(map(Space, field.beaten), key=lambda space: (space.letter, space)):
        power = field.units[space].power
        closed = [hex_ for hex_ in nearest_hexes(space) if standoffs.closes(space, hex_)]
        to = nearest_open(embassies, space, highest=space.favor, closed=closed)
        embassies = with_embassy(embassies, power, to)
        events.append(EmbassyRetreat(power, space, to))
    return embassies

"""Resolves Winter's orders on the Favor Map (§11.5, §11.7.3; rulings B5-B12).

All five slices are resolved together (B6), by the same resolver as the board.
"""

from collections.abc import Iterator
from typing import NamedTuple

from raspad.judge.favor.embassy_orders import must_hold, surplus_moves
from raspad.judge.favor.kicks import nearest_open
from raspad.judge.resolver.field import Field
from raspad.judge.resolver.resolve import resolve
from raspad.judge.resolver.results import read_results
from raspad.judge.resolver.standoffs import attempts_in, closed_to_retreat
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines, standing_lines, stands_by
from raspad.model.events import Cause, EmbassyRetreat, Event, Result, ResultKind
from raspad.model.favor_map import Space
from raspad.model.lines import Line
from raspad.model.orders import Hold, Move, Order, Support
from raspad.model.position import Embassies, with_embassy
from raspad.model.rules import Rules
from raspad.model.units import EMBASSY, Unit


class Embassy(NamedTuple):
    power: str
    space: Space
    line: Line | None  # the line that stands for it
    is_surplus: bool  # its move is past the limit (§11.5.4)
    holds_on_purpose: bool

    @property
    def spot(self) -> str:
        return _spot(self.space, self.power)

    @property
    def unit(self) -> Unit:
        return Unit(self.power, EMBASSY, self.space, self.spot, side=self.power, label=f"{EMBASSY} {self.space}")

    @property
    def as_written(self) -> Order:
        return self.line.order if self.line and self.line.order else Hold(self.space)

    @property
    def as_resolved(self) -> Order | None:
        """Return the embassy's order as the resolver takes it, or None if it just holds."""
        if self.line is None:
            return Hold(self.spot) if self.holds_on_purpose else None
        if self.line.fault or self.is_surplus:
            return None
        order = self.as_written
        if type(order) is Move:
            return Move(self.spot, _spot(Space(order.to), self.power))
        if type(order) is Support:
            return Support(self.spot, _spot(Space(order.origin), order.owner or ""), order.to)
        return Hold(self.spot)


def _spot(space: Space, power: str) -> str:
    """Name a place for the resolver. Each power has a Perimeter to itself, so none is contested (B7, B8)."""
    return f"{space}:{power}" if space.is_perimeter else space


def _embassies(sit: Situation, lines: VettedLines) -> Iterator[Embassy]:
    for power, held in sit.position.embassies.items():
        own = lines.get(power, ())
        standing, surplus = standing_lines(own), surplus_moves(sit, power, own)
        for space in held.values():
            line = standing.get(space)
            on_purpose = stands_by(own) or bool(must_hold(sit, power, space.slice))
            yield Embassy(power, space, line, is_surplus=line in surplus, holds_on_purpose=on_purpose)


def judge_embassies(sit: Situation, lines: VettedLines, results: list[Result], events: list[Event]) -> Embassies:
    by_spot = {embassy.spot: embassy for embassy in _embassies(sit, lines)}
    units = {spot: embassy.unit for spot, embassy in by_spot.items()}
    orders = {spot: order for spot, embassy in by_spot.items() if (order := embassy.as_resolved)}
    illegal = {spot: embassy.line for spot, embassy in by_spot.items() if embassy.line and embassy.line.fault}
    field = resolve(units, orders, {}, Rules())

    embassies = sit.position.embassies
    for spot, result in read_results(field, orders, illegal).items():
        embassy = by_spot[spot]
        order = embassy.as_written
        if embassy.is_surplus:
            result = result._replace(result=ResultKind.VOID, cause=Cause.TOO_MANY_MOVES)
        results.append(result._replace(order=order))
        if type(order) is Move and result.result == ResultKind.SUCCEEDED:
            embassies = with_embassy(embassies, embassy.power, Space(order.to))
    return _retreat(field, embassies, events)


def _retreat(field: Field, embassies: Embassies, events: list[Event]) -> Embassies:
    """Retreat dislodged embassies one at a time, by letter, to a hex of the same value or lower (§11.7.3, B12)."""
    attempts = attempts_in(field)
    for space in sorted(map(Space, field.beaten), key=lambda space: (space.letter, space)):
        power = field.units[space].power
        to = nearest_open(embassies, space, highest=space.favor, closed=closed_to_retreat(space, attempts))
        embassies = with_embassy(embassies, power, to)
        events.append(EmbassyRetreat(power, space, to))
    return embassies

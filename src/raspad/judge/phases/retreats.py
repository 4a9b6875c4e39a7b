"""Judges retreats (§2.1.4; rulings R1-R8)."""

from collections.abc import Collection, Sequence

from raspad.judge.favor import steps as favor
from raspad.judge.favor.retaliation import is_trespassing, retaliate
from raspad.judge.phases.judged import Judged
from raspad.judge.resolver.field import Field
from raspad.judge.resolver.results import illegal_result
from raspad.judge.resolver.standoffs import Attempt, Standoffs, attempts_in
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines, standing_lines
from raspad.model.board import province_of
from raspad.model.events import Cause, Destroyed, Destruction, Event, Result, ResultKind
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.lines import Fault, Line
from raspad.model.orders import Disband, Move, Order, Retreat
from raspad.model.position import Position
from raspad.model.units import Dislodged, Unit


def dislodge(sit: Situation, field: Field, in_disorder: Collection[str], events: list[Event]) -> Position:
    """List each dislodged unit's options, or destroy it. `sit` is after the moves and the kicks."""
    position = sit.position
    standoffs = Standoffs(attempts_in(field))
    dislodged = {}
    for at in sorted(field.beaten):
        if not field.beaten[at].moves:  # only disabled
            continue
        unit = field.units[at]
        if is_trespassing(sit, unit):  # R4
            position = retaliate(sit.variant, position, unit, events)
        elif unit.stationary:
            events.append(Destroyed(unit, Destruction.STATIONARY))
        elif not (options := _open_retreats(sit, unit, standoffs)):
            events.append(Destroyed(unit, Destruction.NO_RETREAT))
        elif unit.power in in_disorder:
            events.append(Destroyed(unit, Destruction.DISORDER))
        else:
            dislodged[at] = Dislodged(unit, options)
    return position.with_dislodged(FrozenDict(dislodged))


def reopen_retreats(sit: Situation, attempts: Sequence[Attempt] | None) -> Position:
    """Work out the retreat options again after an edit. If the fighting is not known, options can only close."""
    standoffs = None if attempts is None else Standoffs(attempts)
    dislodged = {}
    for at, (unit, options) in sit.position.dislodged.items():
        if standoffs is None:
            dislodged[at] = Dislodged(unit, tuple(to for to in options if not _why_closed(sit, unit, to)))
        else:
            dislodged[at] = Dislodged(unit, _open_retreats(sit, unit, standoffs))
    return sit.position._replace(dislodged=FrozenDict(dislodged))


def _open_retreats(sit: Situation, unit: Unit, standoffs: Standoffs) -> tuple[str, ...]:
    steps = [to for to in sit.tables.steps[unit.label] if not standoffs.closes(unit.province, province_of(to))]
    return tuple(sorted([to for to in steps if not _why_closed(sit, unit, to)]))


def _why_closed(sit: Situation, unit: Unit, location: str) -> str:
    """Say why no retreat may end there, as far as the position shows."""
    province = province_of(location)
    if province in sit.units:
        return "it is occupied"
    if sit.is_barred(unit.power, province):
        return "it is closed"
    if sit.unwelcome(unit.power, province):
        return "you have no Favor there (§11.4.2)"
    return ""


def retreat_options(sit: Situation, at: str) -> list[str]:
    unit, options = sit.position.dislodged[at]
    if is_trespassing(sit, unit):  # R4
        return []
    return [to for to in options if not _why_closed(sit, unit, to)]


def check_retreat(sit: Situation, power: str, order: Order) -> Order | Fault:
    dislodged = sit.position.dislodged.get(order.at)
    if dislodged is None or dislodged.unit.power != power:
        reason = f"only dislodged units are ordered now, and you have none in {sit.board.name(order.at)}"
        return Fault(reason, place=order.at, stray=True)
    if type(order) is Disband:
        return order
    unit, options = dislodged.unit, retreat_options(sit, order.at)
    if type(order) is Retreat and order.to in options:
        return order
    choices = f"it can retreat to {' or '.join(options)}, or disband" if options else "it can only disband"
    if not isinstance(order, Retreat | Move) or (isinstance(order, Move) and order.asks_for_convoy):
        return Fault(f"{unit.label} is dislodged; {choices}")
    target = province_of(order.to)
    matches = [to for to in options if to in (order.to, target) or province_of(to) == order.to]
    if len(matches) == 1:
        return Retreat(order.at, matches[0])
    border = None
    if matches:
        why = "name the coast"
    elif closed := _why_closed(sit, unit, target):
        why = closed
    elif _lacks_only_a_border(sit, unit, target):
        why, border = "there is no border to cross", (order.at, target)
    else:
        why = "it is not open to this retreat"
    return Fault(f"{sit.board.name(order.to)}: {why}; {choices}", place=target, border=border)


def _lacks_only_a_border(sit: Situation, unit: Unit, target: str) -> bool:
    if target == unit.province or target in sit.board.touch[unit.kind][unit.location]:
        return False
    return bool(sit.board.provinces[target].berths(unit.kind))


def judge_retreats(sit: Situation, lines: VettedLines) -> Judged:
    """Judge a retreat phase, with retaliation at the same time (R5). The caller advances the phase."""
    standing = standing_lines([line for own in lines.values() for line in own])
    arrivals: dict[str, int] = {}
    for line in standing.values():
        if type(line.order) is Retreat and not line.fault:
            to = province_of(line.order.to)
            arrivals[to] = arrivals.get(to, 0) + 1
    position, units = sit.position, sit.units.copy()
    results: list[Result] = []
    events: list[Event] = []
    for at, dislodged in sorted(sit.position.dislodged.items()):
        unit = dislodged.unit
        result = _retreat_result(dislodged, standing.get(at), arrivals)
        results.append(result)
        if type(result.order) is Retreat and result.result == ResultKind.SUCCEEDED:
            units[province_of(result.order.to)] = sit.tables.unit(unit.power, unit.kind, result.order.to)
        if is_trespassing(sit, unit):
            position = retaliate(sit.variant, position, unit, events)
    position = position.with_units(sit.phase, FrozenDict(units)).with_dislodged(EMPTY)
    return Judged(favor.with_retreats(sit.variant, position, events), lambda: results, events)


def _retreat_result(dislodged: Dislodged, line: Line | None, arrivals: dict[str, int]) -> Result:
    unit = dislodged.unit
    if line is None:
        cause = Cause.NO_RETREAT_ORDERED if dislodged.options else Cause.NO_RETREAT_OPEN
        return Result(unit.power, unit, Disband(unit.province), ResultKind.SUCCEEDED, cause)
    if line.fault:
        return illegal_result(unit.power, unit, line)
    if type(line.order) is not Retreat:
        return Result(unit.power, unit, Disband(unit.province), ResultKind.SUCCEEDED)
    if arrivals[province_of(line.order.to)] > 1:
        return Result(unit.power, unit, line.order, ResultKind.BOUNCED, Cause.RETREATS_COLLIDED)
    return Result(unit.power, unit, line.order, ResultKind.SUCCEEDED)

"""Retreats and nuclear retaliation (§2.1.4, §11.4.2; rulings R1-R8)."""

from collections import Counter
from collections.abc import Collection, Iterable

from raspad.judge.phases.judged import Judged, Submissions
from raspad.judge.resolver.field import Field
from raspad.judge.resolver.resolve import standoffs
from raspad.judge.resolver.results import illegal_result
from raspad.judge.situation import Situation
from raspad.judge.votes.counting import standing_orders
from raspad.model.board import province_of
from raspad.model.events import Destroyed, Event, Result
from raspad.model.lines import Fault
from raspad.model.orders import Disband, Move, Order, Retreat
from raspad.model.position import Position, with_member
from raspad.model.units import Dislodged, Unit


def dislodge(sit: Situation, field: Field, in_disorder: Collection[str], events: list[Event]) -> Position:
    """List each dislodged unit's options, or destroy it. `sit` is after the moves and the kicks."""
    position, closed = sit.position, standoffs(field)
    dislodged = {}
    for at, attack in sorted(field.beaten.items()):
        if not attack.moves:
            continue
        unit = field.units[at]
        shut = closed if attack.route else closed | {attack.origin}  # P11
        options = open_retreats(sit, unit, sit.board.steps[unit.kind][unit.location], shut)
        if not unit.neutral and sit.unwelcome(unit.power, at):  # R4
            position = _retaliate(sit, position, unit, events)
        elif unit.stationary:
            events.append(Destroyed(unit, "stationary"))
        elif not options or unit.power in in_disorder:
            events.append(Destroyed(unit, "disorder" if options else "no retreat"))
        else:
            dislodged[at] = Dislodged(unit, options)
    return position._replace(dislodged=dislodged)


def open_retreats(sit: Situation, unit: Unit, ways: Iterable[str], shut: Collection[str]) -> tuple[str, ...]:
    return tuple(sorted(to for to in ways if province_of(to) not in shut and not _closed(sit, unit, to)))


def _closed(sit: Situation, unit: Unit, location: str) -> str:
    """Why no retreat may end there, as far as the position shows."""
    province = province_of(location)
    if province in sit.units:
        return "it is occupied"
    if province in sit.barred.get(unit.power, ()):
        return "it is closed"
    return "you have no Favor there (§11.4.2)" if sit.unwelcome(unit.power, province) else ""


def retreat_options(sit: Situation, at: str) -> list[str]:
    unit, options = sit.position.dislodged[at]
    if sit.unwelcome(unit.power, at):  # R4
        return []
    return [to for to in options if not _closed(sit, unit, to)]


def check_retreat(sit: Situation, power: str, order: Order) -> Order | Fault:
    dislodged = sit.position.dislodged.get(order.at)
    if dislodged is None or dislodged.unit.power != power:
        reason = f"only dislodged units are ordered now, and you have none in {sit.board.name(order.at)}"
        return Fault(reason, place=order.at, stray=True)
    if type(order) is Disband:
        return order
    options = retreat_options(sit, order.at)
    choices = f"it can retreat to {' or '.join(options)}, or disband" if options else "it can only disband"
    if not (type(order) is Retreat or (type(order) is Move and not order.path and not order.via_convoy)):
        return Fault(f"{dislodged.unit.label} is dislodged; {choices}")
    target = province_of(order.to)
    matches = [to for to in options if to in (order.to, target) or province_of(to) == order.to]
    if len(matches) == 1:
        return Retreat(order.at, matches[0])
    why = "name the coast" if matches else _closed(sit, dislodged.unit, target) or "it is not open to this retreat"
    unit = dislodged.unit
    far = target not in sit.board.touch[unit.kind][unit.location] and target != order.at
    gap = far and sit.board.provinces[target].berths(unit.kind) and not _closed(sit, unit, target)
    why = "there is no border to cross" if gap else why
    return Fault(
        f"{sit.board.name(order.to)}: {why}; {choices}", place=target, border=(order.at, target) if gap else None
    )


def judge_retreats(sit: Situation, submissions: Submissions) -> Judged:
    """Retreats and retaliation happen at once (R5). The phase is left for the caller to advance."""
    position = sit.position
    results: list[Result] = []
    events: list[Event] = []
    if position.dislodged:
        position = _retreat(sit, submissions, results, events)
    if sit.variant.favor_map:
        for at in sit.variant.territory:
            unit = sit.units.get(at)
            if unit and not unit.neutral and sit.unwelcome(unit.power, at):
                position = _retaliate(sit, position, unit, events)
                position = position._replace(units={p: u for p, u in position.units.items() if p != at})
    return Judged(position, lambda: results, events)


def _retreat(sit: Situation, submissions: Submissions, results: list[Result], events: list[Event]) -> Position:
    position, units = sit.position, dict(sit.units)
    lines = standing_orders(line for lines in submissions.values() for line in lines)
    retreats = {at: line.order for at, line in lines.items() if type(line.order) is Retreat and not line.fault}
    crowd = Counter(province_of(retreat.to) for retreat in retreats.values())
    for at, (unit, options) in sorted(position.dislodged.items()):
        line, retreat = lines.get(at), retreats.get(at)
        if line and line.fault:
            results.append(illegal_result(unit.power, unit, line))
        elif retreat is None:
            cause = "" if line else "no retreat ordered" if options else "no retreat open"
            results.append(Result(unit.power, unit, Disband(at), "succeeded", cause))
        elif crowd[province_of(retreat.to)] > 1:
            results.append(Result(unit.power, unit, retreat, "bounced", "retreats collided"))
        else:
            results.append(Result(unit.power, unit, retreat, "succeeded"))
            units[province_of(retreat.to)] = sit.variant.unit(unit.power, unit.kind, retreat.to)
        if sit.unwelcome(unit.power, at):
            position = _retaliate(sit, position, unit, events)
    return position._replace(units=units, dislodged={})


def _retaliate(sit: Situation, position: Position, unit: Unit, events: list[Event]) -> Position:
    events.append(Destroyed(unit, "retaliation"))
    slice_ = sit.variant.territory[unit.province].slice
    return position._replace(retaliated=with_member(position.retaliated, unit.power, slice_))

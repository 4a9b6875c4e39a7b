"""Applies nuclear retaliation against units whose power has no Favor (§11.4.2)."""

from raspad.judge.situation import Situation
from raspad.model.events import Destroyed, Destruction, Event
from raspad.model.frozen import FrozenDict
from raspad.model.position import Position, with_member
from raspad.model.units import Unit
from raspad.model.variant import Variant


def is_trespassing(sit: Situation, unit: Unit) -> bool:
    return not unit.neutral and sit.unwelcome(unit.power, unit.province)


def retaliate(variant: Variant, position: Position, unit: Unit, events: list[Event]) -> Position:
    """Record a retaliation, since that embassy must then hold in Winter (§11.5.3). The caller removes the unit."""
    events.append(Destroyed(unit, Destruction.RETALIATION))
    slice_ = variant.territory[unit.province].slice
    return position._replace(retaliated=with_member(position.retaliated, unit.power, slice_))


def destroy_trespassers(variant: Variant, position: Position, events: list[Event]) -> Position:
    visitors = [unit for unit in map(position.units.get, variant.territory) if unit is not None and not unit.neutral]
    if not visitors:
        return position
    sit = Situation(variant, position)
    for unit in visitors:
        if is_trespassing(sit, unit):
            position = retaliate(variant, position, unit, events)
            others = {place: other for place, other in position.units.items() if place != unit.province}
            position = position._replace(units=FrozenDict(others))
    return position

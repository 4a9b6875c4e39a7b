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


def destroy_trespassers(sit: Situation, events: list[Event]) -> Position:
    position = sit.position
    for at in sit.variant.territory:
        unit = sit.units.get(at)
        if unit and is_trespassing(sit, unit):
            position = retaliate(sit.variant, position, unit, events)
            others = {place: other for place, other in position.units.items() if place != at}
            position = position._replace(units=FrozenDict(others))
    return position

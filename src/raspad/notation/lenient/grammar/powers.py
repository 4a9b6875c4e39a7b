"""Finds the unit or embassy that a power's name stands for: `1: Israel S Lev - Syr`, `NATO - N2n`."""

from raspad.model.favor_map import Space
from raspad.model.frozen import EMPTY
from raspad.notation.lenient.grammar.parsed import ParsedOrder
from raspad.notation.lenient.grammar.places import OwnEmbassy
from raspad.notation.lenient.grammar.units import TypedUnit
from raspad.notation.lenient.setting import Setting
from raspad.notation.lexicon import lexicon


def with_powers_placed(parsed: ParsedOrder, setting: Setting, is_for_winter: bool) -> ParsedOrder:
    """Give each unit that is named only by its power the places where it may be. The judge then chooses."""
    unit, helped = parsed.unit, parsed.helped
    if unit is None or not any(place.power for place in parsed.places):
        return parsed
    if not is_for_winter and not any(place.is_only_a_space for place in parsed.places):
        return parsed._replace(unit=_on_board(unit, setting), helped=helped and _on_board(helped, setting))
    if slice_ := lexicon(setting.variant).slices.get(unit.place.power or ""):
        unit = unit._replace(place=unit.place._replace(space=OwnEmbassy(slice_)))
    if helped and helped.place.power and isinstance(unit.place.space, Space | OwnEmbassy):
        destination = parsed.destination.space if parsed.destination else None
        near = destination if isinstance(destination, Space) else unit.place.space
        if space := setting.position.embassies.get(helped.place.power, EMPTY).get(near.slice):
            helped = TypedUnit(helped.place._replace(space=Space(space)), owner=helped.place.power)
    return parsed._replace(unit=unit, helped=helped)


def _on_board(unit: TypedUnit, setting: Setting) -> TypedUnit:
    if unit.place.power is None or unit.place.power in setting.variant.players:
        return unit
    provinces = tuple(at for at, each in setting.position.units.items() if each.power == unit.place.power)
    return unit._replace(place=unit.place._replace(provinces=provinces))

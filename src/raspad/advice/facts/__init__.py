"""Describes a place on either map. It is all public, since it follows from the position alone."""

from raspad.advice.facts.embassies import embassy_card, space_card
from raspad.advice.facts.provinces import province_card
from raspad.advice.facts.shapes import Fact, FactCard
from raspad.advice.facts.units import dislodged_card, unit_card
from raspad.judge.situation import Situation
from raspad.model.errors import RaspadError
from raspad.model.favor_map import Space

__all__ = ["Fact", "FactCard", "facts_about"]


def facts_about(sit: Situation, place: str, reader: str | None = None) -> list[FactCard]:
    """Return the place's card, and then one for each piece on it. `reader` is the player who is called "you"."""
    if place in sit.board.provinces:
        cards = [province_card(sit, place, reader)]
        if unit := sit.units.get(place):
            cards.append(unit_card(sit, unit, reader))
        if dislodged := sit.position.dislodged.get(place):
            cards.append(dislodged_card(sit, dislodged.unit))
        return cards
    favor_map = sit.variant.favor_map
    if favor_map is None or place not in favor_map.steps:
        raise RaspadError(f"there is no place called {place!r} in {sit.variant.name}")
    space = Space(place)
    embassies = [embassy_card(sit, favor_map, power, space) for power in sit.holders(space)]
    return [space_card(sit, favor_map, space, reader), *embassies]

"""An order as it was parsed, before its names are resolved against the position."""

from enum import StrEnum
from typing import NamedTuple

from raspad.notation.lenient.grammar.places import TypedPlace
from raspad.notation.lenient.grammar.units import TypedUnit


class Verb(StrEnum):
    HOLD = "hold"
    MOVE = "move"
    SUPPORT = "support"
    CONVOY = "convoy"
    RETREAT = "retreat"
    DISBAND = "disband"
    BUILD = "build"
    WAIVE = "waive"
    STAND_BY = "stand by"
    NONE = "none"  # a unit on its own: `A War`


class ParsedOrder(NamedTuple):
    verb: Verb
    end: int
    unit: TypedUnit | None = None
    helped: TypedUnit | None = None  # the unit that is supported or convoyed
    path: tuple[TypedPlace, ...] = ()
    destination: TypedPlace | None = None  # of the helped unit, if there is one
    via_convoy: bool = False
    times: int = 1  # `Waive 2`
    others_only: bool = False  # `All others hold`
    builds_only: bool = False  # `No builds`

    @property
    def places(self) -> list[TypedPlace]:
        """Every place that it names: the unit's first, and the destination last."""
        places = [unit.place for unit in (self.unit, self.helped) if unit]
        places += self.path
        if self.destination:
            places.append(self.destination)
        return places

    @property
    def looseness(self) -> int:
        """How much guessing its names need."""
        return sum(place.looseness for place in self.places)

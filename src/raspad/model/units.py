"""Units, and what each can do (§3)."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

MINOR = "minor"  # the side that all minor powers are listed under


class UnitKind(StrEnum):
    ARMY = "A"
    FLEET = "F"
    WING = "W"
    EMBASSY = "E"

    @cached_property
    def noun(self) -> str:
        return self.name.lower()


ARMY, FLEET, WING, EMBASSY = UnitKind.ARMY, UnitKind.FLEET, UnitKind.WING, UnitKind.EMBASSY


class Unit(NamedTuple):
    power: str  # each minor is a power of its own
    kind: UnitKind
    location: str  # its province, with the coast if that matters
    province: str
    side: str  # the name that a position lists it under
    label: str  # such as `F StP/sc`
    stationary: bool = False  # it sorties, and never moves (§3.7)
    invulnerable: bool = False  # it can be disabled, and never dislodged (§3.8)
    neutral: bool = False  # it takes its orders from votes (§5.1)
    nuclear: bool = False  # it belongs to a nuclear power (§3.6)


class Dislodged(NamedTuple):
    unit: Unit
    options: tuple[str, ...]  # where it may retreat

"""What happened, and why. Events are public: none has room for a vote."""

from typing import NamedTuple

from raspad.model.orders import Fault, Order
from raspad.model.position import Unit


class Blow(NamedTuple):
    """An attack that overcame a unit."""

    by: Unit
    strength: int
    against: int
    dislodged: bool  # else disabled


class Result(NamedTuple):
    """The fate of one order."""

    power: str
    unit: Unit | None
    order: Order
    result: str
    cause: str = ""
    by: Unit | None = None
    strength: int = 0
    against: int = 0
    blow: Blow | None = None
    path: tuple[str, ...] = ()  # the convoy that carried it
    given: str = ""  # an illegal order's text
    fault: Fault | None = None


class Violation(NamedTuple):
    type: int  # 1 disabling, 2 attacking from their soil, 3 dislodging without permission
    attacker: Unit
    victim: Unit
    wronged: str


class Kick(NamedTuple):
    power: str
    origin: str
    to: str
    violation: Violation


class Destroyed(NamedTuple):
    unit: Unit
    cause: str  # stationary, no retreat, disorder, retaliation, eliminated


class Captured(NamedTuple):
    center: str
    power: str
    previous: str | None


class Eliminated(NamedTuple):
    power: str


class Rebuilt(NamedTuple):
    unit: Unit


class EmbassyRetreat(NamedTuple):
    power: str
    origin: str
    to: str


class Joined(NamedTuple):
    """The coin toss of the two-player game."""

    power: str
    side: tuple[str, ...]


class Adjusted(NamedTuple):
    """A disband in a Winter that nobody was asked about."""

    unit: Unit


Event = Kick | Destroyed | Captured | Eliminated | Rebuilt | EmbassyRetreat | Joined | Adjusted

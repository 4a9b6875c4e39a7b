"""The results and events of a judged phase, with their causes. They are public: none can hold a vote."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from raspad.model.favor_map import Space
from raspad.model.lines import Fault
from raspad.model.orders import Order
from raspad.model.units import Unit


class ResultKind(StrEnum):
    SUCCEEDED = "succeeded"
    BOUNCED = "bounced"  # a move or retreat that arrived, and did not get in
    CUT = "cut"  # a support that was attacked
    VOID = "void"  # a legal order that had no effect
    ILLEGAL = "illegal"
    NO_CONVOY = "no convoy"  # an army that was not carried


class Cause(StrEnum):
    """Why an order came out as it did."""

    NONE = ""  # it simply worked
    ILLEGAL = "illegal"
    UNORDERED = "unordered"  # a player's unit that had no order
    BEATEN = "beaten"  # a supporter or convoyer that was dislodged or disabled
    # Moves
    MOVED = "moved"
    DISLODGED = "dislodged"  # it moved, and dislodged a unit
    DISABLED = "disabled"  # it won without moving, and disabled a unit (§3.9)
    SORTIE = "sortie"  # it won, but is stationary (§3.7)
    OWN_UNIT = "own unit"  # its own power's unit stayed in the way
    HELD = "held"  # the defender was as strong, or stronger
    STANDOFF = "standoff"  # a rival was as strong, or stronger, and did not win either
    OUTMATCHED = "outmatched"  # a rival won the province
    CRISS_CROSS = "criss-cross"  # §3.11.1
    SZYKMAN = "szykman"  # its convoy was a paradox (§3.11.2)
    NOT_CONVOYED = "not convoyed"  # no whole chain was ordered to carry it
    CONVOY_BROKEN = "convoy broken"  # a link was beaten
    # Supports and convoys
    UNMATCHED = "unmatched"  # the unit that it was for did something else
    ARMY_STOPPED = "army stopped"  # the Szykman rule stopped that unit
    CUT = "cut"
    AGAINST_OWN_UNIT = "against own unit"
    UNUSED = "unused"  # the army went another way
    PATH_BROKEN = "path broken"  # the convoy failed at another link
    # Retreats
    NO_RETREAT_ORDERED = "no retreat ordered"
    NO_RETREAT_OPEN = "no retreat open"
    RETREATS_COLLIDED = "retreats collided"
    # Winter
    REPEATED = "repeated"  # an earlier line covers the province
    TOO_MANY_BUILDS = "too many builds"
    TOO_MANY_DISBANDS = "too many disbands"
    SECOND_WING = "second wing"  # §4.4
    DISBAND_CHOSEN = "disband chosen"  # by the judge, since the player named none
    NONE_ALLOWED = "none allowed"  # the power may have no units
    TOO_MANY_MOVES = "too many moves"  # of embassies (§11.5.4)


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
    result: ResultKind
    cause: Cause = Cause.NONE
    by: Unit | None = None
    strength: int = 0
    against: int = 0
    blow: Blow | None = None
    path: tuple[str, ...] = ()  # the convoy that carried it
    given: str = ""  # an illegal order's text
    fault: Fault | None = None


class Offence(IntEnum):
    """The three types of violation, by their numbers in §11.6."""

    DISABLING = 1
    FROM_THEIR_SOIL = 2
    WITHOUT_PERMISSION = 3


class Violation(NamedTuple):
    offence: Offence
    attacker: Unit
    victim: Unit
    wronged: str


class Kick(NamedTuple):
    power: str
    origin: Space
    to: Space
    violation: Violation


class Destruction(StrEnum):
    STATIONARY = "stationary"  # dislodged, and unable to retreat (§3.7)
    NO_RETREAT = "no retreat"  # dislodged, with nowhere to go
    DISORDER = "disorder"  # dislodged while in civil disorder
    RETALIATION = "retaliation"  # §11.4.2
    ELIMINATED = "eliminated"  # its power has no centre
    NONE_ALLOWED = "none allowed"  # disbanded in a Winter that nobody was asked about


class Destroyed(NamedTuple):
    unit: Unit
    cause: Destruction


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
    origin: Space
    to: Space


class Joined(NamedTuple):
    """The coin toss of the two-player game."""

    power: str
    side: tuple[str, ...]


Event = Kick | Destroyed | Captured | Eliminated | Rebuilt | EmbassyRetreat | Joined

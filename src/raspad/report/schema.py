"""The plain form of a report, as it is published and stored. It has no place for a vote."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # Pydantic takes no other before Python 3.12

from raspad.judge.votes.counting import VoteFate
from raspad.model.events import Cause, ResultKind
from raspad.model.position import OutcomeData

RowType = Literal["hold", "move", "support", "convoy", "retreat", "disband", "build", "waive"]


class Row(TypedDict):
    power: str
    unit: str
    order: str
    result: ResultKind
    dislodged: bool
    disabled: bool
    why: str
    type: RowType  # hold, if it was illegal
    at: str
    cause: NotRequired[Cause]
    rule: NotRequired[str]
    by: NotRequired[str]
    strength: NotRequired[int]
    against: NotRequired[int]
    origin: NotRequired[str]
    owner: NotRequired[str]
    to: NotRequired[str]
    path: NotRequired[list[str]]


KickRow = TypedDict("KickRow", {"power": str, "from": str, "to": str, "why": str})


class UnitRow(TypedDict):
    power: str
    unit: str
    why: str


class RetreatRow(TypedDict):
    power: str
    unit: str
    options: list[str]


class CaptureRow(TypedDict):
    center: str
    power: str
    previous: str | None


class Standing(TypedDict):
    power: str
    vp: int
    centers: int
    units: int
    allowed: int
    dp: int
    favor: dict[str, int]
    exile: bool


class Due(TypedDict):
    power: str
    what: str


class ReportData(TypedDict):
    phase: str
    orders: list[Row]
    kicks: list[KickRow]
    destroyed: list[UnitRow]
    retreats: list[RetreatRow]
    captures: list[CaptureRow]
    eliminated: list[str]
    rebuilt: list[UnitRow]
    embassy_retreats: list[KickRow]
    notes: list[str]
    standings: list[Standing]
    next: str
    due: list[Due]
    outcome: OutcomeData | None
    missed: NotRequired[list[str]]  # the powers that gave no orders
    bots: NotRequired[list[str]]  # the powers that a bot ordered for
    judged_again: NotRequired[bool]  # the GM took back an earlier judging of this phase
    changes: NotRequired[list[str]]  # how this report differs from the one that was taken back


class StoredVote(TypedDict):
    """A vote as a game file holds it. Secret."""

    power: str
    order: str
    points: int
    counted: int
    fate: VoteFate
    why: str


class VoteRow(StoredVote):
    """What became of one vote. Secret, and never part of ReportData."""

    at: str  # the province of the unit that it is for


class ChoiceRow(TypedDict):
    """A choice from a ranked list that was tried. Secret, and never part of ReportData."""

    power: str
    order: str
    taken: bool
    why: str  # why it was passed over

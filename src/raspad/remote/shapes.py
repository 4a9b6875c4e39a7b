"""The parts of the server's replies that a seat reads. docs/http-api.md says what each field means."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field

YES_OR_NO = {True: "Yes.", False: "No."}


class Progress(Struct):
    awaited: bool
    submitted: bool
    ready: bool
    text: str


class You(Struct):
    powers: dict[str, Progress]
    draw: bool
    concedes_to: str | None


class Seat(Struct):
    powers: list[str]
    held_by: str
    absent: bool
    by_program: bool = False


class Words(Struct):
    words: str


class Pause(Struct):
    reason: str


class BreakRequest(Struct):
    until: float
    awaited: list[str]


class Breaks(Struct):
    deciders: list[str]
    requests: list[BreakRequest]
    play_on: list[str]


class Lobby(Struct):
    you: object = None


class LogCounts(Struct):
    events: int


class PressCounts(Struct):
    messages: int
    unread: int


class State(Struct):
    turn: int
    phase: str
    title: str
    now: float
    deadline: float | None
    outcome: Words | None
    pause: Pause | None
    breaks: Breaks | None
    lobby: Lobby | None
    archived: bool
    orders_locked: bool
    closed_in_grace: list[str]
    role: str
    table: list[Seat]
    log: LogCounts
    press: PressCounts
    press_closed: str | None
    you: You | None = None
    invitation: object = None

    @property
    def powers(self) -> dict[str, Progress]:
        """The seat's powers. It has none in a lobby."""
        return self.you.powers if self.you else {}

    @property
    def own_seat(self) -> Seat:
        return next(seat for seat in self.table if seat.powers[0] in self.powers)

    def seat_of(self, power: str) -> Seat | None:
        return next((seat for seat in self.table if power in seat.powers), None)

    def speaker_for(self, power: str) -> str:
        """Return the name under which this power's messages arrive, which is its seat's first power."""
        seat = self.seat_of(power)
        return seat.powers[0] if seat else power


class Change(Struct):
    mark: str
    state: State


class ProposedLine(Struct):
    order: str


class Reply(Struct):
    to: int
    yes: bool


class Press(Struct):
    id: int
    sender: str = field(name="from")
    to: list[str] | None
    phase: str
    sent: float
    text: str
    unread: bool
    key: str | None
    proposal: dict[str, list[ProposedLine]] | None
    empty: list[str]
    against: str | None
    answer: Reply | None

    def answered(self, own: Sequence[str], yes: bool, reason: str) -> dict[str, Any]:
        """Return the fields of the message in which the seat with these powers answers this one's proposal."""
        to = [name for name in dict.fromkeys([self.sender, *(self.to or ())]) if name not in own]
        return {"text": f"{YES_OR_NO[yes]} {reason}", "to": to, "answer": {"to": self.id, "yes": yes}}


class Ending(Struct):
    concede_to: str | None
    refusal: str | None
    proposal: str | None


class Endings(Struct):
    endings: list[Ending]
    voters: list[str]


class Event(Struct):
    id: int
    text: str


class ReadLine(Struct):
    text: str
    order: str | None
    message: str


class Question(Struct):
    text: str
    readings: list[str]


class ReadBack(Struct):
    lines: list[ReadLine]
    warnings: dict[str, list[str]]
    dropped: dict[str, list[str]]
    questions: list[Question]
    void: list[ReadLine]
    saved: bool = False


class Refusal(Struct):
    detail: str
    code: str

"""The JSON that the API gives. A key with a default appears only for some askers."""

from typing import Any, Literal

from pydantic import Field

from raspad.web.shapes import Settings, Shape

Json = dict[str, Any]


class Refusal(Shape):
    detail: str


class Progress(Shape):
    awaited: bool
    submitted: bool
    ready: bool


class OwnProgress(Progress):
    text: str


class You(Shape):
    powers: dict[str, OwnProgress]
    draw: bool


class PressCounts(Shape):
    messages: int
    unread: int


class State(Shape):
    id: str
    name: str
    turn: int = Field(description="Rises whenever the position changes")
    phase: str
    title: str
    outcome: Json | None
    now: float = Field(description="The server's clock, in seconds since 1970, as is the deadline")
    deadline: float | None
    paused: bool
    revealed: bool
    settings: Settings
    bots: list[str]
    press: PressCounts
    role: Literal["gm", "player", "spectator"]
    you: You | None = None
    seats: dict[str, Progress] | None = None


class Scene(Shape):
    phase: str
    title: str
    position: Json = Field(description="As `raspad show --json` writes it")
    standings: list[Json]
    due: list[Json]
    report: Json | None = Field(description="As `raspad report --format json` writes it")
    report_html: str | None
    board_svg: str | None = None
    favor_svg: str | None = None
    votes: list[Json] | None = None


class Tried(Shape):
    judged: Scene | None = None
    next: Scene


class Legal(Shape):
    orders: dict[str, list[str]] | None = None
    votable: list[str] | None = None
    votes: list[str] | None = None


class ReadLine(Shape):
    line: int
    power: str | None
    text: str
    order: str | None = Field(description="In the judge's notation; null if the line is not kept")
    at: str | None
    points: int
    status: Literal["ok", "illegal", "unreadable", "ambiguous", "note"]
    message: str
    words: str = Field(description="The words at fault")


class Points(Shape):
    allotment: int
    left: int
    caps_left: dict[str, int]


class ReadBack(Shape):
    phase: str
    ok: bool
    lines: list[ReadLine]
    warnings: dict[str, list[str]]
    dp: Points
    overlay: dict[str, str] = Field(description="SVG to lay over each map")
    saved: bool | None = None


class Stored(Shape):
    phase: str
    text: str
    ready: bool


class Press(Shape):
    sender: str = Field(alias="from")
    to: list[str] | None
    phase: str
    sent: float
    text: str
    unread: bool


class Note(Shape):
    note: str


class Link(Shape):
    token: str
    link: str


class Seat(Shape):
    powers: list[str] | None = None
    bot: bool
    token: str | None = None
    link: str | None = None


class Made(Shape):
    id: str
    name: str
    public: str
    gm: Link
    seats: list[Seat]


def of(model: object) -> Json:
    """A route's options for replying with this shape."""
    return {"response_model": model, "response_model_exclude_unset": True}

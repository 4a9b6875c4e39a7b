"""The JSON that the API gives. A key with a default appears only for some askers."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import Field

from raspad.web.requests import ApiModel

Json = Mapping[str, Any]


class RefusalReply(ApiModel):
    detail: str


class SceneReply(ApiModel):
    phase: str
    title: str
    position: Json = Field(description="As `raspad show --json` writes it")
    standings: Sequence[Json]
    due: Sequence[Json]
    report: Json | None = Field(description="As `raspad report --format json` writes it")
    report_html: str | None
    board_svg: str | None = None
    favor_svg: str | None = None
    votes: Sequence[Json] | None = None
    border_doubts: list[str] | None = Field(default=None, description="For the GM: edits that the map may need")


class SandboxReply(ApiModel):
    judged: SceneReply | None = None
    next: SceneReply


class LegalReply(ApiModel):
    orders: dict[str, list[str]] | None = None
    votable: list[str] | None = None
    adjustments: int | None = Field(default=None, description="The builds that can be made, or the disbands owed")
    votes: list[str] | None = None


class LineReply(ApiModel):
    line: int
    power: str | None
    text: str
    order: str | None = Field(description="In the judge's notation; null if the line is not kept")
    at: str | None
    points: int
    status: Literal["ok", "illegal", "unreadable", "ambiguous", "note"]
    message: str
    words: str = Field(description="The words at fault")
    ranked_for: Literal["R", "A"] | None = Field(description="For a choice in a ranked list: retreats or Winter")


class BudgetReply(ApiModel):
    allotment: int
    left: int
    caps_left: dict[str, int]
    room: dict[str, int] = Field(
        description="The most DP that a vote on each neutral unit can carry, in place of any on it"
    )


class ReadBackReply(ApiModel):
    phase: str
    ok: bool
    lines: list[LineReply]
    warnings: dict[str, list[str]]
    changes: dict[str, list[str]] = Field(description="What an amendment changed")
    dp: BudgetReply
    overlay: dict[str, str] = Field(description="SVG to lay over each map")
    saved: bool | None = None


class OrdersReply(ApiModel):
    phase: str
    text: str
    ready: bool
    read_back: ReadBackReply = Field(description="The stored orders, vetted in the position as it is now")


class NoteReply(ApiModel):
    note: str


class PastPhaseReply(ApiModel):
    phase: str
    title: str


class SecretsReply(ApiModel):
    orders: dict[str, str] = Field(description="Each power's text")
    draw: list[str] = Field(description="The seats that have voted for a draw")

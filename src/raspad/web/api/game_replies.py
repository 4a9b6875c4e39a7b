"""The JSON that the API gives about the game itself. Its parts are the shapes that the library and the files use."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from raspad.advice.briefing import BriefingData
from raspad.advice.readback import LineData, ReadBackData
from raspad.model.lines import FaultKind
from raspad.model.position import PositionData
from raspad.report.schema import Due, ReportData, Standing, VoteRow
from raspad.web.api.requests import ApiModel
from raspad.web.api.story import Story

Responses = dict[int | str, dict[str, Any]]  # as a route's `responses` takes them

GAME_FILE_SCHEMA = {"title": "GameFile", "type": "object", "description": "docs/file-formats.md describes it"}
GIVES_GAME_FILE: Responses = {200: {"content": {"application/json": {"schema": GAME_FILE_SCHEMA}}}}
GIVES_PICTURE: Responses = {200: {"content": {"image/svg+xml": {"schema": {"type": "string"}}}}}


class PowerReply(TypedDict):
    id: str
    name: str
    color: str
    slice: Annotated[str, Field(description="A nuclear power's slice of the Favor Map; otherwise empty")]


class VariantReply(TypedDict):
    name: str
    players: list[PowerReply]
    nuclear: list[PowerReply]
    provinces: Annotated[dict[str, str], Field(description="Each one's full name")]
    victory: int
    dp: bool
    favor: bool
    rule21: bool
    paths: Annotated[bool, Field(description="Whether a convoyed move may leave out its path")]
    setups: Annotated[list[int], Field(description="The smaller numbers of players that it has a set-up for")]
    note: str


class HostedVariantReply(VariantReply):
    sides: Annotated[list[list[str]], Field(description="The powers played from each seat")]


class FaultyVariantReply(TypedDict):
    fault: Annotated[str, Field(description="Why its folder cannot be loaded")]


class SceneReply(ApiModel):
    phase: str
    title: str
    position: PositionData = Field(description="As `raspad show --json` writes it")
    standings: list[Standing]
    due: list[Due]
    report: ReportData | None = Field(description="As `raspad report --format json` writes it")
    report_html: str | None
    story: Story | None = Field(default=None, description="The report, for a page to show on the map")
    board_svg: str | None = None
    favor_svg: str | None = None
    votes: Sequence[VoteRow] | None = None
    border_doubts: list[str] | None = Field(default=None, description="For the GM: edits that the map may need")


class SandboxReply(ApiModel):
    judged: SceneReply | None = None
    next: SceneReply


class LegalReply(ApiModel):
    orders: dict[str, list[str]] | None = None
    votable: list[str] | None = None
    adjustments: int | None = Field(default=None, description="The builds that can be made, or the disbands owed")
    votes: list[str] | None = None


class BudgetReply(TypedDict):
    allotment: int
    left: int
    caps_left: dict[str, int]
    room: Annotated[
        dict[str, int],
        Field(description="The most DP that a vote on each neutral unit can carry, in place of any on it"),
    ]


class OverlayReply(TypedDict):
    """SVG to lay over each map."""

    board: str
    favor: str


# The next three narrow keys that the library leaves wide. mypy lets no TypedDict do that, hence the ignores.


class BriefingReply(BriefingData):
    house_rules: dict[str, bool | int | str]  # type: ignore[misc]
    html: str


class LineReply(LineData):
    status: Literal["ok", "note"] | FaultKind  # type: ignore[misc]
    ranked_for: Annotated[  # type: ignore[misc]
        Literal["R", "A"] | None, Field(description="For a choice in a ranked list: retreats or Winter")
    ]


class ReadBackReply(ReadBackData):
    lines: list[LineReply]  # type: ignore[misc]
    dp: BudgetReply
    overlay: OverlayReply
    saved: NotRequired[bool]


class OrdersReply(ApiModel):
    phase: str
    text: str
    ready: bool
    read_back: ReadBackReply = Field(description="The stored orders, vetted in the position as it is now")

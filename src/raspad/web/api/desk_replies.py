"""The JSON of the desk, where a page gives orders without reading them."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from raspad.game.orders.sheet import SlotKind
from raspad.web.api.game_replies import BudgetReply, OverlayReply


class LinkOrderReply(TypedDict):
    slot: str
    text: str
    words: str


class ChoiceReply(TypedDict):
    text: str
    words: str
    verbs: Annotated[list[str], Field(description="The buttons that it is found under")]
    taps: Annotated[list[str], Field(description="The places to tap for it, in order")]
    aim: Annotated[str, Field(description="Where the unit means to end up")]
    is_far: NotRequired[Annotated[bool, Field(description="It rests on a far-fetched convoy")]]
    links: NotRequired[Annotated[list[LinkOrderReply], Field(description="What your own units must do to carry it")]]


class MenuReply(TypedDict):
    slot: str
    kind: SlotKind
    at: str
    title: str
    is_adjustment: bool
    choices: list[ChoiceReply]


class MenusReply(TypedDict):
    menus: list[MenuReply]
    adjustments: Annotated[int, Field(description="The builds that can be made, or the disbands owed")]


class EntryReply(TypedDict):
    text: str
    order: Annotated[str, Field(description="The text without a vote's points")]
    words: str
    points: int
    aim: Annotated[str, Field(description="Where the unit means to end up")]
    trouble: Annotated[str, Field(description="Why it counts for less than it says, or for nothing")]
    is_void: bool


class SlotReply(TypedDict):
    slot: str
    kind: SlotKind
    at: str
    texts: Annotated[list[str], Field(description="All that it holds: an edit's `was`")]
    entries: Annotated[list[EntryReply], Field(description="Those that stand")]


class ConflictReply(TypedDict):
    edit: str
    slot: str
    mine: Annotated[list[str], Field(description="What the edit would have written")]


class SheetReply(TypedDict):
    phase: str
    text: str
    slots: list[SlotReply]
    warnings: list[str]
    dp: Annotated[BudgetReply, Field(description="Here `room` is by place")]
    overlay: OverlayReply
    conflicts: list[ConflictReply]
    refused: Annotated[dict[str, str], Field(description="Why, by the edit's name. Every other edit is on disk")]

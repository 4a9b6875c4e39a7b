"""Routes for giving orders a unit at a time, in the game or in a sandbox."""

from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from raspad import Game
from raspad.game.orders.sheet import Sheet, Slot, SlotKind
from raspad.game.orders.sheet_edits import EditRefusedError, Retype, SetSlot, SheetEdit, Take, apply
from raspad.hosting.game import order_edits, orders
from raspad.hosting.press import promises
from raspad.web.access import Asker
from raspad.web.api import desk_menus, game_views
from raspad.web.api.api_public import scratch_game
from raspad.web.api.desk_replies import ConflictReply, MenuReply, MenusReply, SheetReply
from raspad.web.api.desk_views import past_orders, sheet_reply
from raspad.web.api.orders_access import orders_of
from raspad.web.api.requests import ApiModel, CheckRequest, Name, PositionRequest, Text
from raspad.web.rate_limit import HEAVY, LIGHT, MIDDLING, cost_of_reading

MOST_EDITS = 30
MOST_IN_A_SLOT = 200
MOST_POINTS = 999
SLOT_PATTERN = f"^({'|'.join(SlotKind)}):"

router = APIRouter(prefix="/api/games/{id}", tags=["desk"])

SlotTexts = Annotated[list[Text], Field(max_length=MOST_IN_A_SLOT)]


class SetSlotRequest(ApiModel):
    kind: Literal["set"]
    slot: str = Field(pattern=SLOT_PATTERN)
    was: SlotTexts = Field(description="What the player saw there")
    now: SlotTexts
    points: int = Field(default=0, ge=0, le=MOST_POINTS, description="Makes a vote of each order")


class RetypeRequest(ApiModel):
    kind: Literal["retype"]
    was: Text = Field(description="The text that the player began from")
    now: Text


class TakeRequest(ApiModel):
    kind: Literal["take"]
    text: Text


class SheetEditRequest(ApiModel):
    name: Name = Field(description="Unique. An edit that is sent again is not made again")
    author: Name = Field(description="The same for all the edits of one open page")
    phase: Name
    change: SetSlotRequest | RetypeRequest | TakeRequest


class SheetEditsRequest(ApiModel):
    edits: list[SheetEditRequest] = Field(max_length=MOST_EDITS)


class ScratchSheetRequest(CheckRequest, SheetEditsRequest):
    pass


class MenusRequest(PositionRequest):
    power: Name
    votes: bool = Field(default=False, description="The neutral units' menus, less far-fetched convoys")
    at: Name | None = Field(default=None, description="With `votes`: only this province's unit, with every choice")


def _edit(request: SheetEditRequest) -> SheetEdit:
    change = request.change
    if isinstance(change, RetypeRequest):
        return Retype(change.was, change.now)
    if isinstance(change, TakeRequest):
        return Take(change.text)
    kind, _, about = change.slot.partition(":")
    now = [f"{change.points}: {text}" for text in change.now] if change.points else change.now
    return SetSlot(Slot(SlotKind(kind), about), change.was, now)


def cost_of_edits(body: SheetEditsRequest) -> int:
    return LIGHT + cost_of_reading(body.model_dump_json(exclude={"position"}))


@router.get("/orders/{power}/sheet")
def read_sheet(id: str, power: str, asker: Asker) -> SheetReply:
    """This power's orders, votes and lists, by slot."""
    with orders_of(asker, id, power, write=False) as (hosted, power):
        sheet = Sheet.on_file(orders.as_seen_by(hosted, power), power)
        unkept = [] if asker.is_gm else promises.unkept(hosted, sheet)
    return sheet_reply(sheet, unkept)


@router.put("/orders/{power}/sheet")
def edit_sheet(id: str, power: str, body: SheetEditsRequest, asker: Asker) -> SheetReply:
    """Make these edits, in order. A slot that was changed elsewhere meanwhile is left, and comes back as a conflict."""
    edits = [order_edits.NamedEdit(each.name, each.author, each.phase, _edit(each)) for each in body.edits]
    with orders_of(asker, id, power, cost=cost_of_edits(body)) as (hosted, power):
        receipt = order_edits.edit(hosted, power, edits, by_gm=asker.is_gm)
        unkept = [] if asker.is_gm else promises.unkept(hosted, receipt.sheet)
    conflicts = [
        ConflictReply(edit=record.name, slot=slot, mine=mine)
        for record in receipt.made
        for slot, mine in record.conflicts.items()
    ]
    return {**sheet_reply(receipt.sheet, unkept), "conflicts": conflicts, "refused": receipt.refused}


@router.post("/sheet")
def scratch_sheet(id: str, body: ScratchSheetRequest, asker: Asker) -> SheetReply:
    """Make edits to any text, in any position. Nothing is stored."""
    with asker.anyone(id, cost=cost_of_edits(body)) as (hosted, _):
        game = scratch_game(hosted, body)
    return edited_scratch(game, body)


def edited_scratch(game: Game, body: ScratchSheetRequest) -> SheetReply:
    sheet = Sheet.on_file(game, game.variant.player(body.power)).retyped(body.text)
    refused = {}
    for each in body.edits:
        try:
            sheet = apply(sheet, _edit(each)).sheet
        except EditRefusedError as refusal:
            refused[each.name] = str(refusal)
    return {**sheet_reply(sheet), "refused": refused}


@router.post("/menus")
def menus(id: str, body: MenusRequest, asker: Asker) -> MenusReply:
    """All that a power can order, with the places to tap for each."""
    with asker.anyone(id, cost=cost_of_menus(body)) as (hosted, _):
        game = scratch_game(hosted, body)
    return menus_in(game, body)


def cost_of_menus(body: MenusRequest) -> int:
    return HEAVY if body.votes and not body.at else MIDDLING


def menus_in(game: Game, body: MenusRequest) -> MenusReply:
    sit, power = game.situation, game.variant.player(body.power)
    found: Sequence[MenuReply]
    if body.votes and body.at:
        found = desk_menus.whole_vote_menus(sit, power, body.at)
    elif body.votes:
        found = desk_menus.cached_vote_menus(game.variant, game.position, power)
    else:
        found = desk_menus.own_menus(sit, power)
    return MenusReply(menus=list(found), adjustments=game_views.adjustments(sit, power))


@router.get("/phases/{phase}/orders")
def orders_of_a_phase(id: str, phase: str, asker: Asker) -> dict[str, str]:
    """Each power's orders in a judged phase, as text for a sandbox. With your own votes, or all if revealed."""
    with asker.anyone(id, cost=MIDDLING) as (hosted, visitor):
        game = hosted.past(phase)
    voters = game.variant.players if hosted.record.revealed else visitor.powers
    return past_orders(game.step(phase), voters)

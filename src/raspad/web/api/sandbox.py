"""Routes that answer about any position: its menus, facts, read-backs and results. Nothing is stored."""

from collections.abc import Sequence
from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from raspad import Game
from raspad.advice.facts import FactCard, facts_about
from raspad.draw.arrows import lines
from raspad.draw.legend import board_legend, favor_legend
from raspad.game.orders.menus import adjustments_due, order_menus, vote_menus, vote_menus_at
from raspad.game.orders.order_values import OrderValue
from raspad.game.orders.sheet import Sheet, SlotKind
from raspad.game.orders.sheet_edits import EditRefusedError, apply
from raspad.judge import choices
from raspad.judge.situation import Situation
from raspad.model.variant import Variant
from raspad.web.access import Asker
from raspad.web.api.scenes import SceneReply, add_votes, scene
from raspad.web.api.shapes import ApiModel, Name, Text
from raspad.web.api.sheets import (
    ReadBackReply,
    SheetEditsRequest,
    SheetReply,
    cost_of_edits,
    read_back_reply,
    sheet_edit,
    sheet_reply,
)
from raspad.web.rate_limit import HEAVY, LIGHT, MIDDLING, cost_of_reading
from raspad.web.routers import api_router

router = api_router("anyone", "/api/games/{id}")


class PositionRequest(ApiModel):
    position: dict[str, Any] | None = Field(default=None, description="Left out, the game's own")


# What can be ordered


class LegalRequest(PositionRequest):
    power: Name
    unit: Name | None = Field(default=None, description="A neutral unit, to list the votes for it")


class LegalReply(ApiModel):
    orders: dict[str, list[str]] | None = None
    votable: list[str] | None = None
    adjustments: int | None = Field(default=None, description="The builds that can be made, or the disbands owed")
    votes: list[str] | None = None


class MenusRequest(PositionRequest):
    power: Name
    votes: bool = Field(default=False, description="The neutral units' menus, less far-fetched convoys")
    at: Name | None = Field(default=None, description="With `votes`: only this province's unit, with every choice")


class LinkOrderReply(TypedDict):
    slot: str
    value: OrderValue
    text: str
    words: str


class ChoiceReply(TypedDict):
    value: OrderValue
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


@router.post("/legal", response_model_exclude_unset=True)
def legal(id: str, body: LegalRequest, asker: Asker) -> LegalReply:
    """A power's legal orders, and the neutral units that it may vote on; with `unit`, the votes for that one."""
    with asker.paying(MIDDLING).visit(id) as visit:
        game = visit.sandbox(body.position)
    power = game.variant.player(body.power)
    if body.unit is None:
        return _legal_orders(game, power)
    return _legal_votes(game.situation, power, body.unit)


def _legal_orders(game: Game, power: str) -> LegalReply:
    sit = game.situation
    return LegalReply(
        orders=game.legal_orders(power),
        votable=[unit.label for unit in choices.votable_units(sit, power)],
        adjustments=adjustments_due(sit, power),
    )


def _legal_votes(sit: Situation, power: str, label: str) -> LegalReply:
    for unit in choices.votable_units(sit, power):
        if unit.label == label:
            return LegalReply(votes=choices.orders_for(sit, unit))
    return LegalReply(votes=[])


@router.post("/menus")
def menus(id: str, body: MenusRequest, asker: Asker) -> MenusReply:
    """All that a power can order, with the places to tap for each."""
    with asker.paying(cost_of_menus(body)).visit(id) as visit:
        game = visit.sandbox(body.position)
    return menus_in(game, body)


def cost_of_menus(body: MenusRequest) -> int:
    return HEAVY if body.votes and not body.at else MIDDLING


def menus_in(game: Game, body: MenusRequest) -> MenusReply:
    sit, power = game.situation, game.variant.player(body.power)
    found: Sequence[MenuReply]
    if body.votes and body.at:
        found = vote_menus_at(sit, power, body.at)
    elif body.votes:
        found = vote_menus(game.variant, game.position, power)
    else:
        found = order_menus(sit, power)
    return MenusReply(menus=list(found), adjustments=adjustments_due(sit, power))


# Trying orders out


class CheckRequest(PositionRequest):
    power: Name
    text: Text


class SandboxRequest(PositionRequest):
    orders: dict[Name, Text] | None = Field(default=None, description="Each power's text; left out, nothing is judged")


class ScratchSheetRequest(CheckRequest, SheetEditsRequest):
    box: Text | None = Field(default=None, description="The last reply's `text`, if `text` here is its `portable`")
    pooled_with: dict[Name, Text] = Field(
        default={}, description="Other powers' votes, so that each vote is drawn at its total"
    )


class SandboxReply(ApiModel):
    judged: SceneReply | None = None
    next: SceneReply


@router.post("/check", response_model_exclude_unset=True)
def check(id: str, body: CheckRequest, asker: Asker) -> ReadBackReply:
    """Read text back, with warnings. Nothing is stored."""
    with asker.paying(LIGHT + cost_of_reading(body.text)).visit(id) as visit:
        game = visit.sandbox(body.position)
    power = game.variant.player(body.power)
    return read_back_reply(game.situation, power, game.check(body.text, power))


@router.post("/sheet")
def scratch_sheet(id: str, body: ScratchSheetRequest, asker: Asker) -> SheetReply:
    """Make edits to any text, in any position. Nothing is stored."""
    with asker.paying(cost_of_edits(body)).visit(id) as visit:
        game = visit.sandbox(body.position)
    return edited_scratch(game, body)


def edited_scratch(game: Game, body: ScratchSheetRequest) -> SheetReply:
    sheet = Sheet.on_file(game, game.variant.player(body.power)).retyped(body.text)
    if body.box not in (None, body.text):
        sheet = sheet.retyped(body.box or "")
    refused = {}
    for each in body.edits:
        try:
            sheet = apply(sheet, sheet_edit(each)).sheet
        except EditRefusedError as refusal:
            refused[each.name] = str(refusal)
    if body.box is None and sheet.portable != sheet.text:  # the caller keeps one text, so it must read the same again
        sheet = sheet.retyped(sheet.portable)
    others = [Sheet.on_file(game, game.variant.player(power)).retyped(text) for power, text in body.pooled_with.items()]
    pooled_with = [line for other in others for line in other.pending.to_judge if not line.fault]
    return {**sheet_reply(sheet, pooled_with=pooled_with), "refused": refused}


@router.post("/sandbox", response_model_exclude_unset=True)
def sandbox(id: str, body: SandboxRequest, asker: Asker) -> SandboxReply:
    """Judge any orders and votes in any position. Nothing is stored."""
    texts = body.orders or {}
    with asker.paying(HEAVY + cost_of_reading("".join(texts.values()))).visit(id) as visit:
        game = visit.sandbox(body.position)
    before = game.situation
    start = visit.start
    if body.orders is None:
        return SandboxReply(next=scene(before, start=start))
    for power, text in texts.items():
        game.submit(text, power)
    report = game.judge()
    judged = scene(before, report, start=start)
    add_votes(judged, game.step(str(before.phase)).votes())
    return SandboxReply(judged=judged, next=scene(game.situation, start=start))


# What the maps show


class FactsRequest(PositionRequest):
    place: Name = Field(description="A province's code, or a space on the Favor Map")
    power: Name | None = Field(default=None, description='The player who is called "you"')


class FactsReply(ApiModel):
    cards: list[FactCard] = Field(description="The place's, and then one for each unit or embassy on it")


class LegendEntryReply(ApiModel):
    symbol: str = Field(description="SVG, drawn round the origin")
    words: str


class LegendReply(ApiModel):
    board: list[LegendEntryReply]
    favor: list[LegendEntryReply]


@router.post("/facts")
def facts(id: str, body: FactsRequest, asker: Asker) -> FactsReply:
    """What the rules say of a place and what stands there, in any position. No order or vote affects it."""
    with asker.paying(MIDDLING).visit(id) as visit:
        game = visit.sandbox(body.position)
    return facts_reply(game.situation, body)


def facts_reply(sit: Situation, body: FactsRequest) -> FactsReply:
    reader = sit.variant.player(body.power) if body.power else None
    return FactsReply(cards=facts_about(sit, body.place, reader))


def legend_reply(variant: Variant) -> LegendReply:
    on_favor_map = favor_legend(with_orders=True) if variant.favor_map else ()
    return LegendReply(
        board=[LegendEntryReply(symbol=symbol, words=words) for symbol, words in board_legend(variant)],
        favor=[LegendEntryReply(symbol=lines(symbol), words=words) for symbol, words in on_favor_map],
    )

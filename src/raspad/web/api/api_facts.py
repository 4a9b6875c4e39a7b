"""Routes that explain the maps: what is at a place, and what the symbols mean."""

from fastapi import APIRouter
from pydantic import Field

from raspad.advice.facts import FactCard, facts_about
from raspad.draw.arrows import lines
from raspad.draw.legend import board_legend, favor_legend
from raspad.judge.situation import Situation
from raspad.model.variant import Variant
from raspad.web.access import Asker
from raspad.web.api.api_overview import LegendEntryReply
from raspad.web.api.api_public import scratch_game
from raspad.web.api.requests import ApiModel, Name, PositionRequest
from raspad.web.rate_limit import MIDDLING

router = APIRouter(prefix="/api/games/{id}", tags=["anyone"])


class FactsRequest(PositionRequest):
    place: Name = Field(description="A province's code, or a space on the Favor Map")
    power: Name | None = Field(default=None, description='The player who is called "you"')


class FactsReply(ApiModel):
    cards: list[FactCard] = Field(description="The place's, and then one for each unit or embassy on it")


class LegendReply(ApiModel):
    board: list[LegendEntryReply]
    favor: list[LegendEntryReply]


def facts_reply(sit: Situation, body: FactsRequest) -> FactsReply:
    reader = sit.variant.player(body.power) if body.power else None
    return FactsReply(cards=facts_about(sit, body.place, reader))


def legend_reply(variant: Variant) -> LegendReply:
    on_favor_map = favor_legend(with_orders=True) if variant.favor_map else ()
    return LegendReply(
        board=[LegendEntryReply(symbol=symbol, words=words) for symbol, words in board_legend(variant)],
        favor=[LegendEntryReply(symbol=lines(symbol), words=words) for symbol, words in on_favor_map],
    )


@router.post("/facts")
def facts(id: str, body: FactsRequest, asker: Asker) -> FactsReply:
    """What the rules say of a place and what stands there, in any position. No order or vote affects it."""
    with asker.anyone(id, cost=MIDDLING) as (hosted, _):
        game = scratch_game(hosted, body)
    return facts_reply(game.situation, body)


@router.get("/legend")
def legend(id: str, asker: Asker) -> LegendReply:
    """The symbols of each map."""
    with asker.anyone(id, cost=MIDDLING) as (hosted, _):
        variant = hosted.variant
    return legend_reply(variant)

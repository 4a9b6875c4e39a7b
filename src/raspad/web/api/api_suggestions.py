"""A bot's plan for a player's own seat."""

import asyncio
from concurrent.futures import Future
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from raspad.hosting.bots import suggestions
from raspad.hosting.game import orders
from raspad.hosting.host import Host
from raspad.web.access import Access, Asker
from raspad.web.api.desk_replies import SheetReply
from raspad.web.api.desk_views import sheet_reply
from raspad.web.api.orders_access import orders_of
from raspad.web.api.requests import PhaseRequest
from raspad.web.rate_limit import HEAVY, LIGHT, RateLimit

SUGGESTIONS_A_MINUTE = 10  # for each power

router = APIRouter(prefix="/api/games/{id}", tags=["desk"])


class SuggestionReply(TypedDict):
    turn: int
    was: Annotated[str, Field(description="The saved text. Give it as `replaces` when you save the draft's text")]
    draft: SheetReply
    drops: Annotated[list[str], Field(description="The saved orders and votes that the draft does not have")]


def allowance() -> RateLimit:
    return RateLimit(points=SUGGESTIONS_A_MINUTE, seconds=60)


@router.post("/orders/{power}/suggestion")
async def suggest(id: str, power: str, body: PhaseRequest, asker: Asker, request: Request) -> SuggestionReply:
    """The searcher's plan, as a draft. Nothing is saved. For a lone player, or where the settings allow it."""
    turn, advice = await run_in_threadpool(_ask, id, power, body.phase, asker, request)
    answer = await asyncio.shield(asyncio.wrap_future(advice))
    return await run_in_threadpool(_reply, id, power, turn, answer, asker)


def _ask(game_id: str, power: str, phase: str, asker: Access, request: Request) -> tuple[int, Future[str]]:
    host: Host = request.app.state.host
    limit: RateLimit = request.app.state.suggestion_limit
    with asker.seat(game_id, power, write=False, cost=HEAVY) as (hosted, power):
        view = suggestions.view_to_advise(hosted, power, phase, by_gm=asker.is_gm)
    asker.stop_charging()
    limit.charge(f"{game_id}/{power}/{asker.is_gm}", LIGHT)
    return hosted.record.turn, host.thinking.ask(game_id, view, suggestions.ADVISER)


def _reply(game_id: str, power: str, turn: int, advice: str, asker: Access) -> SuggestionReply:
    with orders_of(asker, game_id, power, write=False) as (hosted, power):
        hosted.require_turn(turn)
        game = orders.as_seen_by(hosted, power)
    draft = suggestions.draft(game, power, advice)
    return SuggestionReply(turn=turn, was=draft.saved.text, draft=sheet_reply(draft.suggested), drops=draft.dropped)

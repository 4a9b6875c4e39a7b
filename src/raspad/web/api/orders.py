"""Routes for a power's own orders. The GM may use them for any power, which is logged."""

import asyncio
from concurrent.futures import Future
from typing import Annotated, cast

from fastapi import Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from raspad.advice.briefing import BriefingData
from raspad.advice.story import Happening
from raspad.hosting import NamedEdit
from raspad.web.access import Access, Asker
from raspad.web.api.scenes import sections_html
from raspad.web.api.shapes import ApiModel, PhaseRequest, Text
from raspad.web.api.sheets import (
    ConflictReply,
    ReadBackReply,
    SheetEditsRequest,
    SheetReply,
    cost_of_edits,
    read_back_reply,
    sheet_edit,
    sheet_reply,
)
from raspad.web.rate_limit import HEAVY, LIGHT, MIDDLING, RateLimit, cost_of_reading
from raspad.web.routers import api_router

SUGGESTIONS_A_MINUTE = 10  # for each power
SHOWN_ELSEWHERE = ("Order sheet", "Your orders on file")  # sections of a briefing that the page has no need of

router = api_router("players", "/api/games/{id}")

# As text


class OrdersRequest(PhaseRequest):
    text: Text = Field(description="Blank text withdraws the submission")
    replaces: Text | None = Field(default=None, description="If given, refuse unless this is the text now stored")
    amend: bool = Field(default=False, description="Change only what the text names, and keep the rest")
    ready: bool | None = Field(default=None, description="Left out, the mark stays as it is")


class ReadyRequest(PhaseRequest):
    ready: bool


class OrdersReply(ApiModel):
    phase: str
    text: str
    ready: bool
    read_back: ReadBackReply = Field(description="The stored orders, vetted in the position as it is now")


@router.get("/orders/{power}", response_model_exclude_unset=True)
def get_orders(id: str, power: str, asker: Asker) -> OrdersReply:
    """What this power has submitted for the current phase, and what the judge will take it to mean."""
    with asker.orders_of(id, power, write=False) as orders:
        sit, sent = orders.situation, orders.on_file()
    read_back = read_back_reply(sit, orders.power, sent.read_back)
    return OrdersReply(phase=str(sit.phase), text=sent.text, ready=sent.ready, read_back=read_back)


@router.put("/orders/{power}")
def put_orders(id: str, power: str, body: OrdersRequest, asker: Asker) -> ReadBackReply:
    """Replace this power's orders and votes. A reply with `saved` true means that they are on disk."""
    with asker.paying(LIGHT + cost_of_reading(body.text)).orders_of(id, power) as orders:
        sit = orders.situation  # these orders may bring on the next phase
        receipt = orders.submit(body.phase, body.text, replaces=body.replaces, amend=body.amend, ready=body.ready)
    reply = read_back_reply(sit, orders.power, receipt.read_back)
    reply["saved"] = receipt.saved
    return reply


@router.put("/ready/{power}", status_code=204)
def put_ready(id: str, power: str, body: ReadyRequest, asker: Asker) -> None:
    """Set or clear the Ready mark. The phase is judged early once everyone who is awaited is ready."""
    with asker.as_member(id) as member:
        member.set_ready(power, body.phase, body.ready)


# A unit at a time


@router.get("/orders/{power}/sheet")
def read_sheet(id: str, power: str, asker: Asker) -> SheetReply:
    """This power's orders, votes and lists, by slot."""
    with asker.orders_of(id, power, write=False) as orders:
        sheet = orders.sheet()
        unkept = orders.unkept_promises(sheet)
    return sheet_reply(sheet, unkept)


@router.put("/orders/{power}/sheet")
def edit_sheet(id: str, power: str, body: SheetEditsRequest, asker: Asker) -> SheetReply:
    """Make these edits, in order. A slot that was changed elsewhere meanwhile is left, and comes back as a conflict."""
    edits = [NamedEdit(each.name, each.author, each.phase, sheet_edit(each)) for each in body.edits]
    with asker.paying(cost_of_edits(body)).orders_of(id, power) as orders:
        receipt = orders.edit_sheet(edits)
        unkept = orders.unkept_promises(receipt.sheet)
    conflicts = [
        ConflictReply(edit=record.name, slot=slot, mine=mine)
        for record in receipt.made
        for slot, mine in record.conflicts.items()
    ]
    return {**sheet_reply(receipt.sheet, unkept), "conflicts": conflicts, "refused": receipt.refused}


# Advice


class BriefingReply(BriefingData):
    house_rules: dict[str, bool | int | str]  # type: ignore[misc]  # narrower than the library's
    html: str


class SuggestionReply(TypedDict):
    turn: int
    was: Annotated[str, Field(description="The saved text. Give it as `replaces` when you save the draft's text")]
    draft: SheetReply
    drops: Annotated[list[str], Field(description="The saved orders and votes that the draft does not have")]


@router.get("/briefing/{power}")
def briefing(id: str, power: str, asker: Asker) -> BriefingReply:
    """Units, DP, caps, build sites and embassies, and what became of this power's last votes."""
    with asker.orders_of(id, power, write=False) as orders:
        found = orders.briefing()
    sections = [section for section in found.document().sections if section.title not in SHOWN_ELSEWHERE]
    return cast(BriefingReply, {**found.to_dict(), "html": sections_html(sections)})


@router.get("/phases/{phase}/receipts/{power}")
def receipts(id: str, phase: str, power: str, asker: Asker) -> list[Happening]:
    """What became of this power's votes and ranked choices in a judged phase. It tells nothing of others' votes."""
    return asker.paying(MIDDLING).past_votes(id, power, phase)


def suggestion_limit() -> RateLimit:
    return RateLimit(points=SUGGESTIONS_A_MINUTE, seconds=60)


@router.post("/orders/{power}/suggestion")
async def suggest(id: str, power: str, body: PhaseRequest, asker: Asker, request: Request) -> SuggestionReply:
    """The searcher's plan, as a draft. Nothing is saved. For a lone player, or where the settings allow it."""
    limit: RateLimit = request.app.state.suggestion_limit
    version, job = await run_in_threadpool(_start_suggestion, id, power, body.phase, asker, limit)
    plan = await asyncio.shield(asyncio.wrap_future(job))
    return await run_in_threadpool(_suggestion_reply, id, power, version, plan, asker)


def _start_suggestion(game_id: str, power: str, phase: str, asker: Access, limit: RateLimit) -> tuple[int, Future[str]]:
    with asker.paying(HEAVY).as_member(game_id, write=False) as member:
        job = member.suggestion_job(power, phase)
    limit.charge(f"{game_id}/{job.power}/{member.visitor.is_gm}", LIGHT)
    return member.version, job.start()


def _suggestion_reply(game_id: str, power: str, version: int, plan: str, asker: Access) -> SuggestionReply:
    with asker.orders_of(game_id, power, write=False) as orders:
        orders.require_version(version)
        draft = orders.suggestion(plan)
    return SuggestionReply(turn=version, was=draft.saved.text, draft=sheet_reply(draft.suggested), drops=draft.dropped)

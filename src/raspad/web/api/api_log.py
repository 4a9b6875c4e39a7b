"""Routes for the public log."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from raspad.hosting.game import log
from raspad.hosting.game.log import EventKind
from raspad.web.access import Asker
from raspad.web.api.requests import ApiModel
from raspad.web.rate_limit import MIDDLING

MOST_EVENTS = 10**9

router = APIRouter(prefix="/api/games/{id}", tags=["log"])


class EventReply(ApiModel):
    id: int = Field(description="Counts from 1")
    at: float
    kind: EventKind
    phase: str = Field(description="The one judged, or else the one then being played")
    text: str
    by_gm: bool
    deadline: float | None = Field(description="The one then in force")


class LogSeenRequest(ApiModel):
    seen: int = Field(ge=0, le=MOST_EVENTS, description="The last event that has been seen")


@router.get("/log")
def read_log(id: str, asker: Asker, after: Annotated[int, Query(ge=0, le=MOST_EVENTS)] = 0) -> list[EventReply]:
    """The public events, oldest first. With `after` set to the state's `log.seen`: what is new since you were here."""
    with asker.anyone(id, cost=MIDDLING) as (hosted, _):
        events = hosted.repository.events.after(id, after)
    return [
        EventReply(
            id=event.number,
            at=event.at,
            kind=event.kind,
            phase=str(event.phase),
            text=event.text,
            by_gm=event.by_gm,
            deadline=event.deadline,
        )
        for event in events
    ]


@router.put("/log/seen", status_code=204)
def mark_log(id: str, body: LogSeenRequest, asker: Asker) -> None:
    """The mark is the seat's, so it holds on every device."""
    with asker.member(id) as (hosted, visitor):
        log.mark_seen(hosted, visitor, body.seen)

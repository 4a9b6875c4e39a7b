"""Routes for the press."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import AfterValidator, Field, StringConstraints

from raspad.hosting import press
from raspad.web.access import Asker
from raspad.web.rate_limit import HEAVY, MIDDLING
from raspad.web.requests import ApiModel, Name, storable

router = APIRouter(prefix="/api/games/{id}", tags=["press"])

MessageText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4000), AfterValidator(storable)
]


class PressRequest(ApiModel):
    text: MessageText
    to: list[Name] | None = Field(default=None, description="Powers, or GM; left out, the message is public")


class SeenRequest(ApiModel):
    seen: int = Field(ge=0, le=1_000_000, description="How many messages have been read")


class PressReply(ApiModel):
    sender: str = Field(serialization_alias="from")
    to: list[str] | None
    phase: str
    sent: float
    text: str
    unread: bool


def message(entry: press.InboxEntry) -> PressReply:
    record = entry.message
    return PressReply(
        sender=record.sender,
        to=None if record.recipients is None else list(record.recipients),
        phase=str(record.phase),
        sent=record.sent,
        text=record.text,
        unread=entry.unread,
    )


@router.get("/press")
def read_press(id: str, asker: Asker) -> list[PressReply]:
    """Public press, and with a link the messages to and from that seat."""
    with asker.anyone(id, cost=MIDDLING) as (hosted, visitor):
        return [message(entry) for entry in press.inbox(hosted, visitor)]


@router.post("/press", status_code=204)
def send_press(id: str, body: PressRequest, asker: Asker) -> None:
    """Write to everyone, or to any set of powers."""
    with asker.member(id, cost=HEAVY) as (hosted, visitor):
        press.send(hosted, visitor, body.text, body.to)


@router.put("/press/seen", status_code=204)
def mark_press(id: str, body: SeenRequest, asker: Asker) -> None:
    """Clear the unread marks."""
    with asker.member(id) as (hosted, visitor):
        press.mark_read(hosted, visitor, body.seen)

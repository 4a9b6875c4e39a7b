"""Routes for the press."""

from typing import Annotated

from fastapi import Query
from pydantic import AfterValidator, Field, StringConstraints

from raspad.draw.plan import draw_plan
from raspad.hosting import (
    HIGHEST_MESSAGE_ID,
    ConversationReply,
    PressPage,
    PressReply,
    ProposedLineReply,
    Reply,
    Terms,
    YesOrNo,
)
from raspad.textfile import storable
from raspad.web.access import Asker
from raspad.web.api.shapes import ApiModel, Name
from raspad.web.api.sheets import OverlayReply
from raspad.web.rate_limit import HEAVY, MIDDLING, cost_of_reading
from raspad.web.routers import api_router

LONGEST_TEXT = 4_000
MOST_POWERS_PROPOSED = 40
MOST_LEFT_EMPTY = 12
LONGEST_PAGE = 1_000
LONGEST_SEARCH = 200

router = api_router("press", "/api/games/{id}")

MessageText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT), AfterValidator(storable)
]
LongText = Annotated[str, StringConstraints(max_length=LONGEST_TEXT), AfterValidator(storable)]


class PressRequest(ApiModel):
    text: MessageText
    to: list[Name] | None = Field(
        default=None, description="Powers, or GM; left out, the message is public; oneself alone, a private note"
    )
    key: Name | None = Field(default=None, min_length=1, description="A retry with the same key posts nothing more")
    phase: Name | None = Field(default=None, description="If given, any other phase is refused")
    proposal: dict[Name, LongText] | None = Field(
        default=None, max_length=MOST_POWERS_PROPOSED, description="Orders and votes for this phase, by power"
    )
    empty: list[Name] = Field(default=[], max_length=MOST_LEFT_EMPTY, description="Proposes that nobody moves here")
    against: Name | None = Field(default=None, description="Proposes a common front against this power")
    answer: YesOrNo | None = Field(default=None, description="To a private proposal; write to all who saw it")


class ProposalRequest(ApiModel):
    phase: Name = Field(description="Any but the present one is refused")
    proposal: dict[Name, LongText] = Field(max_length=MOST_POWERS_PROPOSED, description="Orders and votes, by power")


class SeenRequest(ApiModel):
    seen: int = Field(ge=0, le=HIGHEST_MESSAGE_ID, description="The id of the last message that was read")
    conversation: LongText | None = Field(default=None, description="Its key; left out, every conversation")


class ProposedPartReply(ApiModel):
    lines: list[ProposedLineReply]
    left_out: list[str] = Field(description="The lines that are unreadable or would not stand")
    overlay: OverlayReply


@router.get("/press")
def read_press(
    id: str,
    asker: Asker,
    after: Annotated[
        int | None, Query(ge=0, le=HIGHEST_MESSAGE_ID, description="Only messages with a higher id")
    ] = None,
    before: Annotated[
        int | None, Query(ge=0, le=HIGHEST_MESSAGE_ID, description="Only messages with a lower id")
    ] = None,
    limit: Annotated[
        int | None, Query(ge=1, le=LONGEST_PAGE, description="The first so many after `after`, or else the last")
    ] = None,
    conversation: Annotated[
        str | None, Query(max_length=LONGEST_TEXT, description="Only the one with this key")
    ] = None,
    search: Annotated[
        str | None,
        Query(max_length=LONGEST_SEARCH, description="Only those whose text or proposal holds all these words"),
    ] = None,
) -> list[PressReply]:
    """Public press, and with a link the messages to and from that seat; oldest first."""
    page = PressPage(after=after, before=before, limit=limit, conversation=conversation, search=search)
    with asker.paying(HEAVY if search else MIDDLING).visit(id) as visit:
        return visit.read_press(page)


@router.get("/press/conversations")
def list_conversations(id: str, asker: Asker) -> list[ConversationReply]:
    """The reader's conversations; the one with the newest message first."""
    with asker.paying(MIDDLING).visit(id) as visit:
        return visit.conversations()


@router.post("/press", status_code=204)
def send_press(id: str, body: PressRequest, asker: Asker) -> None:
    """Write to everyone, to any set of powers, or to oneself."""
    proposed_text = "".join(body.proposal.values()) if body.proposal else ""
    with asker.paying(HEAVY + cost_of_reading(proposed_text)).as_member(id) as member:
        member.send_press(
            body.text,
            body.to,
            key=body.key,
            proposal=body.proposal,
            terms=Terms(tuple(body.empty), body.against),
            reply=Reply(body.answer.to, body.answer.yes) if body.answer else None,
            phase=body.phase,
        )


@router.post("/press/proposal")
def preview_proposal(id: str, body: ProposalRequest, asker: Asker) -> dict[str, ProposedPartReply]:
    """Each power's part of a proposal, in words and drawn. Nothing is kept, and nobody is told."""
    with asker.paying(HEAVY + cost_of_reading("".join(body.proposal.values()))).visit(id) as visit:
        sit, read = visit.situation, visit.read_proposal(body.phase, body.proposal)
    parts = {}
    for power, part in read.items():
        partners = [line for other in read if other != power for line in read[other].lines]
        layers = draw_plan(sit, power, part.lines, pooled_with=partners)
        parts[power] = ProposedPartReply(
            lines=part.shown,
            left_out=part.left_out,
            overlay=OverlayReply(board=layers["board"], favor=layers["favor"]),
        )
    return parts


@router.put("/press/seen", status_code=204)
def mark_press(id: str, body: SeenRequest, asker: Asker) -> None:
    """Clear the unread marks."""
    with asker.as_member(id) as member:
        member.mark_press_read(body.seen, body.conversation)

"""Routes for the press."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import AfterValidator, Field, StringConstraints

from raspad import Game
from raspad.draw.plan import draw_plan
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.press import mailboxes, proposals
from raspad.hosting.press import messages as press
from raspad.hosting.press.proposals import Proposal, ProposedLine, Terms
from raspad.hosting.store.press_records import ConversationRecord, InboxEntry, PressPage, Reply
from raspad.web.access import Asker
from raspad.web.api.game_replies import OverlayReply
from raspad.web.api.requests import ApiModel, Name, storable
from raspad.web.rate_limit import HEAVY, MIDDLING, cost_of_reading

LONGEST_TEXT = 4_000
MOST_POWERS_PROPOSED = 40
MOST_LEFT_EMPTY = 12
LONGEST_PAGE = 1_000
LONGEST_SEARCH = 200
HIGHEST_ID = 1_000_000

router = APIRouter(prefix="/api/games/{id}", tags=["press"])

MessageText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_TEXT), AfterValidator(storable)
]
LongText = Annotated[str, StringConstraints(max_length=LONGEST_TEXT), AfterValidator(storable)]


class YesOrNo(ApiModel):
    to: int = Field(ge=1, le=HIGHEST_ID, description="The id of the message that made the proposal")
    yes: bool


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
    answer: YesOrNo | None = Field(default=None, description="To a bot's proposal")


class ProposalRequest(ApiModel):
    phase: Name = Field(description="Any but the present one is refused")
    proposal: dict[Name, LongText] = Field(max_length=MOST_POWERS_PROPOSED, description="Orders and votes, by power")


class SeenRequest(ApiModel):
    seen: int = Field(ge=0, le=HIGHEST_ID, description="The id of the last message that was read")
    conversation: LongText | None = Field(default=None, description="Its key; left out, every conversation")


class ProposedLineReply(ApiModel):
    order: str = Field(description="In the judge's notation; a vote has its points in front")
    at: str
    points: int = Field(description="More than 0 makes it a vote")
    words: str = Field(description="The order with full names, and without its points")


class ProposedPartReply(ApiModel):
    lines: list[ProposedLineReply]
    left_out: list[str] = Field(description="The lines that are unreadable or would not stand")
    overlay: OverlayReply


class PressReply(ApiModel):
    id: int = Field(description="It counts only what this reader may see, from 1")
    conversation: str
    sender: str = Field(serialization_alias="from")
    to: list[str] | None
    phase: str
    sent: float
    text: str
    unread: bool
    key: str | None = Field(description="The key that it was sent with, for its sender alone")
    proposal: dict[str, list[ProposedLineReply]] | None = Field(description="Empty if it has only other terms")
    empty: list[str] = Field(description="The provinces that it proposes to leave empty")
    against: str | None = Field(description="The power that it proposes a common front against")
    asks: bool = Field(description="It is a bot's proposal, which takes an `answer`")
    answer: YesOrNo | None


class ConversationReply(ApiModel):
    key: str = Field(description="`public`, `notes`, or its members in order, with commas")
    members: list[str] | None = Field(description="Null for `public` and `notes`")
    messages: int
    unread: int
    newest: int = Field(description="The id of its last message")
    seen: int = Field(description="Its messages are read up to this id")
    last: PressReply


def _message(hosted: HostedGame, reader: Visitor, entry: InboxEntry) -> PressReply:
    record = entry.stored.message
    to = None if record.recipients is None else sorted(mailboxes.shown_name(hosted, name) for name in record.recipients)
    answer = YesOrNo(to=entry.replies_to, yes=record.reply.yes) if record.reply and entry.replies_to else None
    return PressReply(
        id=entry.number,
        conversation=entry.conversation,
        sender=mailboxes.shown_name(hosted, record.sender),
        to=to,
        phase=str(record.phase),
        sent=record.sent,
        text=record.text,
        unread=entry.unread,
        key=record.client_key if record.sender == reader.mailbox else None,
        proposal=None if record.proposal is None else _proposal(record.proposal),
        empty=list(record.terms.empty),
        against=record.terms.against,
        asks=record.asks,
        answer=answer,
    )


def _proposal(proposal: Proposal) -> dict[str, list[ProposedLineReply]]:
    return {power: [_line(line) for line in lines] for power, lines in proposal.items()}


def _line(line: ProposedLine) -> ProposedLineReply:
    return ProposedLineReply(order=line.order, at=line.at, points=line.points, words=line.words)


def _conversation(hosted: HostedGame, reader: Visitor, record: ConversationRecord) -> ConversationReply:
    return ConversationReply(
        key=record.key,
        members=mailboxes.names_in(record.key),
        messages=record.messages,
        unread=record.unread,
        newest=record.newest,
        seen=record.seen,
        last=_message(hosted, reader, press.last_message(hosted, reader, record)),
    )


@router.get("/press")
def read_press(
    id: str,
    asker: Asker,
    after: Annotated[int | None, Query(ge=0, le=HIGHEST_ID, description="Only messages with a higher id")] = None,
    before: Annotated[int | None, Query(ge=0, le=HIGHEST_ID, description="Only messages with a lower id")] = None,
    limit: Annotated[
        int | None, Query(ge=1, le=LONGEST_PAGE, description="The first so many after `after`, or else the last")
    ] = None,
    conversation: Annotated[
        str | None, Query(max_length=LONGEST_TEXT, description="Only the one with this key")
    ] = None,
    search: Annotated[
        str | None, Query(max_length=LONGEST_SEARCH, description="Only those whose text holds this, in any case")
    ] = None,
) -> list[PressReply]:
    """Public press, and with a link the messages to and from that seat; oldest first."""
    page = PressPage(after=after, before=before, limit=limit, conversation=conversation, search=search)
    with asker.anyone(id, cost=HEAVY if search else MIDDLING) as (hosted, visitor):
        return [_message(hosted, visitor, entry) for entry in press.inbox(hosted, visitor, page)]


@router.get("/press/conversations")
def list_conversations(id: str, asker: Asker) -> list[ConversationReply]:
    """The reader's conversations; the one with the newest message first."""
    with asker.anyone(id, cost=MIDDLING) as (hosted, visitor):
        return [_conversation(hosted, visitor, record) for record in press.conversations(hosted, visitor)]


@router.post("/press", status_code=204)
def send_press(id: str, body: PressRequest, asker: Asker) -> None:
    """Write to everyone, to any set of powers, or to oneself."""
    proposed_text = "".join(body.proposal.values()) if body.proposal else ""
    with asker.member(id, cost=HEAVY + cost_of_reading(proposed_text)) as (hosted, visitor):
        press.send(
            hosted,
            visitor,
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
    with asker.anyone(id, cost=HEAVY + cost_of_reading("".join(body.proposal.values()))) as (hosted, _):
        hosted.require_phase(body.phase)
        game = Game(hosted.variant, hosted.present().position)
    parts = {}
    for power, back in proposals.read_parts(game, body.proposal).items():
        lines = proposals.sound_lines(power, back)
        layers = draw_plan(game.situation, power, lines)
        parts[power] = ProposedPartReply(
            lines=[_line(line) for line in proposals.proposed_lines(game, back, lines)],
            left_out=[line.text for line in back.lines if line.fault],
            overlay=OverlayReply(board=layers["board"], favor=layers["favor"]),
        )
    return parts


@router.put("/press/seen", status_code=204)
def mark_press(id: str, body: SeenRequest, asker: Asker) -> None:
    """Clear the unread marks."""
    with asker.member(id) as (hosted, visitor):
        mailboxes.mark_read(hosted, visitor.mailbox, body.seen, body.conversation)

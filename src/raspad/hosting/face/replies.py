"""The answers that hosting gives to a shell in place of its stored records. The HTTP API sends them as they are."""

from pydantic import BaseModel, ConfigDict, Field

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor, hashed
from raspad.hosting.game.log import EventKind
from raspad.hosting.press import mailboxes, messages
from raspad.hosting.store.tables.events import LogEvent
from raspad.hosting.store.tables.notices import ChannelKind, ChannelRecord, NoticeTopic
from raspad.hosting.store.tables.press import ConversationRecord, InboxEntry, Proposal, ProposedLine

HIGHEST_MESSAGE_ID = 1_000_000


class FaceModel(BaseModel):
    model_config = ConfigDict(extra="forbid")


class PastPhaseReply(FaceModel):
    phase: str
    title: str
    takes_votes: bool = Field(description="Whether votes could be cast in it")


class SecretsReply(FaceModel):
    orders: dict[str, str] = Field(description="Each power's text")
    draw: list[str] = Field(description="The seats that have voted for a draw")
    concessions: dict[str, str] = Field(default={}, description="The power that each seat has voted to concede to")
    questions: dict[str, list[str]] = Field(description="The lines in question, which count for nothing, each with why")


class ListedGameReply(FaceModel):
    id: str
    name: str
    lobby: bool
    archived: bool
    by_visitor: bool
    damage: str | None = Field(description="Why it has been set aside, if it has")


class EventReply(FaceModel):
    id: int = Field(description="Counts from 1")
    at: float
    kind: EventKind
    phase: str = Field(description="The one judged, or else the one then being played")
    text: str
    by_gm: bool
    deadline: float | None = Field(description="The one then in force")


class ChannelReply(FaceModel):
    id: int
    kind: ChannelKind
    label: str = Field(description="A device's label, or the mail address. A webhook's URL is never shown")
    endpoint_hash: str | None = Field(description="SHA-256 of a device's endpoint, in hex, so that it can find itself")
    topics: list[NoticeTopic]
    confirmed: bool
    failure: str | None = Field(description="Why the last try failed")
    failing_since: float | None
    stopped: bool = Field(description="It is no longer tried, and must be set up again")


class YesOrNo(FaceModel):
    to: int = Field(ge=1, le=HIGHEST_MESSAGE_ID, description="The id of the message that made the proposal")
    yes: bool


class ProposedLineReply(FaceModel):
    order: str = Field(description="In the judge's notation; a vote has its points in front")
    at: str
    points: int = Field(description="More than 0 makes it a vote")
    words: str = Field(description="The order with full names, and without its points")


class PressReply(FaceModel):
    id: int = Field(description="It counts only what this reader may see, from 1")
    conversation: str
    sender: str = Field(serialization_alias="from")
    by_program: bool = Field(description="A program played its sender's seat when it was sent")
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


class ConversationReply(FaceModel):
    key: str = Field(description="`public`, `notes`, or its members in order, with commas")
    members: list[str] | None = Field(description="Null for `public` and `notes`")
    messages: int
    unread: int
    newest: int = Field(description="The id of its last message")
    seen: int = Field(description="Its messages are read up to this id")
    last: PressReply


def event_reply(event: LogEvent) -> EventReply:
    return EventReply(
        id=event.number,
        at=event.at,
        kind=event.kind,
        phase=str(event.phase),
        text=event.text,
        by_gm=event.by_gm,
        deadline=event.deadline,
    )


def channel_reply(channel: ChannelRecord) -> ChannelReply:
    return ChannelReply(
        id=channel.id,
        kind=channel.kind,
        label=channel.address if channel.kind == ChannelKind.MAIL else channel.label,
        endpoint_hash=hashed(channel.address) if channel.kind == ChannelKind.PUSH else None,
        topics=[topic for topic in NoticeTopic if topic in channel.topics],
        confirmed=channel.confirmed,
        failure=channel.failure,
        failing_since=channel.failing_since,
        stopped=channel.stopped,
    )


def message_reply(hosted: HostedGame, reader: Visitor, entry: InboxEntry) -> PressReply:
    record = entry.stored.message
    to = None if record.recipients is None else sorted(mailboxes.shown_name(hosted, name) for name in record.recipients)
    answer = YesOrNo(to=entry.replies_to, yes=record.reply.yes) if record.reply and entry.replies_to else None
    return PressReply(
        id=entry.number,
        conversation=entry.conversation,
        sender=mailboxes.shown_name(hosted, record.sender),
        by_program=record.by_program,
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
    return {power: [proposed_line_reply(line) for line in lines] for power, lines in proposal.items()}


def proposed_line_reply(line: ProposedLine) -> ProposedLineReply:
    return ProposedLineReply(order=line.order, at=line.at, points=line.points, words=line.words)


def conversation_reply(hosted: HostedGame, reader: Visitor, record: ConversationRecord) -> ConversationReply:
    return ConversationReply(
        key=record.key,
        members=mailboxes.names_in(record.key),
        messages=record.messages,
        unread=record.unread,
        newest=record.newest,
        seen=record.seen,
        last=message_reply(hosted, reader, messages.last_message(hosted, reader, record)),
    )

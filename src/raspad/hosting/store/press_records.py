"""What the repository stores and gives back of the press."""

from dataclasses import dataclass
from typing import NamedTuple

from raspad.hosting.press.proposals import NO_TERMS, Proposal, Terms
from raspad.model.phase import Phase


class Reply(NamedTuple):
    """Yes or no to a proposal."""

    to: int  # the proposal's message
    yes: bool


@dataclass(frozen=True, slots=True)
class MessageRecord:
    phase: Phase
    sent: float
    sender: str  # a mailbox
    recipients: tuple[str, ...] | None  # powers, or the referee's mailbox; None for everyone
    text: str
    client_key: str | None = None
    proposal: Proposal | None = None
    terms: Terms = NO_TERMS
    asks: bool = False  # a bot's proposal, which waits for yes or no
    reply: Reply | None = None  # `to` is a StoredMessage's id


class StoredMessage(NamedTuple):
    id: int  # it counts the whole server's press, so it is never shown
    message: MessageRecord


class InboxEntry(NamedTuple):
    number: int
    conversation: str
    unread: bool
    stored: StoredMessage
    replies_to: int | None  # the number, in this mailbox, of the proposal that it answers


class MailboxCounts(NamedTuple):
    messages: int = 0
    unread: int = 0
    sent: int = 0


class ConversationRecord(NamedTuple):
    key: str
    messages: int
    unread: int
    newest: int  # the number of its last message
    seen: int  # its messages are read up to this number


class PressPage(NamedTuple):
    """Which of a mailbox's messages are wanted. `limit` keeps the first ones after `after`, or else the last ones."""

    after: int | None = None
    before: int | None = None
    limit: int | None = None
    conversation: str | None = None
    search: str | None = None  # what the text must hold, in any case

"""Messages between the players. A reader counts only its own, so nothing tells of anyone else's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from raspad import Game, RaspadError
from raspad.hosting.game import seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import GM_MAILBOX, Visitor
from raspad.hosting.game.outbox import on_press
from raspad.hosting.press import exchanges, mailboxes, search
from raspad.hosting.press.proposals import read_proposal
from raspad.hosting.refusals import ConflictError, ForbiddenError
from raspad.hosting.store.tables.exchanges import ExchangeRecord
from raspad.hosting.store.tables.press import (
    NO_TERMS,
    ConversationRecord,
    InboxEntry,
    MailboxCounts,
    MessageRecord,
    PressPage,
    Reply,
    StoredMessage,
    Terms,
)
from raspad.model.words import listed

MOST_SENT = 5_000
ONLY_PROPOSALS = "I am a bot, and understand only proposals. Make me one, and I will say yes or no."


def inbox(hosted: HostedGame, reader: Visitor, page: PressPage) -> list[InboxEntry]:
    """List a page of this reader's messages, oldest first."""
    matches = search.matcher(hosted.variant, page.search) if page.search else None
    return hosted.repository.press.entries(hosted.id, reader.mailbox, page, matches)


def inbox_size(hosted: HostedGame, reader: Visitor) -> MailboxCounts:
    return hosted.repository.press.counts(hosted.id, reader.mailbox)


def conversations(hosted: HostedGame, reader: Visitor) -> list[ConversationRecord]:
    return hosted.repository.press.conversations(hosted.id, reader.mailbox)


def last_message(hosted: HostedGame, reader: Visitor, conversation: ConversationRecord) -> InboxEntry:
    (entry,) = inbox(hosted, reader, PressPage(conversation=conversation.key, limit=1))
    return entry


def why_closed(hosted: HostedGame) -> str | None:
    """Why the players cannot write to each other now, if they cannot."""
    settings, phase = hosted.settings, hosted.phase
    if not settings.press:
        return "press is switched off in this game"
    if hosted.is_over:
        return None
    if phase.is_retreats and not settings.press_in_retreats:  # §2.1.4 has no step for negotiation
        return "press is closed during retreats"
    if phase.is_winter and not settings.has_press_in_winter(has_favor_map=hosted.variant.favor_map is not None):
        return "press is closed during builds"
    return None


def send(
    hosted: HostedGame,
    sender: Visitor,
    text: str,
    to: Sequence[str] | None,
    *,
    key: str | None = None,
    proposal: Mapping[str, str] | None = None,
    terms: Terms = NO_TERMS,
    reply: Reply | None = None,
    phase: str | None = None,
) -> None:
    """Send a message. `to` names powers or the GM; with None it is public, and to oneself alone it is a note.

    A retry with the same `key` does nothing. `proposal` has a text for each power. `phase` must be the present one.
    A `reply` names a proposal by its number in the sender's mailbox.
    """
    recipients = None if to is None else _recipients(hosted, to)
    if key is not None and _was_sent(hosted, sender, key, text, recipients):
        return
    hosted.require_active()
    if phase is not None:
        hosted.require_phase(phase)
    message = _written_by(hosted, sender, recipients, text, key)
    others = mailboxes.members(hosted, message) - {sender.mailbox}
    _require_sendable(hosted, sender, message)
    bots = [] if sender.is_gm else sorted(other for other in others if seats.is_bot(hosted, other))
    is_proposal = proposal is not None or terms != NO_TERMS
    if reply and is_proposal:
        raise RaspadError("an answer cannot carry a proposal; send that by itself")
    if reply:
        _post_answer(hosted, sender, message, reply)
    elif is_proposal:
        exchanges.require_patience(hosted, sender.mailbox, bots)
        _post_proposal(hosted, message, proposal or {}, terms, bots)
    else:
        _post(hosted, message)
        for bot in bots:
            say_once_as_bot(hosted, bot, sender.mailbox, "only proposals", ONLY_PROPOSALS)


def answer(hosted: HostedGame, reader: Visitor, number: int, *, yes: bool) -> None:
    """Say yes or no to the proposal with this number in the reader's mailbox. All who saw it are told.

    Only a bot's proposal makes a deal that is remembered. Between people, the answer is just a message.
    """
    proposal = _proposal_to(hosted, reader, number).stored.message
    saw = mailboxes.members(hosted, proposal) - {reader.mailbox}
    message = _written_by(hosted, reader, tuple(sorted(saw)), "Yes." if yes else "No.")
    _require_sendable(hosted, reader, message)
    _post_answer(hosted, reader, message, Reply(number, yes))


def _written_by(
    hosted: HostedGame, sender: Visitor, recipients: tuple[str, ...] | None, text: str, key: str | None = None
) -> MessageRecord:
    by_program = sender.is_player and hosted.seats[sender.name].program is not None
    return MessageRecord(hosted.phase, hosted.now, sender.mailbox, recipients, text, key, by_program=by_program)


def _require_sendable(hosted: HostedGame, sender: Visitor, message: MessageRecord) -> None:
    others = mailboxes.members(hosted, message) - {sender.mailbox}
    reaches_players = message.recipients is None or bool(others - {GM_MAILBOX})
    if reaches_players and not sender.is_gm and (reason := why_closed(hosted)):
        raise ForbiddenError(f"{reason}; you can still write to the GM")
    if inbox_size(hosted, sender).sent >= MOST_SENT:
        raise ConflictError(f"a seat may send at most {MOST_SENT:,} messages in a game")


def offer_as_bot(
    hosted: HostedGame, bot: str, to: str, text: str, proposal: Mapping[str, str], terms: Terms
) -> ExchangeRecord:
    message = MessageRecord(hosted.phase, hosted.now, bot, (to,), text, asks=True)
    return _post_proposal(hosted, message, proposal, terms, [to])[0]


def say_once_as_bot(hosted: HostedGame, bot: str, person: str, topic: str, text: str) -> None:
    """Send a bot's message to a person, unless it has written to them on this topic before."""
    key = f"{topic}/{person}"
    if hosted.repository.press.with_key(hosted.id, bot, key) is None:
        _post(hosted, MessageRecord(hosted.phase, hosted.now, bot, (person,), text, key))


def answer_as_bot(hosted: HostedGame, exchange: ExchangeRecord, yes: bool, text: str) -> None:
    """Send a bot's answer to all who saw the proposal."""
    saw = mailboxes.members(hosted, hosted.repository.press.message(exchange.message)) - {exchange.recipient}
    message = MessageRecord(hosted.phase, hosted.now, exchange.recipient, tuple(sorted(saw)), text)
    hosted.repository.exchanges.settle(hosted.id, exchange, yes)
    _post(hosted, replace(message, reply=Reply(exchange.message, yes)))


def _post(hosted: HostedGame, message: MessageRecord) -> StoredMessage:
    stored = hosted.repository.press.add(hosted.id, message)
    mailboxes.deliver(hosted, stored)
    if message.recipients is None:
        on_press(hosted, message.sender, None)
    elif others := mailboxes.members(hosted, message) - {message.sender}:
        on_press(hosted, message.sender, tuple(sorted(others)))
    return stored


def _post_proposal(
    hosted: HostedGame, message: MessageRecord, texts: Mapping[str, str], terms: Terms, answerers: Sequence[str]
) -> list[ExchangeRecord]:
    if hosted.is_over:
        raise ConflictError("the game is over, so there are no orders to propose")
    read = read_proposal(Game(hosted.variant, hosted.situation.position), texts, terms)
    encoded = exchanges.encode(read.lines, read.terms)
    stored = _post(hosted, replace(message, proposal=read.shown, terms=read.terms, encoded=encoded))
    records = [ExchangeRecord(stored.id, hosted.phase, message.sender, answerer, encoded) for answerer in answerers]
    for record in records:
        hosted.repository.exchanges.add(hosted.id, record)
    return records


def _proposal_to(hosted: HostedGame, reader: Visitor, number: int) -> InboxEntry:
    """Find the message with this number in the reader's mailbox. It must be another's private proposal."""
    for entry in inbox(hosted, reader, PressPage(after=number - 1, limit=1)):
        message = entry.stored.message
        if message.proposal is not None and message.recipients is not None and message.sender != reader.mailbox:
            return entry
    raise RaspadError(f"message {number} is not a proposal to you")


def _post_answer(hosted: HostedGame, sender: Visitor, message: MessageRecord, reply: Reply) -> None:
    """Post an answer to the proposal that has the number `reply.to` in the sender's mailbox."""
    entry = _proposal_to(hosted, sender, reply.to)
    proposal_id, proposal = entry.stored
    saw = mailboxes.members(hosted, proposal)
    if message.recipients is None or mailboxes.members(hosted, message) != saw:
        others = listed(mailboxes.shown_name(hosted, member) for member in sorted(saw - {sender.mailbox}))
        raise RaspadError(f"the answer to message {reply.to} goes to {others} alone")
    hosted.require_phase(str(proposal.phase))
    later = inbox(hosted, sender, PressPage(after=reply.to, conversation=entry.conversation))
    if any(each.replies_to == reply.to and each.stored.message.sender == sender.mailbox for each in later):
        raise ConflictError("you have answered that proposal already")
    for exchange in exchanges.of_this_phase(hosted):
        if exchange.message == proposal_id and exchange.recipient in sender.powers:
            hosted.repository.exchanges.settle(hosted.id, exchange, reply.yes)
    _post(hosted, replace(message, reply=Reply(proposal_id, reply.yes)))


def _recipients(hosted: HostedGame, names: Sequence[str]) -> tuple[str, ...]:
    if not names:
        raise RaspadError("name at least one recipient, or leave `to` out to write to everyone")
    gm_names = (GM_MAILBOX, mailboxes.shown_name(hosted, GM_MAILBOX))
    recipients = {GM_MAILBOX if name in gm_names else hosted.variant.player(name) for name in names}
    return tuple(sorted(recipients))


def _was_sent(hosted: HostedGame, sender: Visitor, key: str, text: str, recipients: tuple[str, ...] | None) -> bool:
    earlier = hosted.repository.press.with_key(hosted.id, sender.mailbox, key)
    if earlier is None:
        return False
    if earlier.text != text or earlier.recipients != recipients:
        raise ConflictError("this key was used for another message; nothing was sent")
    return True

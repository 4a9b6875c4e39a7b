"""Delivers messages. Each seat has a mailbox, named for its first power; the GM and the spectators have one each."""

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import GM, GM_MAILBOX, Visitor
from raspad.hosting.store.tables.press import ConversationRecord, MessageRecord, PressPage, StoredMessage

SPECTATORS = Visitor().mailbox

# The conversations whose key is not a list of members.
PUBLIC = "public"
NOTES = "notes"


def shown_name(hosted: HostedGame, address: str) -> str:
    """Return the name to show for a mailbox. The GM's is `GM`, unless a power has that id."""
    if address == GM_MAILBOX and GM not in hosted.variant.players:
        return GM
    return address


def members(hosted: HostedGame, message: MessageRecord) -> set[str]:
    """The mailboxes of the sender and of those who are named."""
    return {_mailbox_of(hosted, address) for address in (message.sender, *(message.recipients or ()))}


def _mailbox_of(hosted: HostedGame, address: str) -> str:
    """Find a power's mailbox. One that nobody plays has its own, kept for whoever comes to play it."""
    for side in hosted.summary.sides:
        if address in side:
            return side[0]
    return address


def conversation_of(hosted: HostedGame, message: MessageRecord) -> str:
    if message.recipients is None:
        return PUBLIC
    names = sorted(shown_name(hosted, mailbox) for mailbox in members(hosted, message))
    return NOTES if len(names) == 1 else ",".join(names)


def names_in(conversation: str) -> list[str] | None:
    return None if conversation in (PUBLIC, NOTES) else conversation.split(",")


def deliver(hosted: HostedGame, stored: StoredMessage) -> None:
    message = stored.message
    if message.recipients is None:
        readers = {GM_MAILBOX, SPECTATORS, *(side[0] for side in hosted.summary.sides)}
    else:
        readers = members(hosted, message)
    conversation = conversation_of(hosted, message)
    for mailbox in readers:
        is_news = mailbox not in (message.sender, SPECTATORS)  # a spectator has no read mark
        hosted.repository.press.deliver(hosted.id, mailbox, stored, conversation, is_news=is_news)


def mark_read(hosted: HostedGame, mailbox: str, seen: int, conversation: str | None = None) -> None:
    """Mark messages read up to number `seen`, in one conversation or in all. No mark goes back."""
    for record in _conversations(hosted, mailbox, conversation):
        mark = min(seen, record.newest)
        if mark > record.seen:
            hosted.repository.press.advance_mark(hosted.id, mailbox, record, mark)


def _conversations(hosted: HostedGame, mailbox: str, key: str | None) -> list[ConversationRecord]:
    if key is None:
        return hosted.repository.press.conversations(hosted.id, mailbox)
    record = hosted.repository.press.conversation(hosted.id, mailbox, key)
    return [record] if record else []


def forward_to_new_players(hosted: HostedGame) -> None:
    """Give a seat that has gained a power, as in two-player classic, the messages that were waiting for it."""
    for seat, *other_powers in hosted.summary.sides:
        for power in other_powers:
            _forward(hosted, power, seat)


def _forward(hosted: HostedGame, power: str, seat: str) -> None:
    press = hosted.repository.press
    waiting = press.entries(hosted.id, power, PressPage())
    if not waiting:
        return
    already_has = {entry.stored.id for entry in press.entries(hosted.id, seat, PressPage())}
    for stored in (entry.stored for entry in waiting):
        if stored.id not in already_has:
            press.deliver(hosted.id, seat, stored, conversation_of(hosted, stored.message), is_news=True)
    press.delete_mailbox(hosted.id, power)

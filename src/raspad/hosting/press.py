"""Messages between the players. A reader counts only its own, so nothing tells of anyone else's."""

from collections.abc import Sequence
from typing import NamedTuple

from raspad import RaspadError
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import GM, Visitor
from raspad.hosting.refusals import ConflictError, ForbiddenError
from raspad.hosting.repository.press import MessageRecord

MOST_SENT = 5_000


class InboxEntry(NamedTuple):
    message: MessageRecord
    unread: bool


class InboxSize(NamedTuple):
    messages: int
    unread: int


def inbox(hosted: HostedGame, reader: Visitor) -> list[InboxEntry]:
    """Every message that this reader may see, oldest first."""
    messages = hosted.repository.press.messages_for(hosted.id, reader)
    seen = hosted.repository.press.read_mark(hosted.id, reader.name)
    entries = []
    for index, message in enumerate(messages):
        unread = index >= seen and _is_news_to(reader, message.sender)
        entries.append(InboxEntry(message, unread))
    return entries


def inbox_size(hosted: HostedGame, reader: Visitor) -> InboxSize:
    senders = hosted.repository.press.senders_for(hosted.id, reader)
    seen = hosted.repository.press.read_mark(hosted.id, reader.name)
    unread = [sender for sender in senders[seen:] if _is_news_to(reader, sender)]
    return InboxSize(len(senders), len(unread))


def _is_news_to(reader: Visitor, sender: str) -> bool:
    """A spectator has no read mark, so nothing is unread."""
    return not reader.is_spectator and sender != reader.name


def send(hosted: HostedGame, sender: Visitor, text: str, to: Sequence[str] | None) -> None:
    """`to` names powers, or the GM; with None the message is public."""
    only_to_gm = to is not None and list(to) == [GM]
    if not (hosted.settings.press or sender.is_gm or only_to_gm):
        raise ForbiddenError("press is switched off in this game; you can still write to the GM")
    recipients = None if to is None else _recipients(hosted, to)
    if hosted.repository.press.count_messages_from(hosted.id, sender.name) >= MOST_SENT:
        raise ConflictError(f"a seat may send at most {MOST_SENT:,} messages in a game")
    hosted.repository.press.add_message(
        hosted.id, MessageRecord(hosted.phase, hosted.now, sender.name, recipients, text)
    )


def _recipients(hosted: HostedGame, names: Sequence[str]) -> tuple[str, ...]:
    if not names:
        raise RaspadError("name at least one recipient, or leave `to` out to write to everyone")
    recipients = {GM if name == GM else hosted.variant.player(name) for name in names}
    return tuple(sorted(recipients))


def mark_read(hosted: HostedGame, reader: Visitor, seen: int) -> None:
    """The mark never goes back, nor past the last message."""
    seen = min(seen, inbox_size(hosted, reader).messages)
    if seen > hosted.repository.press.read_mark(hosted.id, reader.name):
        hosted.repository.press.save_read_mark(hosted.id, reader.name, seen)

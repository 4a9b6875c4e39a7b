"""Messages between the players. A reader counts only its own, so nothing tells of anyone else's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from raspad import RaspadError
from raspad.hosting import mailboxes
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import GM_MAILBOX, Visitor
from raspad.hosting.notices.hooks import on_press
from raspad.hosting.press_records import ConversationRecord, InboxEntry, MailboxCounts, MessageRecord, PressPage
from raspad.hosting.proposals import read_proposal
from raspad.hosting.refusals import ConflictError, ForbiddenError

MOST_SENT = 5_000


def inbox(hosted: HostedGame, reader: Visitor, page: PressPage) -> list[InboxEntry]:
    """Oldest first."""
    return hosted.repository.press.entries(hosted.id, reader.mailbox, page)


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
    winter_is_negotiated = hosted.variant.favor_map is not None  # §2.2.1; classic's adjustments are not
    if phase.is_winter and not settings.press_in_builds and not winter_is_negotiated:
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
    phase: str | None = None,
) -> None:
    """`to` names powers, or the GM; with None the message is public, and to oneself alone it is a note.

    A retry with the same `key` does nothing. `proposal` has a text for each power. `phase` must be the present one.
    """
    recipients = None if to is None else _recipients(hosted, to)
    if key is not None and _was_sent(hosted, sender, key, text, recipients):
        return
    hosted.require_active()
    if phase is not None:
        hosted.require_phase(phase)
    message = MessageRecord(hosted.phase, hosted.now, sender.mailbox, recipients, text, key)
    others = mailboxes.members(hosted, message) - {sender.mailbox}
    reaches_players = recipients is None or bool(others - {GM_MAILBOX})
    if reaches_players and not sender.is_gm and (reason := why_closed(hosted)):
        raise ForbiddenError(f"{reason}; you can still write to the GM")
    if proposal is not None:
        if hosted.is_over:
            raise ConflictError("the game is over, so there are no orders to propose")
        message = replace(message, proposal=read_proposal(hosted.variant, hosted.present().position, proposal))

    if inbox_size(hosted, sender).sent >= MOST_SENT:
        raise ConflictError(f"a seat may send at most {MOST_SENT:,} messages in a game")
    mailboxes.deliver(hosted, hosted.repository.press.add(hosted.id, message))
    if recipients is None:
        on_press(hosted, sender.mailbox, None)
    elif others:
        on_press(hosted, sender.mailbox, tuple(sorted(others)))


def _recipients(hosted: HostedGame, names: Sequence[str]) -> tuple[str, ...]:
    if not names:
        raise RaspadError("name at least one recipient, or leave `to` out to write to everyone")
    referee_names = (GM_MAILBOX, mailboxes.shown_name(hosted, GM_MAILBOX))
    recipients = {GM_MAILBOX if name in referee_names else hosted.variant.player(name) for name in names}
    return tuple(sorted(recipients))


def _was_sent(hosted: HostedGame, sender: Visitor, key: str, text: str, recipients: tuple[str, ...] | None) -> bool:
    earlier = hosted.repository.press.with_key(hosted.id, sender.mailbox, key)
    if earlier is None:
        return False
    if earlier.text != text or earlier.recipients != recipients:
        raise ConflictError("this key was used for another message; nothing was sent")
    return True

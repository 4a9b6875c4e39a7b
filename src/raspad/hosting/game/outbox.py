"""Puts notices in the outbox, in the transaction of the change that they tell of. No notice is handed a secret."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from raspad.hosting.game import channel_owners, outbox
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.store.tables.events import EventKind, LogEvent
from raspad.hosting.store.tables.notices import (
    ChannelKind,
    ChannelRecord,
    NoticeRecord,
    NoticeTopic,
    PersonalNotice,
    RequestedNotice,
)
from raspad.model.phase import Phase

PRESS_GATHERS_FOR = {ChannelKind.PUSH: 60, ChannelKind.MAIL: 15 * 60}  # seconds; one notice covers all of it


def open_channels(hosted: HostedGame) -> list[ChannelRecord]:
    channels = hosted.repository.notices.channels(hosted.id)
    return [channel for channel in channels if channel.confirmed and not channel.stopped]


def listeners(hosted: HostedGame, topic: NoticeTopic) -> list[ChannelRecord]:
    return [channel for channel in open_channels(hosted) if topic in channel.topics]


def put(hosted: HostedGame, channel: ChannelRecord, notice: NoticeRecord) -> None:
    due = hosted.now
    if channel.failure or not isinstance(notice.about, RequestedNotice):  # whoever asks for a mail is waiting for it
        due = max(due, channel.rests_until)
    if notice.about == NoticeTopic.PRESS:
        due = max(due, hosted.now + PRESS_GATHERS_FOR[channel.kind])
    hosted.repository.notices.add(channel.id, notice, due)


def put_once(hosted: HostedGame, channel: ChannelRecord, notice: NoticeRecord) -> None:
    """Queue a notice, unless one of its kind is already waiting."""
    if not hosted.repository.notices.is_waiting(channel.id, notice.about):
        put(hosted, channel, notice)


def say_farewell(hosted: HostedGame, seat: str, text: str) -> None:
    """Queue a last notice for a seat's player, in place of all that waits for them. Their channels go after it.

    Call it just before the seat's link is revoked.
    """
    notices = hosted.repository.notices
    holder = hosted.seats[seat].link_hash
    for channel in open_channels(hosted):
        if holder is not None and channel.holder == holder and channel.topics:
            notices.delete_all(channel.id)
            notices.update_channel(replace(channel, leaving=True))
            put(hosted, channel, NoticeRecord(PersonalNotice.FAREWELL, text))


_OWN_TOPICS = {
    EventKind.JUDGED: NoticeTopic.JUDGED,
    EventKind.STARTED: NoticeTopic.START,
    EventKind.ENDED: NoticeTopic.END,
}
_GOING_BACK = (EventKind.UNDONE, EventKind.REPLACED)
_SERVERS_CHANGES = (EventKind.DEADLINE, EventKind.LOCKED)  # the server may make these without the GM
_NEW_PRESS = NoticeRecord(NoticeTopic.PRESS, "There is new press for you.")


def on_event(hosted: HostedGame, event: LogEvent, about: Collection[str]) -> None:
    """Queue a notice of this log event for each channel that wants it."""
    if event.kind in _GOING_BACK:
        _withdraw_what_was_undone(hosted, event)
    if event.kind in (EventKind.SEAT, EventKind.JOINED):  # someone may have gone
        channel_owners.drop_ownerless_channels(hosted)
    own_topic = _OWN_TOPICS.get(event.kind)
    is_a_change = event.kind in _SERVERS_CHANGES or (event.by_gm and event.kind != EventKind.LOOKED)
    for channel in outbox.open_channels(hosted):
        hears_of_changes = NoticeTopic.GM in channel.topics and is_a_change
        must_be_corrected = NoticeTopic.JUDGED in channel.topics and event.kind in _GOING_BACK
        is_own_doing = event.by_gm and channel.holder == hosted.record.gm_hash
        if own_topic is not None and own_topic in channel.topics:
            outbox.put(hosted, channel, NoticeRecord(own_topic, event.text, str(event.phase)))
        elif (hears_of_changes or must_be_corrected) and not is_own_doing:
            outbox.put(hosted, channel, NoticeRecord(NoticeTopic.GM, event.text))


def _withdraw_what_was_undone(hosted: HostedGame, event: LogEvent) -> None:
    notices = hosted.repository.notices
    reports = notices.waiting(hosted.id, NoticeTopic.JUDGED)
    if event.kind == EventKind.UNDONE:
        reports = [report for report in reports if Phase.parse(str(report.phase)) >= hosted.phase]
    notices.delete([*reports, *notices.waiting(hosted.id, NoticeTopic.END)])


def on_press(hosted: HostedGame, sender: str, recipients: Sequence[str] | None) -> None:
    """Queue a notice of new press for those who can read it. The names are mailboxes; None means everyone."""
    channels = outbox.listeners(hosted, NoticeTopic.PRESS)
    people = channel_owners.everyone(hosted) if channels else {}
    for channel in channels:
        owner = people.get(channel.holder or "")
        if owner is not None and owner.mailbox != sender and _may_read(owner, recipients):
            outbox.put_once(hosted, channel, _NEW_PRESS)


def _may_read(reader: Visitor, recipients: Sequence[str] | None) -> bool:
    if reader.joiner is not None:  # nothing is unread for someone who has no mailbox yet
        return False
    return recipients is None or reader.mailbox in recipients

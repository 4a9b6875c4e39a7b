"""Puts notices in the outbox, in the transaction of the change that they tell of. No notice is handed a secret."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from raspad.hosting.game import channel_owners, venue_channels
from raspad.hosting.game.audiences import GOING_BACK, Audience, audience_of
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.store.tables.events import EventKind, LogEvent
from raspad.hosting.store.tables.notices import (
    ChannelKind,
    ChannelRecord,
    NoticeKind,
    NoticeRecord,
    NoticeTopic,
    PersonalNotice,
    RequestedNotice,
)
from raspad.model.phase import Phase

PRESS_GATHERS_FOR = {ChannelKind.PUSH: 60, ChannelKind.MAIL: 15 * 60}  # seconds; one notice covers all of it
_NEW_PRESS = NoticeRecord(NoticeTopic.PRESS, "There is new press for you.")
_NEW_DEADLINE = (EventKind.DEADLINE, EventKind.RESUMED)


def open_channels(hosted: HostedGame) -> list[ChannelRecord]:
    channels = hosted.repository.notices.channels(hosted.id)
    return [channel for channel in channels if channel.confirmed and not channel.stopped]


def listeners(hosted: HostedGame, topic: NoticeTopic) -> list[ChannelRecord]:
    return [channel for channel in open_channels(hosted) if topic in channel.topics]


def put(hosted: HostedGame, channel: ChannelRecord, notice: NoticeRecord) -> None:
    due = hosted.now
    if channel.failure or not isinstance(notice.about, RequestedNotice):  # whoever asks for a mail is waiting for it
        due = max(due, channel.rests_until)
    if notice.about == NoticeTopic.PRESS and channel.kind in PRESS_GATHERS_FOR:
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


def on_event(hosted: HostedGame, event: LogEvent, about: Collection[str]) -> None:
    """Queue a notice of this log event for each channel that is to hear of it."""
    if event.kind in GOING_BACK:
        _withdraw_what_was_undone(hosted, event)
    if event.kind in (EventKind.SEAT, EventKind.JOINED):  # someone may have gone
        channel_owners.drop_ownerless_channels(hosted)
    _open_venue_channels(hosted, event)
    channels = [channel for channel in open_channels(hosted) if channel.topics]
    if not channels:
        return
    audience, people = audience_of(hosted, event, about), channel_owners.everyone(hosted)
    for channel in channels:
        reader = people.get(channel.holder or "")
        if channel.kind != ChannelKind.VENUE:
            kind = _told_as(event, audience, reader, channel.topics)
        else:
            kind = venue_channels.told_as(event, audience, about, channel, reader)
            if event.kind in _NEW_DEADLINE:  # which will get a reminder of its own
                hosted.repository.notices.delete_about(channel.id, NoticeTopic.DEADLINE)
        if kind:
            put(hosted, channel, NoticeRecord(kind, event.text, str(event.phase), source=event.number))


def _open_venue_channels(hosted: HostedGame, event: LogEvent) -> None:
    """Open the channels that a game on Discord lacks. Whoever has just taken over a seat gets a first letter."""
    for channel in venue_channels.open_missing(hosted):
        if event.kind != EventKind.STARTED and not hosted.stage.in_lobby and NoticeTopic.START in channel.topics:
            put(hosted, channel, NoticeRecord(NoticeTopic.START, phase=str(hosted.phase)))


def _told_as(
    event: LogEvent, audience: Audience, reader: Visitor | None, topics: frozenset[NoticeTopic]
) -> NoticeKind | None:
    """Choose the kind of notice that a reader gets of an event, if any. The webhook has no reader."""
    if reader is None and not audience.is_public:
        return None
    if reader and audience.concerns(reader):
        return audience.kind
    is_own_doing = event.by_gm and reader is not None and reader.is_gm and audience.topic == NoticeTopic.GM
    return None if is_own_doing or topics.isdisjoint(audience.followed_under) else audience.topic


def _withdraw_what_was_undone(hosted: HostedGame, event: LogEvent) -> None:
    notices = hosted.repository.notices
    reports = notices.waiting(hosted.id, NoticeTopic.JUDGED)
    if event.kind == EventKind.UNDONE:
        reports = [report for report in reports if Phase.parse(str(report.phase)) >= hosted.phase]
    notices.delete([*reports, *notices.waiting(hosted.id, NoticeTopic.END)])


def on_press(hosted: HostedGame, sender: str, recipients: Sequence[str] | None) -> None:
    """Queue a notice of new press for those who can read it. The names are mailboxes; None means everyone.

    Call it once the message is in its mailboxes.
    """
    channels = listeners(hosted, NoticeTopic.PRESS)
    people = channel_owners.everyone(hosted) if channels else {}
    for channel in channels:
        owner = people.get(channel.holder or "")
        if channel.kind == ChannelKind.VENUE:
            if reader := venue_channels.press_reader(channel, owner, recipients):
                number = hosted.repository.press.counts(hosted.id, reader.mailbox).messages
                put(hosted, channel, replace(_NEW_PRESS, source=number))
        elif owner is not None and owner.mailbox != sender and _may_read(owner, recipients):
            put_once(hosted, channel, _NEW_PRESS)


def _may_read(reader: Visitor, recipients: Sequence[str] | None) -> bool:
    if reader.joiner is not None:  # nothing is unread for someone who has no mailbox yet
        return False
    return recipients is None or reader.mailbox in recipients

"""Putting notices in the outbox, in the transaction of whatever they tell of."""

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.store.notice_records import ChannelKind, ChannelRecord, Errand, NoticeRecord, Topic

PRESS_GATHERS_FOR = {ChannelKind.PUSH: 60, ChannelKind.MAIL: 15 * 60}  # seconds; one notice covers all of it


def open_channels(hosted: HostedGame) -> list[ChannelRecord]:
    channels = hosted.repository.notices.channels(hosted.id)
    return [channel for channel in channels if channel.confirmed and not channel.stopped]


def listeners(hosted: HostedGame, topic: Topic) -> list[ChannelRecord]:
    return [channel for channel in open_channels(hosted) if topic in channel.topics]


def put(hosted: HostedGame, channel: ChannelRecord, notice: NoticeRecord) -> None:
    due = hosted.now
    if channel.failure or not isinstance(notice.about, Errand):  # whoever asks for a mail is waiting for it
        due = max(due, channel.rests_until)
    if notice.about == Topic.PRESS:
        due = max(due, hosted.now + PRESS_GATHERS_FOR[channel.kind])
    hosted.repository.notices.add(channel.id, notice, due)


def put_once(hosted: HostedGame, channel: ChannelRecord, notice: NoticeRecord) -> None:
    """Unless one like it is already waiting."""
    if not hosted.repository.notices.is_waiting(channel.id, notice.about):
        put(hosted, channel, notice)

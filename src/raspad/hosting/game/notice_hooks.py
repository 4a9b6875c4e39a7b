"""What the rest of hosting calls, within the transaction of the change itself. None is ever handed a secret's text."""

from collections.abc import Sequence

from raspad.hosting.game import channel_owners, outbox
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.store.notice_records import NoticeRecord, Topic
from raspad.hosting.store.tables.events import EventKind, LogEvent
from raspad.model.phase import Phase

_OWN_TOPICS = {EventKind.JUDGED: Topic.JUDGED, EventKind.STARTED: Topic.START, EventKind.ENDED: Topic.END}
_GOING_BACK = (EventKind.UNDONE, EventKind.REPLACED)
_SERVERS_CHANGES = (EventKind.DEADLINE, EventKind.LOCKED)  # the server may make these without the GM
_NEW_PRESS = NoticeRecord(Topic.PRESS, "There is new press for you.")


def on_event(hosted: HostedGame, event: LogEvent) -> None:
    """Something was added to the public log."""
    if event.kind in _GOING_BACK:
        _withdraw_what_was_undone(hosted, event)
    if event.kind in (EventKind.SEAT, EventKind.JOINED):  # someone may have gone
        channel_owners.drop_ownerless_channels(hosted)
    own_topic = _OWN_TOPICS.get(event.kind)
    is_a_change = event.kind in _SERVERS_CHANGES or (event.by_gm and event.kind != EventKind.LOOKED)
    for channel in outbox.open_channels(hosted):
        hears_of_changes = Topic.GM in channel.topics and is_a_change
        must_be_corrected = Topic.JUDGED in channel.topics and event.kind in _GOING_BACK
        is_own_doing = event.by_gm and channel.holder == hosted.record.gm_hash
        if own_topic is not None and own_topic in channel.topics:
            outbox.put(hosted, channel, NoticeRecord(own_topic, event.text, str(event.phase)))
        elif (hears_of_changes or must_be_corrected) and not is_own_doing:
            outbox.put(hosted, channel, NoticeRecord(Topic.GM, event.text))


def _withdraw_what_was_undone(hosted: HostedGame, event: LogEvent) -> None:
    notices = hosted.repository.notices
    reports = notices.waiting(hosted.id, Topic.JUDGED)
    if event.kind == EventKind.UNDONE:
        reports = [report for report in reports if Phase.parse(str(report.phase)) >= hosted.phase]
    notices.delete([*reports, *notices.waiting(hosted.id, Topic.END)])


def on_press(hosted: HostedGame, sender: str, recipients: Sequence[str] | None) -> None:
    """The names are mailboxes; with no recipients it was public."""
    channels = outbox.listeners(hosted, Topic.PRESS)
    people = channel_owners.everyone(hosted) if channels else {}
    for channel in channels:
        owner = people.get(channel.holder or "")
        if owner is not None and owner.mailbox != sender and _may_read(owner, recipients):
            outbox.put_once(hosted, channel, _NEW_PRESS)


def _may_read(reader: Visitor, recipients: Sequence[str] | None) -> bool:
    if reader.joiner is not None:  # nothing is unread for someone who has no mailbox yet
        return False
    return recipients is None or reader.mailbox in recipients


def on_seat_changed(hosted: HostedGame, power: str) -> None:
    """The seat named for this power has a new holder."""
    channel_owners.drop_ownerless_channels(hosted)

"""Chooses what goes in a channel's next message, from the outbox and the game as it now stands."""

from typing import NamedTuple

from raspad.hosting.game import channel_owners, clock
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.host import Host
from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.notices.due import Due, due_from
from raspad.hosting.notices.due_words import in_zone
from raspad.hosting.notices.maps import PublicTurn
from raspad.hosting.notices.wording import URGENT, PublicFacts, Reader
from raspad.hosting.press import messages
from raspad.hosting.store.tables.notices import (
    ChannelKind,
    ChannelRecord,
    NoticeRecord,
    NoticeTopic,
    PersonalNotice,
    RequestedNotice,
)
from raspad.report.report import Report

MOST_IN_A_MAIL = 50


class Batch(NamedTuple):
    """What goes in one message."""

    notices: list[NoticeRecord]
    facts: PublicFacts
    reader: Reader
    turn: PublicTurn | None  # for a report to Discord


def pack(host: Host, config: NoticeConfig, channel: ChannelRecord) -> Batch | None:
    """Collect a channel's next message. Returns None if nothing is due, or if it had to drop outdated notices."""
    with host.reading(channel.game) as hosted:
        notices = _next_notices(hosted, channel)
        if not notices:
            return None
        reader = _reader(hosted, channel)
        overtaken = [notice for notice in notices if not still_stands(hosted, channel, notice, reader.due)]
        if not overtaken:
            is_report = channel.kind == ChannelKind.DISCORD and notices[0].about == NoticeTopic.JUDGED
            turn = _public_turn(hosted, notices[0]) if is_report else None
            return Batch(notices, public_facts(hosted, config), reader, turn)
    with host.repository_writing([channel.game]) as repository:
        repository.notices.delete(overtaken)
    return None


def _next_notices(hosted: HostedGame, channel: ChannelRecord) -> list[NoticeRecord]:
    """Choose the notices of one message. A mail takes all the news that is due; anything else goes by itself."""
    due = hosted.repository.notices.due(channel.id, hosted.now, MOST_IN_A_MAIL)
    news = [notice for notice in due if not isinstance(notice.about, RequestedNotice)]
    if channel.kind == ChannelKind.MAIL and due[:1] == news[:1]:
        return news
    return due[:1]


def owner_of(hosted: HostedGame, channel: ChannelRecord) -> Visitor | None:
    return None if channel.holder is None else channel_owners.everyone(hosted).get(channel.holder)


def still_stands(hosted: HostedGame, channel: ChannelRecord, notice: NoticeRecord, due: Due | None) -> bool:
    if notice.about in URGENT and notice.phase != str(hosted.phase):
        return False
    if notice.about == NoticeTopic.DEADLINE and _running_deadline(hosted) is None:
        return False
    if channel.holder is None:
        return True  # it is public, so nothing below may decide it
    owner = owner_of(hosted, channel)
    if owner is None:
        return channel.leaving
    if notice.about == NoticeTopic.PRESS and channel.kind != ChannelKind.VENUE:
        return messages.inbox_size(hosted, owner).unread > 0
    if notice.about == PersonalNotice.GRACE:
        return due is not None and due.orders_missing and due.is_overdue
    return notice.about != NoticeTopic.DEADLINE or (due is not None and due.needs_reminding)


def _reader(hosted: HostedGame, channel: ChannelRecord) -> Reader:
    owner = owner_of(hosted, channel)
    when = in_zone(channel.zone or hosted.settings.time_zone, hosted.now, named=channel.zone is None)
    return Reader(due_from(hosted, owner) if owner else None, when)


def _running_deadline(hosted: HostedGame) -> float | None:
    """Return the deadline, if it is running. It leaves out grace, which would tell that someone is late."""
    deadline = hosted.record.deadline
    if deadline is None or not clock.is_running(hosted) or deadline <= hosted.now:
        return None
    return deadline


def public_facts(hosted: HostedGame, config: NoticeConfig) -> PublicFacts:
    return PublicFacts(
        id=hosted.id,
        name=hosted.record.name,
        url=config.game_url(hosted.id),
        phase_title=hosted.variant.title(hosted.phase),
        deadline=_running_deadline(hosted),
        resumes_at=hosted.stage.paused_until,
        now=hosted.now,
    )


def _public_turn(hosted: HostedGame, notice: NoticeRecord) -> PublicTurn:
    step = hosted.judged_phase(str(notice.phase))
    return PublicTurn(Report(step.variant, step.published().report), step.position, hosted.summary.start)

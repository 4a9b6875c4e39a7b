"""What becomes of a channel and its notices after a try."""

import math
from collections.abc import Sequence
from dataclasses import replace

from raspad.hosting.host import Host
from raspad.hosting.store.repository import Repository
from raspad.hosting.store.tables.notices import ChannelRecord, NoticeRecord

# In seconds.
WAITS = (15, 30, 60, 120, 300, 600, 1800, 3600)  # after each failure in a row; the last repeats
SHORTEST_WAIT = 1
LONGEST_WAIT = 24 * 3600  # whatever a service asks for
GIVE_UP_AFTER = 7 * 24 * 3600
REST_BETWEEN_MAILS = 5 * 60  # news that comes meanwhile shares the next mail


def after_success(host: Host, channel: ChannelRecord, sent: Sequence[NoticeRecord], rest: float = 0) -> None:
    with host.repository_writing(_games_changed_by_success(channel)) as repository:
        repository.notices.delete(sent)
        _mark_sound(repository, channel.id, rests_until=host.now() + rest if rest else None)
        repository.notices.delete_if_leaving(channel.id)


def after_one_post(host: Host, channel: ChannelRecord, report: NoticeRecord) -> None:
    with host.repository_writing(_games_changed_by_success(channel)) as repository:
        repository.notices.count_post(report.id)
        _mark_sound(repository, channel.id, rests_until=None)


def _games_changed_by_success(channel: ChannelRecord) -> list[str]:
    """List the games whose pages must look again. A game's state shows only whether a channel is failing."""
    return [] if channel.failure is None else [channel.game]


def _mark_sound(repository: Repository, channel_id: int, rests_until: float | None) -> None:
    channel = repository.notices.channel(channel_id)
    if channel is None:
        return
    channel = replace(channel, failure=None, failing_since=None, attempts=0)
    if rests_until is not None:
        channel = replace(channel, rests_until=rests_until)
        repository.notices.put_off(channel_id, rests_until)
    repository.notices.update_channel(channel)


def after_rejection(host: Host, tried: ChannelRecord, rejected: Sequence[NoticeRecord], reason: str) -> None:
    """Drop notices that the service will never take, so that they do not hold up the rest."""
    with host.repository_writing([tried.game]) as repository:
        repository.notices.delete(rejected)
        if channel := repository.notices.channel(tried.id):
            repository.notices.update_channel(_failed(channel, reason, host.now()))
        repository.notices.delete_if_leaving(tried.id)


def back_off(
    host: Host,
    tried: ChannelRecord,
    reason: str,
    asked: float | None = None,
    *,
    may_give_up: bool = True,
    longest: float = LONGEST_WAIT,
) -> None:
    """Put off all of the channel's notices, so that they keep their order.

    Without `may_give_up`, the failure does not count towards the week after which a channel is stopped.
    """
    now = host.now()
    with host.repository_writing([tried.game]) as repository:
        channel = repository.notices.channel(tried.id)
        if channel is None:
            return
        failed = _failed(channel, reason, now)
        if not may_give_up:
            failed = replace(failed, failing_since=None)
        if channel.attempts >= len(WAITS) and now - (failed.failing_since or now) >= GIVE_UP_AFTER:
            _stop(repository, replace(failed, failure=f"{reason}, and a week of trying has not helped"))
            return
        wait = min(WAITS[min(channel.attempts, len(WAITS) - 1)], longest)
        if asked is not None:
            wait_asked = min(max(asked, SHORTEST_WAIT), LONGEST_WAIT)
            # A service that keeps asking for short waits is given the longer ones as well.
            wait = math.ceil(max(wait_asked, wait) if channel.attempts else wait_asked)
        repository.notices.update_channel(replace(failed, rests_until=now + wait))
        repository.notices.put_off(tried.id, now + wait)


def give_up(host: Host, tried: ChannelRecord, reason: str) -> None:
    """Stop the channel, unless its device has moved to a new subscription since it was tried."""
    with host.repository_writing([tried.game]) as repository:
        channel = repository.notices.channel(tried.id)
        if channel is not None and channel.address == tried.address:
            _stop(repository, _failed(channel, reason, host.now()))


def _failed(channel: ChannelRecord, reason: str, now: float) -> ChannelRecord:
    since = now if channel.failing_since is None else channel.failing_since
    return replace(channel, failure=reason, failing_since=since, attempts=channel.attempts + 1)


def _stop(repository: Repository, channel: ChannelRecord) -> None:
    """Stop a channel for good. It is kept, to show its owner what happened."""
    repository.notices.update_channel(replace(channel, stopped=True))
    repository.notices.delete_all(channel.id)
    repository.notices.delete_if_leaving(channel.id)

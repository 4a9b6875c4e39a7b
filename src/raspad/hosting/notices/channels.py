"""Choosing how to hear of a game: adding, changing and removing channels."""

from collections.abc import Iterable
from dataclasses import replace

from pydantic import TypeAdapter, ValidationError

from raspad import RaspadError
from raspad.hosting.game import channel_owners, outbox
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor, new_secret
from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.notices import addresses, quotas
from raspad.hosting.notices.senders.push_keys import BrowserKeys
from raspad.hosting.refusals import ConflictError, NotFoundError
from raspad.hosting.schedule import ZoneName
from raspad.hosting.store.tables.notices import (
    ChannelKind,
    ChannelRecord,
    NoticeRecord,
    NoticeTopic,
    PersonalNotice,
    RequestedNotice,
)

MOST_DEVICES = 10
WEBHOOK_TOPICS = frozenset(NoticeTopic) - {NoticeTopic.PRESS}
_ZONE: TypeAdapter[str] = TypeAdapter(ZoneName)


def own(hosted: HostedGame, visitor: Visitor) -> list[ChannelRecord]:
    """List this person's channels. The game's webhook counts as the GM's."""
    notices = hosted.repository.notices
    channels = notices.channels_of(hosted.id, channel_owners.require_holder(hosted, visitor))
    if visitor.is_gm:
        channels += notices.channels_of(hosted.id, None)
    return channels


def count_failing(hosted: HostedGame, visitor: Visitor) -> int:
    holder = channel_owners.holder_for(hosted, visitor)
    if holder is None:
        return 0
    failing = hosted.repository.notices.count_failing(hosted.id, holder)
    if visitor.is_gm:
        failing += hosted.repository.notices.count_failing(hosted.id, None)
    return failing


def add_device(
    hosted: HostedGame,
    visitor: Visitor,
    endpoint: str,
    keys: BrowserKeys,
    topics: Iterable[NoticeTopic],
    label: str,
    zone: str | None,
) -> ChannelRecord:
    """Add a device for push. One that subscribes again keeps its id, and whatever is waiting for it."""
    notices = hosted.repository.notices
    device = ChannelRecord(
        game=hosted.id,
        holder=channel_owners.require_holder(hosted, visitor),
        kind=ChannelKind.PUSH,
        service=addresses.push_service(endpoint),
        address=endpoint,
        topics=frozenset(topics),
        label=label,
        p256dh=keys.p256dh,
        auth=keys.auth,
        zone=_zone_if_known(zone),
    )
    devices = _own_of_kind(hosted, visitor, ChannelKind.PUSH)
    for known in devices:
        if known.address == endpoint:
            return _change(hosted, replace(device, id=known.id))
    if len(devices) >= MOST_DEVICES:
        raise ConflictError(f"a seat may have at most {MOST_DEVICES} devices; remove one first")
    return notices.add_channel(device)


def set_mail(
    hosted: HostedGame,
    visitor: Visitor,
    config: NoticeConfig,
    typed: str,
    topics: Iterable[NoticeTopic],
    zone: str | None,
) -> ChannelRecord:
    """Set this person's one address. Until it is confirmed, it is sent nothing but the request to confirm it."""
    holder = channel_owners.require_holder(hosted, visitor)
    _require_mail(config)
    address, zone = addresses.mail_address(typed), _zone_if_known(zone)
    for known in _own_of_kind(hosted, visitor, ChannelKind.MAIL):
        if known.address == address and known.confirmed and not known.stopped:
            return _change(hosted, replace(known, topics=frozenset(topics), zone=zone or known.zone))
    if not quotas.spend(hosted, quotas.for_confirming(hosted.id, holder, address)):
        raise ConflictError("too many requests to confirm an address have been sent today; try again tomorrow")
    token = new_secret()
    for known in _own_of_kind(hosted, visitor, ChannelKind.MAIL):
        hosted.repository.notices.delete_channel(known.id)
        if known.address == address and known.token:
            token = known.token  # the earlier mail may only be slow, and its link should work
    kind = ChannelKind.MAIL
    channel = ChannelRecord(
        hosted.id, holder, kind, kind, address, frozenset(topics), token=token, confirmed=False, zone=zone
    )
    channel = hosted.repository.notices.add_channel(channel)
    outbox.put(hosted, channel, NoticeRecord(RequestedNotice.CONFIRM))
    return channel


def set_webhook(hosted: HostedGame, typed: str, topics: Iterable[NoticeTopic]) -> ChannelRecord:
    """Set the game's one webhook. The same URL again keeps whatever is waiting."""
    hosted.require_active()
    notices = hosted.repository.notices
    kind = ChannelKind.DISCORD
    webhook = ChannelRecord(hosted.id, None, kind, kind, addresses.webhook_url(typed), frozenset(topics))
    _require_fitting_topics(webhook)
    for known in notices.channels_of(hosted.id, None):
        if known.address == webhook.address:
            return _change(hosted, replace(webhook, id=known.id))
        notices.delete_channel(known.id)
    return notices.add_channel(webhook)


def choose_topics(
    hosted: HostedGame, visitor: Visitor, channel_id: int, topics: Iterable[NoticeTopic]
) -> ChannelRecord:
    return _change(hosted, replace(_own_with_id(hosted, visitor, channel_id), topics=frozenset(topics)))


def remove(hosted: HostedGame, visitor: Visitor, channel_id: int) -> None:
    hosted.repository.notices.delete_channel(_own_with_id(hosted, visitor, channel_id).id)


def send_test(hosted: HostedGame, visitor: Visitor, channel_id: int) -> None:
    channel = _own_with_id(hosted, visitor, channel_id)
    if not channel.confirmed:
        raise ConflictError("the address is not confirmed yet; follow the link that was sent to it")
    if channel.stopped:
        raise ConflictError("this channel has stopped; set it up again")
    if not quotas.spend(hosted, quotas.for_test(channel_owners.require_holder(hosted, visitor))):
        raise ConflictError("too many tests have been sent today; try again tomorrow")
    outbox.put_once(hosted, channel, NoticeRecord(RequestedNotice.TEST, "This is a test. Notices reach you here."))


def send_link_again(hosted: HostedGame, config: NoticeConfig, typed: str) -> None:
    """Mail a new link to a confirmed address. An unknown address gets the same answer, after the same write to disk."""
    _require_mail(config)
    address = addresses.mail_address(typed)
    if not quotas.spend(hosted, quotas.for_link(hosted.id, address)):
        return
    for channel in outbox.open_channels(hosted):
        if channel.address == address:
            outbox.put_once(hosted, channel, NoticeRecord(RequestedNotice.LINK))


def _zone_if_known(name: str | None) -> str | None:
    """Check a browser's time zone. An unknown one is no reason to refuse it: its notices name the game's instead."""
    try:
        return _ZONE.validate_python(name)
    except ValidationError:
        return None


def _change(hosted: HostedGame, channel: ChannelRecord) -> ChannelRecord:
    _require_fitting_topics(channel)
    hosted.repository.notices.update_channel(channel)
    for unwanted in frozenset(NoticeTopic) - channel.topics:
        hosted.repository.notices.delete_about(channel.id, unwanted)
    if not channel.topics:
        for personal in PersonalNotice:
            hosted.repository.notices.delete_about(channel.id, personal)
    return channel


def _require_fitting_topics(channel: ChannelRecord) -> None:
    if channel.kind == ChannelKind.DISCORD and not channel.topics <= WEBHOOK_TOPICS:
        raise RaspadError("a webhook is public, so it is not told of press")


def _require_mail(config: NoticeConfig) -> None:
    if config.smtp is None:
        raise ConflictError("this server sends no e-mail; its admin has named no mail server")


def _own_of_kind(hosted: HostedGame, visitor: Visitor, kind: ChannelKind) -> list[ChannelRecord]:
    return [channel for channel in own(hosted, visitor) if channel.kind == kind]


def _own_with_id(hosted: HostedGame, visitor: Visitor, channel_id: int) -> ChannelRecord:
    for channel in own(hosted, visitor):
        if channel.id == channel_id:
            return channel
    raise NotFoundError("you have no such channel")

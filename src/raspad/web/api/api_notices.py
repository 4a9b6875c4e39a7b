"""Routes for choosing how to hear of a game."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request
from pydantic import Field, StringConstraints

from raspad.hosting.game import channel_owners
from raspad.hosting.game.links import hashed
from raspad.hosting.host import Host
from raspad.hosting.notices import channels, server_keys
from raspad.hosting.notices.senders import push_keys
from raspad.hosting.store.notice_records import ChannelKind, ChannelRecord, Topic
from raspad.web.access import Asker
from raspad.web.api.requests import ApiModel, Name
from raspad.web.rate_limit import HEAVY

LONGEST_URL = 2000
LARGEST_ID = 2**63 - 1  # SQLite's

Address = Annotated[str, StringConstraints(max_length=LONGEST_URL)]
Topics = Annotated[frozenset[Topic], Field(description="What to be told of")]
ChannelId = Annotated[int, Path(ge=0, le=LARGEST_ID)]

router = APIRouter(prefix="/api/games/{id}", tags=["notices"])


class PushKeysRequest(ApiModel):
    p256dh: Address
    auth: Address

    def checked(self) -> push_keys.BrowserKeys:
        return push_keys.browser_keys(self.p256dh, self.auth)


class SubscriptionRequest(ApiModel):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: Address
    keys: PushKeysRequest
    expiration_time: float | None = Field(None, alias="expirationTime")


class DeviceRequest(ApiModel):
    subscription: SubscriptionRequest
    label: Name = ""
    topics: Topics = frozenset(Topic)


class AddressRequest(ApiModel):
    address: Address


class MailRequest(AddressRequest):
    topics: Topics = frozenset(Topic)


class WebhookRequest(ApiModel):
    url: Address
    topics: Topics = channels.WEBHOOK_TOPICS


class TopicsRequest(ApiModel):
    topics: Topics


class ChannelReply(ApiModel):
    id: int
    kind: ChannelKind
    label: str = Field(description="A device's label, or the mail address. A webhook's URL is never shown")
    endpoint_hash: str | None = Field(description="SHA-256 of a device's endpoint, in hex, so that it can find itself")
    topics: list[Topic]
    confirmed: bool
    failure: str | None = Field(description="Why the last try failed")
    failing_since: float | None
    stopped: bool = Field(description="It is no longer tried, and must be set up again")


class NoticesReply(ApiModel):
    mail_offered: bool
    push_key: str = Field(description="The `applicationServerKey` to subscribe with, in base64url")
    channels: list[ChannelReply] = Field(description="The asker's own. The game's webhook is among the GM's")


async def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


TheHost = Annotated[Host, Depends(_host)]


def _reply(channel: ChannelRecord) -> ChannelReply:
    return ChannelReply(
        id=channel.id,
        kind=channel.kind,
        label=channel.address if channel.kind == ChannelKind.MAIL else channel.label,
        endpoint_hash=hashed(channel.address) if channel.kind == ChannelKind.PUSH else None,
        topics=[topic for topic in Topic if topic in channel.topics],
        confirmed=channel.confirmed,
        failure=channel.failure,
        failing_since=channel.failing_since,
        stopped=channel.stopped,
    )


@router.get("/notices")
def get_notices(id: str, asker: Asker, host: TheHost) -> NoticesReply:
    """What this server offers, and your own channels. A spectator has none."""
    with asker.anyone(id) as (hosted, visitor):
        own = channels.own(hosted, visitor) if channel_owners.holder_for(hosted, visitor) else []
    return NoticesReply(
        mail_offered=host.notice_config.smtp is not None,
        push_key=server_keys.vapid_keys(host).public,
        channels=[_reply(channel) for channel in own],
    )


@router.post("/notices/push")
def add_device(id: str, body: DeviceRequest, asker: Asker) -> ChannelReply:
    """Push to this device. The same endpoint again replaces its keys, label and topics."""
    subscription = body.subscription
    with asker.anyone(id, write=True, cost=HEAVY) as (hosted, visitor):
        keys = subscription.keys.checked()
        return _reply(channels.add_device(hosted, visitor, subscription.endpoint, keys, body.topics, body.label))


@router.put("/notices/mail")
def set_mail(id: str, body: MailRequest, asker: Asker, host: TheHost) -> ChannelReply:
    """Mail this address, in place of any other. Until it is confirmed, each call sends it the link that confirms it."""
    with asker.anyone(id, write=True, cost=HEAVY) as (hosted, visitor):
        return _reply(channels.set_mail(hosted, visitor, host.notice_config, body.address, body.topics))


@router.post("/notices/link", status_code=204)
def send_link_again(id: str, body: AddressRequest, asker: Asker, host: TheHost) -> None:
    """Mail a link to whoever has confirmed this address in this game. The reply is the same if nobody has."""
    with asker.anyone(id, write=True, cost=HEAVY) as (hosted, _):
        channels.send_link_again(hosted, host.notice_config, body.address)


@router.put("/gm/discord")
def set_webhook(id: str, body: WebhookRequest, asker: Asker) -> ChannelReply:
    """Post the game's public news through this Discord webhook, in place of any other."""
    with asker.gm(id) as hosted:
        return _reply(channels.set_webhook(hosted, body.url, body.topics))


@router.put("/notices/channels/{channel}")
def choose_topics(id: str, channel: ChannelId, body: TopicsRequest, asker: Asker) -> ChannelReply:
    """Choose what one of your channels is told of."""
    with asker.anyone(id, write=True) as (hosted, visitor):
        return _reply(channels.choose_topics(hosted, visitor, channel, body.topics))


@router.delete("/notices/channels/{channel}", status_code=204)
def remove_channel(id: str, channel: ChannelId, asker: Asker) -> None:
    """Remove one of your channels, with whatever is waiting for it."""
    with asker.anyone(id, write=True) as (hosted, visitor):
        channels.remove(hosted, visitor, channel)


@router.post("/notices/channels/{channel}/test", status_code=204)
def send_test(id: str, channel: ChannelId, asker: Asker) -> None:
    """Send a test to one of your channels. If it fails, the channel's `failure` soon says why."""
    with asker.anyone(id, write=True, cost=HEAVY) as (hosted, visitor):
        channels.send_test(hosted, visitor, channel)

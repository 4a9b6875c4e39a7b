"""Routes for choosing how to hear of a game."""

from typing import Annotated

from fastapi import Path
from pydantic import Field, StringConstraints

from raspad.hosting import WEBHOOK_TOPICS, BrowserKeys, ChannelReply, NoticeTopic, browser_keys, vapid_keys
from raspad.web.access import Asker, GmAsker
from raspad.web.api.shapes import ApiModel, Name
from raspad.web.rate_limit import HEAVY
from raspad.web.routers import api_router

LONGEST_URL = 2000
LARGEST_ID = 2**63 - 1  # SQLite's

Address = Annotated[str, StringConstraints(max_length=LONGEST_URL)]
Topics = Annotated[frozenset[NoticeTopic], Field(description="What to be told of")]
Zone = Annotated[
    Address | None,
    Field(description="The reader's time zone, such as Europe/Warsaw. Left out or unknown, the game's is used"),
]
ChannelId = Annotated[int, Path(ge=0, le=LARGEST_ID)]

router = api_router("notices", "/api/games/{id}")


class PushKeysRequest(ApiModel):
    p256dh: Address
    auth: Address

    def checked(self) -> BrowserKeys:
        return browser_keys(self.p256dh, self.auth)


class SubscriptionRequest(ApiModel):
    """What a browser's `PushSubscription.toJSON()` gives."""

    endpoint: Address
    keys: PushKeysRequest
    expiration_time: float | None = Field(None, alias="expirationTime")


class DeviceRequest(ApiModel):
    subscription: SubscriptionRequest
    label: Name = ""
    zone: Zone = None
    topics: Topics = frozenset(NoticeTopic)


class AddressRequest(ApiModel):
    address: Address


class MailRequest(AddressRequest):
    zone: Zone = None
    topics: Topics = frozenset(NoticeTopic)


class WebhookRequest(ApiModel):
    url: Address
    topics: Topics = WEBHOOK_TOPICS


class TopicsRequest(ApiModel):
    topics: Topics


class NoticesReply(ApiModel):
    mail_offered: bool
    push_key: str = Field(description="The `applicationServerKey` to subscribe with, in base64url")
    channels: list[ChannelReply] = Field(description="The asker's own. The game's webhook is among the GM's")


@router.get("/notices")
def get_notices(id: str, asker: Asker) -> NoticesReply:
    """What this server offers, and your own channels. A spectator has none."""
    with asker.visit(id) as visit:
        own = visit.own_channels()
    mail_offered = asker.host.notice_config.smtp is not None
    return NoticesReply(mail_offered=mail_offered, push_key=vapid_keys(asker.host).public, channels=own)


@router.post("/notices/push")
def add_device(id: str, body: DeviceRequest, asker: Asker) -> ChannelReply:
    """Push to this device. The same endpoint again replaces its keys, label, zone and topics."""
    with asker.paying(HEAVY).visit(id, write=True) as visit:
        endpoint, keys = body.subscription.endpoint, body.subscription.keys.checked()
        return visit.add_device(endpoint, keys, body.topics, body.label, body.zone)


@router.put("/notices/mail")
def set_mail(id: str, body: MailRequest, asker: Asker) -> ChannelReply:
    """Mail this address, in place of any other. Until it is confirmed, each call sends it the link that confirms it."""
    with asker.paying(HEAVY).visit(id, write=True) as visit:
        return visit.set_mail(body.address, body.topics, body.zone)


@router.post("/notices/link", status_code=204)
def send_link_again(id: str, body: AddressRequest, asker: Asker) -> None:
    """Mail a link to whoever has confirmed this address in this game. The reply is the same if nobody has."""
    with asker.paying(HEAVY).visit(id, write=True) as visit:
        visit.send_link_again(body.address)


@router.put("/gm/discord")
def set_webhook(id: str, body: WebhookRequest, asker: GmAsker) -> ChannelReply:
    """Post the game's public news through this Discord webhook, in place of any other."""
    with asker.as_gm(id) as gm:
        return gm.set_webhook(body.url, body.topics)


@router.put("/notices/channels/{channel}")
def choose_topics(id: str, channel: ChannelId, body: TopicsRequest, asker: Asker) -> ChannelReply:
    """Choose what one of your channels is told of."""
    with asker.visit(id, write=True) as visit:
        return visit.choose_topics(channel, body.topics)


@router.delete("/notices/channels/{channel}", status_code=204)
def remove_channel(id: str, channel: ChannelId, asker: Asker) -> None:
    """Remove one of your channels, with whatever is waiting for it."""
    with asker.visit(id, write=True) as visit:
        visit.remove_channel(channel)


@router.post("/notices/channels/{channel}/test", status_code=204)
def send_test(id: str, channel: ChannelId, asker: Asker) -> None:
    """Send a test to one of your channels. If it fails, the channel's `failure` soon says why."""
    with asker.paying(HEAVY).visit(id, write=True) as visit:
        visit.send_test_notice(channel)

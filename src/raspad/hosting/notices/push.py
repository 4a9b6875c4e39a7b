"""Sends one Web Push message. pywebpush only encrypts it, since its own sending follows redirects."""

import json
import textwrap
import time
from typing import NamedTuple

import httpx

from raspad.hosting.notices import addresses, https
from raspad.hosting.notices.config import NoticeConfig
from raspad.hosting.notices.failures import GoneError, RejectedError
from raspad.hosting.notices.push_keys import BrowserKeys, VapidKeys

SERVICE = "The push service"
SIGNATURE_LIFE = 12 * 3600  # seconds; a service allows a day at most
NO_CONTACT = "mailto:raspad@localhost"  # Apple refuses it
# At four bytes a character, these keep a message under the 2,800 bytes that Firefox on Android takes.
LONGEST_TITLE = 100
LONGEST_BODY = 400


class PushMessage(NamedTuple):
    title: str
    body: str
    url: str
    tag: str  # a later message with the same tag takes this one's place
    life: int  # the seconds for which the service keeps it for a device that is off
    urgent: bool = False


def send(
    client: httpx.Client, config: NoticeConfig, own: VapidKeys, endpoint: str, keys: BrowserKeys, message: PushMessage
) -> None:
    from py_vapid import Vapid
    from pywebpush import WebPusher

    addresses.push_service(endpoint)
    audience = f"https://{httpx.URL(endpoint).host}"
    claims = {"aud": audience, "sub": _contact(config), "exp": int(time.time()) + SIGNATURE_LIFE}
    headers = {
        **Vapid.from_raw(own.private.encode()).sign(claims),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(max(message.life, 1)),  # Edge refuses 0
        "Urgency": "high" if message.urgent else "normal",
        "Topic": message.tag,
    }
    encrypted = WebPusher({"endpoint": endpoint, "keys": keys._asdict()}).encode(_payload(message))["body"]
    request = client.build_request("POST", endpoint, headers=headers, content=encrypted)
    _check(https.exchange(client, request, SERVICE))


def _contact(config: NoticeConfig) -> str:
    """Whom a push service can turn to about this server."""
    if config.smtp:
        return f"mailto:{config.smtp.sender}"
    url = httpx.URL(config.public_url)
    if url.scheme == "https" and "." in url.host:
        return f"https://{url.host}"
    return NO_CONTACT


def _payload(message: PushMessage) -> bytes:
    shown = {
        "title": message.title[:LONGEST_TITLE],
        "body": textwrap.shorten(message.body, LONGEST_BODY, placeholder="…"),
        "url": message.url,
        "tag": message.tag,
    }
    return json.dumps(shown, ensure_ascii=False).encode()


def _check(response: httpx.Response) -> None:
    match response.status_code:
        case httpx.codes.NOT_FOUND | httpx.codes.GONE:
            raise GoneError("This device's subscription has ended; turn notices on there again")
        case httpx.codes.BAD_REQUEST | httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            raise RejectedError(f"{SERVICE} refused a message ({response.status_code})")
    if not response.is_success:
        raise https.try_later(response, SERVICE)

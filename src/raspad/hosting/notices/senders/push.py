"""Sends Web Push messages."""

import json
import textwrap
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

import httpx
from cachetools import LRUCache

from raspad.hosting.game.links import hashed
from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.notices import addresses
from raspad.hosting.notices.senders import https
from raspad.hosting.notices.senders.failures import GoneError, RejectedError
from raspad.hosting.notices.senders.push_keys import BrowserKeys, VapidKeys

SERVICE = "The push service"
TOKEN_LIFE = 12 * 3600  # seconds; a service allows a day at most
RENEW_TOKEN_AFTER = 3600  # seconds; Apple asks that it be no sooner
TOKENS_CACHED = 256
TOPIC_LENGTH = 32  # the most allowed. Apple decodes a topic as base64, so it refuses some other lengths
NO_CONTACT = "mailto:nobody@example.org"  # a reserved domain, so it is nobody's address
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


class _Token(NamedTuple):
    header: str
    signed: float


class Pusher:
    """Sends pushes from any thread. It keeps a signed token (VAPID) for each service, and renews it hourly."""

    def __init__(self, client: httpx.Client, config: NoticeConfig, now: Callable[[], float] = time.time) -> None:
        self._client = client
        self._contact = _contact(config)
        self._now = now
        self._tokens: LRUCache[tuple[VapidKeys, str], _Token] = LRUCache(TOKENS_CACHED)
        self._lock = threading.Lock()

    def send(self, own: VapidKeys, endpoint: str, keys: BrowserKeys, message: PushMessage) -> None:
        addresses.push_service(endpoint)
        headers = {
            "Authorization": self._authorization(own, f"https://{httpx.URL(endpoint).host}"),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max(message.life, 1)),  # Edge refuses 0
            "Urgency": "high" if message.urgent else "normal",
            "Topic": hashed(message.tag)[:TOPIC_LENGTH],
        }
        request = self._client.build_request("POST", endpoint, headers=headers, content=keys.encrypt(_payload(message)))
        _check(https.exchange(self._client, request, SERVICE))

    def _authorization(self, own: VapidKeys, audience: str) -> str:
        from py_vapid import Vapid

        with self._lock:
            now = self._now()
            token = self._tokens.get((own, audience))
            if token is None or not 0 <= now - token.signed < RENEW_TOKEN_AFTER:  # the clock may have been set back
                claims = {"aud": audience, "sub": self._contact, "exp": int(now) + TOKEN_LIFE}
                header = Vapid.from_raw(own.private.encode()).sign(claims)["Authorization"]
                token = self._tokens[own, audience] = _Token(header, now)
            return token.header


def _contact(config: NoticeConfig) -> str:
    """Whom a push service can turn to about this server. Apple refuses every push whose contact is a local name."""
    if config.smtp and _is_public(config.smtp.sender.partition("@")[2]):
        return f"mailto:{config.smtp.sender}"
    url = httpx.URL(config.public_url)
    if url.scheme == "https" and _is_public(url.host):
        return f"https://{url.host}"
    return NO_CONTACT


def _is_public(host: str) -> bool:
    return "." in host and not host.endswith((".localhost", ".local"))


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

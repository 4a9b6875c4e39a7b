"""Posts one message through a Discord webhook."""

import json
from collections.abc import Mapping
from typing import NamedTuple

import httpx

from raspad import __version__
from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.notices import addresses
from raspad.hosting.notices.senders import https
from raspad.hosting.notices.senders.failures import GoneError, RejectedError, TryLaterError

SERVICE = "Discord"
NO_LINK_PREVIEWS = 4  # a message flag
NO_PUBLIC_URL = "http://localhost"
# By the `code` in Discord's reply, which says more than the status that comes with it.
FAILURES: dict[int, tuple[type[Exception], str]] = {
    10003: (GoneError, "Discord says that the webhook's channel or thread does not exist"),
    160005: (TryLaterError, "Discord says that the thread is locked"),
    200000: (RejectedError, "The Discord server's automatic moderation blocked a message"),
    220001: (GoneError, "This webhook is a forum's, so its URL needs ?thread_id= and the number of a thread"),
    240000: (RejectedError, "Discord's filter for harmful links blocked a message"),
}


class DiscordPost(NamedTuple):
    text: str
    pictures: Mapping[str, bytes] = {}  # PNGs, by file name


def send(client: httpx.Client, config: NoticeConfig, webhook: str, post: DiscordPost) -> None:
    # Without `wait`, Discord reports success even for a message that it did not save.
    url = httpx.URL(addresses.webhook_url(webhook)).copy_add_param("wait", "true")
    headers = {"User-Agent": f"DiscordBot ({config.public_url or NO_PUBLIC_URL}, {__version__})"}
    message = {"content": post.text, "allowed_mentions": {"parse": []}, "flags": NO_LINK_PREVIEWS}
    if post.pictures:
        files = {f"files[{index}]": (name, png, "image/png") for index, (name, png) in enumerate(post.pictures.items())}
        form = {"payload_json": json.dumps(message)}
        request = client.build_request("POST", url, headers=headers, data=form, files=files)
    else:
        request = client.build_request("POST", url, headers=headers, json=message)
    _check(https.exchange(client, request, SERVICE))


def _check(response: httpx.Response) -> None:
    if response.is_success:
        return
    code = https.json_object(response).get("code")
    if isinstance(code, int) and code in FAILURES:
        failure, reason = FAILURES[code]
        raise failure(reason)
    match response.status_code:
        case httpx.codes.NOT_FOUND | httpx.codes.UNAUTHORIZED:
            raise GoneError("Discord says that the webhook was deleted, or that its URL is wrong")
        case httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            raise RejectedError("Discord found a message too large")
        case httpx.codes.BAD_REQUEST:
            cause = f", with its error code {code}" if isinstance(code, int) else ""
            raise RejectedError(f"Discord refused a message{cause}")
    raise https.try_later(response, SERVICE)

"""Posts one message through a Discord webhook."""

import json
from collections.abc import Mapping
from typing import NamedTuple

import httpx

from raspad import __version__
from raspad.hosting.notices import addresses, https
from raspad.hosting.notices.config import NoticeConfig
from raspad.hosting.notices.failures import GoneError, RejectedError

SERVICE = "Discord"
NO_LINK_PREVIEWS = 4  # a message flag
NO_PUBLIC_URL = "http://localhost"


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
    match response.status_code:
        case httpx.codes.NOT_FOUND | httpx.codes.UNAUTHORIZED:
            raise GoneError("Discord says that the webhook was deleted, or that its URL is wrong")
        case httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            raise RejectedError("Discord found a message too large")
        case httpx.codes.BAD_REQUEST:
            raise RejectedError("Discord refused a message; a forum's webhook needs ?thread_id= in its URL")
    if not response.is_success:
        raise https.try_later(response, SERVICE)

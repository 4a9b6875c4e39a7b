"""Makes the HTTPS requests to push services and Discord."""

import math
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz

import httpx

from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.notices.senders.failures import TryLaterError


def new_client(config: NoticeConfig) -> httpx.Client:
    """Make a client that follows no redirect and uses no proxy, either of which could lead to an unlisted host."""
    return httpx.Client(transport=config.transport, timeout=config.patience, follow_redirects=False, trust_env=False)


def exchange(client: httpx.Client, request: httpx.Request, service: str) -> httpx.Response:
    try:
        return client.send(request)
    except httpx.TimeoutException:
        raise TryLaterError(f"{service} did not answer in time") from None
    except httpx.HTTPError:
        raise TryLaterError(f"{service} could not be reached") from None


def try_later(response: httpx.Response, service: str) -> TryLaterError:
    return TryLaterError(f"{service} answered {response.status_code}", _wait_asked_for(response))


def _wait_asked_for(response: httpx.Response) -> float | None:
    """Read how long the service asks us to wait. Discord's body is more exact than the header, so it comes first."""
    asked = str(json_object(response).get("retry_after", response.headers.get("retry-after")))
    try:
        date = parsedate_tz(asked)
        seconds = mktime_tz(date) - time.time() if date else float(asked)
    except ValueError:
        return None
    return seconds if math.isfinite(seconds) else None


def json_object(response: httpx.Response) -> Mapping[str, object]:
    """The reply's body, or nothing if that is not a JSON object."""
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}

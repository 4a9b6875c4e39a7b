"""What stands before every route: limits on size and rate, the cross-site check, and security headers."""

import math
import threading
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from raspad.web.errors import RefusedError

LARGEST_BODY = 256_000
LARGEST_IMPORT = 50_000_000
IMPORT_PATH = "/api/imports"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class RateLimit:
    """A token bucket for each link, and for each address that shows none."""

    def __init__(self, per_second: float = 20, burst: float = 300) -> None:
        self.per_second, self.burst = per_second, burst
        self._buckets: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def charge(self, key: str, cost: float) -> None:
        now = time.monotonic()
        with self._lock:
            if len(self._buckets) > 50_000:
                self._buckets = dict(list(self._buckets.items())[25_000:])
            level, then = self._buckets.pop(key, (self.burst, now))
            level = min(self.burst, level + (now - then) * self.per_second)
            self._buckets[key] = (level - cost if level >= cost else level, now)
        if level < cost:
            wait = math.ceil((cost - level) / self.per_second)
            raise RefusedError(429, f"too many requests; try again in {wait} s", {"Retry-After": str(wait)})


def refusal(error: RefusedError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, error.status, error.headers)


def _is_cross_site(headers: Headers) -> bool:
    """There are no cookies to ride on, so this is a second line of defence."""
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    return "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                outgoing = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    static = name == "Cache-Control" and scope["path"].startswith("/static/")
                    outgoing.setdefault(name, "no-cache" if static else value)
            await send(message)

        try:
            if scope["method"] not in ("GET", "HEAD"):
                self._check(scope)
        except RefusedError as error:
            await refusal(error)(scope, receive, with_headers)
        else:
            await self.app(scope, receive, with_headers)

    def _check(self, scope: Scope) -> None:
        """The server holds a body to its declared length, so the declaration is all that needs checking."""
        headers = Headers(scope=scope)
        if _is_cross_site(headers):
            raise RefusedError(403, "requests from other sites are refused")
        if "transfer-encoding" in headers:
            raise RefusedError(411, "a request must state its Content-Length")
        limit = LARGEST_IMPORT if scope["path"] == IMPORT_PATH else LARGEST_BODY
        length = headers.get("content-length", "0")
        if not length.isdecimal() or len(length) > 12 or int(length) > limit:
            raise RefusedError(413, f"this request may be at most {limit:,} bytes")

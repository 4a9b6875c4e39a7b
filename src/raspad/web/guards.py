"""Refuses oversized and cross-site requests before any route, and adds security headers to every reply."""

from collections.abc import Mapping

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from raspad import RaspadError
from raspad.hosting import ForbiddenError
from raspad.web.pages import assets
from raspad.web.statuses import BodyTooLargeError, LengthMissingError, json_refusal

LARGEST_BODY = 256_000
LARGEST_IMPORT = 50_000_000
MOST_LENGTH_DIGITS = 12
IMPORT_PATH = "/api/imports"
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
STATIC_HEADERS = {**HEADERS, "Cache-Control": "no-cache"}
ASSET_HEADERS = {**HEADERS, "Cache-Control": "max-age=31536000, immutable"}


class Guard:
    def __init__(self, app: ASGIApp, larger_bodies: Mapping[str, int] | None = None) -> None:
        """Guard an app. `larger_bodies` raises the size limit, in bytes, for some paths."""
        self.app = app
        self.larger_bodies = larger_bodies or {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        added = _headers_for(scope["path"])

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                outgoing = MutableHeaders(scope=message)
                for name, value in added.items():
                    outgoing.setdefault(name, value)
            await send(message)

        try:
            if scope["method"] not in ("GET", "HEAD"):
                _check_write(scope, self.larger_bodies.get(scope["path"], LARGEST_BODY))
        except RaspadError as error:
            await json_refusal(error)(scope, receive, send_with_headers)
        else:
            await self.app(scope, receive, send_with_headers)


def _headers_for(path: str) -> dict[str, str]:
    if path.startswith(f"{assets.ROOT}/"):
        return ASSET_HEADERS
    return STATIC_HEADERS if path.startswith("/static/") else HEADERS


def _check_write(scope: Scope, usual_limit: int) -> None:
    """Refuse a cross-site or oversized write. The server holds a body to its declared length, so that is checked."""
    headers = Headers(scope=scope)
    if _is_cross_site(headers):
        raise ForbiddenError("requests from other sites are refused")
    if "transfer-encoding" in headers:
        raise LengthMissingError("a request must state its Content-Length")
    takes_a_game_file = scope["path"] == IMPORT_PATH or scope["path"].endswith("/gm/game")
    limit = LARGEST_IMPORT if takes_a_game_file else usual_limit
    length = headers.get("content-length", "0")
    if not length.isdecimal() or len(length) > MOST_LENGTH_DIGITS or int(length) > limit:
        raise BodyTooLargeError(f"this request may be at most {limit:,} bytes")


def _is_cross_site(headers: Headers) -> bool:
    """Say whether another site sent the request. No cookie opens a game, so this is a second line of defence."""
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    return "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")

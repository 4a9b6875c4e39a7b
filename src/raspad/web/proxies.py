"""Takes a visitor's address from a trusted proxy, and tells the admin of a proxy that is not trusted."""

import logging
from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

Network = IPv4Network | IPv6Network

THIS_MACHINE = (ip_network("127.0.0.1"), ip_network("::1"))
PROXY_HEADERS = ("x-forwarded-for", "x-forwarded-proto", "x-real-ip", "forwarded")
MOST_REPORTED = 10  # anyone can send these headers, and must not be able to fill the log

logger = logging.getLogger("raspad")


class Proxies:
    def __init__(self, app: ASGIApp, trusted: Sequence[Network]) -> None:
        self._trusted = [*THIS_MACHINE, *trusted]
        self._reported: set[str] = set()
        # uvicorn and Starlette spell the types of the same interface differently.
        self.app: ASGIApp = ProxyHeadersMiddleware(app, [str(each) for each in self._trusted])  # type: ignore[arg-type, assignment]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["client"] and any(map(Headers(scope=scope).get, PROXY_HEADERS)):
            self._report_if_untrusted(scope["client"][0])
        await self.app(scope, receive, send)

    def _report_if_untrusted(self, peer: str) -> None:
        address = ip_address(peer)
        is_trusted = any(address in network for network in self._trusted)
        if is_trusted or peer in self._reported or len(self._reported) >= MOST_REPORTED:
            return
        self._reported.add(peer)
        logger.warning(
            "%s sends a proxy's headers but is not trusted, so all its visitors share one address's limits. "
            "If it is your proxy, start the server with --trusted-proxy %s",
            peer,
            peer,
        )

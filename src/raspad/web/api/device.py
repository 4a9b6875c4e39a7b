"""Keeps the private links that a browser holds in a cookie.

Safari clears what scripts store after seven days without a visit, but not a cookie that the server sets.
The cookie is sent to this route alone, which opens no game: it only hands the links back.
"""

from contextlib import suppress
from enum import StrEnum
from typing import Annotated

from fastapi import Request, Response
from pydantic import Field, StringConstraints

from raspad.hosting import Host
from raspad.web.access import Asker
from raspad.web.api.shapes import ApiModel
from raspad.web.routers import api_router

PATH = "/api/device/links"
COOKIE = "raspad-links-1"  # the number is the format's version
LIFETIME = 400 * 24 * 3600  # seconds; the longest that browsers allow
LARGEST_COOKIE = 3000  # bytes; by default nginx takes 4 kB for all of a reply's headers
MOST_LINKS_SENT = 2000
BETWEEN_LINKS = "|"
BETWEEN_FIELDS = "."

router = api_router("device")

Token = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,64}$")]


class LinkKind(StrEnum):
    """What a link opens. When the cookie is full, the earlier kinds stay."""

    ADMIN = "admin"
    SEAT = "seat"
    GM = "gm"
    INVITATION = "invitation"


class HeldLink(ApiModel):
    kind: LinkKind
    game: str = Field(pattern=r"^[A-Za-z0-9_-]{0,64}$", description="Empty for the admin's link")
    token: Token


class HeldLinksRequest(ApiModel):
    remember: list[HeldLink] = Field(default=[], max_length=MOST_LINKS_SENT, description="The last used first")
    forget: list[Token] = Field(default=[], max_length=MOST_LINKS_SENT)


@router.post(PATH)
def held_links(body: HeldLinksRequest, request: Request, response: Response, asker: Asker) -> list[HeldLink]:
    """For the pages: change the links in this browser's cookie, renew it, and list them. None is checked."""
    asker.charge()
    by_token: dict[str, HeldLink] = {}
    for link in [*body.remember, *_read(request.cookies.get(COOKIE, ""))]:
        by_token.setdefault(link.token, link)
    for token in body.forget:
        by_token.pop(token, None)
    links = list(by_token.values())
    if links or COOKIE in request.cookies:
        response.set_cookie(
            COOKIE,
            _written(links),
            max_age=LIFETIME if links else 0,
            path=PATH,
            secure=_is_over_https(request, asker.host),
            httponly=True,
            samesite="strict",
        )
    return links


def _is_over_https(request: Request, host: Host) -> bool:
    """Say whether the browser uses HTTPS. The public URL settles it when a proxy is silent or not trusted."""
    return request.url.scheme == "https" or host.notice_config.public_url.startswith("https://")


def _read(cookie: str) -> list[HeldLink]:
    links = []
    for entry in cookie.split(BETWEEN_LINKS):
        with suppress(ValueError):  # a spoilt entry must not cost the others
            kind, game, token = entry.split(BETWEEN_FIELDS)
            links.append(HeldLink(kind=LinkKind(kind), game=game, token=token))
    return links


def _written(links: list[HeldLink]) -> str:
    """Write as many of the links as fit in a cookie."""
    kinds = list(LinkKind)
    entries: list[str] = []
    for link in sorted(links, key=lambda link: kinds.index(link.kind)):
        entry = BETWEEN_FIELDS.join([link.kind, link.game, link.token])
        if len(BETWEEN_LINKS.join([*entries, entry])) > LARGEST_COOKIE:
            break
        entries.append(entry)
    return BETWEEN_LINKS.join(entries)

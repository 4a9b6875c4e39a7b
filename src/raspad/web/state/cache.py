"""Answers a poll from memory while its game has not changed, as is so for nearly every poll."""

import re
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache
from fastapi import Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from raspad.hosting import Host, hashed
from raspad.web.access import Access, access_of
from raspad.web.statuses import TooManyRequestsError, json_refusal

POLLERS_KEPT = 10_000
POLL_PATH = re.compile("/api/games/(?P<id>[^/]+)")


class _Answer(NamedTuple):
    revision: int
    fields: dict[str, msgspec.Raw]
    is_invitee: bool


class PollCache:
    """Keeps each poller's last answer. Only the event loop uses it, so it needs no lock."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._answers: LRUCache[tuple[str, str | None], _Answer] = LRUCache(POLLERS_KEPT)

    def unchanged(self, game_id: str, asker: Access) -> bytes | None:
        """Give what this poller was last told, if it still holds."""
        known = self._answers.get(_poller(game_id, asker))
        if known is None or known.revision != self._host.revisions.of(game_id):
            return None
        asker.is_invitee = known.is_invitee
        asker.charge_known_link()
        fields: dict[str, Any] = {**known.fields, "now": self._host.now()}
        return msgspec.json.encode(fields)

    def state(self, game_id: str, asker: Access) -> bytes:
        """Give this poller's `StateReply`, as JSON."""
        if text := self.unchanged(game_id, asker):
            return text
        revision = self._host.revisions.of(game_id)
        with asker.visit(game_id) as visit:
            reply = visit.state()
        text = reply.model_dump_json(exclude_unset=True, by_alias=True).encode()
        if not reply.paused:  # what resuming would do changes with the time
            fields = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
            self._answers[_poller(game_id, asker)] = _Answer(revision, fields, asker.is_invitee)
        return text


def _poller(game_id: str, asker: Access) -> tuple[str, str | None]:
    return game_id, None if asker.secret is None else hashed(asker.secret)


class UnchangedPolls:
    """Answers unchanged polls before the framework's routing, which would cost more than the answer does."""

    def __init__(self, app: ASGIApp, cache: PollCache) -> None:
        self.app = app
        self._cache = cache

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = await self._answer(scope)
        await (answer or self.app)(scope, receive, send)

    async def _answer(self, scope: Scope) -> Response | None:
        poll = POLL_PATH.fullmatch(scope["path"]) if scope.get("method") == "GET" else None
        if not poll:
            return None
        try:
            text = self._cache.unchanged(poll["id"], await access_of(Request(scope)))
        except TooManyRequestsError as error:
            return json_refusal(error)
        return Response(text, media_type="application/json") if text else None

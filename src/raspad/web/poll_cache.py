"""Answers a poll from memory while its game has not changed, as is so for nearly every poll."""

from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache

from raspad.hosting.host import Host
from raspad.hosting.links import hashed
from raspad.web.access import Access
from raspad.web.state import state

POLLERS_KEPT = 10_000


class _Answer(NamedTuple):
    revision: int
    fields: dict[str, msgspec.Raw]


class PollCache:
    """Only the event loop uses it, so it needs no lock."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._answers: LRUCache[tuple[str, str | None], _Answer] = LRUCache(POLLERS_KEPT)

    def state(self, game_id: str, asker: Access) -> bytes:
        """A `StateReply`, as JSON."""
        poller = (game_id, None if asker.secret is None else hashed(asker.secret))
        revision = self._host.revisions.of(game_id)
        known = self._answers.get(poller)
        if known is not None and known.revision == revision:
            asker.charge_known_link()
            fields: dict[str, Any] = {**known.fields, "now": self._host.now()}
            return msgspec.json.encode(fields)
        with asker.anyone(game_id) as (hosted, visitor):
            reply = state(hosted, visitor)
        text = reply.model_dump_json(exclude_unset=True, by_alias=True).encode()
        if not reply.paused:  # what resuming would do changes with the time
            self._answers[poller] = _Answer(revision, msgspec.json.decode(text, type=dict[str, msgspec.Raw]))
        return text

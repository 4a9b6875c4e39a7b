"""Keeps states in memory, so that a change is worked out once for each link, and once for all spectators."""

from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache

from raspad.hosting import Host, hashed
from raspad.web.access import Access

READERS_KEPT = 10_000


class _Answer(NamedTuple):
    revision: int
    fields: dict[str, msgspec.Raw]
    is_invitee: bool


class PollCache:
    """Keeps each reader's last answer. Only the event loop uses it, so it needs no lock."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._answers: LRUCache[tuple[str, str | None], _Answer] = LRUCache(READERS_KEPT)

    def _unchanged(self, game_id: str, asker: Access) -> bytes | None:
        """Give what this reader was last told, if it still holds."""
        known = self._answers.get(_reader(game_id, asker))
        if known is None or known.revision != self._host.revisions.of(game_id):
            return None
        asker.is_invitee = known.is_invitee
        asker.charge_known_link()
        fields: dict[str, Any] = {**known.fields, "now": self._host.now()}
        return msgspec.json.encode(fields)

    def state(self, game_id: str, asker: Access) -> bytes:
        """Give this reader's `StateReply`, as JSON."""
        if text := self._unchanged(game_id, asker):
            return text
        revision = self._host.revisions.of(game_id)
        with asker.visit(game_id) as visit:
            reply = visit.state()
        text = reply.model_dump_json(exclude_unset=True, by_alias=True).encode()
        if not reply.paused:  # what resuming would do changes with the time
            fields = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
            self._answers[_reader(game_id, asker)] = _Answer(revision, fields, asker.is_invitee)
        return text


def _reader(game_id: str, asker: Access) -> tuple[str, str | None]:
    return game_id, None if asker.secret is None else hashed(asker.secret)

"""Keeps states in memory, so that a change is worked out once for each link, and once for all spectators."""

import hashlib
from typing import NamedTuple

import msgspec
from cachetools import LRUCache

from raspad.hosting import Host, StateReply, hashed
from raspad.web.access import Access

READERS_KEPT = 10_000
# The first never changes, and the others do with the time alone.
_NOT_CHANGES = ("id", "time_left", "deadline_on_resuming")
_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])


class ReaderState(NamedTuple):
    """One reader's `StateReply`, but for the time."""

    fields: dict[str, msgspec.Raw]
    mark: str  # differs whenever anything else that the reader may see does

    @classmethod
    def of(cls, reply: StateReply) -> "ReaderState":
        fields = _FIELDS.decode(reply.model_dump_json(exclude_unset=True, by_alias=True, exclude={"now"}))
        lasting = {name: value for name, value in fields.items() if name not in _NOT_CHANGES}
        return cls(fields, hashlib.sha256(msgspec.json.encode(lasting)).hexdigest()[:32])

    def at(self, now: float) -> dict[str, object]:
        return {**self.fields, "now": now}


class _Answer(NamedTuple):
    revision: int
    state: ReaderState
    is_invitee: bool


class PollCache:
    """Keeps each reader's last answer. Only the event loop uses it, so it needs no lock."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._answers: LRUCache[tuple[str, str | None], _Answer] = LRUCache(READERS_KEPT)

    def state(self, game_id: str, asker: Access) -> ReaderState:
        reader = game_id, None if asker.secret is None else hashed(asker.secret)
        revision = self._host.revisions.of(game_id)
        known = self._answers.get(reader)
        if known is not None and known.revision == revision:
            asker.is_invitee = known.is_invitee
            asker.charge_known_link()
            return known.state
        with asker.visit(game_id) as visit:
            reply = visit.state()
        state = ReaderState.of(reply)
        if not reply.paused:  # what resuming would do changes with the time
            self._answers[reader] = _Answer(revision, state, asker.is_invitee)
        return state

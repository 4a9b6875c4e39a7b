"""Makes a repeated request for a game give the same game and the same links, though only their hashes are stored."""

import hashlib
from typing import NamedTuple

from raspad.hosting.game.links import derived_secret
from raspad.hosting.refusals import ConflictError
from raspad.hosting.store.repository import Repository
from raspad.hosting.store.tables.admin import RequestKeyRecord

KEY_LIFETIME = 24 * 60 * 60  # seconds


class RequestKey(NamedTuple):
    owner: str  # the admin's secret; empty for a visitor, whose key is itself a secret
    key: str
    request_hash: str  # of what was asked for

    @classmethod
    def of(cls, owner: str, key: str, request: bytes) -> "RequestKey":
        return cls(owner, key, hashlib.sha256(request).hexdigest())

    def seed(self, salt: str) -> str:
        """What the game's links are derived from. It cannot be had from the database alone."""
        return derived_secret(self.owner, self.key, salt)

    @property
    def key_hash(self) -> str:
        return derived_secret(self.owner, self.key)


def earlier_use(repository: Repository, key: RequestKey, now: float) -> RequestKeyRecord | None:
    earlier = repository.admin.request_key(key.key_hash, since=now - KEY_LIFETIME)
    if earlier is not None and earlier.request_hash != key.request_hash:
        raise ConflictError("this key was used for a different request; send a new key")
    return earlier


def claim(repository: Repository, key: RequestKey, game_id: str, salt: str, now: float) -> bool:
    """Record that this key made this game. Returns False if another request got there first."""
    record = RequestKeyRecord(key.key_hash, key.request_hash, game_id, salt, now)
    return repository.admin.claim_request_key(record, since=now - KEY_LIFETIME)

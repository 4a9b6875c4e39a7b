"""Makes a command that is sent twice with one key happen once.

A shell runs the command inside `recording`. The command's own transaction then calls `record`, so the change and its
receipt reach the disk together or not at all. A reply may hold a link or orders, so it is encrypted with the sender's
link and key, neither of which is stored.
"""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from raspad.hosting.game.links import derived_secret
from raspad.hosting.server.request_keys import KEY_LIFETIME
from raspad.hosting.store.repository import Repository
from raspad.hosting.store.tables.receipts import ReceiptRecord

MOST_FOR_A_SENDER = 200
NONCE_BYTES = 12


class Receipt(NamedTuple):
    request_hash: str
    reply: bytes | None  # None if the server stopped between doing the command and answering it


@dataclass(slots=True)
class KeyedCommand:
    """One try at a command."""

    secret: str = field(repr=False)  # of the sender's link; empty if there is none
    key: str = field(repr=False)
    arrived: float
    request: Callable[[], str]  # what was asked for
    reply: Callable[[], bytes | None]  # None until it is known
    is_recorded: bool = False

    @property
    def sender_hash(self) -> str:
        return derived_secret(self.secret, "receipt sender")

    @property
    def key_hash(self) -> str:
        return derived_secret(self.secret, "receipt key", self.key)

    @property
    def request_hash(self) -> str:
        """A hash of the request and the link, so that a vote cannot be found by hashing each possible one."""
        return derived_secret(self.secret, "receipt request", self.key, self.request())

    @property
    def cipher(self) -> AESGCM:
        return AESGCM(hashlib.sha256(derived_secret(self.secret, "receipt reply", self.key).encode()).digest())


_running: ContextVar[KeyedCommand | None] = ContextVar("running", default=None)


@contextmanager
def recording(command: KeyedCommand | None) -> Iterator[None]:
    """Make this the command that `record` stores. With None, what is written is no part of any command."""
    token = _running.set(command)
    try:
        yield
    finally:
        _running.reset(token)


def record(repository: Repository) -> None:
    """Store the receipt of the command that is running, if it has a key. Call it last in the command's transaction."""
    if command := _running.get():
        repository.receipts.delete_until(command.arrived - KEY_LIFETIME)
        save(repository, command)
        repository.receipts.keep_newest(command.sender_hash, MOST_FOR_A_SENDER)
        command.is_recorded = True


def save(repository: Repository, command: KeyedCommand) -> None:
    """Store this command's receipt, with its reply if that is known."""
    reply, nonce = command.reply(), os.urandom(NONCE_BYTES)
    encrypted = None if reply is None else nonce + command.cipher.encrypt(nonce, reply, None)
    repository.receipts.save(
        ReceiptRecord(command.sender_hash, command.key_hash, command.request_hash, command.arrived, encrypted)
    )


def earlier_try(repository: Repository, command: KeyedCommand) -> Receipt | None:
    """The receipt that this sender already has for this key."""
    stored = repository.receipts.get(command.sender_hash, command.key_hash, since=command.arrived - KEY_LIFETIME)
    if stored is None:
        return None
    encrypted = stored.encrypted_reply
    reply = encrypted and command.cipher.decrypt(encrypted[:NONCE_BYTES], encrypted[NONCE_BYTES:], None)
    return Receipt(stored.request_hash, reply)

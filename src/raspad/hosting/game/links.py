"""The secrets in private links, and whom they stand for."""

import base64
import hashlib
import hmac
import json
import secrets
from typing import NamedTuple

from raspad.hosting.store.tables.seats import InvitationRecord

GM = "GM"
GM_MAILBOX = "@GM"  # no power can have this id
SECRET_BYTES = 24  # 192 bits


class Visitor(NamedTuple):
    """Whoever is asking. A spectator has no name and no powers; nor yet has a joiner or an invitee."""

    name: str = ""  # GM, or the first power of a seat
    powers: tuple[str, ...] = ()
    joiner: int | None = None  # this person's number in the lobby
    invitation: InvitationRecord | None = None

    @property
    def mailbox(self) -> str:
        """A name that is this visitor's alone, even where a power has the id GM."""
        return GM_MAILBOX if self.is_gm else self.name

    @property
    def is_spectator(self) -> bool:
        return not self.name

    @property
    def is_player(self) -> bool:
        return bool(self.powers)

    @property
    def is_gm(self) -> bool:
        return not self.is_spectator and not self.is_player


def lobby_mailbox(joiner: int) -> str:
    """Return the name under which a joiner's spare links are kept, until that person has a seat."""
    return f"@{joiner}"


def new_secret() -> str:
    return secrets.token_urlsafe(SECRET_BYTES)


def derived_secret(seed: str, *purpose: str) -> str:
    """Derive a secret from a seed. It is the same each time, and tells nothing of one for another purpose."""
    digest = hmac.digest(seed.encode(errors="replace"), json.dumps(purpose).encode(), "sha256")
    return base64.urlsafe_b64encode(digest[:SECRET_BYTES]).decode()


def hashed(secret: str) -> str:
    """Hash a secret. Only the hash is ever stored."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

"""The secrets in private links, and whom they stand for."""

import hashlib
import secrets
from typing import NamedTuple

GM = "GM"
GM_MAILBOX = "@GM"  # no power can have this id
SECRET_BYTES = 24  # 192 bits


class Visitor(NamedTuple):
    """Whoever is asking. A spectator has no name and no powers."""

    name: str = ""  # GM, or the first power of a seat
    powers: tuple[str, ...] = ()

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


def new_secret() -> str:
    return secrets.token_urlsafe(SECRET_BYTES)


def hashed(secret: str) -> str:
    """All that is ever stored of a secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()

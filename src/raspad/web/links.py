"""Private links. The secret rides in the URL's fragment, which browsers send to no server and no referrer."""

import hashlib
import secrets
from typing import NamedTuple

GM = "GM"


class Who(NamedTuple):
    """A spectator has no name and no powers."""

    name: str = ""  # GM, or the first power of a seat
    powers: tuple[str, ...] = ()

    @property
    def is_gm(self) -> bool:
        return bool(self.name) and not self.powers


def new_secret() -> tuple[str, str]:
    """A secret of 192 bits, and its hash, which is all that is stored."""
    secret = secrets.token_urlsafe(24)
    return secret, hashed(secret)


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def link(game_id: str, secret: str) -> dict[str, str]:
    return {"token": secret, "link": f"/games/{game_id}#{secret}"}

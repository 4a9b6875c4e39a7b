"""What is stored of how a game gathers its players."""

from dataclasses import dataclass
from enum import StrEnum


class NamePolicy(StrEnum):
    SHOWN = "shown"
    HIDDEN = "hidden"  # until the game is over


@dataclass(frozen=True, slots=True)
class JoinerRecord:
    """A person who waits in the lobby."""

    number: int  # never used again, so a stale request cannot reach a later joiner
    name: str
    link_hash: str
    wishes: tuple[str, ...]  # seats, the best first; secret
    pinned: str | None = None  # the seat that the GM has chosen for this person


@dataclass(frozen=True, slots=True)
class InvitationRecord:
    seat: str | None  # None for the lobby's
    link_hash: str
    is_open: bool = True  # a used one is kept, so that its last join can be retried


@dataclass(frozen=True, slots=True)
class RequestKeyRecord:
    """Enough to answer a repeated request for a new game, given the key itself."""

    key_hash: str
    request_hash: str
    game_id: str
    salt: str
    made: float


@dataclass(frozen=True, slots=True)
class VisitorGameCounts:
    kept: int
    recent: int
    recent_from_address: int

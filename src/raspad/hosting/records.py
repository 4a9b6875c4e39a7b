"""What the repository stores and gives back. Times are in seconds since 1970."""

from dataclasses import dataclass

from raspad.hosting.settings import Settings
from raspad.model.phase import Phase


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: str
    name: str
    settings: Settings
    gm_hash: str  # of the secret in the GM's link
    salt: str  # makes its bots unforeseeable
    turn: int = 0  # rises whenever the game file changes
    anchor: float | None = None  # the deadline before any extension; later ones are counted from it
    deadline: float | None = None
    paused_at: float | None = None
    wake_at: float | None = None  # when the game next needs attention
    revealed: bool = False  # everyone may see the DP votes

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None


@dataclass(frozen=True, slots=True)
class ListedGame:
    id: str
    name: str


@dataclass(frozen=True, slots=True)
class SeatRecord:
    power: str  # the first of the powers that are played from it
    link_hash: str | None  # None for a bot
    wants_draw: bool = False

    @property
    def is_bot(self) -> bool:
        return self.link_hash is None


@dataclass(frozen=True, slots=True)
class OrdersRecord:
    phase: Phase
    power: str
    text: str  # as it was typed
    encoded: str | None  # what it was read back as; None for a text from schema 1 that is yet to be read
    first_sent: float
    ready: bool = False


@dataclass(frozen=True, slots=True)
class MessageRecord:
    phase: Phase
    sent: float
    sender: str
    recipients: tuple[str, ...] | None  # None for everyone
    text: str

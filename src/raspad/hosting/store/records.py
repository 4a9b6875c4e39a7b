"""What the repository stores and gives back. Times are in seconds since 1970."""

from dataclasses import dataclass

from raspad.hosting.settings import Settings
from raspad.model.frozen import EMPTY, FrozenDict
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
    in_lobby: bool = False
    archived: bool = False
    damage: str = ""  # why it cannot be loaded, if it has been set aside
    settings_version: int = 0  # rises with each change of settings
    setup_steps: int = 0  # the steps at the start of its history that no undo takes back
    orders_locked: bool = False  # until the GM reopens them, since this phase was judged before
    missed: FrozenDict[str, int] = EMPTY  # the turns that each power's player has missed
    just_missed: tuple[str, ...] = ()  # the powers whose players missed the last movement phase

    @property
    def is_paused(self) -> bool:
        return self.paused_at is not None


@dataclass(frozen=True, slots=True)
class ListedGame:
    id: str
    name: str
    in_lobby: bool
    archived: bool
    damage: str


@dataclass(frozen=True, slots=True)
class OrdersRecord:
    phase: Phase
    power: str
    text: str  # as it was typed
    encoded: str | None  # what it was read back as; None for a text from schema 1 that is yet to be read
    first_sent: float
    ready: bool = False
    has_orders: bool = True  # False if it holds only votes, lists for a later phase or remarks
    by_gm: bool = False  # the GM entered them, and the player has not touched them since


@dataclass(frozen=True)
class EditRecord:
    """An edit to a power's orders that has been made. Secret."""

    name: str
    author: str
    wrote: dict[str, list[str]]  # by slot
    conflicts: dict[str, list[str]]

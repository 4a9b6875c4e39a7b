"""What a text is read against: the game, and who sent it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from raspad.model.lines import Fault
from raspad.model.orders import Order
from raspad.model.phase import PhaseKind
from raspad.model.position import Position
from raspad.model.roster import Roster
from raspad.model.variant import Variant

Budget = Callable[[str], int]  # a power's Diplomacy Points
DisbandsOwed = Callable[[str], int]  # the judge's count for a power, this Winter


class Vet(Protocol):
    """The judge's test of a power's order, with any points on it; or of one choice in a ranked list."""

    def __call__(
        self, power: str, order: Order, points: int, ranked_for: PhaseKind | None = None, /
    ) -> Order | Fault: ...


class Setting(NamedTuple):
    variant: Variant
    position: Position
    vet: Vet
    budget: Budget
    disbands_owed: DisbandsOwed
    seat: str | None
    roster: Roster
    amending: bool

    def name(self, power: str) -> str:
        return self.variant.powers[power].name

    def owner(self, at: str) -> str | None:
        """The player whose unit is ordered from this province."""
        dislodged = self.position.dislodged.get(at)
        unit = dislodged.unit if dislodged else self.position.units.get(at)
        return unit.power if unit and not unit.neutral else None

    def is_own(self, at: str, power: str | None) -> bool:
        """Whether the power has a unit here or, in Winter, a centre. With no power, whether any player has."""
        owner = self.owner(at)
        if owner is None and self.position.phase.is_winter:
            owner = self.position.centers.get(at)
        return owner is not None and power in (None, owner)

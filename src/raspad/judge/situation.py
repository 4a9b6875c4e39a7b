"""A position together with its variant, and the facts about it that several rules need."""

from collections.abc import Sequence
from typing import Final

from raspad.judge.resolver.convoys import Network, network_of
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.phase import PhaseKind
from raspad.model.position import Position
from raspad.model.rules import Allotment, DpRules
from raspad.model.units import Unit
from raspad.model.variant import Variant

EXILES_FAVOR: Final = 1  # §5.3
_MOVEMENT: Final = PhaseKind.MOVEMENT
_ADJUSTMENTS: Final = PhaseKind.ADJUSTMENTS


class Situation:
    """A position in its variant. Everything here is public, and is worked out at most once."""

    __slots__ = (
        "_allotments_cache",
        "_centers_cache",
        "_forces_cache",
        "_holders_cache",
        "_network_cache",
        "_neutrals_cache",
        "_owners_cache",
        "_room_cache",
        "_vp_cache",
        "barred",
        "board",
        "is_movement",
        "is_winter",
        "phase",
        "position",
        "tables",
        "units",
        "unplayed",
        "variant",
    )

    def __init__(self, variant: Variant, position: Position) -> None:
        self.variant = variant
        self.position = position
        self.board = variant.board
        self.tables = variant.tables()
        phase = self.phase = position.phase
        self.is_movement = phase.kind == _MOVEMENT  # every order's vetting asks
        self.is_winter = phase.kind == _ADJUSTMENTS
        self.units = position.units.copy()  # a plain dict is quicker to read; it must never be changed
        self.barred = variant.barred  # the provinces that each power may not enter
        setup = variant.setup
        self.unplayed = setup.unplayed  # powers that a smaller set-up leaves without a player
        if setup.joiner and phase.year == variant.rules.start_year:
            closed = frozenset(variant.powers[setup.joiner].territory)
            self.barred = FrozenDict({**self.barred, **dict.fromkeys(variant.players, closed)})
            self.unplayed = (*self.unplayed, setup.joiner)
        self._allotments_cache: dict[str, int] = {}
        self._centers_cache: dict[str, str] | None = None
        self._network_cache: Network | None = None
        self._forces_cache: dict[str, tuple[Unit, ...]] | None = None
        self._holders_cache: dict[str, list[str]] | None = None
        self._neutrals_cache: list[Unit] | None = None
        self._owners_cache: set[str] | None = None
        self._room_cache: dict[str, int] | None = None
        self._vp_cache: FrozenDict[str, int] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return Situation, (self.variant, self.position)

    @property
    def centers(self) -> dict[str, str]:
        """Return each owned centre's owner, in a plain dict that must never be changed."""
        if self._centers_cache is None:
            self._centers_cache = self.position.centers.copy()
        return self._centers_cache

    @property
    def network(self) -> Network:
        if self._network_cache is None:
            self._network_cache = network_of(self.tables, self.units)
        return self._network_cache

    @property
    def vp(self) -> FrozenDict[str, int]:
        """Return each surviving player's VP, less centres that the US Navy blocks (§4.6.1)."""
        if self._vp_cache is None:
            totals: dict[str, int] = {}
            worth = self.tables.vp
            for center, owner in self.centers.items():
                totals[owner] = totals.get(owner, 0) + worth[center]
            for center in self.blocked_centers():
                totals[self.centers[center]] -= worth[center]
            self._vp_cache = FrozenDict(totals)
        return self._vp_cache

    def blocked_centers(self) -> list[str]:
        """List the players' centres that a nuclear power's unit stands in (§4.6)."""
        if not self.variant.nuclear:
            return []
        centers = self.centers
        return [at for at, unit in self.units.items() if unit.nuclear and at in centers]

    def forces(self, power: str) -> tuple[Unit, ...]:
        """List the power's units on the board, less any that are dislodged."""
        if self._forces_cache is None:
            by_power: dict[str, list[Unit]] = {}
            for unit in self.units.values():
                by_power.setdefault(unit.power, []).append(unit)
            self._forces_cache = {owner: tuple(units) for owner, units in by_power.items()}
        return self._forces_cache.get(power, ())

    @property
    def neutrals(self) -> list[Unit]:
        if self._neutrals_cache is None:
            self._neutrals_cache = sorted(unit for unit in self.units.values() if unit.neutral)
        return self._neutrals_cache

    def holders(self, space: str) -> Sequence[str]:
        """List the powers whose embassies stand on a space. Only a Perimeter can hold more than one."""
        if self._holders_cache is None:
            holders: dict[str, list[str]] = {}
            for power, held in sorted(self.position.embassies.items()):
                for at in held.values():
                    holders.setdefault(at, []).append(power)
            self._holders_cache = holders
        return self._holders_cache.get(space, ())

    def centers_of(self, power: str) -> list[str]:
        return [center for center, owner in self.centers.items() if owner == power]

    def is_exile(self, power: str) -> bool:
        """Return whether the power has no centre (§2.1.5)."""
        if self._owners_cache is None:
            self._owners_cache = set(self.position.centers.values())
        return power not in self._owners_cache

    def is_played(self, power: str) -> bool:
        return power not in self.unplayed

    def is_barred(self, power: str, province: str) -> bool:
        """Return whether the power may never enter this province (§8.5.4)."""
        closed = self.barred.get(power)
        return closed is not None and province in closed

    def survivors(self) -> list[str]:
        return [power for power in self.variant.players if power in self.vp and self.is_played(power)]

    def allowed(self, power: str) -> int:
        """Count how many units the power may have (§4.2)."""
        return -(-self.vp.get(power, 0) // self.variant.rules.vp_per_unit)  # rounded up

    def room(self, power: str) -> int:
        """Count how many more units the power may have. If it has too many, this is negative."""
        if self._room_cache is None:
            room = {owner: self.allowed(owner) for owner in self.vp}
            for unit in self.units.values():
                room[unit.power] = room.get(unit.power, 0) - 1
            self._room_cache = room
        return self._room_cache.get(power, 0)

    def favor(self, power: str, slice_: str) -> int:
        """Return the power's Favor with this slice's nuclear power (§11.3)."""
        if self.is_exile(power):
            return EXILES_FAVOR
        space = self.position.embassies.get(power, EMPTY).get(slice_)
        return 0 if space is None else space.favor

    def unwelcome(self, power: str, province: str) -> bool:
        """Return whether this is the soil of a nuclear power with which the player has no Favor (§11.4.2)."""
        host = self.variant.territory.get(province)
        if host is None or not host.slice:
            return False
        return self.favor(power, host.slice) == 0

    def allotment(self, power: str) -> int:
        """Count the power's Diplomacy Points for a movement phase (§5.2)."""
        if power not in self._allotments_cache:
            self._allotments_cache[power] = self._count_allotment(power)
        return self._allotments_cache[power]

    def _count_allotment(self, power: str) -> int:
        dp = self.variant.dp
        if dp is None or not self.is_played(power):
            return 0
        if self.is_exile(power):  # §5.3
            return 0 if power in self.position.silenced else dp.exiles
        has_oil = power in map(self.centers.get, self.board.oil)
        return dp.points_for(self._counted_for_dp(power, dp), has_oil) + self.variant.power(power).extra_dp

    def _counted_for_dp(self, power: str, dp: DpRules) -> int:
        match dp.allotment:
            case Allotment.UNITS:
                return len(self.forces(power))
            case Allotment.CENTERS:
                return len(self.centers_of(power))
            case Allotment.FIXED:
                return self.variant.powers[power].dp

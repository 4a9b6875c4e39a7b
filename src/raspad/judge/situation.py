"""A position seen through its variant's rules: the facts that several steps need."""

from collections.abc import Mapping, Sequence

from raspad.judge.resolver.convoys import Network, network_of
from raspad.model import favor_map
from raspad.model.position import Position
from raspad.model.units import Unit
from raspad.model.variant import Variant


class Situation:
    """Everything here is public, and is worked out at most once."""

    __slots__ = ("_forces", "_living", "_network", "_vp", "barred", "board", "position", "units", "unplayed", "variant")

    def __init__(self, variant: Variant, position: Position) -> None:
        self.variant = variant
        self.position = position
        self.board = variant.board
        self.units = position.units
        self.barred = variant.barred
        self.unplayed = variant.setup.unplayed  # powers that a smaller set-up leaves without a player
        joiner = variant.setup.joiner
        if joiner and position.phase.year == variant.rules.start_year:
            closed = frozenset(variant.powers[joiner].territory)
            self.barred = {**self.barred, **dict.fromkeys(variant.players, closed)}
            self.unplayed = (*self.unplayed, joiner)
        self._network: Network | None = None
        self._forces: dict[str, list[Unit]] | None = None
        self._living: set[str] | None = None
        self._vp: dict[str, int] | None = None

    @property
    def network(self) -> Network:
        if self._network is None:
            self._network = network_of(self.board, self.units)
        return self._network

    @property
    def vp(self) -> Mapping[str, int]:
        """Each surviving player's VP, less centres that the US Navy blocks (§4.6.1)."""
        if self._vp is None:
            totals: dict[str, int] = {}
            worth, units = self.board.vp, self.units
            for center, power in self.position.centers.items():
                unit = units.get(center)
                totals[power] = totals.get(power, 0) + (0 if unit and unit.invulnerable else worth[center])
            self._vp = totals
        return self._vp

    def forces(self, power: str) -> Sequence[Unit]:
        if self._forces is None:
            self._forces = {}
            for unit in self.units.values():
                self._forces.setdefault(unit.power, []).append(unit)
        return self._forces.get(power, ())

    def is_exile(self, power: str) -> bool:
        if self._living is None:
            self._living = set(self.position.centers.values())
        return power not in self._living

    def is_played(self, power: str) -> bool:
        return power not in self.unplayed

    def survivors(self) -> list[str]:
        return [power for power in self.variant.players if power in self.vp and self.is_played(power)]

    def allowed(self, power: str) -> int:
        """How many units it may have (§4.2)."""
        return -(-self.vp.get(power, 0) // self.variant.rules.vp_per_unit)

    def favor(self, power: str, slice_: str) -> int:
        """§11.3; an exile has 1 everywhere (§5.3)."""
        if self.is_exile(power):
            return 1
        spaces = self.position.embassies.get(power)
        return favor_map.value(spaces[slice_]) if spaces and slice_ in spaces else 0

    def unwelcome(self, power: str, province: str) -> bool:
        """Whether this is the soil of a nuclear power with which the player has no Favor (§11.4.2)."""
        host = self.variant.territory.get(province)
        return host is not None and host.slice != "" and self.favor(power, host.slice) == 0

    def allotment(self, power: str) -> int:
        """Its Diplomacy Points for a movement phase (§5.2)."""
        dp = self.variant.dp
        if dp is None or power in self.unplayed:
            return 0
        if self.is_exile(power):
            return 0 if power in self.position.silenced else dp.exiles
        centers = self.position.centers
        if dp.allotment == "units":
            points = len(self.forces(power))
        elif dp.allotment == "centers":
            points = sum(owner == power for owner in centers.values())
        else:
            points = self.variant.powers[power].dp
        if dp.count_cap:
            points = min(points, dp.count_cap)
        if dp.oil and power in map(centers.get, self.board.oil):
            points += dp.oil
        return max(dp.minimum, min(points, dp.maximum) if dp.maximum else points)

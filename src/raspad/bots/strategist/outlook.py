"""Values the board for the strategist. Worth is measured in VP, here and in the modules that build on this."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from raspad.bots.protocol import View
from raspad.model.board import Board, distances
from raspad.model.units import Unit, UnitKind

OIL_BONUS = 0.3
RECAPTURE_WEIGHT = 1.5  # for an own centre that an enemy stands in

# The appetite for a rival's centres grows with the ratio of the two powers' VP, within these bounds.
LEAST_VP_RATIO = 0.4
GREATEST_VP_RATIO = 1.5
APPETITE_EXPONENT = 1.5

PULL_KEPT_PER_STEP = 0.55
STEPS_IF_UNREACHABLE = 40
MAIN_PRIZES = 2  # so many of the most attractive centres count in full
OTHER_PRIZES_WEIGHT = 0.3


@lru_cache(maxsize=1024)
def _steps_to(board: Board, kind: UnitKind, center: str) -> Mapping[str, int]:
    return distances(board.steps[kind], board.provinces[center].berths(kind))


class Outlook:
    """One power's assessment of one position: its threats, and the centres worth taking (its prizes)."""

    def __init__(self, view: View) -> None:
        self.sit = view.situation
        self.power = view.power
        self.random = view.random
        self._pull_cache: dict[tuple[UnitKind, str], float] = {}

    @cached_property
    def friends(self) -> Sequence[str]:
        """Return the powers that have the same player as this one, itself included."""
        for side in self.sit.variant.sides(self.sit.position.phase):
            if self.power in side:
                return side
        return (self.power,)

    @cached_property
    def _rivals(self) -> Mapping[str, Counter[str]]:
        """Count, for each province, how many units each rival has beside it."""
        sit = self.sit
        rivals: dict[str, Counter[str]] = {}
        for unit in sit.units.values():
            if unit.neutral or unit.power in self.friends or not sit.is_played(unit.power):
                continue
            for province in sit.board.touch[unit.kind][unit.location]:
                rivals.setdefault(province, Counter())[unit.power] += 1
        return rivals

    def units_beside(self, province: str, rival: str) -> int:
        return self._rivals[province][rival] if province in self._rivals else 0

    def threat(self, province: str) -> int:
        """Count the most units that any one rival has beside this province."""
        return max(self._rivals[province].values()) if province in self._rivals else 0

    @cached_property
    def prizes(self) -> Mapping[str, float]:
        """Map each centre that the power could take, or take back, to its worth."""
        sit = self.sit
        prizes = {}
        for center, vp in sit.board.vp.items():
            owner = sit.position.centers.get(center)
            occupant = sit.units.get(center)
            if owner not in self.friends and not sit.is_barred(self.power, center):
                worth = vp + OIL_BONUS if center in sit.board.oil else vp
                prizes[center] = worth * self._appetite(owner)
            elif owner == self.power and occupant and self.would_dislodge(occupant):
                prizes[center] = RECAPTURE_WEIGHT * vp
        return prizes

    def _appetite(self, owner: str | None) -> float:
        """Return the factor by which this owner's centres are wanted. It is larger for a weaker owner."""
        if owner is None:
            return 1.0
        vp = self.sit.vp
        ratio = (vp.get(self.power, 0) + 1) / (vp[owner] + 1)  # either may have no VP
        return float(min(GREATEST_VP_RATIO, max(LEAST_VP_RATIO, ratio)) ** APPETITE_EXPONENT)

    def would_dislodge(self, unit: Unit) -> bool:
        """Return whether the unit belongs to a rival and can be dislodged."""
        return unit.power not in self.friends and not unit.invulnerable

    def pull(self, kind: UnitKind, location: str) -> float:
        """Rate how near a unit here would be to centres worth taking."""
        key = (kind, location)
        if key not in self._pull_cache:
            pulls = sorted(self._pull_of_each_prize(kind, location))
            others, main = pulls[:-MAIN_PRIZES], pulls[-MAIN_PRIZES:]
            self._pull_cache[key] = sum(main) + OTHER_PRIZES_WEIGHT * sum(others)
        return self._pull_cache[key]

    def _pull_of_each_prize(self, kind: UnitKind, location: str) -> list[float]:
        board = self.sit.board
        return [
            prize * PULL_KEPT_PER_STEP ** _steps_to(board, kind, center).get(location, STEPS_IF_UNREACHABLE)
            for center, prize in self._prizes_to_reach.items()
        ]

    @cached_property
    def _prizes_to_reach(self) -> Mapping[str, float]:
        """Return the prizes in which the power has no unit yet."""
        reached = {unit.province for unit in self.sit.forces(self.power)}
        return {center: prize for center, prize in self.prizes.items() if center not in reached}

    def is_safe(self, province: str) -> bool:
        """Return whether the power's units may stand here without retaliation."""
        return not self.sit.unwelcome(self.power, province) and not self.sit.is_barred(self.power, province)

    def whim(self, spread: float) -> float:
        """Return a random factor near 1, which keeps the bot's choices unpredictable."""
        return self.random.uniform(1 - spread, 1 + spread)

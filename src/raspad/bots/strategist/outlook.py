"""Values the board for the strategist. Worth is measured in VP, here and in the modules that build on this."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from raspad.bots.protocol import View
from raspad.bots.strategist.pull import Pull
from raspad.judge.situation import Situation
from raspad.model.units import Unit, UnitKind

OIL_BONUS: Final = 0.3
RECAPTURE_WEIGHT: Final = 1.5  # for an own centre that an enemy stands in

# The appetite for a rival's centres grows with the ratio of the two powers' VP, within these bounds.
LEAST_VP_RATIO: Final = 0.4
GREATEST_VP_RATIO: Final = 1.5
APPETITE_EXPONENT: Final = 1.5


class Outlook:
    """One power's assessment of one position: its threats, and the centres worth taking (its prizes)."""

    def __init__(self, view: View) -> None:
        self.sit = view.situation
        self.power = view.power
        self.random = view.random
        survey = _survey(self.sit, self.power)
        self.friends = survey.friends  # the powers that have the same player as this one, itself included
        self.prizes = survey.prizes  # each centre that the power could take, or take back, with its worth
        self._pull = survey.pull
        self._threats = survey.threats
        self._beside = _units_beside(self.sit)

    def units_beside(self, province: str, rival: str) -> int:
        if rival in self.friends or province not in self._beside:
            return 0
        return self._beside[province].get(rival, 0)

    def threat(self, province: str) -> int:
        """Count the most units that any one rival has beside this province."""
        most = self._threats.get(province)
        if most is None:
            counts = [count for power, count in self._beside.get(province, {}).items() if power not in self.friends]
            most = self._threats[province] = max(counts) if counts else 0
        return most

    def would_dislodge(self, unit: Unit) -> bool:
        return _would_dislodge(self.friends, unit)

    def pull(self, kind: UnitKind, location: str) -> float:
        """Rate how near a unit here would be to the prizes in which the power has no unit yet."""
        return self._pull.on(kind, location)

    def is_safe(self, province: str) -> bool:
        """Return whether the power's units may stand here without retaliation."""
        return not self.sit.unwelcome(self.power, province) and not self.sit.is_barred(self.power, province)

    def whim(self, spread: float) -> float:
        """Return a random factor near 1, which keeps the bot's choices unpredictable."""
        return self.random.uniform(1 - spread, 1 + spread)


class _Survey:
    """The part of an outlook that follows from the position alone. It is public, so any bot may share it."""

    def __init__(self, sit: Situation, power: str) -> None:
        self.friends = _friends(sit, power)
        self.prizes = _prizes(sit, power, self.friends)
        reached = {unit.province for unit in sit.forces(power)}
        self.pull = Pull(sit.board, {center: prize for center, prize in self.prizes.items() if center not in reached})
        self.threats: dict[str, int] = {}


@lru_cache(maxsize=32)
def _survey(sit: Situation, power: str) -> _Survey:
    return _Survey(sit, power)


@lru_cache(maxsize=4)
def _units_beside(sit: Situation) -> dict[str, dict[str, int]]:
    """Count, for each province, how many units each player has beside it."""
    beside: dict[str, dict[str, int]] = {}
    for unit in sit.units.values():
        if not unit.neutral and sit.is_played(unit.power):
            for province in sit.board.touch[unit.kind][unit.location]:
                counts = beside.setdefault(province, {})
                counts[unit.power] = counts.get(unit.power, 0) + 1
    return beside


def _friends(sit: Situation, power: str) -> Sequence[str]:
    for side in sit.variant.sides(sit.position.phase):
        if power in side:
            return side
    return (power,)


def _would_dislodge(friends: Sequence[str], unit: Unit) -> bool:
    """Return whether the unit belongs to a rival and can be dislodged."""
    return unit.power not in friends and not unit.invulnerable


def _prizes(sit: Situation, power: str, friends: Sequence[str]) -> dict[str, float]:
    owners, oil, barred = sit.position.centers, sit.board.oil, sit.barred.get(power, frozenset())
    appetites = {owner: _appetite(sit.vp.get(power, 0), vp) for owner, vp in sit.vp.items()}
    prizes: dict[str, float] = {}
    for center, vp in sit.board.vp.items():
        owner = owners.get(center)
        if owner not in friends and center not in barred:
            worth = vp + OIL_BONUS if center in oil else float(vp)
            prizes[center] = worth if owner is None else worth * appetites[owner]
        elif owner == power and (occupant := sit.units.get(center)) and _would_dislodge(friends, occupant):
            prizes[center] = RECAPTURE_WEIGHT * vp
    return prizes


def _appetite(own_vp: int, rival_vp: int) -> float:
    """Return the factor by which a rival's centres are wanted. It is larger for a weaker rival."""
    ratio = (own_vp + 1) / (rival_vp + 1)  # either may have no VP
    return float(min(GREATEST_VP_RATIO, max(LEAST_VP_RATIO, ratio)) ** APPETITE_EXPONENT)

"""How the strategist values the board."""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from raspad.bots.protocol import View
from raspad.model.board import Board, distances
from raspad.model.units import Unit

FADE = 0.55  # a centre's pull, for each step away


@lru_cache(maxsize=1024)
def _steps_to(board: Board, kind: str, center: str) -> Mapping[str, int]:
    return distances(board.steps[kind], board.provinces[center].berths(kind))


class Outlook:
    def __init__(self, view: View) -> None:
        self.sit, self.power, self.chance = view.situation, view.power, view.random
        sit = self.sit
        self.friends = next((s for s in sit.variant.sides(sit.position.phase) if view.power in s), (view.power,))
        self.rivals: dict[str, list[Unit]] = {}  # other players' units that touch each province
        for _, unit in sorted(sit.units.items()):
            if not unit.neutral and unit.power not in self.friends and sit.is_played(unit.power):
                for target in sit.board.touch[unit.kind][unit.location]:
                    self.rivals.setdefault(target, []).append(unit)
        self._pulls: dict[tuple[str, str], float] = {}

    @cached_property
    def prizes(self) -> Mapping[str, float]:
        """What each centre that it lacks is worth. The weak are the better prey."""
        sit, prizes = self.sit, {}
        mine = sit.vp.get(self.power, 0) + 1
        for center, vp in sit.board.vp.items():
            owner = sit.position.centers.get(center)
            if owner not in self.friends and center not in sit.barred.get(self.power, ()):
                appetite = 1.0 if owner is None else min(1.5, max(0.4, mine / (sit.vp[owner] + 1))) ** 1.5
                prizes[center] = (vp + 0.3 * (center in sit.board.oil)) * appetite
            elif owner == self.power and center in sit.units and self.is_foe(sit.units[center]):
                prizes[center] = 1.5 * vp
        return prizes

    def is_foe(self, unit: Unit) -> bool:
        return unit.power not in self.friends and not unit.invulnerable

    def threat(self, at: str) -> int:
        """The most units that any one rival has beside this province."""
        powers = [unit.power for unit in self.rivals.get(at, ())]
        return max(map(powers.count, powers), default=0)

    def pull(self, kind: str, location: str) -> float:
        """How near a unit here would be to centres worth taking."""
        key = (kind, location)
        if key not in self._pulls:
            board, units = self.sit.board, self.sit.units
            near = sorted(
                prize * FADE ** _steps_to(board, kind, center).get(location, 40)
                for center, prize in self.prizes.items()
                if center not in units or units[center].power != self.power
            )
            self._pulls[key] = sum(near[-2:]) + 0.3 * sum(near[:-2])
        return self._pulls[key]

    def is_safe(self, at: str) -> bool:
        """Whether its units may stand here without retaliation."""
        return not self.sit.unwelcome(self.power, at) and at not in self.sit.barred.get(self.power, ())

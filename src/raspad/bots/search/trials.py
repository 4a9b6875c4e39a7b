"""Tries plans out through the forward model, and counts the trials."""

from collections.abc import Iterable, Mapping, Sequence

from raspad.game import Game
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.orders import Order, Retreat, Vote

OrderSet = Sequence[Order | Vote]
Scenario = Mapping[str, OrderSet]  # by power

CAPTURE_WEIGHT = 2  # how much more a retreat into another power's centre is worth than one into an own centre


class TrialRunner:
    """Plays scenarios from one position. It counts its trials, which are the unit of a searcher's effort."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.trials = 0

    def play(self, scenario: Scenario) -> Situation:
        """Return the situation that follows from these plans, after the likely retreats."""
        self.trials += 1
        later = self._game.after(scenario)
        if later.position.dislodged:
            later = later.after(likely_retreats(later.situation))
        return later.situation


def likely_retreats(sit: Situation) -> dict[str, list[Order | Vote]]:
    plans: dict[str, list[Order | Vote]] = {}
    taken: set[str] = set()
    for at, (unit, _) in sorted(sit.position.dislodged.items()):
        options = [to for to in retreat_options(sit, at) if province_of(to) not in taken]
        if options:
            refuge = _best_refuge(sit, unit.power, options)
            taken.add(province_of(refuge))
            plans.setdefault(unit.power, []).append(Retreat(at, refuge))
    return plans


def _best_refuge(sit: Situation, power: str, options: Iterable[str]) -> str:
    def worth(location: str) -> int:
        province = province_of(location)
        vp = sit.board.vp.get(province, 0)
        return vp if sit.position.centers.get(province) == power else CAPTURE_WEIGHT * vp

    return max(options, key=worth)

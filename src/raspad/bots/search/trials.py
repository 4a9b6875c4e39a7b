"""Tries plans out through the forward model, and counts the trials."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Final

from raspad.bots.search.valuation import Valuation
from raspad.game import Game
from raspad.game.forward import situation_after, situation_after_movement, vet_plan, vetted_lines
from raspad.judge.phases.movement import PowerOrders
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.phases.turn import judge
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.lines import Line
from raspad.model.orders import Order, Retreat
from raspad.model.position import Position
from raspad.model.vote import Vote

OrderSet = Sequence[Order | Vote]
Scenario = Mapping[str, OrderSet]  # by power

CAPTURE_WEIGHT: Final = 2  # how much more a retreat into another power's centre is worth than one into an own centre
TRIALS_REMEMBERED: Final = 2000
ENDINGS_COMPARED: Final = 4  # of those whose units stand in the same provinces


class _Ending:
    """How some trials ended: the position as judged, the situation after the likely retreats, and what it is worth."""

    def __init__(self, judged: Situation) -> None:
        self.position: Position = judged.position
        self.later = situation_after(judged, likely_retreats(judged)) if judged.position.dislodged else judged
        self.worths: dict[Valuation, float] = {}


class TrialRunner:
    """Plays scenarios from one position. It counts its trials, which are the unit of a searcher's effort.

    It remembers the plans that it has played, so they must not be changed afterwards, and it must serve only one bot.
    """

    def __init__(self, game: Game) -> None:
        self._sit = game.situation
        self.trials = 0
        self._vetted: dict[tuple[str, int], tuple[OrderSet, PowerOrders]] = {}  # holding a plan keeps its id its own
        self._lines: dict[tuple[str, int], tuple[OrderSet, list[Line]]] = {}  # the same, for retreats and Winter
        self._by_plans: dict[tuple[PowerOrders, ...], _Ending] = {}
        self._by_places: dict[tuple[str, ...], list[_Ending]] = {}

    def play(self, scenario: Scenario) -> Situation:
        """Return the situation that follows from these plans, after the likely retreats."""
        return self._trial(scenario).later

    def worth(self, scenario: Scenario, valuation: Valuation) -> float:
        """Play a scenario, and value what follows."""
        ending = self._trial(scenario)
        worth = ending.worths.get(valuation)
        if worth is None:
            worth = ending.worths[valuation] = valuation.worth(ending.later)
        return worth

    def _trial(self, scenario: Scenario) -> _Ending:
        self.trials += 1
        if self.trials % TRIALS_REMEMBERED == 0:
            self._vetted, self._lines, self._by_plans, self._by_places = {}, {}, {}, {}
        if not self._sit.is_movement:
            lines = {power: self._lines_of(power, plan) for power, plan in scenario.items()}
            return self._ending(Situation(self._sit.variant, judge(self._sit, lines, is_trial=True).position))
        plans = {power: self._vet(power, plan) for power, plan in scenario.items()}
        key = tuple(plans.values())
        ending = self._by_plans.get(key)
        if ending is None:
            ending = self._by_plans[key] = self._ending(situation_after_movement(self._sit, plans))
        return ending

    def _vet(self, power: str, plan: OrderSet) -> PowerOrders:
        key = (power, id(plan))
        known = self._vetted.get(key)
        if known is None:
            known = self._vetted[key] = (plan, vet_plan(self._sit, power, plan))
        return known[1]

    def _lines_of(self, power: str, plan: OrderSet) -> list[Line]:
        key = (power, id(plan))
        known = self._lines.get(key)
        if known is None:
            known = self._lines[key] = (plan, vetted_lines(self._sit, power, plan))
        return known[1]

    def _ending(self, judged: Situation) -> _Ending:
        """Find the earlier ending with this position, or make one. Many a changed support or vote changes nothing."""
        alike = self._by_places.setdefault(tuple(judged.units), [])
        for ending in alike[-ENDINGS_COMPARED:]:
            if ending.position == judged.position:
                return ending
        alike.append(_Ending(judged))
        return alike[-1]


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

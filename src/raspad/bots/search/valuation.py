"""Values a position for one power: roughly the VP that it may expect soon, less a share of its rivals' VP."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Final

from raspad.bots.search.features import Observer
from raspad.bots.strategist.outlook import Outlook
from raspad.judge.situation import Situation
from raspad.model.phase import Season

# Spite is what a rival's VP costs the power, where a VP of its own is worth 1.
USUAL_SPITE: Final = 0.08
SPITE_FOR_A_WINNER: Final = 1.2  # added in full for a leader on the brink of victory
ALARM: Final = 0.5  # the share of the VP that win at which that extra spite begins
SPITE_WHEN_ASKED: Final = 0.5
FRIENDSHIP: Final = -1.0

VICTORY_BONUS: Final = 0.5  # as a share of the VP that win


@cache
def fitted_weights() -> Mapping[str, Mapping[str, float]]:
    """Load the feature weights, by `stage`. tools/fit_valuation.py writes them."""
    weights: dict[str, dict[str, float]] = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return weights


def stage(sit: Situation) -> str:
    """Name the set of weights for the positions that follow this one. It depends on the season, and on having votes."""
    game = "votes" if sit.variant.dp else "plain"
    return f"{game} spring" if sit.phase.season == Season.SPRING else f"{game} autumn"


def spite(outlook: Outlook, against: str | None = None) -> dict[str, float]:
    sit = outlook.sit
    most = max(sit.vp.values(), default=0)
    found = {}
    for power in sit.variant.players:
        vp = sit.vp.get(power, 0)
        found[power] = USUAL_SPITE
        if vp == most:
            progress = (vp / sit.variant.rules.victory - ALARM) / (1 - ALARM)
            found[power] += SPITE_FOR_A_WINNER * min(1, max(0, progress))
        if power == against:
            found[power] += SPITE_WHEN_ASKED
    return found | dict.fromkeys(outlook.friends, FRIENDSHIP) | {outlook.power: 0}


class Valuation:
    """Values the positions that may follow the one in `outlook`."""

    def __init__(self, outlook: Outlook, against: str | None = None) -> None:
        self.observer = Observer(outlook, spite(outlook, against))
        self._weights = fitted_weights()[stage(outlook.sit)]

    def worth(self, later: Situation) -> float:
        weights, worth = self._weights, 0.0
        for name, amount in self.observer.features(later).items():
            worth += weights.get(name, 0.0) * amount
        outcome = later.position.outcome
        if outcome and outcome.winner:
            bonus = VICTORY_BONUS * later.variant.rules.victory
            return worth + bonus if outcome.winner in self.observer.friends else worth - bonus
        return worth

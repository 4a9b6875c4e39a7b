"""Says which draws and concessions a bot accepts. Every answer follows from the position, which is public."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from raspad.judge.situation import Situation
from raspad.model.variant import Variant

YEARS_BEFORE_A_DRAW = 3  # a server's bots play these out against a single person, and an agent against anyone


class Bars(NamedTuple):
    """The VP that a leader needs, in proportion to those that win the game."""

    lead: int  # over every rival, for either of the others to count
    well_ahead: int
    clearly_winning: int


def bars_of(variant: Variant) -> Bars:
    victory = variant.rules.victory
    return Bars(lead=max(2, ceil(victory / 6)), well_ahead=ceil(victory / 2), clearly_winning=ceil(victory * 2 / 3))


def first_year_for_a_draw(variant: Variant) -> int:
    return variant.rules.start_year + YEARS_BEFORE_A_DRAW


def leads_with(sit: Situation, power: str, points: int) -> bool:
    """Return whether this power's seat has so many VP, and a wide lead."""
    sides = sit.variant.sides(sit.phase)
    score = max((_score(sit, side) for side in sides if power in side), default=0)
    best_rival = max((_score(sit, side) for side in sides if power not in side), default=0)
    return score >= points and score - best_rival >= bars_of(sit.variant).lead


def _score(sit: Situation, side: Sequence[str]) -> int:
    """Count the VP that a seat has towards a win."""
    points = [sit.vp.get(power, 0) for power in side]
    return sum(points) if sit.variant.setup.shared_victory else max(points)


def is_well_ahead(sit: Situation, power: str) -> bool:
    return leads_with(sit, power, bars_of(sit.variant).well_ahead)


def is_clearly_winning(sit: Situation, power: str) -> bool:
    return leads_with(sit, power, bars_of(sit.variant).clearly_winning)

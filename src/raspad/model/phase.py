"""Where a game stands in its year (§2)."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from raspad.model.errors import PositionError

_PLACE_IN_YEAR = {"S": 1, "F": 2, "W": 3}
_PHASES_KEPT = 256  # finding a phase is quicker than making one


class Season(StrEnum):
    """A season. Seasons compare in the order of play, not by their letters."""

    SPRING = "S"
    AUTUMN = "F"
    WINTER = "W"

    def __lt__(self, other: str) -> bool:
        return _PLACE_IN_YEAR[self] < _PLACE_IN_YEAR[other]

    def __le__(self, other: str) -> bool:
        return _PLACE_IN_YEAR[self] <= _PLACE_IN_YEAR[other]

    def __gt__(self, other: str) -> bool:
        return _PLACE_IN_YEAR[self] > _PLACE_IN_YEAR[other]

    def __ge__(self, other: str) -> bool:
        return _PLACE_IN_YEAR[self] >= _PLACE_IN_YEAR[other]


class PhaseKind(StrEnum):
    MOVEMENT = "M"
    RETREATS = "R"
    ADJUSTMENTS = "A"


# Reaching a member through its enum is slow, and every order's vetting asks for the kind.
_MOVEMENT, _RETREATS, _ADJUSTMENTS = PhaseKind.MOVEMENT, PhaseKind.RETREATS, PhaseKind.ADJUSTMENTS


class Phase(NamedTuple):
    """One phase of a game, such as S1992M. Phases sort in the order of play."""

    year: int
    season: Season
    kind: PhaseKind

    def __str__(self) -> str:
        return f"{self.season}{self.year}{self.kind}"

    @staticmethod
    @lru_cache(maxsize=_PHASES_KEPT)
    def spring(year: int) -> "Phase":
        return Phase(year, Season.SPRING, _MOVEMENT)

    @staticmethod
    @lru_cache(maxsize=_PHASES_KEPT)
    def autumn(year: int) -> "Phase":
        return Phase(year, Season.AUTUMN, _MOVEMENT)

    @staticmethod
    @lru_cache(maxsize=_PHASES_KEPT)
    def winter(year: int) -> "Phase":
        return Phase(year, Season.WINTER, _ADJUSTMENTS)

    @classmethod
    def parse(cls, text: object) -> "Phase":
        found = re.fullmatch(r"([SFW])([1-9][0-9]{0,4})([MRA])", str(text).strip().upper())
        if found:
            phase = cls(int(found[2]), Season(found[1]), PhaseKind(found[3]))
            if phase.is_winter == (phase.season == Season.WINTER):
                return phase
        raise PositionError(f"{str(text)[:40]!r} is not a phase; write one like S1992M, F1992R or W1992A")

    @property
    def is_movement(self) -> bool:
        return self.kind == _MOVEMENT

    @property
    def is_retreats(self) -> bool:
        return self.kind == _RETREATS

    @property
    def is_winter(self) -> bool:
        return self.kind == _ADJUSTMENTS

    def retreats(self) -> "Phase":
        """Return the retreat phase that follows this movement phase."""
        return tuple.__new__(Phase, (self.year, self.season, _RETREATS))

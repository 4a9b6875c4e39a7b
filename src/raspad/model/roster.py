"""Who plays each power, for a GM who takes orders by post."""

from typing import NamedTuple

from raspad.model.frozen import FrozenDict
from raspad.model.phase import Phase


class Player(NamedTuple):
    name: str
    handles: tuple[str, ...] = ()  # chat names and e-mail addresses


class Replacement(NamedTuple):
    """A power changed hands during the game. A name is empty for an open seat."""

    power: str
    phase: Phase  # the successor's first
    former: str
    successor: str


Roster = FrozenDict[str, Player]  # by power; one person may have several

"""Who plays each power, for a GM who takes orders by post."""

from typing import NamedTuple

from raspad.model.frozen import FrozenDict


class Player(NamedTuple):
    name: str
    handles: tuple[str, ...] = ()  # chat names and e-mail addresses


Roster = FrozenDict[str, Player]  # by power; one person may have several

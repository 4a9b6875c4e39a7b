"""Measures the features of a position that the searcher values, for one power."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Final

from raspad.bots.search.fronts import Features, Fronts
from raspad.bots.search.patronage import Patronage
from raspad.bots.search.placing import Placing
from raspad.bots.strategist.outlook import Outlook
from raspad.judge.phases.builds import builds_possible, disbands_owed
from raspad.judge.situation import Situation
from raspad.model.board import Board
from raspad.model.units import ARMY, WING, Unit

MOST_AIRLIFTS: Final = 2
TAKING_SIDES: Final = 0.15  # the difference in spite that is worth acting on


@lru_cache(maxsize=16)
def _centers_in_reach(board: Board) -> dict[str, list[str]]:
    """Map each possible unit's label to the centres that it would border."""
    return {
        f"{kind} {location}": sorted(near.intersection(board.vp))
        for kind, touch in board.touch.items()
        for location, near in touch.items()
    }


class Observer:
    """Measures the positions that may follow one starting position. What depends only on the start is cached."""

    def __init__(self, outlook: Outlook, spite: Mapping[str, float]) -> None:
        sit = self.sit = outlook.sit
        self.power = outlook.power
        self.friends = outlook.friends
        self.spite = dict(spite)
        self._vp = dict(sit.board.vp)
        self._owners = dict(sit.position.centers)
        self._homeland = sorted(sit.centers_of(self.power), key=lambda center: (-self._vp[center], center))
        self._reach = _centers_in_reach(sit.board)
        self._passive = {*self.friends, *sit.unplayed}
        self._relish = {power: 1 + share for power, share in spite.items()}  # what a VP taken from each is worth
        self.prizes = {
            center: self._vp[center] * self._relish.get(self._owners.get(center, ""), 1.0) for center in outlook.prizes
        }
        rivals = [rival for rival in sit.survivors() if rival not in self.friends]
        self.placing = Placing(sit, self.power, rivals, self.prizes)
        self._contact = {rival: self.placing.contact(rival) for rival in rivals}
        self._patronage = Patronage(sit, self.power, rivals, self.placing)
        wings = [unit for unit in sit.neutrals if unit.kind == WING]
        self._airfields = {at for unit in wings for at in sit.board.neighbours[unit.province]}
        self._rivals_vp = self._neighbours_vp = 0.0
        for center in self._vp:
            self._rivals_vp += self._vp[center] * self.spite.get(self._owners.get(center, ""), 0.0)
            self._neighbours_vp += self._vp[center] * self._contact.get(self._owners.get(center, ""), 0.0)

    def prefers(self, one: str, other: str) -> bool:
        """Return whether the power would rather see a centre go to `one` than to `other`."""
        return self.spite.get(one, 0) + TAKING_SIDES < self.spite.get(other, 0)

    def features(self, later: Situation) -> Features:
        relations = self._patronage.relations(later)
        found = dict(relations.features)
        if found:
            found["favor"] += self._patronage.cost_of_holding(later)
        fronts = Fronts(later, self.power, relations, found)
        own = self._survey(later, found, fronts)
        found.update(self.placing.features(own))
        if self._airfields:
            ready = [unit for unit in own if unit.kind == ARMY and unit.province in self._airfields]
            found["airlifts"] = min(MOST_AIRLIFTS, len(ready))
        builds = 0
        if later.phase.is_winter:
            builds = builds_possible(later, self.power)
            found["builds"] = builds
            found["disbands"] = disbands_owed(later, self.power)
        fronts.note_dangers(self._holdings(later, found, own), builds)
        fronts.note_prospects(self._relish, self.friends)
        return found

    def _survey(self, later: Situation, found: Features, fronts: Fronts) -> list[Unit]:
        """Go through the players' units, noting what they border and what the rivals hold. Return the power's own."""
        own: list[Unit] = []
        rivals_vp, neighbours_vp, rival_units, menace = self._rivals_vp, self._neighbours_vp, 0, 0.0
        for at, unit in later.units.items():
            if unit.neutral:
                continue
            power, owner = unit.power, self._owners.get(at, "")
            if power != owner and at in self._vp:
                rivals_vp += self._vp[at] * (self.spite[power] - self.spite.get(owner, 0.0))
                neighbours_vp += self._vp[at] * (self._contact.get(power, 0.0) - self._contact.get(owner, 0.0))
            if power == self.power:
                own.append(unit)
                beside = fronts.ours
            elif power in self._passive:
                continue
            else:
                rival_units += 1
                menace += self.placing.menace(unit)
                beside = fronts.theirs
            for center in self._reach[unit.label]:
                if center in beside:
                    beside[center].append(unit)
                else:
                    beside[center] = [unit]
        found["rivals"], found["neighbours"] = rivals_vp, neighbours_vp
        found["rival_units"], found["menace"] = rival_units, menace
        return own

    def _holdings(self, later: Situation, found: Features, own: Sequence[Unit]) -> list[str]:
        """Note the power's VP, and return the centres that it would own if the year ended now."""
        holdings = [unit.province for unit in own if unit.province in self._vp and unit.province not in self._homeland]
        held = taking = invaded = 0
        for center in self._homeland:
            unit = later.units.get(center)
            if unit is None or unit.neutral or unit.power == self.power:
                holdings.append(center)
            elif later.position.centers.get(center) == self.power:
                invaded += self._vp[center]
        for center in holdings:
            if later.position.centers.get(center) == self.power:
                held += self._vp[center]
            else:
                taking += self._vp[center]
        found["held"], found["taking"], found["invaded"] = held, taking, invaded
        if later.variant.dp and not later.board.oil.isdisjoint(holdings):
            found["oil"] = 1
        return holdings

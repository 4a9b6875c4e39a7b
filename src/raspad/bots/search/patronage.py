"""Works out what Favor gets a power: which neutral units it can hire, and what its embassies are worth (§9, §11)."""

from collections.abc import Mapping, Sequence
from math import fsum
from typing import Final, NamedTuple

from raspad.bots.search.placing import FARTHEST, Placing
from raspad.judge.favor.violations import permitters, watchers
from raspad.judge.situation import Situation
from raspad.judge.votes.restrictions import cohesion_fault, may_side_with
from raspad.model.board import distances
from raspad.model.favor_map import Space
from raspad.model.frozen import EMPTY
from raspad.model.position import Embassies
from raspad.model.units import Unit

LEAST_INTEREST: Final = 0.4  # in a nuclear power with no unit near
INTEREST_KEPT_PER_STEP: Final = 0.6
ENOUGH_FAVOR: Final = 2  # it pays for a usual bid, and one kick does not bring retaliation

# What next Winter may add to an embassy's Favor.
IF_THE_WAY_IS_OPEN: Final = 0.3
IF_KICKED: Final = -0.5  # it must hold (§11.5.3)


class Patron(NamedTuple):
    """What one nuclear power means to the searcher's power."""

    slice: str
    interest: float
    stakes: Mapping[str, float]  # by rival: the VP that both are near, and that the patron's units border
    usual_favor: float  # among the survivors, so that a feature says how the power compares
    usual_welcome: float


class Hiring(NamedTuple):
    neutrals: Sequence[Unit]  # those that could be voted to help
    kicks: int  # what a dislodgement would cost even so, for want of permission (§11.6.3)


class Patronage:
    """One power's dealings with the neutral powers, in the positions that may follow `sit`."""

    def __init__(self, sit: Situation, power: str, rivals: Sequence[str], placing: Placing) -> None:
        self.sit = sit
        self.power = power
        self.beside: dict[str, list[Unit]] = {}  # the neutral units that border each centre
        for unit in sit.neutrals if sit.variant.dp else ():
            for province in sit.board.touch[unit.kind][unit.location]:
                if province in sit.board.vp:
                    self.beside.setdefault(province, []).append(unit)
        self.patrons = self._patrons(rivals, placing) if sit.variant.by_slice else []
        self._at_start = Relations(self, sit)
        self._relations_cache: dict[Embassies, Relations] = {}

    def _patrons(self, rivals: Sequence[str], placing: Placing) -> list[Patron]:
        sit = self.sit
        steps = distances(sit.board.neighbours, sit.centers_of(self.power))
        patrons = []
        for slice_, host in sit.variant.by_slice.items():
            units = sorted(sit.forces(host.id))
            interest = fsum([INTEREST_KEPT_PER_STEP ** steps.get(unit.province, FARTHEST) for unit in units])
            bordered = {province for unit in units for province in sit.board.touch[unit.kind][unit.location]}
            centers = sorted(bordered.intersection(sit.board.vp))
            stakes = {rival: fsum([placing.stake(rival, center) for center in centers]) for rival in rivals}
            favors = [sit.favor(power, slice_) for power in (self.power, *rivals)]
            welcome = sum([min(ENOUGH_FAVOR, favor) for favor in favors])
            stakes = {rival: stake for rival, stake in stakes.items() if stake}
            patrons.append(
                Patron(slice_, LEAST_INTEREST + interest, stakes, sum(favors) / len(favors), welcome / len(favors))
            )
        return patrons

    def relations(self, later: Situation) -> "Relations":
        embassies = later.position.embassies
        if embassies == self.sit.position.embassies:
            return self._at_start
        found = self._relations_cache.get(embassies)
        if found is None:
            found = Relations(self, Situation(self.sit.variant, self.sit.position._replace(embassies=embassies)))
            self._relations_cache[embassies] = found
        return found

    def cost_of_holding(self, later: Situation) -> float:
        """Return the change to the feature `favor` for the power's embassies that were kicked this year."""
        kicked = later.position.kicked.get(self.power)
        return IF_KICKED * fsum([each.interest for each in self.patrons if each.slice in kicked]) if kicked else 0.0


class Relations:
    """What follows from one arrangement of the embassies, with the board as it was at the start."""

    def __init__(self, patronage: Patronage, sit: Situation) -> None:
        self._beside = patronage.beside
        self._sit = sit
        self._hiring_cache: dict[tuple[str, str, str | None], Hiring] = {}
        self.features = self._measure(patronage.power, patronage.patrons) if patronage.patrons else {}

    def _measure(self, power: str, patrons: Sequence[Patron]) -> dict[str, float]:
        sit = self._sit
        favor = welcome = prejudice = 0.0
        for patron in patrons:
            space = sit.position.embassies.get(power, EMPTY).get(patron.slice)
            if space is None:
                continue
            outlook = IF_THE_WAY_IS_OPEN if self._has_a_way_in(space) else 0.0
            favor += patron.interest * (space.favor + outlook - patron.usual_favor)
            welcome += patron.interest * (min(ENOUGH_FAVOR, space.favor) - patron.usual_welcome)
            for rival, stake in patron.stakes.items():
                if may_side_with(sit, patron.slice, power, rival):
                    prejudice += stake
                if may_side_with(sit, patron.slice, rival, power):
                    prejudice -= stake
        return {"favor": favor, "welcome": welcome, "prejudice": prejudice}

    def _has_a_way_in(self, space: Space) -> bool:
        favor_map = self._sit.variant.favor_map
        assert favor_map
        return any(to.favor > space.favor and not self._sit.holders(to) for to in favor_map.steps[space])

    def hiring(self, center: str, power: str, defender: str | None) -> Hiring:
        """Say who could help this power at a centre. `defender` is the player that it would attack there, if any."""
        key = (center, power, defender)
        found = self._hiring_cache.get(key)
        if found is None:
            sit = self._sit
            neutrals = [unit for unit in self._beside.get(center, ()) if self._would_help(unit, *key)]
            helping = [unit.power for unit in neutrals]
            hosts = watchers(sit, center) if sit.variant.favor_map else []
            kicks = [host for host in hosts if not any(name in helping for name in permitters(sit, host))]
            found = self._hiring_cache[key] = Hiring(neutrals, len(kicks))
        return found

    def _would_help(self, neutral: Unit, center: str, power: str, defender: str | None) -> bool:
        sit = self._sit
        slice_ = sit.variant.powers[neutral.power].slice if neutral.nuclear else ""
        if not slice_:
            return defender is not None or not cohesion_fault(sit, neutral, center)
        return sit.favor(power, slice_) > 0 and (not defender or may_side_with(sit, slice_, power, defender))

"""Measures the features of a position that the searcher values, for one power."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from raspad.bots.strategist.outlook import Outlook
from raspad.judge.choices import votable_units
from raspad.judge.phases.builds import builds_possible, disbands_owed
from raspad.judge.situation import Situation
from raspad.judge.votes.restrictions import helping_fault
from raspad.model.board import Board, distances
from raspad.model.units import ARMY, WING, Unit, UnitKind

PULL_KEPT_PER_STEP = 0.5
MAIN_PRIZES = 3  # only so many of the most attractive centres count
FARTHEST = 8  # a unit this many steps from any centre that it could take is worthless
MOST_AIRLIFTS = 2
TAKING_SIDES = 0.15  # the difference in spite that is worth acting on
LEAST_INTEREST = 0.4  # in a nuclear power with no unit near
INTEREST_KEPT_PER_STEP = 0.6

Features = dict[str, float]
Beside = Mapping[str, Sequence[Unit]]  # the units that border each centre


class Prospect(NamedTuple):
    """A centre that the power's units might take next. Better prospects sort first."""

    rank: int
    cost: float  # its worth, negated
    center: str
    feature: str
    units_needed: int


@lru_cache(maxsize=16)
def _centers_in_reach(board: Board) -> Mapping[str, Sequence[str]]:
    """Map each possible unit's label to the centres that it would border."""
    return {
        f"{kind} {location}": sorted(near & board.vp.keys())
        for kind, touch in board.touch.items()
        for location, near in touch.items()
    }


@lru_cache(maxsize=4096)
def _steps_from(board: Board, kind: UnitKind, location: str) -> Sequence[tuple[str, int]]:
    """List the distance to each centre that such a unit can reach, except the one where it stands."""
    steps = distances(board.steps[kind], [location])
    found = []
    for center in board.vp:
        ways = [steps[berth] for berth in board.provinces[center].berths(kind) if berth in steps]
        if shortest := min(ways, default=0):
            found.append((center, shortest))
    return found


class Observer:
    """Measures the positions that may follow one starting position. What depends only on the start is cached."""

    def __init__(self, outlook: Outlook, spite: Mapping[str, float]) -> None:
        sit = self.sit = outlook.sit
        self.power = outlook.power
        self.friends = outlook.friends
        self._spite = spite
        self._vp = dict(sit.board.vp)
        self._reach = _centers_in_reach(sit.board)
        self._passive = {*self.friends, *sit.unplayed}
        self.prizes = {center: self._prize(center, sit.position.centers.get(center)) for center in outlook.prizes}
        self._interest = self._interest_by_slice()
        hirelings = votable_units(sit, self.power)
        self._airfields = {at for unit in hirelings if unit.kind == WING for at in sit.board.neighbours[unit.province]}
        self._hirelings = self._by_center(hirelings)
        self._neutrals = self._by_center([unit for unit in sit.units.values() if unit.neutral and sit.variant.dp])
        self._placing_cache: dict[str, tuple[float, float]] = {}

    def _prize(self, center: str, holder: str | None) -> float:
        return self._vp[center] * (1 + self._spite.get(holder or "", 0))

    def prefers(self, one: str, other: str) -> bool:
        """Return whether the power would rather see a centre go to `one` than to `other`."""
        return self._spite.get(one, 0) + TAKING_SIDES < self._spite.get(other, 0)

    def _interest_by_slice(self) -> dict[str, float]:
        sit = self.sit
        if not sit.variant.by_slice:
            return {}
        steps = distances(sit.board.neighbours, sit.centers_of(self.power))
        interest = {}
        for slice_, host in sit.variant.by_slice.items():
            away = [steps.get(unit.province, FARTHEST) for unit in sit.forces(host.id)]
            interest[slice_] = LEAST_INTEREST + sum(INTEREST_KEPT_PER_STEP**count for count in away)
        return interest

    def _by_center(self, units: Sequence[Unit]) -> Beside:
        beside: dict[str, list[Unit]] = {}
        for unit in units:
            for center in self._reach[unit.label]:
                beside.setdefault(center, []).append(unit)
        return beside

    def placing(self, kind: UnitKind, location: str) -> tuple[float, float]:
        """Rate a unit's location: the pull of the centres to take, and the nearest's closeness from 0 to 1."""
        key = kind + location
        if key not in self._placing_cache:
            ways = [way for way in _steps_from(self.sit.board, kind, location) if way[0] in self.prizes]
            pulls = sorted(self.prizes[center] * PULL_KEPT_PER_STEP**steps for center, steps in ways)
            nearest = min([FARTHEST, *(steps for _, steps in ways)])
            self._placing_cache[key] = sum(pulls[-MAIN_PRIZES:]), 1 - nearest / FARTHEST
        return self._placing_cache[key]

    def features(self, later: Situation) -> Features:
        found: Features = defaultdict(float)
        ours: dict[str, list[Unit]] = {}
        theirs: dict[str, list[Unit]] = {}
        holders = dict(later.position.centers)
        own, rivals = [], 0
        for at, unit in later.units.items():
            if unit.neutral:
                continue
            if at in self._vp:
                holders[at] = unit.power
            if unit.power == self.power:
                own.append(unit)
                beside = ours
            elif unit.power in self._passive:
                continue
            else:
                rivals += 1
                beside = theirs
            for center in self._reach[unit.label]:
                beside.setdefault(center, []).append(unit)
        found["rival_units"] = rivals
        self._note_units(found, later, own)
        self._note_centers(found, later, holders, ours, theirs)
        self._note_prospects(found, later, holders, ours, theirs)
        for slice_, space in later.position.embassies.get(self.power, {}).items():
            found["favor"] += self._interest[slice_] * space.favor
        return found

    def _note_units(self, found: Features, later: Situation, own: Sequence[Unit]) -> None:
        pull = closeness = 0.0
        for unit in own:
            unit_pull, unit_closeness = self.placing(unit.kind, unit.location)
            pull += unit_pull
            closeness += unit_closeness
        found["units"], found["pull"], found["closeness"] = len(own), pull, closeness
        if self._airfields:
            ready = [unit for unit in own if unit.kind == ARMY and unit.province in self._airfields]
            found["airlifts"] = min(MOST_AIRLIFTS, len(ready))
        if later.phase.is_winter:
            found["builds"] = builds_possible(later, self.power)
            found["disbands"] = disbands_owed(later, self.power)

    def _note_centers(
        self, found: Features, later: Situation, holders: Mapping[str, str], ours: Beside, theirs: Beside
    ) -> None:
        owners, power = later.position.centers, self.power
        for center, holder in holders.items():
            vp = self._vp[center]
            if holder != power:
                found["rivals"] += vp * self._spite.get(holder, 0)
                if owners.get(center) == power:
                    found["invaded"] += vp
                continue
            found["held" if owners.get(center) == power else "taking"] += vp
            occupant = later.units.get(center)
            if occupant and occupant.neutral:
                found["blocked"] += vp
            elif center in theirs:
                found[_danger(theirs[center], len(ours.get(center, ())), occupant)] += vp
                if _can_hire(later, self._neutrals.get(center, ()), theirs[center][0], center):
                    found["exposed"] += vp

    def _note_prospects(
        self, found: Features, later: Situation, holders: Mapping[str, str], ours: Beside, theirs: Beside
    ) -> None:
        """Add the features of the centres that the power might take.

        Each unit counts towards its best prospect only.
        """
        prospects = []
        for center, attackers in ours.items():
            holder, occupant = holders.get(center), later.units.get(center)
            if holder in self.friends or (occupant and occupant.invulnerable):
                continue
            rank, feature, needed = _chance(len(attackers), theirs.get(center, ()), occupant)
            prospects.append(Prospect(rank, -self._prize(center, holder), center, feature, needed))
        busy: set[str] = set()
        for _, cost, center, feature, needed in sorted(prospects):
            free = [unit.province for unit in ours[center] if unit.province not in busy]
            if len(free) >= needed:
                busy.update(free[:needed])
                found[feature] -= cost
                if _can_hire(later, self._hirelings.get(center, ()), ours[center][0], center):
                    found["backed"] -= cost
            else:
                found["second_choice"] -= cost


def _can_hire(later: Situation, neutrals: Sequence[Unit], attacker: Unit, center: str) -> bool:
    """Return whether one of these neutral units is still there, and could be voted to support that attack."""
    for neutral in neutrals:
        if later.units.get(neutral.province) == neutral and not helping_fault(later, neutral, attacker, center):
            return True
    return False


def _strongest(units: Sequence[Unit]) -> int:
    """Count the most of these units that belong to one power."""
    if len(units) < 2:
        return len(units)
    powers = [unit.power for unit in units]
    return max(map(powers.count, powers))


def _danger(attackers: Sequence[Unit], helpers: int, garrison: Unit | None) -> str:
    """Classify the danger to one of the power's centres from the rival units beside it."""
    strength = _strongest(attackers)
    if garrison is None:
        if not helpers:
            return "open"
        return "outnumbered" if strength > helpers else "covered"
    if strength > helpers + 1:
        return "besieged"
    return "pressed" if strength > 1 else "watched"


def _chance(attackers: int, rivals: Sequence[Unit], garrison: Unit | None) -> tuple[int, str, int]:
    """Classify a centre that the power borders. Return its rank as a prospect, its feature and the units needed."""
    if garrison is None:
        resistance = _strongest(rivals)
        if not resistance:
            return 0, "free", 1
        if attackers > resistance:
            return 1, "outnumbering", resistance + 1
        return 4, "contested", 1
    if garrison.neutral:
        return (2, "minor_besieging", 2) if attackers > 1 else (3, "minor_watching", 1)
    resistance = 1 + [unit.power for unit in rivals].count(garrison.power)
    if attackers > resistance:
        return 2, "besieging", resistance + 1
    return (5, "pressing", 2) if attackers > 1 else (6, "watching", 1)

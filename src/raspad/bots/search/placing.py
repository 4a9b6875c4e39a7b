"""Rates where units stand, by their distances from the centres. It looks further ahead than `fronts` does."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import fsum
from typing import Final

from raspad.judge.situation import Situation
from raspad.model.board import Board, distances
from raspad.model.units import FLEET, WING, Unit, UnitKind

PULL_KEPT_PER_STEP: Final = 0.5
MAIN_PRIZES: Final = 3  # only so many of the most attractive centres count
FARTHEST: Final = 8  # a unit this many steps from any centre that it could take is worthless
KIND_FEATURES: Final = {FLEET: "fleets", WING: "wings"}  # what these are worth, beyond an army

# A power's presence at a centre adds up its units, each by its steps from there.
PRESENCE: Final = (1.0, 1.0, 0.5, 0.2)
OWNERS_PRESENCE: Final = 0.5  # the owner may build there
GARRISONS_PRESENCE: Final = 0.9  # at a centre that no player owns
LESSER_RIVALS_SHARE: Final = 0.4  # rivals seldom combine, so only the strongest counts in full
FULL_CONTACT: Final = 6  # the VP that two close neighbours both have within reach


@lru_cache(maxsize=4096)
def _steps_from(board: Board, kind: UnitKind, location: str) -> Sequence[tuple[str, int]]:
    """List the distance to each centre that such a unit can reach. A wing reaches only those beside it (§3.7)."""
    steps = distances(board.steps[kind], [location])
    found = []
    for center in board.vp:
        ways = [steps[berth] for berth in board.provinces[center].berths(kind) if berth in steps]
        if ways and (kind != WING or min(ways) <= 1):
            found.append((center, min(ways)))
    return sorted(found, key=lambda way: way[1])


@lru_cache(maxsize=4096)
def _presence_from(board: Board, kind: UnitKind, location: str) -> Sequence[tuple[str, float]]:
    return [(center, PRESENCE[steps]) for center, steps in _steps_from(board, kind, location) if steps < len(PRESENCE)]


def presence_of(board: Board, units: Sequence[Unit]) -> dict[str, float]:
    """Add up these units' presence at each centre."""
    found: dict[str, float] = {}
    for unit in units:
        for center, presence in _presence_from(board, unit.kind, unit.location):
            found[center] = found.get(center, 0.0) + presence
    return found


class Placing:
    """Rates one power's units. Rivals count where they stood at the start, so that each rating is made once."""

    def __init__(self, sit: Situation, power: str, rivals: Sequence[str], prizes: Mapping[str, float]) -> None:
        self._sit = sit
        self._power = power
        self._prizes = prizes
        self._homeland = {center: sit.board.vp[center] for center in sit.centers_of(power)}
        self._presence = {name: self._presence_at_start(name) for name in (power, *rivals)}
        self._opposition = self._add_up(rivals)
        self._pull_cache: dict[str, tuple[float, float]] = {}
        self._menace_cache: dict[str, float] = {}
        self._force_cache: dict[tuple[str, ...], dict[str, float]] = {}

    def _presence_at_start(self, power: str) -> dict[str, float]:
        presence = presence_of(self._sit.board, self._sit.forces(power))
        for center in self._sit.centers_of(power):
            presence[center] = presence.get(center, 0.0) + OWNERS_PRESENCE
        return presence

    def _add_up(self, rivals: Sequence[str]) -> dict[str, float]:
        strongest: dict[str, float] = {}
        total: dict[str, float] = {}
        for rival in rivals:
            for center, presence in self._presence[rival].items():
                strongest[center] = max(strongest.get(center, 0.0), presence)
                total[center] = total.get(center, 0.0) + presence
        return {center: most + LESSER_RIVALS_SHARE * (total[center] - most) for center, most in strongest.items()}

    def stake(self, rival: str, center: str) -> float:
        """Return the centre's VP, as far as the power and this rival are both present there."""
        ours, theirs = self._presence[self._power].get(center, 0.0), self._presence[rival].get(center, 0.0)
        return self._sit.board.vp[center] * min(1.0, ours) * min(1.0, theirs)

    def contact(self, rival: str) -> float:
        """Rate from 0 to 1 how much the power has to do with this rival."""
        shared = [center for center in self._presence[self._power] if center in self._presence[rival]]
        return min(1.0, fsum([self.stake(rival, center) for center in shared]) / FULL_CONTACT)

    def pull(self, kind: UnitKind, location: str) -> tuple[float, float]:
        """Rate a unit's location: the pull of the centres to take, and the nearest's closeness from 0 to 1."""
        key = kind + location
        if key not in self._pull_cache:
            ways = [way for way in _steps_from(self._sit.board, kind, location) if way[1] and way[0] in self._prizes]
            pulls = sorted([self._prizes[center] * PULL_KEPT_PER_STEP**steps for center, steps in ways])
            nearest = min(FARTHEST, ways[0][1]) if ways else FARTHEST
            self._pull_cache[key] = fsum(pulls[-MAIN_PRIZES:]), 1 - nearest / FARTHEST
        return self._pull_cache[key]

    def menace(self, rival: Unit) -> float:
        """Rate a rival unit's presence at the power's centres."""
        menace = self._menace_cache.get(rival.label)
        if menace is None:
            menace = 0.0
            for center, presence in _presence_from(self._sit.board, rival.kind, rival.location):
                menace += presence * self._homeland.get(center, 0)
            self._menace_cache[rival.label] = menace
        return menace

    def features(self, own: Sequence[Unit]) -> Mapping[str, float]:
        """Measure the power's units: what kinds they are, and how well placed."""
        key = tuple([unit.label for unit in own])
        if key not in self._force_cache:
            self._force_cache[key] = self._of_units(own) | self._sway(own)
        return self._force_cache[key]

    def _of_units(self, own: Sequence[Unit]) -> dict[str, float]:
        found = {"units": float(len(own)), "pull": 0.0, "closeness": 0.0}
        for unit in own:
            pull, closeness = self.pull(unit.kind, unit.location)
            found["pull"] += pull
            found["closeness"] += closeness
            if unit.kind in KIND_FEATURES:
                found[KIND_FEATURES[unit.kind]] = found.get(KIND_FEATURES[unit.kind], 0.0) + 1
        return found

    def _sway(self, own: Sequence[Unit]) -> dict[str, float]:
        """Share each centre's VP out between the power and its rivals, by their presence."""
        sit, presence = self._sit, presence_of(self._sit.board, own)
        over_minors = over_rivals = unguarded = 0.0
        for center, ours in presence.items():
            if center in self._prizes and center not in self._homeland:
                theirs = self._opposition.get(center, 0.0)
                if theirs and center in sit.position.centers:
                    over_rivals += sit.board.vp[center] * _share(ours, theirs)
                else:
                    over_minors += sit.board.vp[center] * _share(ours, theirs + GARRISONS_PRESENCE)
        for center, vp in self._homeland.items():
            unguarded += vp * _share(self._opposition.get(center, 0.0), presence.get(center, 0.0) + OWNERS_PRESENCE)
        return {"sway_over_minors": over_minors, "sway_over_rivals": over_rivals, "unguarded": unguarded}


def _share(one: float, other: float) -> float:
    """Return one side's share of a centre. It goes by the square, since units gain by standing together."""
    return one * one / (one * one + other * other)

"""Everything the rules need to know between two phases."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from raspad.model.errors import PositionError

MINOR = "minor"


class Phase(NamedTuple):
    year: int
    season: str  # S, F or W
    kind: str  # M movement, R retreats, A adjustments

    def __str__(self) -> str:
        return f"{self.season}{self.year}{self.kind}"

    @classmethod
    def parse(cls, text: object) -> "Phase":
        found = re.fullmatch(r"([SFW])([1-9][0-9]{0,4})([MRA])", str(text).strip().upper())
        if not found or (found[1] == "W") != (found[3] == "A"):
            raise PositionError(f"{str(text)[:40]!r} is not a phase; write one like S1992M, F1992R or W1992A")
        return cls(int(found[2]), found[1], found[3])


class Unit(NamedTuple):
    """Each minor power is its own `power`; `side` is the name that a position lists it under."""

    power: str
    kind: str
    location: str
    province: str
    side: str
    label: str
    stationary: bool = False
    invulnerable: bool = False
    neutral: bool = False


class Dislodged(NamedTuple):
    unit: Unit
    options: tuple[str, ...]


class Position(NamedTuple):
    phase: Phase
    units: Mapping[str, Unit]  # by province
    dislodged: Mapping[str, Dislodged]  # by province
    centers: Mapping[str, str]  # province to owner
    embassies: Mapping[str, Mapping[str, str]]  # power to slice to space
    built: Mapping[str, frozenset[str]]
    kicked: Mapping[str, frozenset[str]]
    retaliated: Mapping[str, frozenset[str]]
    outcome: Mapping[str, Any] | None = None
    silenced: frozenset[str] = frozenset()  # exiles whose vote the GM revoked (§5.3)

    def to_dict(self) -> dict[str, Any]:
        dislodged: dict[str, dict[str, list[str]]] = {}
        for unit, options in sorted(self.dislodged.values()):
            dislodged.setdefault(unit.side, {})[unit.label] = sorted(options)
        data = {
            "phase": str(self.phase),
            "units": _grouped((unit.side, unit.label) for unit in self.units.values()),
            "dislodged": dislodged,
            "centers": _grouped((power, center) for center, power in self.centers.items()),
            "embassies": _listed({power: spaces.values() for power, spaces in self.embassies.items()}),
            "built": _listed(self.built),
            "kicked": _listed(self.kicked),
            "retaliated": _listed(self.retaliated),
            "outcome": self.outcome and {k: v if isinstance(v, str) else list(v) for k, v in self.outcome.items()},
        }
        return {**data, "silenced": sorted(self.silenced)} if self.silenced else data


def with_member(groups: Mapping[str, frozenset[str]], key: str, member: str) -> Mapping[str, frozenset[str]]:
    return {**groups, key: groups.get(key, frozenset()) | {member}}


def _listed(groups: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    return _grouped((key, item) for key, items in groups.items() for item in items)


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for key, item in sorted(pairs):
        groups.setdefault(key, []).append(item)
    return groups

"""The geographic board: provinces, borders and what each kind of unit can reach."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from raspad.model.frozen import FrozenDict
from raspad.model.units import ARMY, FLEET, WING, UnitKind

Graph = Mapping[str, frozenset[str]]


def province_of(location: str) -> str:
    """Return the province of a location: `StP` for `StP/sc`."""
    return location.partition("/")[0] if "/" in location else location


class Terrain(StrEnum):
    INLAND = "inland"
    COAST = "coast"
    SEA = "sea"
    HYBRID = "hybrid"  # a coast where a fleet may convoy


class Passage(StrEnum):
    """Which units may cross a border. A wing uses every border."""

    ARMY = "army"
    FLEET = "fleet"
    BOTH = "both"


class Basis(StrEnum):
    """How we know of a border."""

    UNSTATED = ""
    STATED = "stated"  # the rulebook says so
    INFERRED = "inferred"  # it follows from the rulebook
    GEOGRAPHY = "geography"  # both sides are whole countries or enclosed seas
    JUDGED = "judged"  # it depends on where we drew a line
    CONFIRMED = "confirmed"  # somebody checked it against the picture
    CORRECTED = "corrected"  # a GM added it


class Province(NamedTuple):
    id: str
    name: str
    terrain: Terrain
    vp: int = 0
    oil: bool = False
    coasts: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()

    def berths(self, kind: UnitKind) -> tuple[str, ...]:
        """Return the locations in this province where a unit of this kind can stand."""
        if kind != FLEET:
            return () if self.terrain == Terrain.SEA else (self.id,)
        if self.terrain == Terrain.INLAND:
            return ()
        if self.coasts:
            return tuple(f"{self.id}/{coast}" for coast in self.coasts)
        return (self.id,)


class Border(NamedTuple):
    a: str
    b: str
    by: Passage
    crossing: bool = False
    basis: Basis = Basis.UNSTATED
    section: str = ""

    @property
    def ends(self) -> frozenset[str]:
        return frozenset((province_of(self.a), province_of(self.b)))

    @property
    def places(self) -> frozenset[str]:
        """Return the border's two ends, with their coasts."""
        return frozenset((self.a, self.b))


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    provinces: Mapping[str, Province]
    borders: tuple[Border, ...]
    steps: Mapping[UnitKind, Graph]  # the locations that a unit can move to from each location
    touch: Mapping[UnitKind, Graph]  # the same, as provinces: where it can support
    neighbours: Graph  # across a border of any kind
    vp: Mapping[str, int]  # the supply centres
    oil: frozenset[str]
    seas: frozenset[str]
    waters: frozenset[str]  # where a fleet may convoy
    judged: frozenset[str]  # provinces with a border whose basis is JUDGED

    @classmethod
    def of(cls, provinces: Iterable[Province], borders: Iterable[Border]) -> "Board":
        places, lines = tuple(provinces), tuple(borders)
        steps = FrozenDict({kind: _steps(kind, places, lines) for kind in (ARMY, FLEET, WING)})
        fleets_touch = FrozenDict({at: frozenset(map(province_of, ways)) for at, ways in steps[FLEET].items()})
        judged = [border for border in lines if border.basis == Basis.JUDGED]
        return cls(
            provinces=FrozenDict({place.id: place for place in places}),
            borders=lines,
            steps=steps,
            touch=steps.with_item(FLEET, fleets_touch),
            neighbours=steps[WING],
            vp=FrozenDict({place.id: place.vp for place in places if place.vp}),
            oil=frozenset(place.id for place in places if place.oil),
            seas=frozenset(place.id for place in places if place.terrain == Terrain.SEA),
            waters=frozenset(place.id for place in places if place.terrain in (Terrain.SEA, Terrain.HYBRID)),
            judged=frozenset(end for border in judged for end in border.ends),
        )

    def __reduce__(self) -> tuple[object, ...]:
        return Board.of, (tuple(self.provinces.values()), self.borders)

    def name(self, location: str) -> str:
        province, _, coast = location.partition("/")
        name = self.provinces[province].name
        return f"{name} ({coast})" if coast else name


def _steps(kind: UnitKind, provinces: Sequence[Province], borders: Sequence[Border]) -> Graph:
    if kind == WING:  # a wing reaches into sea provinces, though it never stands there
        locations = [province.id for province in provinces]
    else:
        locations = [at for province in provinces for at in province.berths(kind)]
    closed = {ARMY: Passage.FLEET, FLEET: Passage.ARMY}.get(kind)
    steps: dict[str, set[str]] = {at: set() for at in locations}
    for border in borders:
        if border.by == closed:
            continue
        a, b = (border.a, border.b) if kind == FLEET else (province_of(border.a), province_of(border.b))
        steps[a].add(b)
        steps[b].add(a)
    return FrozenDict({at: frozenset(ways) for at, ways in steps.items()})


def distances(graph: Mapping[str, Iterable[str]], sources: Iterable[str]) -> dict[str, int]:
    """Count the steps from the nearest source to every place that can be reached."""
    found = dict.fromkeys(sources, 0)
    queue = list(found)
    for here in queue:
        for there in graph[here]:
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found

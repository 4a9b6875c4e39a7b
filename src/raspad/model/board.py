"""The geographic board: provinces, borders and what each kind of unit can reach."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

KIND_NAMES = {"A": "army", "F": "fleet", "W": "wing", "E": "embassy"}


def province_of(location: str) -> str:
    """`StP/sc` lies in `StP`."""
    return location.partition("/")[0]


class Province(NamedTuple):
    id: str
    name: str
    terrain: str  # inland, coast, sea, or hybrid: a coast where a fleet may convoy
    vp: int = 0
    oil: bool = False
    coasts: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()

    def berths(self, kind: str) -> tuple[str, ...]:
        """The locations in this province where a unit of this kind can stand."""
        if self.terrain == ("inland" if kind == "F" else "sea"):
            return ()
        if kind == "F" and self.coasts:
            return tuple(f"{self.id}/{coast}" for coast in self.coasts)
        return (self.id,)


class Border(NamedTuple):
    a: str
    b: str
    by: str  # army, fleet or both; a wing uses every border
    crossing: bool = False
    basis: str = ""
    section: str = ""

    @property
    def ends(self) -> frozenset[str]:
        return frozenset((province_of(self.a), province_of(self.b)))


class Board:
    """`steps[kind][location]` is where a unit can move; `touch` is the same without coasts."""

    def __init__(self, provinces: Iterable[Province], borders: Iterable[Border]) -> None:
        self.provinces: Mapping[str, Province] = {p.id: p for p in provinces}
        self.borders = tuple(borders)
        steps: dict[str, dict[str, set[str]]] = {
            kind: {at: set() for p in self.provinces.values() for at in p.berths(kind)} for kind in "AF"
        }
        steps["W"] = {p: set() for p in self.provinces}
        for border in self.borders:
            for here, there in ((border.a, border.b), (border.b, border.a)):
                steps["W"][province_of(here)].add(province_of(there))
                if border.by != "fleet":
                    steps["A"][province_of(here)].add(province_of(there))
                if border.by != "army":
                    steps["F"][here].add(there)
        self.steps: Mapping[str, Mapping[str, frozenset[str]]] = {
            kind: {at: frozenset(to) for at, to in table.items()} for kind, table in steps.items()
        }
        self.touch: Mapping[str, Mapping[str, frozenset[str]]] = {
            **self.steps,
            "F": {at: frozenset(map(province_of, to)) for at, to in steps["F"].items()},
        }
        self.neighbours = self.steps["W"]
        self.vp: Mapping[str, int] = {p.id: p.vp for p in self.provinces.values() if p.vp}
        self.oil = frozenset(p.id for p in self.provinces.values() if p.oil)
        self.seas = frozenset(p.id for p in self.provinces.values() if p.terrain == "sea")
        self.waters = self.seas | {p.id for p in self.provinces.values() if p.terrain == "hybrid"}
        self.judged = frozenset(end for border in self.borders if border.basis == "judged" for end in border.ends)

    def name(self, location: str) -> str:
        province, _, coast = location.partition("/")
        return self.provinces[province].name + (f" ({coast})" if coast else "")


def distances(graph: Mapping[str, Iterable[str]], sources: Iterable[str]) -> dict[str, int]:
    """Steps from the nearest source to every place that can be reached."""
    found = dict.fromkeys(sources, 0)
    queue = list(found)
    for here in queue:
        for there in graph[here]:
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found

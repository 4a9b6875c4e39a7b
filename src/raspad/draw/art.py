"""Where everything sits on a variant's picture: from its outlines, or else from a generated diagram."""

import json
import math
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from raspad.draw import style
from raspad.draw.diagram import diagram
from raspad.draw.svg import Point
from raspad.model.board import province_of
from raspad.model.variant import Variant
from raspad.variants.folder import BUILT_IN, HOME

Edge = tuple[Point, Point]


def rings(path: str) -> list[list[Point]]:
    split = ([point.partition(",") for point in ring.rstrip("Z").split()] for ring in path.split("M")[1:])
    return [[(float(x), float(y)) for x, _, y in ring] for ring in split]


def shared_edges(paths: Mapping[str, str]) -> dict[frozenset[str], list[Edge]]:
    """The borders that a picture really has. Neighbouring outlines share their points exactly."""
    owners: dict[frozenset[Point], str] = {}
    shared: dict[frozenset[str], list[Edge]] = {}
    for id_, path in paths.items():
        for ring in rings(path):
            for edge in zip(ring, [*ring[1:], ring[0]], strict=True):
                if (other := owners.setdefault(frozenset(edge), id_)) != id_:
                    shared.setdefault(frozenset((id_, other)), []).append(edge)
    return shared


class Art:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.size: Point = tuple(data["size"])
        self.provinces: Mapping[str, Mapping[str, Any]] = data["provinces"]
        self.scenery: Mapping[str, str] = data.get("scenery", {})
        self.canals: Mapping[str, str] = data.get("canals", {})
        self.coasts: Mapping[str, Sequence[float]] = data.get("coasts", {})
        self.crossings = {frozenset(key.split("-")): line for key, line in data.get("crossings", {}).items()}
        self.is_diagram = "diagram" in data

    @cached_property
    def edges(self) -> dict[frozenset[str], list[Edge]]:
        return shared_edges({id_: entry["path"] for id_, entry in self.provinces.items()})

    def spot(self, location: str) -> Point:
        """Where a unit stands."""
        entry = self.provinces[province_of(location)]
        x, y = self.coasts.get(location) or entry.get("unit") or entry["anchor"]
        return x, y

    def radius(self, location: str) -> float:
        if location in self.coasts:
            return style.COAST_RADIUS
        return style.unit_radius(self.provinces[province_of(location)]["room"])

    def part(self, id_: str, name: str) -> Point:
        """Where a province's `code` or centre `mark` goes; without a layout, below and above its unit."""
        x, y = self.spot(id_)
        reach = self.radius(id_)
        x, y = self.provinces[id_].get(name) or (x, y + reach + 24 if name == "code" else y - reach - 15)
        return x, y

    def gap(self, a: str, b: str) -> Edge:
        """The shortest way from one outline to another."""
        ours, theirs = ([p for ring in rings(self.provinces[id_]["path"]) for p in ring[::3]] for id_ in (a, b))
        return min(((p, q) for p in ours for q in theirs), key=lambda edge: math.dist(*edge))


@lru_cache(maxsize=8)
def _bundled(name: str) -> Art:
    return Art(json.loads((HOME / name / "outlines.json").read_text(encoding="utf-8")))


@lru_cache(maxsize=32)
def art_for(variant: Variant) -> Art:
    outlines = variant.data.get("outlines")
    art = (
        _bundled(outlines)
        if outlines in BUILT_IN.values()
        else Art(outlines)
        if outlines and isinstance(outlines, dict)
        else None
    )
    if art and art.provinces.keys() == variant.board.provinces.keys():
        return art
    return Art(diagram(variant.board))

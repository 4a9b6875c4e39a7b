"""Parses lines in the judge's own notation, which is nearly all that programs send."""

import re
from functools import lru_cache
from typing import Final

from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, Support, Waive
from raspad.model.units import EMBASSY, UnitKind
from raspad.model.variant import Variant
from raspad.notation.lexicon import lexicon

MOST_CACHED: Final = 50_000
LONGEST_CACHED: Final = 80

_PLACE = r"[A-Z0-9]+(?:/[NSEW]C)?"
_UNIT_ORDER: Final = re.compile(
    rf"(?:(?P<points>[1-9]): )?(?P<letter>[AFWE]) (?P<here>{_PLACE}) (?:"
    r"(?P<lone_verb>[HDB])"
    rf"|- (?P<path>(?:[A-Z]+ - )*)(?P<to>{_PLACE})(?P<via> VIA(?: CONVOY)?)?"
    rf"|(?P<aid>[SC]) (?:[AFW] |(?P<owner>[A-Z]{{2,}}) )?(?P<origin>{_PLACE})(?: - (?P<target>{_PLACE}))?"
    rf"|R (?P<retreat>{_PLACE})"
    r")"
)
_ADJUSTMENT: Final = re.compile(rf"(?P<verb>BUILD|DISBAND) (?P<letter>[AFW]) (?P<here>{_PLACE})")
_KINDS: Final = {kind.value: kind for kind in UnitKind}  # quicker than calling the enum


class CanonicalLine:
    __slots__ = ("kind", "order", "points")

    def __init__(self, order: Order, kind: UnitKind | None, points: int) -> None:
        self.order: Final = order
        self.kind: Final = kind  # as the line has it
        self.points: Final = points


class CanonicalLineCache(dict[str, CanonicalLine | None]):
    """Maps a line to its order, or to None if it needs the lenient reader. A hit is one look-up in a dict."""

    def __init__(self, variant: Variant) -> None:
        names = lexicon(variant)
        self._spaces = {name.upper(): space for name, space in names.spaces.items()}
        self._players = {player.upper(): player for player in variant.players}
        self._locations: dict[str, str] = {}
        for name, province in names.exact.items():
            self._locations[name.upper()] = province
            for coast in variant.board.provinces[province].coasts:
                self._locations[f"{name}/{coast}".upper()] = f"{province}/{coast}"

    def __missing__(self, line: str) -> CanonicalLine | None:
        if len(line) > LONGEST_CACHED or not line.isascii():
            return None
        try:
            parsed = self._parse(line.upper())
        except KeyError:  # a name that is not exactly a place
            parsed = None
        if len(self) >= MOST_CACHED:
            self.clear()
        self[line] = parsed
        return parsed

    def _parse(self, line: str) -> CanonicalLine | None:
        if found := _UNIT_ORDER.fullmatch(line):
            return self._unit_order(found)
        if found := _ADJUSTMENT.fullmatch(line):
            return self._adjustment(found)
        return CanonicalLine(Waive(), None, 0) if line == "WAIVE" else None

    def _unit_order(self, found: re.Match[str]) -> CanonicalLine | None:
        """`A WAR - PRA`, `2: A AUS S A WAR - PRA`, `E N1Q H`."""
        points, letter, here, lone_verb, path, to, via, aid, owner, origin, target, retreat = found.groups()
        kind = _KINDS[letter]
        places: dict[str, Space] | dict[str, str] = self._spaces if kind is EMBASSY else self._locations
        at = province_of(places[here])
        order: Order
        if to:
            links = tuple([places[link] for link in path.removesuffix(" - ").split(" - ")]) if path else ()
            order = Move(at, places[to], links, bool(via))
        elif owner:  # only an embassy in a Perimeter is named by its owner (§11.5.2)
            if kind is not EMBASSY or aid != "S" or not self._spaces[origin].is_perimeter:
                return None
            order = Support(at, places[origin], places[target] if target else None, self._players[owner])
        elif aid == "S":
            order = Support(at, province_of(places[origin]), places[target] if target else None)
        elif aid == "C" and target:
            order = Convoy(at, province_of(places[origin]), province_of(places[target]))
        elif retreat:
            order = Retreat(at, places[retreat])
        elif lone_verb == "H":
            order = Hold(at)
        elif lone_verb == "D":
            order = Disband(at)
        elif lone_verb == "B":
            order = Build(kind, places[here])
        else:
            return None
        return CanonicalLine(order, kind, int(points) if points else 0)

    def _adjustment(self, found: re.Match[str]) -> CanonicalLine:
        """`BUILD F STP/NC`, `DISBAND A WAR`."""
        kind = _KINDS[found["letter"]]
        at = self._locations[found["here"]]
        order = Build(kind, at) if found["verb"] == "BUILD" else Disband(province_of(at))
        return CanonicalLine(order, kind, 0)


@lru_cache(maxsize=32)
def line_cache(variant: Variant) -> CanonicalLineCache:
    return CanonicalLineCache(variant)

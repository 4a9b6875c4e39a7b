"""A short cut for lines in the judge's own notation, which is nearly all that programs send."""

import re
from functools import lru_cache
from typing import NamedTuple

from raspad.model.board import province_of
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, Support, Waive
from raspad.model.variant import Variant
from raspad.notation.lexicon import lexicon

_P = r"([A-Z0-9]+(?:/[NSEW]C)?)"
_ORDER = re.compile(
    rf"(?:([1-9]): )?([AFWE]) {_P} (?:([HDB])|- ((?:[A-Z]+ - )*){_P}( VIA(?: CONVOY)?)?"
    rf"|([SC]) (?:[AFW] )?{_P}(?: - {_P})?|R {_P})"
)
_ADJUSTMENT = re.compile(rf"(BUILD|DISBAND) ([AFW]) {_P}")
REMEMBERED = 50_000


class Parsed(NamedTuple):
    order: Order
    kind: str
    points: int


class StrictLines(dict[str, Parsed | None]):
    """Maps a line to its order, or to None if it needs the full grammar. It remembers what it has read."""

    def __init__(self, variant: Variant) -> None:
        names = lexicon(variant)
        self._places = {name.upper(): id_ for name, id_ in (*names.spaces.items(), *names.exact.items())}
        for name, id_ in list(self._places.items()):
            for coast in variant.board.provinces[id_].coasts if id_ in variant.board.provinces else ():
                self._places[f"{name}/{coast.upper()}"] = f"{id_}/{coast}"

    def __missing__(self, line: str) -> Parsed | None:
        if len(line) > 80 or not line.isascii():
            return None
        try:
            parsed = self._parse(line.upper())
        except KeyError:
            parsed = None
        if len(self) >= REMEMBERED:
            self.clear()
        self[line] = parsed
        return parsed

    def _parse(self, line: str) -> Parsed | None:
        places = self._places
        order: Order
        found = _ORDER.fullmatch(line)
        if found is None:
            if found := _ADJUSTMENT.fullmatch(line):
                at = places[found[3]]
                return Parsed(Build(found[2], at) if found[1] == "BUILD" else Disband(province_of(at)), found[2], 0)
            return Parsed(Waive(), "", 0) if line == "WAIVE" else None
        points, kind, here, bare, path, to, via, verb, origin, target, retreat = found.groups()
        at = province_of(places[here])
        named = [at]
        if to:
            links = tuple([places[link] for link in path.split(" - ")[:-1]]) if path else ()
            order = Move(at, places[to], links, bool(via))
            named += (order.to, *links)
        elif verb == "S":
            order = Support(at, province_of(places[origin]), places[target] if target else None)
            named += (order.origin, order.target)
        elif verb and target:
            order = Convoy(at, province_of(places[origin]), province_of(places[target]))
            named += (order.origin, order.target)
        elif retreat:
            order = Retreat(at, places[retreat])
            named.append(order.to)
        elif bare:
            order = Hold(at) if bare == "H" else Disband(at) if bare == "D" else Build(kind, places[here])
        else:
            return None
        for place in named:
            if place[1].isdigit() != (kind == "E"):
                return None
        return Parsed(order, kind, int(points or 0))


@lru_cache(maxsize=32)
def strict_lines(variant: Variant) -> StrictLines:
    return StrictLines(variant)

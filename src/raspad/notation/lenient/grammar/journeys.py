"""Where a unit is going, and by what route."""

from collections.abc import Iterator
from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.places import TypedPlace, read_place
from raspad.notation.lenient.grammar.units import TypedUnit, read_units

LONGEST_PATH = 24
FARTHEST_FROM = 8  # tokens, from the start of `to Poznan from Warsaw` to its "from"

_BY_CONVOY = ("convoy", "c", "sea", "", ")", ",", ";")  # `via convoy`, or `via` with nothing after it
_BETWEEN_LINKS = ("-", ",", "and", "&", "/", "then", "+")


class Journey(NamedTuple):
    path: tuple[TypedPlace, ...]
    destination: TypedPlace
    via_convoy: bool
    end: int


class _Via(NamedTuple):
    end: int
    path: tuple[TypedPlace, ...] = ()
    by_convoy: bool = False


def read_journey(line: TokenCursor, start: int) -> Journey | None:
    """Read a route: `- Pra`, `moves to Prague`, `- Asw - Khm`, `- Khm via Asw`, `- Bel by convoy`."""
    before = _via(line, line.skip(start, v.MOVE))
    at = line.skip(before.end, v.TO)
    if line.key(at - 1) in v.MOVE and line.key(at) in ("on", "against"):  # `attack on Burgundy`
        at += 1
    first = read_place(line, at)
    if first is None:
        return None
    if at == start and not first.is_exact:  # `War Pra` needs no dash, but a guess does
        return None
    *links, destination = _stops(line, first)
    after = _via(line, destination.end)
    path = (*before.path, *links, *after.path)
    return Journey(path, destination, before.by_convoy or after.by_convoy, after.end)


def read_backwards(line: TokenCursor, at: int) -> Iterator[tuple[TypedUnit, TypedPlace]]:
    """The unit and its destination in `to Poznan from Warsaw`, or in the `Poznan with Warsaw` after "attack"."""
    links = {"from", "with"} if line.key(at - 1) == "attack" else {"from"}
    if links.isdisjoint(line.keys[at : at + FARTHEST_FROM]):
        return
    destination = read_place(line, line.skip(at, "to into on"))
    if destination and line.key(destination.end) in links:
        for unit in read_units(line, destination.end + 1):
            yield unit, destination


def _stops(line: TokenCursor, first: TypedPlace) -> list[TypedPlace]:
    """Read the places of a route, such as `Asw - Khm`."""
    stops = [first]
    while line.key(stops[-1].end) in v.TO and len(stops) < LONGEST_PATH:
        place = read_place(line, stops[-1].end + 1)
        if place is None:
            break
        stops.append(place)
    return stops


def _via(line: TokenCursor, start: int) -> _Via:
    """Read `via Asw`, `by convoy`, `(convoyed by F Nth)` or `via land`. With none, it ends where it starts."""
    if line.keys[start : start + 3] == ["(", "convoy", ")"]:
        return _Via(start + 3, by_convoy=True)
    at = line.skip(start, "( ,")
    if line.key(at) not in v.VIA:
        return _Via(start)
    at = line.skip(at + 1, "by via")
    if line.key(at) == "land":
        return _Via(line.skip(at + 1, ")"))
    after_convoy = line.skip(at, "convoy c sea")
    if path := _links(line, line.skip(after_convoy, "via by through : (", "way", "of")):
        return _Via(line.skip(path[-1].end, ")"), path)
    if line.key(at) in _BY_CONVOY:
        return _Via(line.skip(after_convoy, ")"), by_convoy=True)
    return _Via(start)


def _links(line: TokenCursor, at: int) -> tuple[TypedPlace, ...]:
    """Read the convoying units, such as `Nth, Eng and F Mid`."""
    path: list[TypedPlace] = []
    joiner = ""
    while len(path) < LONGEST_PATH and (link := next(read_units(line, at), None)):
        following = line.key(link.end)
        if path and _starts_next_order(joiner, following):
            break
        path.append(link.place)
        if following not in _BETWEEN_LINKS:
            break
        joiner = following
        at = line.skip(link.end + 1, "and")
    return tuple(path)


def _starts_next_order(before: str, after: str) -> bool:
    """In `via Nth, Eng holds`, the words on either side of Eng show that it is no link."""
    return before != "-" and after in v.VERBS

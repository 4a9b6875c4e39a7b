"""A typed unit: its place, and perhaps its kind and its owner."""

from collections.abc import Iterator
from typing import NamedTuple

from raspad.model.units import UnitKind
from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.places import TypedPlace, read_place


class TypedUnit(NamedTuple):
    place: TypedPlace
    kind: UnitKind | None = None
    owner: str | None = None

    @property
    def end(self) -> int:
        return self.place.end


def read_units(line: TokenCursor, at: int) -> Iterator[TypedUnit]:
    """Each way to read a unit here: `War`, `A War`, `A(War)`, `the Polish army in Warsaw`, `IR U0z`, `NATO`."""
    yield from _with_kind(line, at, owner=None)
    if place := read_place(line, at):
        yield TypedUnit(place)
    start = _after_articles(line, at)
    if start > at:
        yield from _after_introduction(line, start, owner=None)
    if named := line.power(start):
        is_player = line.power(start, players=True) is not None
        after = named.end if is_player else line.skip(named.end, ":")  # `India: B0z - B1t`
        yield from _after_introduction(line, after, owner=named.power)
        if start not in line.places:
            yield TypedUnit(TypedPlace(start, named.end, power=named.power))
    elif _is_nationality(line, start):
        yield from _after_introduction(line, start + 1, owner=None)


def _after_articles(line: TokenCursor, at: int) -> int:
    """Return the token after the articles in `my own army`, `a new fleet`."""
    if _is_indefinite_article(line, at):
        at += 1
    return line.skip(at, v.ARTICLES, v.ARTICLES)


def _is_indefinite_article(line: TokenCursor, at: int) -> bool:
    """The `a` of `a fleet` or `a new army`, which is no unit's letter."""
    following = line.key(at + 1)
    is_kind_in_full = following in v.KINDS and len(following) > 1
    return line.key(at) == "a" and (following == "new" or is_kind_in_full)


def _is_nationality(line: TokenCursor, at: int) -> bool:
    """Whether it is like `Polish army`."""
    return line.key(at + 1) in v.KINDS and line.names.is_nationality(line.key(at))


def _after_introduction(line: TokenCursor, at: int, owner: str | None) -> Iterator[TypedUnit]:
    """What follows `my`, `Polish` or `Poland's`: `army in Warsaw`, or just `in Warsaw`."""
    yield from _with_kind(line, at, owner)
    if place := read_place(line, line.skip(at, "in at")):
        yield TypedUnit(place, owner=owner)


def _with_kind(line: TokenCursor, at: int, owner: str | None) -> Iterator[TypedUnit]:
    """Read `A War`, `A. War`, `army in Warsaw`, `A(War)`, `E IR U0z`."""
    kind = v.KINDS.get(line.key(at))
    if kind is None:
        return
    start = line.skip(at + 1, ".", "in at on from", "(")
    named = line.power(start)
    if named and (place := read_place(line, named.end)):
        yield TypedUnit(place, kind, named.power)
    if place := read_place(line, start):
        if line.key(start - 1) == "(":
            place = place._replace(end=line.skip(place.end, ")"))
        yield TypedUnit(place, kind, owner)

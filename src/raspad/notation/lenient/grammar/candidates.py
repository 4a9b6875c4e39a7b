"""Every order that a parsed order's names could add up to."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from raspad.model.board import Board, province_of
from raspad.model.favor_map import Space
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, StandBy, Support, Waive
from raspad.model.position import Position
from raspad.model.units import EMBASSY
from raspad.notation.lenient.grammar.parsed import ParsedOrder, Verb
from raspad.notation.lenient.grammar.places import OwnEmbassy, SomePerimeter, TypedPlace
from raspad.notation.lenient.grammar.units import TypedUnit


class CandidateOrder(NamedTuple):
    order: Order
    places: tuple[str, ...] = ()  # what it takes each of the parsed order's places for


def candidates(parsed: ParsedOrder, board: Board, position: Position) -> Iterator[CandidateOrder]:
    if parsed.verb == Verb.WAIVE:
        yield CandidateOrder(Waive())
    elif parsed.verb == Verb.STAND_BY:
        yield CandidateOrder(StandBy())
    elif parsed.unit is None:
        yield from _for_any_dislodged(parsed, board, position)
    else:
        for places in _resolved_places(parsed, parsed.unit, board, position):
            for order in _orders(parsed, parsed.unit, places, position):
                yield CandidateOrder(order, places)


def _for_any_dislodged(parsed: ParsedOrder, board: Board, position: Position) -> Iterator[CandidateOrder]:
    """Yield the order for each dislodged unit, as none is named in `Retreat to Lviv`, `Disband`."""
    for at in position.dislodged:
        if parsed.destination is None:
            yield CandidateOrder(Disband(at))
        else:
            for to in locations_of(board, parsed.destination):
                yield CandidateOrder(Retreat(at, to), (to,))


def _resolved_places(
    parsed: ParsedOrder, unit: TypedUnit, board: Board, position: Position
) -> Iterator[tuple[str, ...]]:
    """An order lies wholly on the Favor Map or wholly on the board."""
    on_favor_map = _on_favor_map(parsed.places, position) if _may_be_embassy(unit, position) else None
    if on_favor_map is not None:
        yield from on_favor_map
        if unit.kind == EMBASSY:
            return
    locations = [locations_of(board, place) for place in parsed.places]
    yield from product(*locations)


def _may_be_embassy(unit: TypedUnit, position: Position) -> bool:
    """Whether the unit may be an embassy: `E Bir`, `N1q`, or in Winter `Bir`, as a slip for B1r."""
    if unit.kind == EMBASSY or not unit.place.provinces:
        return True
    return unit.kind is None and position.phase.is_winter


def _on_favor_map(places: Sequence[TypedPlace], position: Position) -> list[tuple[Space, ...]] | None:
    """The spaces that these places may be, or None if any of them is not on the Favor Map."""
    own = places[0].space
    if not isinstance(own, Space | OwnEmbassy):
        return None
    others = []
    for place in places[1:]:
        if isinstance(place.space, SomePerimeter):
            others.append(Space.perimeter(own.slice))
        elif isinstance(place.space, Space):
            others.append(place.space)
        else:
            return None
    starts = [own] if isinstance(own, Space) else _embassies_in(position, own.slice)
    return [(at, *others) for at in starts]


def _embassies_in(position: Position, slice_: str) -> list[Space]:
    """Everyone's: the judge knows which is the writer's."""
    return sorted({Space(held[slice_]) for held in position.embassies.values() if slice_ in held})


def locations_of(board: Board, place: TypedPlace) -> list[str]:
    """The provinces that it may be, each with the typed coast if it has that coast."""
    locations = []
    for province in place.provinces:
        has_coast = place.coast in board.provinces[province].coasts
        locations.append(f"{province}/{place.coast}" if has_coast else province)
    return locations


def _orders(parsed: ParsedOrder, unit: TypedUnit, places: Sequence[str], position: Position) -> list[Order]:
    location, destination = places[0], places[-1]
    at, *others = map(province_of, places)
    build = Build(unit.kind or "", location)
    match parsed.verb:
        case Verb.HOLD:
            return [Hold(at)]
        case Verb.MOVE:
            return [Move(at, destination, tuple(others[:-1]), parsed.via_convoy)]
        case Verb.SUPPORT:
            owner = parsed.helped.owner if parsed.helped and isinstance(at, Space) else None
            return [Support(at, others[0], destination if parsed.destination else None, owner)]
        case Verb.CONVOY:
            return [Convoy(at, others[0], province_of(destination))]
        case Verb.RETREAT:
            return [Retreat(at, destination)]
        case Verb.DISBAND:
            return [Disband(at)]
        case Verb.BUILD:
            return [build]
        case Verb.NONE if position.phase.is_winter and not isinstance(at, Space):
            return [build]  # `A War` alone, as the classic rulebook writes it
    return []

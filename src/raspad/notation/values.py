"""Takes orders that a program gives as values. Only their names are looked up; no order is written out and read."""

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.lines import Fault, FaultKind, Line
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, Support, Waive
from raspad.model.phase import Phase, PhaseKind
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.model.vote import Vote
from raspad.notation.canonical.write import write
from raspad.notation.lenient.grammar.candidates import locations_of
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.meaning import MOST_CANDIDATES, MOST_SHOWN
from raspad.notation.lenient.grammar.units import read_units
from raspad.notation.lexicon import lexicon
from raspad.notation.notes import notes_on
from raspad.notation.tokens import words_of
from raspad.notation.vocabulary import KINDS

MOST_POINTS = 999
LONGEST_NAME = 80
MOST_NAMES = 26

Vet = Callable[[str, Order, int, PhaseKind | None], Order | Fault]


class _UnclearError(Exception):
    """A value names something that is not on the board."""


class _NamedPlace(NamedTuple):
    place: str
    note: str = ""  # if it took a guess


def take_value(number: int, value: Order | Vote, power: str, variant: Variant, position: Position, vet: Vet) -> Line:
    """The value as a line of a read-back. Its text is only a label."""
    try:
        order, points = _order_and_points(value)
        guesses = _readings(variant, order)
    except _UnclearError as error:
        return Line(number, write(value, position), power, None, fault=Fault(str(error), kind=FaultKind.UNREADABLE))
    later = None if points else _later_phase(next(iter(guesses)), position.phase)
    verdicts = {reading: vet(power, reading, points, later) for reading in guesses}
    legal = {verdict: reading for reading, verdict in verdicts.items() if not isinstance(verdict, Fault)}
    if len(legal) == 1:
        meant, given = legal.popitem()
        label = write(Vote(points, meant) if points else meant, position)
        notes = guesses[given] + notes_on(given, meant)
        return Line(number, label, power, meant, points, notes=notes, ranked_for=later)
    if len(verdicts) > 1:
        choices = " or ".join(write(reading, position) for reading in list(legal or verdicts)[:MOST_SHOWN])
        fault = Fault(f"it could mean {choices}", kind=FaultKind.AMBIGUOUS)
        return Line(number, write(value, position), power, None, points, fault)
    given, verdict = verdicts.popitem()
    assert isinstance(verdict, Fault)
    if points and verdict.stray and given.at and not isinstance(vet(power, given, 0, None), Fault):
        own = take_value(number, order, power, variant, position, vet)
        return own._replace(notes=(*own.notes, "your own unit needs no points"))
    label = write(Vote(points, given) if points else given, position)
    return Line(number, label, power, None if verdict.stray else given, points, verdict)


def _later_phase(order: Order, now: Phase) -> PhaseKind | None:
    """The phase that a value is sent ahead for, if it can be for no earlier one."""
    if isinstance(order, Retreat) and now.is_movement:
        return PhaseKind.RETREATS
    if not now.is_winter and (isinstance(order, Build | Waive) or isinstance(order.at, Space)):
        return PhaseKind.ADJUSTMENTS
    return None


def _order_and_points(value: Order | Vote) -> tuple[Order, int]:
    if not isinstance(value, Vote):
        return value, 0
    if not isinstance(value.order, Order):
        raise _UnclearError("a vote must be for an order")
    points = str(value.points)
    if points not in map(str, range(1, MOST_POINTS + 1)):
        raise _UnclearError(f"points must be a whole number from 1 to {MOST_POINTS}, not {points[:12]}")
    return value.order, int(points)


def _readings(variant: Variant, order: Order) -> dict[Order, tuple[str, ...]]:
    """The order with ids for its names, and a note of each guess: once, unless a name could mean several places."""
    names = _names_in(order)
    if len(names) > MOST_NAMES:
        raise _UnclearError(f"an order may name at most {MOST_NAMES} places")
    options = [_meanings(variant, name) for name in names]
    if prod(map(len, options)) > MOST_CANDIDATES:
        raise _UnclearError("too many of its names could mean several places; use the provinces' codes")
    readings = {}
    for way in product(*options):
        places = [named.place for named in way]
        if len({isinstance(place, Space) for place in places}) < 2:
            readings[_with_places(variant, order, places)] = tuple(named.note for named in way if named.note)
    if not readings:
        raise _UnclearError("this mixes provinces with Favor Map spaces")
    return readings


def _names_in(order: Order) -> list[str]:
    """The unit's place first, and any destination last."""
    match order:
        case Hold(at) | Disband(at) | Build(_, at):
            return [at]
        case Retreat(at, to):
            return [at, to]
        case Move(at, to, path):
            return [at, *path, to] if path else [at, to]
        case Support(at, origin, to):
            return [at, origin, to] if to else [at, origin]
        case Convoy(at, origin, target):
            return [at, origin, target]
    return []


def _with_places(variant: Variant, order: Order, places: Sequence[str]) -> Order:
    """The order with these places in the stead of `_names_in`. Only a destination keeps its coast."""
    provinces = [province_of(place) for place in places]
    match order:
        case Hold():
            return Hold(provinces[0])
        case Disband():
            return Disband(provinces[0])
        case Build(kind):
            return Build(_kind(kind), places[0])
        case Retreat():
            return Retreat(provinces[0], places[-1])
        case Move():
            return Move(provinces[0], places[-1], tuple(provinces[1:-1]), bool(order.via_convoy))
        case Support():
            return Support(provinces[0], provinces[1], places[-1] if order.to else None, _owner(variant, order.owner))
        case Convoy():
            return Convoy(provinces[0], provinces[1], provinces[2])
    return order


def _meanings(variant: Variant, name: str) -> list[_NamedPlace]:
    """`War`, `Warsaw`, `A War`, `Spain (north coast)` or `N1q`."""
    if name in variant.board.provinces:
        return [_NamedPlace(name)]
    line = TokenCursor(lexicon(variant), str(name)[:LONGEST_NAME])
    whole = [unit.place for unit in read_units(line, 0) if unit.end == line.end]
    if not whole:
        raise _UnclearError(f"{str(name)[:40]!r} is not a place on this board")
    place = min(whole, key=lambda place: place.looseness)
    if isinstance(place.space, Space):
        return [_NamedPlace(place.space)]
    meanings = []
    for location in locations_of(variant.board, place):
        note = "" if place.is_exact else f"read '{name}' as {variant.board.name(location)}"
        meanings.append(_NamedPlace(location, note))
    return meanings


def _kind(name: str) -> str:
    if not name:
        return ""
    if str(name).casefold() not in KINDS:
        raise _UnclearError(f"{str(name)[:40]!r} is not a kind of unit")
    return KINDS[str(name).casefold()]


def _owner(variant: Variant, name: str | None) -> str | None:
    if not name:
        return None
    named = lexicon(variant).power(words_of(str(name)[:LONGEST_NAME]), 0)
    if named is None:
        raise _UnclearError(f"{str(name)[:40]!r} is not a power")
    return named.power

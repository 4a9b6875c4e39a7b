"""Takes orders that a program gives as values. Only their names are looked up; no order is written out and read."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.lines import Fault, FaultKind, Line
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, Support, Vote
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.notation.canonical.write import write
from raspad.notation.lexicon import lexicon
from raspad.notation.notes import notes_on
from raspad.notation.tokens import words_of
from raspad.notation.vocabulary import KINDS

MOST_POINTS = 999
LONGEST_NAME = 80
LONGEST_PATH = 24
_COASTS = ("nc", "sc", "ec", "wc")

Vet = Callable[[str, Order, int], Order | Fault]


class _UnclearError(Exception):
    """A value names something that is not on the board."""


def take_value(number: int, value: Order | Vote, power: str, variant: Variant, position: Position, vet: Vet) -> Line:
    """The value as a line of a read-back. Its text is only a label."""
    try:
        order, points = _order_and_points(value)
        verdicts = {reading: vet(power, reading, points) for reading in _readings(variant, order)}
    except _UnclearError as error:
        fault = Fault(str(error), kind=FaultKind.UNREADABLE)
        return Line(number, write(value, position), power, None, fault=fault)
    legal = {verdict: reading for reading, verdict in verdicts.items() if not isinstance(verdict, Fault)}
    if len(legal) == 1:
        ((meant, given),) = legal.items()
        label = write(Vote(points, meant) if points else meant, position)
        return Line(number, label, power, meant, points, notes=notes_on(given, meant))
    if len(verdicts) > 1:
        choices = " or ".join(write(reading, position) for reading in list(legal or verdicts)[:8])
        fault = Fault(f"it could mean {choices}", kind=FaultKind.AMBIGUOUS)
        return Line(number, write(value, position), power, None, points, fault)
    ((given, verdict),) = verdicts.items()
    assert isinstance(verdict, Fault)
    if points and verdict.stray and given.at and not isinstance(vet(power, given, 0), Fault):
        own = take_value(number, given, power, variant, position, vet)
        return own._replace(notes=(*own.notes, "your own unit needs no points"))
    label = write(Vote(points, given) if points else given, position)
    return Line(number, label, power, None if verdict.stray else given, points, verdict)


def _order_and_points(value: Order | Vote) -> tuple[Order, int]:
    if not isinstance(value, Vote):
        return value, 0
    assert not isinstance(value.order, str), "a vote for text is text"
    points = str(value.points)
    if not re.fullmatch("[0-9]{1,3}", points) or not 1 <= int(points) <= MOST_POINTS:
        raise _UnclearError(f"points must be a whole number from 1 to {MOST_POINTS}, not {points[:12]}")
    return value.order, int(points)


def _readings(variant: Variant, order: Order) -> Iterator[Order]:
    """The order with ids for its names: once, unless a name could mean several places."""
    match order:
        case Hold(at):
            yield from (Hold(province_of(here)) for (here,) in _places(variant, at))
        case Disband(at):
            yield from (Disband(province_of(here)) for (here,) in _places(variant, at))
        case Build(kind, at):
            yield from (Build(_kind(kind), here) for (here,) in _places(variant, at))
        case Retreat(at, to):
            yield from (Retreat(province_of(here), there) for here, there in _places(variant, at, to))
        case Move(at, to, path, via_convoy):
            for here, there, *links in _places(variant, at, to, *(path or ())):
                yield Move(province_of(here), there, tuple(map(province_of, links)), bool(via_convoy))
        case Support(at, origin, to, owner):
            whose = _player(variant, owner)
            for here, helped, *aim in _places(variant, at, origin, *([to] if to else [])):
                yield Support(province_of(here), province_of(helped), aim[0] if aim else None, whose)
        case Convoy(at, origin, target):
            for here, army, there in _places(variant, at, origin, target):
                yield Convoy(province_of(here), province_of(army), province_of(there))
        case _:
            yield order


def _places(variant: Variant, *names: str) -> list[tuple[str, ...]]:
    """Each way of taking these names, all on the board or all on the Favor Map."""
    if all(name in variant.board.provinces for name in names):
        return [names]
    if len(names) > LONGEST_PATH:
        raise _UnclearError(f"an order may name at most {LONGEST_PATH} places")
    options = [_meanings(variant, str(name)) for name in names]
    if sum(len(meanings) > 1 for meanings in options) > 3:
        raise _UnclearError("too many of its names could mean several places; use the provinces' codes")
    ways = [way for way in product(*options) if len({isinstance(place, Space) for place in way}) == 1]
    if not ways:
        raise _UnclearError("this mixes provinces with Favor Map spaces")
    return ways


def _meanings(variant: Variant, name: str) -> Sequence[str]:
    """`War`, `Warsaw`, `A War`, `Spa/nc` or `N1q`."""
    names, words = lexicon(variant), list(words_of(name[:LONGEST_NAME]))
    if len(words) > 1 and words[0] in KINDS:
        words.pop(0)
    coast = words.pop() if len(words) > 1 and words[-1] in _COASTS else ""
    if len(words) == 1 and (space := names.space(words[0])):
        return [Space(space)]
    match = names.province(words, 0)
    if match is None or match.end < len(words):
        raise _UnclearError(f"{name[:40]!r} is not a place on this board")
    provinces = variant.board.provinces
    return [f"{id_}/{coast}" if coast in provinces[id_].coasts else id_ for id_ in match.options]


def _kind(name: str) -> str:
    if name and str(name).casefold() not in KINDS:
        raise _UnclearError(f"{str(name)[:40]!r} is not a kind of unit")
    return KINDS[str(name).casefold()] if name else ""


def _player(variant: Variant, name: str | None) -> str | None:
    if not name:
        return None
    named = lexicon(variant).power(words_of(str(name)[:LONGEST_NAME]), 0)
    if named is None:
        raise _UnclearError(f"{str(name)[:40]!r} is not a power")
    return named[0]

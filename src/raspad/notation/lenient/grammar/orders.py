"""The grammar of one order. It knows names, but nothing of the position, so it gives every reading that fits."""

from collections.abc import Iterator

from raspad.model.favor_map import Space
from raspad.model.units import EMBASSY
from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.actions import read_actions
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.journeys import read_backwards
from raspad.notation.lenient.grammar.parsed import ParsedOrder, Verb
from raspad.notation.lenient.grammar.places import OwnEmbassy, TypedPlace, read_place
from raspad.notation.lenient.grammar.units import TypedUnit, read_units

_LEADING_VERBS = (v.BUILD | v.DISBAND | v.HOLD | v.MOVE | v.RETREAT) - {"-"}
_OTHERS = v.word_set("other others else rest")
_COUNTS = frozenset("123456789")


def parse_orders(line: TokenCursor, at: int) -> list[ParsedOrder]:
    """Each order that can start here. The cursor's `snag` is then where the best of the others failed."""
    line.snag = None
    at = after_opening_words(line, at)
    if line.key(at) in v.CHANGES:
        return _changed_order(line, at)
    return _orders(line, at)


def _changed_order(line: TokenCursor, at: int) -> list[ParsedOrder]:
    """Read `change Gda to hold` or `make that War - Lvi`; but not `change War - Pra to Lvi` as a convoy."""
    start = line.skip(at + 1, "that it this my the", "order", "to for of", ":")
    return [parsed for parsed in _orders(line, start) if not parsed.path]


def _orders(line: TokenCursor, at: int) -> list[ParsedOrder]:
    parses = []
    if parsed := _waive(line, at) or _stand_by(line, at) or _lone_disband(line, at) or _lone_retreat(line, at):
        parses.append(parsed)
    parses += _verb_first(line, at)
    for unit in read_units(line, at):
        parses += read_actions(line, unit)
    if line.names.slices:
        parses += _embassy_without_space(line, at)
    return parses


def after_opening_words(line: TokenCursor, at: int) -> int:
    """Return the token after `Please`, `I want to`, `We will`."""
    if line.key(at) in ("please", "i", "ill", "we"):
        return line.skip(at + 1, "will want", "to")
    return at


def _waive(line: TokenCursor, at: int) -> ParsedOrder | None:
    """Read `Waive`, `Waive two builds`, `Build waived`, `2 unused builds waived`."""
    leading = v.NUMBERS.get(line.key(at), line.key(at))
    noun = line.skip(at + 1 if leading in _COUNTS else at, "unusable unused")
    if line.key(noun) in v.BUILD and line.key(noun + 1) in v.WAIVE:
        return ParsedOrder(Verb.WAIVE, noun + 2, times=int(leading) if leading in _COUNTS else 1)
    if line.key(at) not in v.WAIVE:
        return None
    at += 1
    times = 1
    count = v.NUMBERS.get(line.key(at), line.key(at))
    if count in _COUNTS:
        times = int(count)
        at += 1
    return ParsedOrder(Verb.WAIVE, line.skip(at, "a my the", "build builds"), times=times)


def _stand_by(line: TokenCursor, at: int) -> ParsedOrder | None:
    """Read `All my other units hold`, `Hold everything`, `No builds.`"""
    first, second = line.key(at), line.key(at + 1)
    if first in ("all", "everything", "everyone", "others", "rest"):
        verb = line.skip(at + 1, "my", "other others else", "units embassies")
        others_only = not _OTHERS.isdisjoint(line.keys[at:verb])
        return ParsedOrder(Verb.STAND_BY, verb + 1, others_only=others_only) if line.key(verb) in v.HOLD else None
    if first in v.HOLD and second in ("all", "everything"):
        return ParsedOrder(Verb.STAND_BY, line.skip(at + 2, "units"))
    if first == "no" and second in ("orders", "builds", "moves") and _at_most_one_left(line, at + 2):
        return ParsedOrder(Verb.STAND_BY, at + 2, builds_only=second == "builds")
    return None


def _lone_disband(line: TokenCursor, at: int) -> ParsedOrder | None:
    """Read `Disband.`"""
    ends_there = line.key(at + 1) in ("", ".", "!") and _at_most_one_left(line, at + 1)
    if line.key(at) in ("disband", "disbands") and ends_there:
        return ParsedOrder(Verb.DISBAND, at + 1)
    return None


def _at_most_one_left(line: TokenCursor, at: int) -> bool:
    return line.end - at <= 1


def _lone_retreat(line: TokenCursor, at: int) -> ParsedOrder | None:
    """Read `Retreat to Lviv`."""
    if line.key(at) in v.RETREAT and line.key(at + 1) in v.TO and (place := read_place(line, at + 2)):
        return ParsedOrder(Verb.RETREAT, place.end, destination=place)
    return None


def _verb_first(line: TokenCursor, at: int) -> Iterator[ParsedOrder]:
    """Read `Build A War`, `Hold in Gda`, `Move Warsaw to Prague`, `Attack Prague from Warsaw`."""
    verb = line.key(at)
    if verb not in _LEADING_VERBS:
        return
    if verb in v.MOVE:
        for unit, destination in read_backwards(line, at + 1):
            yield ParsedOrder(Verb.MOVE, unit.end, unit, destination=destination)
    for unit in read_units(line, line.skip(at + 1, ":", "in at from")):
        if verb in v.BUILD:
            yield _build(line, unit)
        elif verb in v.HOLD:
            yield ParsedOrder(Verb.HOLD, unit.end, unit)
        elif verb in v.DISBAND:
            yield ParsedOrder(Verb.DISBAND, unit.end, unit)
        else:
            yield from (parsed for parsed in read_actions(line, unit) if parsed.verb in (Verb.MOVE, Verb.RETREAT))


def _build(line: TokenCursor, unit: TypedUnit) -> ParsedOrder:
    """Read `Build F Gda`, or with the kind last: `Build Gda (fleet)`, `Build Gda fleet`."""
    ends_after_kind = line.key(unit.end + 1) in v.SEPARATORS or unit.end + 1 == line.end
    if unit.kind is None and line.key(unit.end) in v.KINDS and ends_after_kind:
        return ParsedOrder(Verb.BUILD, unit.end + 1, unit._replace(kind=v.KINDS[line.key(unit.end)]))
    kind = v.KINDS.get(line.key(unit.end + 1))
    if line.key(unit.end) == "(" and kind:
        return ParsedOrder(Verb.BUILD, line.skip(unit.end + 2, ")"), unit._replace(kind=kind))
    return ParsedOrder(Verb.BUILD, unit.end, unit)


def _embassy_without_space(line: TokenCursor, at: int) -> Iterator[ParsedOrder]:
    """Read `NATO embassy holds`, `the embassy in NATO to N2n`, `Embassy to N2n`."""
    start = line.skip(at, "move", v.ARTICLES, v.ARTICLES)
    host = line.power(start)
    noun = host.end if host else start
    if v.KINDS.get(line.key(noun)) != EMBASSY:
        return
    end = noun + 1
    if host is None and (host := line.power(line.skip(end, "in at with to"))):
        end = host.end
    place = TypedPlace(start, end)
    if host is None:
        yield from _embassy_known_by_destination(line, place)
    elif host.power in line.names.slices:
        yield from _embassy_known_by_host(line, place, line.names.slices[host.power])


def _embassy_known_by_host(line: TokenCursor, place: TypedPlace, slice_: str) -> Iterator[ParsedOrder]:
    """Read `NATO embassy holds`."""
    for parsed in read_actions(line, _own_embassy(place, slice_)):
        destination = _single_step(parsed)
        moves_to_a_space = destination is not None and destination.may_be_space
        if moves_to_a_space or parsed.verb in (Verb.HOLD, Verb.SUPPORT):
            yield parsed


def _embassy_known_by_destination(line: TokenCursor, place: TypedPlace) -> Iterator[ParsedOrder]:
    """Read `Embassy to N2n`: an embassy never leaves its slice."""
    if line.key(place.end) not in v.MOVE | v.TO:
        return
    for parsed in read_actions(line, TypedUnit(place, EMBASSY)):
        destination = _single_step(parsed)
        if destination and isinstance(destination.space, Space):
            yield parsed._replace(unit=_own_embassy(place, destination.space.slice))


def _own_embassy(place: TypedPlace, slice_: str) -> TypedUnit:
    return TypedUnit(place._replace(space=OwnEmbassy(slice_)), EMBASSY)


def _single_step(parsed: ParsedOrder) -> TypedPlace | None:
    """Its destination, if it is a move with no path."""
    return parsed.destination if parsed.verb == Verb.MOVE and not parsed.path else None

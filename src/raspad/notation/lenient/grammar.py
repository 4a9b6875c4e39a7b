"""The grammar of one order. It knows names, but nothing of the position, so it gives every reading that fits."""

from collections.abc import Iterator

from raspad.model.favor_map import Space
from raspad.model.units import EMBASSY
from raspad.notation import vocabulary as v
from raspad.notation.lenient.actions import read_actions
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.drafts import Draft, Verb
from raspad.notation.lenient.journeys import read_backwards
from raspad.notation.lenient.places import OwnEmbassy, TypedPlace, read_place
from raspad.notation.lenient.units import TypedUnit, read_units

_LEADING_VERBS = (v.BUILD | v.DISBAND | v.HOLD | v.MOVE | v.RETREAT) - {"-"}
_CHANGES = v.word_set("change amend make")
_COUNTS = frozenset("123456789")


def read_drafts(line: TokenCursor, at: int) -> list[Draft]:
    """Each order that can start here. The cursor's `snag` is then where the best of the others failed."""
    line.snag = None
    at = _after_courtesy(line, at)
    if line.key(at) in _CHANGES:
        return _changed_order(line, at)
    return _drafts(line, at)


def _changed_order(line: TokenCursor, at: int) -> list[Draft]:
    """`change Gda to hold`, `make that War - Lvi`. In `change War - Pra to Lvi`, Prague is no convoy's path."""
    start = line.skip(at + 1, "that it this my the", "order", "to for of", ":")
    return [draft for draft in _drafts(line, start) if not draft.path]


def _drafts(line: TokenCursor, at: int) -> list[Draft]:
    drafts = []
    if draft := _waive(line, at) or _stand_by(line, at) or _lone_disband(line, at) or _lone_retreat(line, at):
        drafts.append(draft)
    drafts += _verb_first(line, at)
    for unit in read_units(line, at):
        drafts += read_actions(line, unit)
    if line.names.slices:
        drafts += _embassy_without_space(line, at)
    return drafts


def _after_courtesy(line: TokenCursor, at: int) -> int:
    """`Please`, `I want to`, `We will`."""
    if line.key(at) in ("please", "i", "ill", "we"):
        return line.skip(at + 1, "will want", "to")
    return at


def _waive(line: TokenCursor, at: int) -> Draft | None:
    """`Waive`, `Waive two builds`, `Build waived`, `2 unused builds waived`."""
    leading = v.NUMBERS.get(line.key(at), line.key(at))
    noun = line.skip(at + 1 if leading in _COUNTS else at, "unusable unused")
    if line.key(noun) in v.BUILD and line.key(noun + 1) in v.WAIVE:
        return Draft(Verb.WAIVE, noun + 2, times=int(leading) if leading in _COUNTS else 1)
    if line.key(at) not in v.WAIVE:
        return None
    at += 1
    times = 1
    count = v.NUMBERS.get(line.key(at), line.key(at))
    if count in _COUNTS:
        times = int(count)
        at += 1
    return Draft(Verb.WAIVE, line.skip(at, "a my the", "build builds"), times=times)


def _stand_by(line: TokenCursor, at: int) -> Draft | None:
    """`All my other units hold`, `Hold everything`, `No builds.`"""
    first, second = line.key(at), line.key(at + 1)
    if first in ("all", "everything", "everyone", "others", "rest"):
        verb = line.skip(at + 1, "my", "other others else", "units embassies")
        return Draft(Verb.STAND_BY, verb + 1) if line.key(verb) in v.HOLD else None
    if first in v.HOLD and second in ("all", "everything"):
        return Draft(Verb.STAND_BY, line.skip(at + 2, "units"))
    if first == "no" and second in ("orders", "builds", "moves") and _at_most_one_left(line, at + 2):
        return Draft(Verb.STAND_BY, at + 2)
    return None


def _lone_disband(line: TokenCursor, at: int) -> Draft | None:
    """`Disband.`"""
    ends_there = line.key(at + 1) in ("", ".", "!") and _at_most_one_left(line, at + 1)
    if line.key(at) in ("disband", "disbands") and ends_there:
        return Draft(Verb.DISBAND, at + 1)
    return None


def _at_most_one_left(line: TokenCursor, at: int) -> bool:
    return line.end - at <= 1


def _lone_retreat(line: TokenCursor, at: int) -> Draft | None:
    """`Retreat to Lviv`."""
    if line.key(at) in v.RETREAT and line.key(at + 1) in v.TO and (place := read_place(line, at + 2)):
        return Draft(Verb.RETREAT, place.end, destination=place)
    return None


def _verb_first(line: TokenCursor, at: int) -> Iterator[Draft]:
    """`Build A War`, `Hold in Gda`, `Move Warsaw to Prague`, `Attack Prague from Warsaw`."""
    verb = line.key(at)
    if verb not in _LEADING_VERBS:
        return
    if verb in v.MOVE:
        for unit, destination in read_backwards(line, at + 1):
            yield Draft(Verb.MOVE, unit.end, unit, destination=destination)
    for unit in read_units(line, line.skip(at + 1, ":", "in at from")):
        if verb in v.BUILD:
            yield _build(line, unit)
        elif verb in v.HOLD:
            yield Draft(Verb.HOLD, unit.end, unit)
        elif verb in v.DISBAND:
            yield Draft(Verb.DISBAND, unit.end, unit)
        else:
            yield from (draft for draft in read_actions(line, unit) if draft.verb in (Verb.MOVE, Verb.RETREAT))


def _build(line: TokenCursor, unit: TypedUnit) -> Draft:
    """`Build F Gda`, or with the kind last: `Build Gda (fleet)`, `Build Gda fleet`."""
    ends_after_kind = line.key(unit.end + 1) in v.SEPARATORS or unit.end + 1 == line.end
    if unit.kind is None and line.key(unit.end) in v.KINDS and ends_after_kind:
        return Draft(Verb.BUILD, unit.end + 1, unit._replace(kind=v.KINDS[line.key(unit.end)]))
    kind = v.KINDS.get(line.key(unit.end + 1))
    if line.key(unit.end) == "(" and kind:
        return Draft(Verb.BUILD, line.skip(unit.end + 2, ")"), unit._replace(kind=kind))
    return Draft(Verb.BUILD, unit.end, unit)


def _embassy_without_space(line: TokenCursor, at: int) -> Iterator[Draft]:
    """`NATO embassy holds`, `the embassy in NATO to N2n`, `Embassy to N2n`."""
    start = line.skip(at, "move", v.ARTICLES, v.ARTICLES)
    host = line.power(start)
    noun = host.end if host else start
    if v.KINDS.get(line.key(noun)) != EMBASSY:
        if host and host.power in line.names.slices and line.key(noun) != ":":
            yield from _embassy_by_host_alone(line, TypedPlace(start, noun), line.names.slices[host.power])
        return
    end = noun + 1
    if host is None and (host := line.power(line.skip(end, "in at with to"))):
        end = host.end
    place = TypedPlace(start, end)
    if host is None:
        yield from _embassy_known_by_destination(line, place)
    elif host.power in line.names.slices:
        yield from _embassy_known_by_host(line, place, line.names.slices[host.power])


def _embassy_by_host_alone(line: TokenCursor, place: TypedPlace, slice_: str) -> Iterator[Draft]:
    """`NATO -> N2n`. It takes a space to show that an embassy is meant."""
    for draft in _embassy_known_by_host(line, place, slice_):
        if draft.verb != Verb.HOLD and draft.places[-1].may_be_space:
            yield draft


def _embassy_known_by_host(line: TokenCursor, place: TypedPlace, slice_: str) -> Iterator[Draft]:
    """`NATO embassy holds`."""
    for draft in read_actions(line, _own_embassy(place, slice_)):
        destination = _single_step(draft)
        moves_to_a_space = destination is not None and destination.may_be_space
        if moves_to_a_space or draft.verb in (Verb.HOLD, Verb.SUPPORT):
            yield draft


def _embassy_known_by_destination(line: TokenCursor, place: TypedPlace) -> Iterator[Draft]:
    """`Embassy to N2n`: an embassy never leaves its slice."""
    if line.key(place.end) not in v.MOVE | v.TO:
        return
    for draft in read_actions(line, TypedUnit(place, EMBASSY)):
        destination = _single_step(draft)
        if destination and isinstance(destination.space, Space):
            yield draft._replace(unit=_own_embassy(place, destination.space.slice))


def _own_embassy(place: TypedPlace, slice_: str) -> TypedUnit:
    return TypedUnit(place._replace(space=OwnEmbassy(slice_)), EMBASSY)


def _single_step(draft: Draft) -> TypedPlace | None:
    """Its destination, if it is a move with no path."""
    return draft.destination if draft.verb == Verb.MOVE and not draft.path else None

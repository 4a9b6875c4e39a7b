"""The part of an order that follows its unit."""

from collections.abc import Iterator

from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor, Wanted
from raspad.notation.lenient.grammar.journeys import read_backwards, read_journey
from raspad.notation.lenient.grammar.parsed import ParsedOrder, Verb
from raspad.notation.lenient.grammar.places import read_place
from raspad.notation.lenient.grammar.units import TypedUnit, read_units

_MOVE_NOUNS = frozenset(("move", "m", "attack"))


def read_actions(line: TokenCursor, unit: TypedUnit) -> Iterator[ParsedOrder]:
    """Each thing that the unit may be told to do. A word can be both a verb and a place, as `Con` is."""
    at = line.skip(unit.end, "will shall is now order : ,")
    if _is_link_to_verb(line, at):
        at += 1
    yield from _by_verb(line, unit, at)
    # `War, Pra` is a list, and no move.
    journey_start = unit.end if line.key(at - 1) == "," else at
    if journey := read_journey(line, journey_start):
        yield ParsedOrder(
            Verb.MOVE,
            journey.end,
            unit,
            path=journey.path,
            destination=journey.destination,
            via_convoy=journey.via_convoy,
        )
    if unit.kind:
        yield ParsedOrder(Verb.NONE, unit.end, unit)


def _is_link_to_verb(line: TokenCursor, at: int) -> bool:
    """Whether this only leads to the verb: `A War-Holds`, `A War to hold`; but `A Bul - Con` is a move."""
    following = line.key(at + 1)
    is_verb = following in v.VERBS and following != "-"
    return line.key(at) in v.TO and is_verb and following not in line.names.exact


def _by_verb(line: TokenCursor, unit: TypedUnit, at: int) -> Iterator[ParsedOrder]:
    verb = line.key(at)
    if verb in v.HOLD:
        yield ParsedOrder(Verb.HOLD, line.skip(at + 1, "position put still"), unit)
    elif verb in v.DISBAND or _is_retreat_off_the_board(line, at):
        yield ParsedOrder(Verb.DISBAND, line.skip(at + 1, "otb off", "the", "board"), unit)
    elif verb in v.BUILD:
        yield ParsedOrder(Verb.BUILD, at + 1, unit)
    elif verb in v.RETREAT:
        if place := read_place(line, line.skip(at + 1, v.TO)):
            yield ParsedOrder(Verb.RETREAT, place.end, unit, destination=place)
    elif verb in v.SUPPORT:
        yield from _help(line, unit, Verb.SUPPORT, at + 1)
    elif verb in v.CONVOY:
        yield from _help(line, unit, Verb.CONVOY, at + 1)
    else:
        line.fail(at, Wanted.VERB)


def _is_retreat_off_the_board(line: TokenCursor, at: int) -> bool:
    """Whether it is like `retreats off the board`, `R OTB`."""
    return line.key(at) in v.RETREAT and line.key(at + 1) in ("otb", "off")


def _help(line: TokenCursor, unit: TypedUnit, verb: Verb, at: int) -> Iterator[ParsedOrder]:
    """What follows a support or a convoy: `A War - Pra`, `A War`, `the attack on Prague from Warsaw`."""
    at = line.skip(at, ". :")
    to_hold = _says_hold_first(line, at)
    at = _after_kind_of_help(line, at, to_hold)
    for helped, destination in read_backwards(line, at):
        yield ParsedOrder(verb, helped.end, unit, helped, destination=destination)
    for named in read_units(line, line.skip(at, "from")):
        helped, end = _with_owner_after(line, named)
        if not to_hold and (journey := read_journey(line, end)):
            yield ParsedOrder(verb, journey.end, unit, helped, destination=journey.destination)
        elif verb == Verb.SUPPORT:
            yield ParsedOrder(verb, _after_hold(line, end), unit, helped)
        else:
            line.fail(end, Wanted.DESTINATION)


def _says_hold_first(line: TokenCursor, at: int) -> bool:
    """Whether the hold comes before the unit: `Gda SH War`, `Gda support-hold War`."""
    return line.key(at - 1) == "sh" or line.key(line.skip(at, "-")) in v.HOLD


def _after_kind_of_help(line: TokenCursor, at: int, to_hold: bool) -> int:
    """Past `hold in` or `the move from`, after "support"."""
    noun = line.skip(at, "-", "the an")
    if to_hold:
        return line.skip(noun, v.HOLD | _MOVE_NOUNS, "of from to in")
    if line.key(noun) in _MOVE_NOUNS:
        return line.skip(noun + 1, "of from")
    return at


def _with_owner_after(line: TokenCursor, unit: TypedUnit) -> tuple[TypedUnit, int]:
    """The unit in `A War (Poland)`, and the token after the bracket. `A Kyv (Belarus)` may be going there."""
    if line.key(unit.end) == "(" and (named := line.power(unit.end + 1)):
        place = line.names.exact_province(line.keys, unit.end + 1)
        is_player = line.power(unit.end + 1, players=True) is not None
        if place and not is_player and unit.place.provinces and place.options[0] not in unit.place.provinces:
            return unit, unit.end
        return unit._replace(owner=named.power), line.skip(named.end, ")")
    return unit, unit.end


def _after_hold(line: TokenCursor, at: int) -> int:
    """Past `H`, `to hold` or `in place`, after a supported unit."""
    word = line.skip(at, "to - in")
    if line.key(word) in v.HOLD or line.key(word) == "place":
        return word + 1
    return at

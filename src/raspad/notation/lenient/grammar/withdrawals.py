"""A line that takes back an order that is on file: `cancel Gda`, `withdraw my vote on Austria`."""

from typing import NamedTuple

from raspad.model.frozen import EMPTY
from raspad.model.lines import Withdrawn
from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.orders import parse_orders
from raspad.notation.lenient.grammar.places import is_place
from raspad.notation.lenient.grammar.units import read_units
from raspad.notation.lenient.setting import Setting

_MAY_CANCEL = v.word_set("withdraw remove drop scrap forget")  # only of an order or a vote: `Remove A Gal` disbands
_NOUNS = {
    **dict.fromkeys(("order", "orders", "move", "moves", "support", "convoy", "hold"), Withdrawn.ORDER),
    **dict.fromkeys(("vote", "votes", "dp", "dps", "points"), Withdrawn.VOTE),
    **dict.fromkeys(("retreat", "retreats"), Withdrawn.RETREATS),
    **dict.fromkeys(("winter", "build", "builds", "disband", "disbands", "adjustments"), Withdrawn.WINTER),
}
_FILLER = v.word_set("all of my our the for on in at from to please list lists ranked and , : . ! ( )")


class Cancellation(NamedTuple):
    what: Withdrawn
    at: str


def cancellation_start(line: TokenCursor) -> int | None:
    """The token after `please cancel`, `withdraw` or the `no` of `no order for Gda`."""
    verb = line.skip(0, ".", "please i", "want will", "to")
    word = line.key(verb)
    if word == "no" and line.key(verb + 1) in ("order", "orders", "vote", "votes", "dp"):
        return verb + 1 if line.key(verb + 2) in ("for", "on") else None
    if word == "take" and line.key(verb + 1) == "back":
        return verb + 2
    if line.key(line.end - 1) == ":":  # a heading, and no one knows of what
        return None
    if word not in v.CANCELS and word not in _MAY_CANCEL:
        return None
    has_noun = any(key in _NOUNS for key in line.keys[verb + 1 :])
    has_place = any(is_place(line, at) for at in range(verb + 1, line.end))
    if has_noun or (has_place and word in v.CANCELS):
        return verb + 1
    return None


def read_cancellations(line: TokenCursor, start: int, setting: Setting, power: str) -> list[Cancellation]:
    """Nothing, if any word is not understood."""
    nouns = set()
    places: list[str] = []
    at = start
    while at < line.end:
        key = line.key(at)
        if key in _NOUNS:
            nouns.add(_NOUNS[key])
            at += 1
        elif key in _FILLER or key.isdigit():
            at += 1
        elif named := _named_unit(line, at, setting, power):
            place, end = named
            if places and line.key(at - 1) == "," and any(key in v.AFTER_UNIT for key in line.keys[at:end]):
                return []  # `cancel Gda, War - Lvi` may give Warsaw an order
            at = end
            places.append(place)
        else:
            return []
    particular = nouns - {Withdrawn.ORDER}
    if len(particular) > 1:
        return []
    said = particular.pop() if particular else None
    if said == Withdrawn.WINTER and not places and _names_part_of_winter(line):
        return []
    return [Cancellation(withdrawn_kind(said, place, line, setting), place) for place in places or [""]]


def _named_unit(line: TokenCursor, at: int, setting: Setting, power: str) -> tuple[str, int] | None:
    """The place of `Gda`, `A War - Pra` or `the NATO embassy`, and the token after it."""
    host = line.power(at)
    if host and line.key(host.end) == "embassy":
        space = setting.position.embassies.get(power, EMPTY).get(line.names.slices.get(host.power, ""))
        return (space, host.end + 1) if space else None
    for unit in read_units(line, at):
        place = unit.place
        name = line.names.space(line.key(place.start)) if not place.provinces else place.provinces[0]
        if name and place.is_exact and not place.power:
            return name, max([unit.end, *(parsed.end for parsed in parse_orders(line, at))])
    return None


def _names_part_of_winter(line: TokenCursor) -> bool:
    """Whether it names less than all of Winter: `cancel my builds` leaves the embassies' orders."""
    return "winter" not in line.keys and "adjustments" not in line.keys and bool(line.names.slices)


def withdrawn_kind(said: Withdrawn | None, place: str, line: TokenCursor, setting: Setting) -> Withdrawn:
    phase = setting.position.phase
    if said == Withdrawn.WINTER or place.lower() in line.names.spaces:
        return Withdrawn.ORDER if phase.is_winter else Withdrawn.WINTER
    if said == Withdrawn.RETREATS and phase.is_retreats:
        return Withdrawn.ORDER
    unit = setting.position.units.get(place)
    if said is None and unit and unit.neutral and phase.is_movement:
        return Withdrawn.VOTE
    return said or Withdrawn.ORDER

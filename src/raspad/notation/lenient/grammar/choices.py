"""The grammar of a ranked list for one unit or embassy: `A War: Lvi, Ols, disband`."""

import re
from collections.abc import Callable
from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.parsed import ParsedOrder, Verb
from raspad.notation.lenient.grammar.places import read_place
from raspad.notation.lenient.grammar.units import TypedUnit, read_units

_FAILS = r"(?:not (?:possible|available|allowed|legal|free|open)|fails?|blocked|taken|occupied|impossible|illegal)"
_RANKING = re.compile(
    rf"\b(?:if (?:that |it |this |both |neither )?(?:is |are |'s )?{_FAILS}|if not|failing (?:that|which|both|those)"
    r"|or else|otherwise|else|alternatively|fall ?back|back ?up|(?:as a )?last resort|in (?:that|this) order"
    r"|(?:first|second|third|last|1st|2nd|3rd|4th)(?: (?:choice|preference|option))?"
    r"|(?:choice|preference|option) [0-9]|preferably|if possible|or)\b[:,]?",
    re.IGNORECASE,
)
_IF_DISLODGED = re.compile(r"\b(?:if|when)(?P<unit> [\w ]{1,30}?)??(?: is| gets)? dislodged\b", re.IGNORECASE)
_BETWEEN_CHOICES = v.MOVE | v.TO | v.RETREAT | v.word_set(", ; : . ( ) / | ! then please it will i")


class Choices(NamedTuple):
    parses: list[ParsedOrder]
    unit: TypedUnit  # the last that was named, which the next line may go on with
    is_plain: bool  # it could as well be a move: `War - Lvi`


def without_ranking(text: str) -> str:
    """Put a comma for each word of ranking, such as the "else" of `War - Lvi, else Ols`."""
    return _RANKING.sub(",", text)


def with_retreat_verb(text: str) -> str:
    """Reword `If A War is dislodged, Lvi` as `A War retreat, Lvi`."""
    return _IF_DISLODGED.sub(lambda found: f"{found['unit'] or ''} retreat", text)


def read_choices(line: TokenCursor, is_own: Callable[[TypedUnit], bool]) -> Choices | None:
    """None unless the whole line is units, each with its choices."""
    parses: list[ParsedOrder] = []
    unit = None
    at = 0
    while at < line.end:
        key = line.key(at)
        if key in _BETWEEN_CHOICES or key.isdigit():
            at += 1
        elif named := _next_unit(line, at, unit, is_own):
            unit, at = named, named.end
        elif parsed := _choice(line, at, unit):
            parses.append(parsed)
            unit, at = parsed.unit, parsed.end
        else:
            return None
    if unit is None:
        return None
    is_marked = any(key == ":" or key in v.RETREAT | v.DISBAND for key in line.keys)
    return Choices(parses, unit, is_plain=len(parses) == 1 and not is_marked)


def _next_unit(
    line: TokenCursor, at: int, current: TypedUnit | None, is_own: Callable[[TypedUnit], bool]
) -> TypedUnit | None:
    """In `War: Lvi, Gda: Poz` Gdansk is a unit, and in `War: Lvi > Gda > Ols` it is a choice."""
    for unit in read_units(line, at):
        if unit.place.power:
            continue
        if current is None or unit.kind:
            return unit
        following = line.key(unit.end)
        if line.key(at - 1) not in v.TO and is_own(unit) and (following == ":" or following in v.AFTER_UNIT):
            return unit
    return None


def _choice(line: TokenCursor, at: int, unit: TypedUnit | None) -> ParsedOrder | None:
    """Read `Lvi`, `disband`, `disband A War`, `off the board`; and for an embassy `N2n` or `hold`."""
    key = line.key(at)
    if key in v.DISBAND or key == "off":
        end = line.skip(at + 1, "the", "board")
        if named := next(
            (each for each in read_units(line, end) if each.place.provinces and each.place.is_exact), None
        ):
            return ParsedOrder(Verb.DISBAND, named.end, named)
        return ParsedOrder(Verb.DISBAND, end, unit) if unit else None
    if unit is None:
        return None
    is_embassy = not unit.place.provinces
    if is_embassy and key in v.HOLD:
        return ParsedOrder(Verb.HOLD, at + 1, unit)
    if place := read_place(line, at):
        return ParsedOrder(Verb.MOVE if is_embassy else Verb.RETREAT, place.end, unit, destination=place)
    return None

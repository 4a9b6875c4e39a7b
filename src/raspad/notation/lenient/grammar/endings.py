"""What may follow an order on its line: a pasted result, or a list of retreats."""

import re

from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.openings import starts_order
from raspad.notation.lenient.grammar.parsed import ParsedOrder, Verb
from raspad.notation.lenient.grammar.places import read_place
from raspad.notation.lenient.grammar.units import read_units

_STRENGTHS = re.compile(r"[0-9]+(?:v[0-9]+)?")
_BEFORE_A_UNIT = v.word_set("by against with from in at dislodged dislodges")
_BETWEEN_RETREATS = v.TO | v.word_set(": , / . or then else otherwise order preference list")


def end_of_result(line: TokenCursor, start: int) -> int:
    """Return the token after `: bounced`, `(support cut)` or `Bounced 2v2 against A Pra`; with no result, `start`."""
    end = start
    while (after := _after_result(line, line.skip(end, ": - , . =", "("))) is not None:
        end = line.skip(after, ")")
    return end


def _after_result(line: TokenCursor, at: int) -> int | None:
    if line.key(at) == "no" and line.key(at + 1) == "convoy":
        return at + 2
    at = line.skip(at, "support convoy move") if line.key(at + 1) in v.RESULTS else at
    if line.key(at) not in v.RESULTS:
        return None
    at += 1
    while True:
        key = line.key(at)
        unit = next((each for each in read_units(line, at) if each.place.is_exact), None)
        if unit and line.key(at - 1) in _BEFORE_A_UNIT and not starts_order(line, unit.place.start):
            at = unit.end
        elif key == "last" and line.key(at + 1) in ("time", "turn"):
            at += 2
        elif key in _BEFORE_A_UNIT or (_STRENGTHS.fullmatch(key) and not starts_order(line, at)):
            at += 1
        else:
            return at


def read_retreats(line: TokenCursor, start: int, order: ParsedOrder) -> tuple[list[ParsedOrder], int]:
    """Read `(retreat: Boh, Tyr)` or `, if dislodged Lvi or disband`. Return the choices, and the token after them."""
    at = line.skip(start, ", ; : - .", "(")
    closing = ")" if line.key(at - 1) == "(" else ""
    choices: list[ParsedOrder] = []
    is_announced = False
    while order.unit and at < line.end and line.key(at) != closing:
        key = line.key(at)
        if key in ("if", "when") and line.key(at + 1) == "dislodged":
            is_announced, at = True, at + 2
        elif key in v.RETREAT:
            is_announced, at = True, at + 1
        elif is_announced and key in _BETWEEN_RETREATS:
            at += 1
        elif is_announced and (key in v.DISBAND or key == "off"):
            at = line.skip(at + 1, "the", "board")
            choices.append(ParsedOrder(Verb.DISBAND, at, order.unit))
        elif is_announced and not starts_order(line, at) and (place := read_place(line, at)):
            at = place.end
            choices.append(ParsedOrder(Verb.RETREAT, at, order.unit, destination=place))
        else:
            return [], start
    return (choices, line.skip(at, ")")) if choices else ([], start)

"""How a clause begins: perhaps with a power, then perhaps with points, and then the order."""

from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.places import is_place
from raspad.notation.lenient.grammar.points import points_before
from raspad.notation.lexicon import Looseness, PowerMatch

FARTHEST_PLACE = 12  # tokens from the start of an order

_PLAIN_VERBS = v.word_set("build disband remove waive")


class PowerPrefix(NamedTuple):
    """With no `power` there is none, and `end` is where the search began."""

    end: int
    power: str | None = None
    headed: bool = False  # it has a colon after it


def power_prefix(line: TokenCursor, at: int) -> PowerPrefix:
    """Read the power that opens `Poland: A War H`, `PO A War H`."""
    named = line.power(at, players=True)
    if named is None:
        return PowerPrefix(at)
    headed = line.key(named.end) == ":"
    if not headed and _is_also_a_province(line, at, named):
        return PowerPrefix(at)
    return PowerPrefix(line.skip(named.end, ": -"), named.power, headed)


def _is_also_a_province(line: TokenCursor, at: int, named: PowerMatch) -> bool:
    """Whether the power's name is a province's too: `Eng - Bel` is from the Channel."""
    province = line.names.province(line.keys, at)
    return province is not None and province.looseness == Looseness.EXACT and province.end >= named.end


def starts_order(line: TokenCursor, at: int) -> bool:
    """Whether an order seems to start here, as in `A War ...`, `War - ...` or `Build ...`."""
    if line.key(at) not in _PLAIN_VERBS and line.places.isdisjoint(range(at, at + FARTHEST_PLACE)):
        return False  # quickly, for prose
    at = _after_power_and_points(line, at)
    return _is_plain_order(line, at) or (line.key(at + 1) in v.AFTER_UNIT and is_place(line, at))


def _after_power_and_points(line: TokenCursor, at: int) -> int:
    return points_before(line, power_prefix(line, at).end).end


def _is_plain_order(line: TokenCursor, at: int) -> bool:
    word = line.key(at)
    return word in _PLAIN_VERBS or (word in v.KINDS and is_place(line, at + 1))

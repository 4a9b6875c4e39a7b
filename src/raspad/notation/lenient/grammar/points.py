"""The Diplomacy Points before or after an order, which make it a vote."""

import re
from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor

ALL = "all"  # as an amount: the power's whole allotment

_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_JOINED_BEFORE = re.compile(r"[0-9]+x|dp[0-9]+")  # `2x`, `DP2`
_JOINED_AFTER = re.compile(r"x[0-9]+")  # `x2`


class TypedPoints(NamedTuple):
    """With no `amount` there are none, and `end` is where the search began."""

    amount: str  # `ALL` or a number; `-1` and `1.5` are read too, so that they can be refused
    end: int


def points_before(line: TokenCursor, start: int) -> TypedPoints:
    """Read leading points: `2:`, `DP 2`, `2 DP on`, `(2 DP)`, `I spend two points on`, `all my DP on`."""
    at = line.skip(start, "i", "spend spends allocate", "(", "dp dps vote", ":")
    if everything := _all_points(line, at):
        return everything
    at = _after_all_my(line, at)
    sign = ""
    if _is_minus(line, at):
        sign = "-"
        at += 1
    if _JOINED_BEFORE.fullmatch(line.key(at)):
        return TypedPoints(line.key(at).strip("xdp"), line.skip(at + 1, ": -"))
    counts_builds = line.key(line.skip(at + 1, "unusable unused") + 1) in v.WAIVE  # `1 build waived`
    ends_last_order = at > 0 and line.key(at + 1) == "," and line.key(at - 1) not in v.POINTS  # `Aus H 2, Pra H 1`
    if not counts_builds and not ends_last_order and (number := _number(line, at)):
        return TypedPoints(sign + number, line.skip(at + 1, v.POINTS, ")", "on for to : - x = ,", ":"))
    return TypedPoints("", start)


def points_after(line: TokenCursor, start: int) -> TypedPoints:
    """Read trailing points: `(2 DP)`, `for 2 DP`, `x2`."""
    at = line.skip(start, "( , : - = for with", "dp", ":")
    if _JOINED_AFTER.fullmatch(line.key(at)):
        return TypedPoints(line.key(at).removeprefix("x"), line.skip(at + 1, ")"))
    number = _number(line, at)
    end = line.skip(at + 1, v.POINTS, ")")
    opens_next_vote = line.key(start) == "," and end < line.end and line.key(end) not in v.SEPARATORS
    if number and not opens_next_vote and _is_marked_as_points(line, start, at):
        return TypedPoints(number, end)
    return TypedPoints("", start)


def _number(line: TokenCursor, at: int) -> str:
    """Read `2`, or `two` before a word for points."""
    word = line.key(at)
    if word in v.NUMBERS and line.key(at + 1) in v.POINTS:
        return v.NUMBERS[word]
    return word if _NUMBER.fullmatch(word) else ""


def _all_points(line: TokenCursor, at: int) -> TypedPoints | None:
    """Read `all of my DP on`."""
    if line.key(at) != ALL:
        return None
    noun = line.skip(at + 1, "of", "my our")
    if line.key(noun) not in v.POINTS:
        return None
    return TypedPoints(ALL, line.skip(noun + 1, "on for to : -", ":"))


def _after_all_my(line: TokenCursor, at: int) -> int:
    """In `all my 3 DP`, it is the number that counts."""
    if line.key(at) != ALL:
        return at
    number = line.skip(at + 1, "my our")
    return number if _number(line, number) and line.key(number + 1) in v.POINTS else at


def _is_minus(line: TokenCursor, at: int) -> bool:
    """Whether it is like `-1: A Aus H`."""
    return line.key(at) == "-" and line.touches_next(at)


def _is_marked_as_points(line: TokenCursor, start: int, number: int) -> bool:
    """Whether the number is points: `2 DP`, `DP 2`, `(2)` or a last `: 2`, and not part of the next order."""
    if line.key(number + 1) in v.POINTS or "dp" in line.keys[start:number]:
        return True
    if line.key(start) == "(":
        return line.key(number + 1) == ")"
    return line.key(start) == ":" and number + 1 == line.end

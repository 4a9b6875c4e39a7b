"""A stretch of a line that is no order: how far it runs, and what was wrong with it if it was meant as one."""

from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.lenient.chat import LONGEST_SENTENCE, Unparsed, looks_like_order
from raspad.notation.lenient.cursor import LONGEST_QUOTED_WORD, Snag, TokenCursor, Wanted
from raspad.notation.lenient.openings import starts_order
from raspad.notation.lenient.points import TypedPoints
from raspad.notation.lenient.remarks import note_hedge

LONGEST_AMOUNT = 3  # characters; `1992` is a year

_STOPS = (";", ",", ":", ".", "!", "?")


class Leftover(NamedTuple):
    end: int
    problem: str = ""  # none for chat
    culprit: str = ""  # the words at fault


def read_leftover(line: TokenCursor, start: int, points: TypedPoints, snag: Snag, after_order: bool) -> Leftover:
    """It runs from `start`, through the snag, to the next stop."""
    end = max(points.end, snag.at)
    while end < line.end and line.keys[end] not in _STOPS:
        end += 1
    note_hedge(line, start, end)
    is_long = end - points.end > LONGEST_SENTENCE
    if is_long and not points.amount and line.key(start) not in v.KINDS and line.places.isdisjoint(range(start, end)):
        return Leftover(end)  # prose that names no place
    if not looks_like_order(_unparsed(line, start, points, end, after_order)):
        return Leftover(end)
    return Leftover(end, _problem(line, snag), _culprit(line, start, end, snag))


def _unparsed(line: TokenCursor, start: int, points: TypedPoints, end: int, after_order: bool) -> Unparsed:
    first = points.end
    last = end - 1 if line.key(end - 1) == "." else end
    typed = [line.text[token.start : token.end] for token in line.tokens[first:last]]
    is_word_before_order = len(typed) == 1 and starts_order(line, end + 1)  # `Gda, War - Pra`
    is_dp_title = first >= end and "dp" in line.keys[start:first]  # `2 DP:`, above the votes
    return Unparsed(
        keys=line.keys[first : first + len(typed)],
        typed=typed,
        places=[at - first for at in range(first, end) if at in line.places],
        has_points=0 < len(points.amount) <= LONGEST_AMOUNT and not is_dp_title,
        beside_order=after_order or is_word_before_order,
    )


def _problem(line: TokenCursor, snag: Snag) -> str:
    word = line.word(snag.at)[:LONGEST_QUOTED_WORD]
    match snag.wanted:
        case Wanted.END:
            return f"the order was clear until '{word}'"
        case Wanted.DESTINATION:
            return "a convoy must say where the army is going"
        case Wanted.VERB:
            return f"'{word}' is not hold, move, support or convoy" if word else "the unit is given no order"
        case Wanted.PLACE:
            return f"'{word}' is not a place on this board" if word else "the order stops where a place should be"


def _culprit(line: TokenCursor, start: int, end: int, snag: Snag) -> str:
    if snag.at >= end:  # something is missing, so no one word is at fault
        return line.words(start, end)
    if snag.wanted == Wanted.END:
        return line.words(snag.at, end)
    return line.word(snag.at)

"""Whose line it is. An order shows that by its unit, but a vote does not, so any doubt about it is kept."""

from typing import NamedTuple

from raspad.model.position import Position
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.governing import is_plain_label
from raspad.notation.lenient.meaning import Meaning
from raspad.notation.lenient.openings import PowerPrefix

LONGEST_NAME = 3  # words
FARTHEST_MENTION = 12  # tokens into a line of chat


class LineAuthor(NamedTuple):
    power: str | None
    headed: bool = False  # the power comes from a heading, not from the start of an earlier line
    in_doubt: bool = False  # the text may have moved on to another power without saying so

    def after_rule(self, is_underline: bool) -> "LineAuthor":
        """`-----` ends a heading's hold, so that the next `UK A Kyv H` can take over."""
        return self._replace(headed=False, in_doubt=self.in_doubt or not is_underline)

    def after_prefix(self, prefix: PowerPrefix) -> "LineAuthor":
        """`Ukraine: A Kyv H` takes over. Under another's heading, `UK A Kyv H` only raises a doubt."""
        if prefix.power is None:
            return self
        if prefix.headed or not self.headed:
            return LineAuthor(prefix.power, prefix.headed)
        return self._replace(in_doubt=prefix.power != self.power)

    def after_order(self, meaning: Meaning, position: Position) -> "LineAuthor":
        """Under `Poland:`, `A Kyv - Lvi` raises a doubt, and `A War H` settles it."""
        if _orders_another_player(meaning, position):
            return self._replace(in_doubt=True)
        if meaning.order is not None:
            return self._replace(in_doubt=False)
        return self

    def after_chat(self, line: TokenCursor, after_gap: bool, is_first: bool) -> "LineAuthor":
        """`Hi, this is Ukraine`, after a gap or with a colon, may be a heading in disguise.

        `is_first` says that the line comes right under the heading.
        """
        may_be_heading = after_gap or ":" in line.keys or line.power(0, players=True)
        if (may_be_heading and _names_another_player(line, self.power)) or (_may_be_a_name(line) and not is_first):
            return self._replace(in_doubt=True)
        return self


def _may_be_a_name(line: TokenCursor) -> bool:
    """`bob_92`, `Bob Smith`: one post's signature, or the top of the next."""
    words = [key for key in line.keys if key.isalnum()]
    return len(words) <= LONGEST_NAME and not is_plain_label(words)


def _orders_another_player(meaning: Meaning, position: Position) -> bool:
    if meaning.fault is None or not meaning.fault.stray:
        return False
    unit = position.units.get(meaning.fault.place)
    return unit is not None and not unit.neutral


def _names_another_player(line: TokenCursor, power: str | None) -> bool:
    for at in range(min(line.end, FARTHEST_MENTION)):
        named = line.power(at, players=True)
        if named and named.power != power:
            return True
    return False

"""Whose line it is. An order shows that by its unit, but a vote does not, so any doubt about it is kept."""

from typing import NamedTuple

from raspad.model.position import Position
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.meaning import Meaning
from raspad.notation.lenient.grammar.openings import PowerPrefix


class LineAuthor(NamedTuple):
    power: str | None
    headed: bool = False  # the power comes from a heading, not from the start of an earlier line
    in_doubt: bool = False  # the text may have moved on to another power without saying so

    def after_rule(self, is_underline: bool) -> "LineAuthor":
        """Loosen a heading at `-----`, so that the next `UK A Kyv H` can take over."""
        return self._replace(headed=False, in_doubt=self.in_doubt or not is_underline)

    def after_prefix(self, prefix: PowerPrefix) -> "LineAuthor":
        """Pass to the power of `Ukraine: A Kyv H`. Under another's heading, `UK A Kyv H` only raises a doubt."""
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

    def after_talk(self, line: TokenCursor, may_be_a_name: bool) -> "LineAuthor":
        """Raise a doubt after `Hi, this is Ukraine` or `bob_92`, either of which may begin another's post."""
        named = (line.power(at, players=True) for at in range(line.end))
        if may_be_a_name or any(each and each.power != self.power for each in named):
            return self._replace(in_doubt=True)
        return self


def _orders_another_player(meaning: Meaning, position: Position) -> bool:
    if meaning.fault is None or not meaning.fault.stray:
        return False
    unit = position.units.get(meaning.fault.place)
    return unit is not None and not unit.neutral

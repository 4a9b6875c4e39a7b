"""Orders and votes that a message suggests. They are read once, when it is sent, and bind nobody."""

from collections.abc import Mapping
from typing import NamedTuple

from raspad import Game, RaspadError, ReadBack
from raspad.model.board import province_of
from raspad.model.position import Position
from raspad.model.variant import Variant

LONGEST_QUOTED = 60


class ProposedLine(NamedTuple):
    order: str  # in the judge's notation; a vote has its points in front
    at: str  # the province or space of the unit
    points: int  # more than 0 makes it a vote


Proposal = dict[str, tuple[ProposedLine, ...]]  # by power


def read_proposal(variant: Variant, position: Position, texts: Mapping[str, str]) -> Proposal:
    """The game that reads it holds nobody's orders or lists, so the answer tells of none."""
    if not texts:
        raise RaspadError("a proposal needs orders or votes for at least one power")
    game = Game(variant, position)
    proposal: Proposal = {}
    for name, text in texts.items():
        power = variant.player(name)
        if power in proposal:
            raise RaspadError(f"the proposal names {power} twice")
        proposal[power] = _lines(power, game.check(text, power))
    return proposal


def _lines(power: str, back: ReadBack) -> tuple[ProposedLine, ...]:
    """A line that would not stand is refused, since whoever took it up would waste an order."""
    for line in back.lines:
        if line.fault:
            quoted = line.text[:LONGEST_QUOTED]
            raise RaspadError(f"in the proposal for {power}, {quoted!r} is {line.fault.kind}: {line.fault}")
    if back.ahead:
        raise RaspadError(f"the proposal for {power} has orders for a later phase; it can hold only this one's")
    lines = tuple(
        ProposedLine(back.written(line), str(province_of(line.order.at)), line.points)
        for line in back.kept.get(power, ())
        if line.order
    )
    if not lines:
        raise RaspadError(f"the proposal for {power} has no order or vote")
    return lines

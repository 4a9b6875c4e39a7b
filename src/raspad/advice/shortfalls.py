"""Finds orders and votes that are each legal, but that count for less than they say beside the power's others."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from raspad.judge.favor.embassy_orders import limit_in_words, move_limit, surplus_moves
from raspad.judge.phases.builds import Adjustment, plan_adjustments
from raspad.judge.situation import Situation
from raspad.judge.standing import standing_lines
from raspad.judge.votes.budget import pay
from raspad.model.events import ResultKind
from raspad.model.lines import Line
from raspad.report.reasons import why


class Shortfall(NamedTuple):
    line: Line
    words: str  # such as "is void: you have only 2 DP"
    is_void: bool = True

    @property
    def warning(self) -> str:
        return f"'{self.line.text}' {self.words}"


def shortfalls(sit: Situation, power: str, lines: Sequence[Line]) -> list[Shortfall]:
    if sit.phase.is_winter:
        return [*void_adjustments(sit, power, lines), *void_embassy_moves(sit, power, lines)]
    return list(clipped_votes(sit, power, lines))


def void_lines(sit: Situation, power: str, lines: Sequence[Line]) -> list[Line]:
    """List the kept lines that count for nothing: the illegal, the overruled, and those past a limit."""
    past_a_limit = {id(shortfall.line) for shortfall in shortfalls(sit, power, lines) if shortfall.is_void}
    standing = standing_lines(lines)

    def is_overruled(line: Line) -> bool:
        if line.points or not line.order or not line.order.at:
            return False
        is_adjustment = sit.phase.is_winter and isinstance(line.order, Adjustment)  # of those, the first counts
        return not is_adjustment and standing[line.order.at] is not line

    return [line for line in lines if line.fault or id(line) in past_a_limit or is_overruled(line)]


def clipped_votes(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[Shortfall]:
    for ballot in pay(sit, power, lines):
        if ballot.fault and not ballot.line.fault:
            worth = f"counts for only {ballot.counted}" if ballot.counted else "is void"
            yield Shortfall(ballot.line, f"{worth}: {ballot.fault}", is_void=not ballot.counted)


def void_adjustments(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[Shortfall]:
    adjustments = [line for line in lines if isinstance(line.order, Adjustment)]
    for line, result in zip(adjustments, plan_adjustments(sit, power, lines), strict=False):
        if result.result == ResultKind.VOID:
            yield Shortfall(line, f"is {why(result).lower()}")


def void_embassy_moves(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[Shortfall]:
    limit = move_limit(sit, power)
    because = ", since you were kicked this year" if limit < sit.variant.favor.moves else ""
    for line in surplus_moves(sit, power, lines):
        yield Shortfall(line, f"is void: {limit_in_words(limit)}{because} (§11.5.4)")

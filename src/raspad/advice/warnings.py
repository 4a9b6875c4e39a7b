"""What a player would want to hear before the deadline."""

from collections.abc import Iterator, Sequence

from raspad.judge.situation import Situation
from raspad.judge.votes import pay, standing_orders
from raspad.model.orders import Build, Disband, Line
from raspad.notation.write import subject


def warnings(sit: Situation, power: str, lines: Sequence[Line]) -> list[str]:
    return [*_repeats(sit, lines), *_votes(sit, power, lines)]


def _repeats(sit: Situation, lines: Sequence[Line]) -> Iterator[str]:
    standing = standing_orders(lines)
    winter = sit.position.phase.kind == "A"
    for line in lines:
        if line.points or not line.order or not line.order.at or (winter and isinstance(line.order, Build | Disband)):
            continue
        if (later := standing[line.order.at]) is not line:
            yield f"{subject(sit.position, line.order.at)} has two orders: '{later.text}' stands, not '{line.text}'"


def _votes(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[str]:
    for line, _, counted, fault in pay(sit, power, lines):
        if fault and not line.fault:
            yield f"'{line.text}' {f'counts for only {counted}' if counted else 'is void'}: {fault}"

"""Decides which of a power's lines count, when it has written more than one for a unit."""

from collections.abc import Iterable, Mapping, Sequence

from raspad.model.lines import Line
from raspad.model.orders import Order, StandBy

VettedLines = Mapping[str, Sequence[Line]]  # by power


def standing_lines(lines: Iterable[Line]) -> dict[str, Line]:
    """Return each unit's line, legal or not, in written order. Of two orders for one unit, the later stands."""
    standing: dict[str, Line] = {}
    for line in lines:
        order = line.order
        if order is None or line.points:
            continue
        at = order.at
        standing.pop(at, None)
        if at:
            standing[at] = line
    return standing


def standing_orders(lines: Iterable[Line]) -> dict[str, Order]:
    """Return each unit's order, where the line that stands is legal."""
    orders: dict[str, Order] = {}
    for at, line in standing_lines(lines).items():
        order = line.order
        if order is not None and line.fault is None:
            orders[at] = order
    return orders


def stands_by(lines: Iterable[Line]) -> bool:
    """Return whether the power said that whatever has no order is meant to have none."""
    return any(type(line.order) is StandBy for line in lines)

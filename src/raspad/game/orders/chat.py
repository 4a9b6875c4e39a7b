"""Finds the orders in a message, which may be mere talk, or may be for several powers."""

from collections.abc import Sequence
from enum import IntEnum

from raspad.game.orders.submission import Taken, take_orders
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.frozen import EMPTY
from raspad.model.lines import FaultKind, Line


class _Fit(IntEnum):
    """How well a row of text suits one power."""

    NONE = 0
    POSSIBLE = 1  # it reads as an order, but not as a legal one
    SURE = 2


def has_orders(sit: Situation, powers: Sequence[str], text: str) -> bool:
    """Return whether any line of a text is an order, a withdrawal, or a plain attempt at an order."""
    for power in powers:
        taken = _read(sit, power, text)
        if taken.withdrawals or any(map(_is_like_an_order, taken.lines)):
            return True
    return False


def _is_like_an_order(line: Line) -> bool:
    is_illegal = line.fault is not None and line.fault.kind == FaultKind.ILLEGAL
    return bool(line.order or line.readings or line.about or is_illegal)


def parts_by_power(sit: Situation, powers: Sequence[str], text: str) -> dict[str, str]:
    """Share a text's rows among these powers, by heading or by whose unit each orders.

    A row that is nobody's goes in every part, since it may be a heading or a condition. A vote under no heading is
    the first power's.
    """
    if len(powers) == 1:
        return {powers[0]: text}
    readings = {power: _read(sit, power, text) for power in powers}
    fits = {power: _fits(sit, power, taken) for power, taken in readings.items()}
    votes = {line.number for taken in readings.values() for line in taken.lines if line.points}
    rows = []
    for number, row in enumerate(text.splitlines(), 1):
        best = max(fits[power].get(number, _Fit.NONE) for power in powers)
        owners = [power for power in powers if best and fits[power].get(number) == best]
        rows.append((row, owners[:1] if number in votes else owners))
    named = [power for power in powers if any(power in owners for _, owners in rows)]
    parts = {power: "\n".join(row for row, owners in rows if power in owners or not owners) for power in named}
    return parts or {powers[0]: text}


def _read(sit: Situation, power: str, text: str) -> Taken:
    return take_orders(sit, text, power, (), EMPTY, amend=True)


def _fits(sit: Situation, power: str, taken: Taken) -> dict[int, _Fit]:
    """Rate each row that the power could have meant, by its number."""

    def fit_of_place(place: str) -> _Fit:
        at = province_of(place)
        held = {unit.province for unit in sit.forces(power)}
        is_own = at in held or (sit.phase.is_winter and sit.position.centers.get(at) == power)
        return _Fit.SURE if is_own else _Fit.POSSIBLE

    rated = [(each.number, fit_of_place(each.at) if each.at else _Fit.SURE) for each in taken.withdrawals]
    for line in taken.lines:
        if line.readings or (line.order and not line.fault):
            rated.append((line.number, _Fit.SURE))
        elif place := line.order.at if line.order else line.about:
            rated.append((line.number, fit_of_place(place)))
    return dict(sorted(rated))  # a row's best rating comes last, and so stands

"""Reads a submission: each line by the canonical short cut if it can, and otherwise leniently."""

import msgspec

from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.lines import Fault, Line, Withdrawal
from raspad.model.orders import Order, Retreat
from raspad.model.position import Position
from raspad.model.roster import Roster
from raspad.model.variant import Variant
from raspad.notation.canonical.read import line_cache
from raspad.notation.lenient.rows import LenientReader
from raspad.notation.lenient.setting import Budget, DisbandsOwed, Setting, Vet
from raspad.notation.notes import notes_on


class Reading(msgspec.Struct, frozen=True):
    lines: list[Line]
    named: frozenset[str] = frozenset()  # powers that had a heading with a colon
    withdrawals: tuple[Withdrawal, ...] = ()
    is_change: bool = False  # it is worded as a change to orders on file, as `change Gda to hold` is


def read(
    text: str,
    variant: Variant,
    position: Position,
    vet: Vet,
    budget: Budget,
    disbands_owed: DisbandsOwed,
    seat: str | None,
    *,
    roster: Roster = EMPTY,
    amending: bool = False,
) -> Reading:
    """Read a text into lines. With `seat`, it can order no other power. `vet` is the judge's test of an order."""
    canonical = line_cache(variant)
    units = position.units
    if position.dislodged:
        units = FrozenDict({at: dislodged.unit for at, dislodged in position.dislodged.items()})
    lines: list[Line] = []
    lenient: LenientReader | None = None  # made only when a line needs it
    power = seat
    rows = text.splitlines()
    for number, raw in enumerate(rows, 1):
        # The short cut is the hot path, so it stays inline. It takes only a legal order with the right unit letter.
        # The lenient reader may still take that order back, for a later line that continues it.
        if power and (parsed := canonical[raw]):
            order, kind, points = parsed
            unit = units.get(order.at)
            if unit is None or unit.kind == kind:
                verdict = vet(power, order, points)
                if verdict is order:
                    lines.append(Line(number, raw, power, order, points))
                    continue
                if not isinstance(verdict, Fault) and not _is_early_retreat(order, position):
                    lines.append(Line(number, raw, power, verdict, points, notes=notes_on(order, verdict)))
                    continue
        if lenient is None:
            setting = Setting(variant, position, vet, budget, disbands_owed, seat, roster, amending)
            lenient = LenientReader(setting, rows, lines)
        lenient.read(number)
        power = lenient.plain_power()
    if lenient is None:
        return Reading(lines)
    lines, ledger = lenient.finish(), lenient.ledger
    return Reading(lines, frozenset(lenient.named), tuple(ledger.withdrawals), is_change=bool(ledger.changes))


def _is_early_retreat(order: Order, position: Position) -> bool:
    """Whether it is a retreat among moves, and so for later."""
    return isinstance(order, Retreat) and position.phase.is_movement

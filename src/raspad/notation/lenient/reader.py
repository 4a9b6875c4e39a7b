"""Reads a submission: each line by the canonical short cut if it can, and otherwise leniently."""

import msgspec

from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.lines import Fault, Line, Withdrawal
from raspad.model.position import Position
from raspad.model.roster import Roster
from raspad.model.variant import Variant
from raspad.notation.canonical.read import line_cache
from raspad.notation.lenient.lines import Budget, LenientReader, Vet
from raspad.notation.notes import notes_on


class Reading(msgspec.Struct, frozen=True):
    lines: list[Line]
    named: frozenset[str] = frozenset()  # powers that had a heading with a colon
    withdrawals: tuple[Withdrawal, ...] = ()


def read(
    text: str,
    variant: Variant,
    position: Position,
    vet: Vet,
    budget: Budget,
    seat: str | None,
    *,
    roster: Roster = EMPTY,
    amending: bool = False,
) -> Reading:
    """With `seat`, the text can order no other power. `vet` is the judge's test of one order."""
    canonical = line_cache(variant)
    units = position.units
    if position.dislodged:
        units = FrozenDict({at: dislodged.unit for at, dislodged in position.dislodged.items()})
    lines: list[Line] = []
    lenient: LenientReader | None = None  # made only when a line needs it
    power = seat
    for number, raw in enumerate(text.splitlines(), 1):
        # The short cut is the hot path, so it stays inline. It takes only a legal order with the right unit letter.
        if power and (parsed := canonical[raw]):
            order, kind, points = parsed
            unit = units.get(order.at)
            if unit is None or unit.kind == kind:
                verdict = vet(power, order, points)
                if verdict is order:
                    lines.append(Line(number, raw, power, order, points))
                    continue
                if not isinstance(verdict, Fault):
                    lines.append(Line(number, raw, power, verdict, points, notes=notes_on(order, verdict)))
                    continue
        lenient = lenient or LenientReader(variant, position, vet, budget, seat, lines)
        lenient.read(number, raw)
        power = lenient.plain_power()
    if lenient is None:
        return Reading(lines)
    return Reading(lenient.finish(), frozenset(lenient.named))

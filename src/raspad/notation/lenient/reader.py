"""Reads a submission: each line by the canonical short cut if it can, and otherwise leniently."""

import msgspec

from raspad.model.frozen import EMPTY
from raspad.model.lines import Line, Withdrawal
from raspad.model.position import Position
from raspad.model.roster import Roster
from raspad.model.variant import Variant
from raspad.notation.canonical.short_cut import read_canonical
from raspad.notation.lenient.rows import LenientReader
from raspad.notation.lenient.setting import Budget, DisbandsOwed, Setting, Vet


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
    lines: list[Line] = []
    lenient: LenientReader | None = None  # made only when a line needs it
    power = seat
    rows = text.splitlines()
    done = 0
    while True:
        if power:  # the lenient reader may still take the last of these back, for a later line that continues it
            done = read_canonical(rows, done, power, variant, position, vet, lines)
        if done == len(rows):
            break
        if lenient is None:
            setting = Setting(variant, position, vet, budget, disbands_owed, seat, roster, amending)
            lenient = LenientReader(setting, rows, lines)
        done += 1
        lenient.read(done)
        power = lenient.plain_power()
    if lenient is None:
        return Reading(lines)
    lines, ledger = lenient.finish(), lenient.ledger
    return Reading(lines, frozenset(lenient.named), tuple(ledger.withdrawals), is_change=bool(ledger.changes))

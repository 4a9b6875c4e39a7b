"""Carries lists from one phase to the next. A list follows its unit, and lapses at the end of the year."""

from collections.abc import Sequence

from raspad.judge.lists.ahead import own_unit
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.events import Result, ResultKind
from raspad.model.lines import Line
from raspad.model.orders import Disband, Move, Retreat
from raspad.model.phase import PhaseKind


def carry(before: Situation, results: Sequence[Result], after: Situation, lines: Sequence[Line]) -> tuple[Line, ...]:
    """Return one power's lists, as they stand after a phase with these results."""
    if after.phase.year > before.phase.year or after.position.outcome:
        return ()
    carried = []
    for line in lines:
        is_retreat = line.ranked_for == PhaseKind.RETREATS
        if not isinstance(line.order, Retreat | Disband):  # it names a centre or an embassy, and no unit
            carried.append(line)
        elif is_retreat and (after.phase.is_winter or _was_dislodged(before, line.power, line.order.at)):
            continue  # the retreat phase has passed, or the list was just used
        elif at := _whereabouts(before, results, after, line.power, line.order.at):
            order = Retreat(at, line.order.to) if isinstance(line.order, Retreat) else Disband(at)
            carried.append(line._replace(order=order))
    return tuple(carried)


def _was_dislodged(before: Situation, power: str, at: str) -> bool:
    return any(unit.province == at for unit, _ in before.position.dislodged_of(power))


def _whereabouts(before: Situation, results: Sequence[Result], after: Situation, power: str, at: str) -> str | None:
    """Return where the unit that stood at `at` is now, or None if it is gone."""
    unit = own_unit(before, power, at)
    if unit is None:
        return None
    for result in results:
        if result.unit == unit and result.result == ResultKind.SUCCEEDED and isinstance(result.order, Move | Retreat):
            at = province_of(result.order.to)
    return at if own_unit(after, power, at) else None

"""Takes lines in the judge's own notation straight to the judge, without the lenient reader."""

from collections.abc import Callable

from raspad.model.lines import Fault, Line
from raspad.model.orders import Order, Retreat
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.notation.canonical.read import line_cache
from raspad.notation.canonical.write import ordered_unit
from raspad.notation.notes import notes_on


def read_canonical(
    rows: list[str],
    start: int,
    power: str,
    variant: Variant,
    position: Position,
    vet: Callable[[str, Order, int], Order | Fault],
    lines: list[Line],
) -> int:
    """Add rows to `lines`, from index `start`, while each is a legal order with the right unit letter.

    Returns the index of the first row that is not, or the number of rows.
    """
    canonical, units, is_retreats = line_cache(variant), position.units, position.phase.is_retreats
    for index in range(start, len(rows)):
        raw = rows[index]
        parsed = canonical[raw]
        if parsed is None:
            return index
        order = parsed.order
        unit = ordered_unit(position, order.at) if is_retreats else units.get(order.at)
        if unit is not None and unit.kind != parsed.kind:
            return index
        verdict = vet(power, order, parsed.points)
        if verdict is order:
            lines.append(Line(index + 1, raw, power, order, parsed.points))
        elif isinstance(verdict, Fault) or _is_early_retreat(order, position):
            return index
        else:
            lines.append(Line(index + 1, raw, power, verdict, parsed.points, notes=notes_on(order, verdict)))
    return len(rows)


def _is_early_retreat(order: Order, position: Position) -> bool:
    """Return whether it is a retreat among moves, and so for later."""
    return isinstance(order, Retreat) and position.phase.is_movement

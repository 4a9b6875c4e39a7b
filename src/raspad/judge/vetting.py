"""Checks every order, however it arrived: is it the power's to give now, and is it legal?"""

from raspad.judge.favor.embassy_orders import check_embassy
from raspad.judge.legality import check_movement
from raspad.judge.lists.ahead import check_ahead
from raspad.judge.phases.builds import check_adjustment
from raspad.judge.phases.retreats import check_retreat
from raspad.judge.situation import Situation
from raspad.model.favor_map import Space
from raspad.model.lines import Fault, Line
from raspad.model.orders import Build, Disband, Order, StandBy, Waive
from raspad.model.phase import PhaseKind


def vet(
    sit: Situation, power: str, order: Order, points: int = 0, ranked_for: PhaseKind | None = None
) -> Order | Fault:
    """Return the order in canonical form, or the fault that makes it illegal.

    With `points` it is a vote. With `ranked_for` it is a choice in a list for that phase, which may be a later one.
    """
    if power in sit.unplayed:
        return _stray(f"nobody plays {power} now; its units hold")
    if points:
        return _vet_vote(sit, order)
    if ranked_for and ranked_for != sit.phase.kind:
        return check_ahead(sit, power, order, ranked_for)
    unit = sit.units.get(order.at)
    if unit is not None and unit.power == power and sit.is_movement:
        return check_movement(sit, unit, order)
    if type(order) is StandBy:
        return order
    if sit.is_winter:
        return _vet_in_winter(sit, power, order)
    if isinstance(order, Build | Waive):
        return _stray("builds are made in Winter")
    if isinstance(order.at, Space):
        return _stray("embassies are ordered in Winter")
    if sit.phase.is_retreats:
        return check_retreat(sit, power, order)
    if unit is None:
        return _stray(f"there is no unit in {sit.board.name(order.at)}", order.at)
    if unit.neutral and sit.variant.dp:
        return _stray(f"{unit.label} is neutral, so this needs points: start the line with '1:' or more", order.at)
    return _stray(f"{unit.label} belongs to {sit.variant.power(unit.power).name}", order.at)


def vet_again(sit: Situation, line: Line) -> Line:
    """Vet a stored line in this position, which an edit may have changed since the line was read back."""
    if line.order is None:
        return line
    verdict = vet(sit, line.power, line.order, line.points)
    if not isinstance(verdict, Fault):
        return line._replace(order=verdict, fault=None, words="")
    if verdict.stray:
        return line._replace(order=None, fault=verdict)
    return line._replace(fault=verdict)


def _vet_in_winter(sit: Situation, power: str, order: Order) -> Order | Fault:
    if isinstance(order, (Build, Disband, Waive)):
        return check_adjustment(sit, power, order)
    if isinstance(order.at, Space):
        return check_embassy(sit, power, order)
    return _stray("in Winter units are built or disbanded; they take no other order", order.at)


def _vet_vote(sit: Situation, order: Order) -> Order | Fault:
    """Check the order that a vote is for (§5.1.2)."""
    if sit.variant.dp is None:
        return _stray("this variant has no Diplomacy Points")
    if not sit.is_movement:
        return _stray("Diplomacy Points are spent only in a movement phase")
    unit = sit.units.get(order.at)
    if unit is None or not unit.neutral:
        return _stray(f"a vote must be for a neutral unit, and there is none in {order.at or 'this line'}", order.at)
    return check_movement(sit, unit, order)


def _stray(reason: str, place: str = "") -> Fault:
    return Fault(reason, place=place, stray=True)

"""The one gate for orders: is this the power's to give now, and is it legal?"""

from raspad.judge.favor.embassies import check_embassy
from raspad.judge.legality import check_movement
from raspad.judge.phases.builds import check_adjustment
from raspad.judge.phases.retreats import check_retreat
from raspad.judge.situation import Situation
from raspad.model.lines import Fault
from raspad.model.orders import Build, Disband, Order, StandBy, Waive


def vet(sit: Situation, power: str, order: Order, points: int = 0) -> Order | Fault:
    """The order in canonical form, or why it does not stand. With `points` it is a vote."""
    if sit.unplayed and power in sit.unplayed:
        return _stray(f"nobody plays {power} now; its units hold")
    kind = sit.position.phase.kind
    unit = sit.units.get(order.at)
    if kind == "M" and unit is not None and ((unit.neutral and sit.variant.dp) if points else unit.power == power):
        return check_movement(sit, unit, order)
    if points:
        return _stray_vote(sit, order)
    if type(order) is StandBy:
        return order
    if type(order) in (Build, Waive) or (kind == "A" and type(order) is Disband):
        return check_adjustment(sit, power, order) if kind == "A" else _stray("builds are made in Winter")
    if order.at not in sit.board.provinces:
        return check_embassy(sit, power, order) if kind == "A" else _stray("embassies are ordered in Winter")
    if kind == "R":
        return check_retreat(sit, power, order)
    if kind == "A":
        return _stray("in Winter units are built or disbanded; they take no other order", order.at)
    if unit is None:
        return _stray(f"there is no unit in {sit.board.name(order.at)}", order.at)
    if unit.neutral and sit.variant.dp:
        return _stray(f"{unit.label} is neutral, so this needs points: start the line with '1:' or more", order.at)
    return _stray(f"{unit.label} belongs to {sit.variant.power(unit.power).name}", order.at)


def _stray_vote(sit: Situation, order: Order) -> Fault:
    if sit.variant.dp is None:
        return _stray("this variant has no Diplomacy Points")
    if sit.position.phase.kind != "M":
        return _stray("Diplomacy Points are spent only in a movement phase")
    return _stray(f"a vote must be for a neutral unit, and there is none in {order.at or 'this line'}", order.at)


def _stray(reason: str, place: str = "") -> Fault:
    return Fault(reason, place=place, stray=True)
